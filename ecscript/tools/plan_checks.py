"""Checks on a plan, made before any dialogue is paid for."""

from collections.abc import Sequence
from dataclasses import dataclass

from ecscript.story.arc import Arc
from ecscript.story.plan import Beat, Stage
from ecscript.tools import curves, reading, vader
from ecscript.tools.repetition import overlaps

STAGE_TOLERANCE = 0.6
# VADER's reading of a beat that is plainly good or bad news.
CLEAR_BEAT = 0.3
BEAT_TOLERANCE = 1.0
REPEATED_EVENT = 0.6


@dataclass(frozen=True)
class PlanCheck:
    """`faults` maps a stage's or scene's number to what is wrong with it."""

    dtw: float
    faults: dict[int, str]

    @property
    def rank(self) -> tuple[int, float]:
        return len(self.faults), self.dtw


def check_stages(stages: Sequence[Stage], arc: Arc) -> PlanCheck:
    """Compare the emotion that ends each stage with the level that ends each leg of the arc."""
    levels = [vader.emotion_level(stage.emotion) for stage in stages]
    wanted = [leg.end for leg in arc.legs]
    faults = {
        number: f'Stage {number} ends in "{stage.emotion}", which is too '
        f"{'positive' if level > want else 'negative'} for this {stage.emotion_stage}."
        for number, (stage, level, want) in enumerate(zip(stages, levels, wanted, strict=True), 1)
        if abs(level - want) > STAGE_TOLERANCE
    }
    return PlanCheck(curves.distance(levels, wanted, band=1), faults)


def check_beats(
    beats: Sequence[Beat], arc: Arc, names: Sequence[str], reader: reading.Reader
) -> PlanCheck:
    texts = [f"{beat.event}\n{beat.outcome}" for beat in beats]
    levels = [min(max(reading.level(text, names, reader) / CLEAR_BEAT, -1), 1) for text in texts]
    wanted = curves.scene_levels(arc, len(beats))
    shared = overlaps([beat.event for beat in beats])
    repeats = {later for (_, later), share in shared.items() if share >= REPEATED_EVENT}
    faults = {}
    for index, (level, want) in enumerate(zip(levels, wanted, strict=True)):
        if index in repeats:
            faults[index + 1] = "It repeated an earlier scene."
        elif abs(level - want) > BEAT_TOLERANCE and abs(want) > 0.4:
            faults[index + 1] = f"It was too {'good' if level > want else 'bad'} a turn of events."
    return PlanCheck(curves.distance(levels, wanted, band=max(1, len(beats) // 10)), faults)
