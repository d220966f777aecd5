"""A run's script as a reading, beside what its plan asked for."""

import statistics
from collections.abc import Sequence

from ecscript.agents.vad_controller import vad_of
from ecscript.errors import ModelError
from ecscript.story.brief import Brief
from ecscript.story.content import ContentNote, noted
from ecscript.story.plan import Plan
from ecscript.story.reading import DIMENSIONS, ArcReading, Feeling
from ecscript.story.script import Script
from ecscript.story.verdict import Verdict
from ecscript.tools import analysis, structure
from ecscript.tools.readers import NEURAL
from ecscript.tools.reading import VADER, Reader

LEAST_SCENES = 3


def best_reader() -> Reader:
    """A finished script is not failed for want of a download. The report names its reader."""
    try:
        NEURAL.load()
    except ModelError:
        return VADER
    return NEURAL


def read(script: Script, plan: Plan, brief: Brief, reader: Reader) -> ArcReading:
    text = analysis.Text(script, plan.names)
    (alone,) = analysis.rated([text], reader)
    reading = analysis.analyse(text, alone, reader, brief.arc)
    if len(reading.scenes) != len(plan.beats):  # a lone scene of narration is shown in parts
        return reading
    asked = (vad_of(brief, plan, scene.number).scene.model_dump() for scene in reading.scenes)
    planned = [Feeling(**{d: round(2 * vad[d] - 1, 3) for d in DIMENSIONS}) for vad in asked]
    tallies = structure.analyse(text, structure.shipped_rules()).scenes
    scenes = [
        scene.model_copy(update={"planned": feeling, "inner_life": tally.inner_life})
        for scene, feeling, tally in zip(reading.scenes, planned, tallies, strict=True)
    ]
    delivered = Feeling(**{d: _agreement(planned, scenes, d) for d in DIMENSIONS})
    return reading.model_copy(update={"scenes": tuple(scenes), "delivered": delivered})


def cautioned(
    reading: ArcReading, verdict: Verdict | None, notes: Sequence[ContentNote]
) -> ArcReading:
    """With the broken limits and the content notes, which a report opens on."""
    broken = [m for m in verdict.misses if m.fault == "breaks a limit"] if verdict else []
    return reading.model_copy(update={"cautions": (*map(str, broken), *noted(notes))})


def _agreement(planned: Sequence[Feeling], read: Sequence[Feeling], dimension: str) -> float | None:
    pairs = [
        (getattr(wanted, dimension), getattr(found, dimension))
        for wanted, found in zip(planned, read, strict=True)
        if getattr(found, dimension) is not None
    ]
    sides = list(zip(*pairs, strict=True))
    if len(pairs) < LEAST_SCENES or any(len(set(side)) < 2 for side in sides):
        return None
    return round(statistics.correlation(*sides), 2)
