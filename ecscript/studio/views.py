"""Runs, jobs and readings as the page draws them."""

from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from typing import Any

from ecscript.errors import EcscriptError
from ecscript.runs.destination import destinations_of
from ecscript.runs.names import RECORD
from ecscript.runs.stored import StoredRun, open_run
from ecscript.story import content
from ecscript.story.arc import SHAPES
from ecscript.story.backstory import EMOTIONS
from ecscript.story.brief import WORDS_PER_MINUTE
from ecscript.story.content import ContentNote
from ecscript.story.logic import LogicReport
from ecscript.story.reading import ArcReading
from ecscript.story.script import Script
from ecscript.story.verdict import Verdict
from ecscript.studio import wording
from ecscript.studio.guards import MAX_UPLOAD_BYTES
from ecscript.studio.jobs import Job
from ecscript.studio.workshop import Workshop
from ecscript.tools import curves

View = dict[str, Any]


def studio(workshop: Workshop) -> View:
    return {
        "model": wording.model(workshop.destination),
        "folder": str(workshop.runs),
        "arcs": [
            {"name": name, "label": label, "about": about, "points": SHAPES[name]}
            for name, (label, about) in wording.ARCS.items()
        ],
        "emotions": EMOTIONS,
        "max_upload": MAX_UPLOAD_BYTES,
        "words_per_minute": WORDS_PER_MINUTE,
    }


def listed(workshop: Workshop, folder: Path) -> View:
    """One damaged run must not hide the others."""
    entry = {"name": folder.name, "changed": (folder / RECORD).stat().st_mtime}
    try:
        return entry | _heading(workshop, open_run(folder))
    except EcscriptError, OSError:
        return entry | {"title": folder.name, "status": "damaged"}


def _heading(workshop: Workshop, run: StoredRun) -> View:
    status: str = run.state
    if workshop.jobs.running(run.folder):
        status = "working"
    elif run.redo:
        status = "comparing" if run.redo.finished else "stopped"
    elif status == "unplanned" or (status == "planned" and workshop.was_begun(run)):
        status = "stopped"
    return {
        "title": run.plan.story.title if run.plan else "A new script",
        "premise": run.record.brief.premise,
        "status": status,
    }


def run(workshop: Workshop, folder: Path) -> View:
    # The job is asked first: if it has ended, the folder that is read next holds all its work.
    working = job(workshop.jobs.running(folder))
    stored = open_run(folder)
    brief, redo = stored.record.brief, stored.redo
    view: View = _heading(workshop, stored) | {
        "name": folder.name,
        "job": working,
        "problem": workshop.jobs.problem(folder),
        "last_models": [wording.model(to) for to in destinations_of(stored.record)],
        "changes_model": workshop.changes_model(stored),
        "brief": brief,
        "target": curves.target_curve(brief.arc).tolist(),
        "marks": curves.scene_positions(len(stored.plan.beats) if stored.plan else brief.scenes),
        "plan": stored.plan,
        "form": workshop.form(folder, "form"),
        "redo": redo and redo.model_dump(include={"scene", "note", "content", "finished"}),
    }
    if working or not stored.script:
        return view
    if redo:
        view["redo"] |= {"before": stored.scene_from(redo.text), "verdict": _verdict(redo.verdict)}
    return view | {
        "script": _script(stored.script),
        "marks": _marks([scene.length for scene in stored.script.scenes]),
        "verdict": _verdict(stored.verdict),
        "content": _content(stored.content or ()),
    }


def job(running: Job | None) -> View | None:
    if not running:
        return None
    view = {
        "kind": running.kind,
        "seconds": running.seconds,
        "loading": running.loading,
        "stopping": running.stop.is_set(),
    }
    if not (watcher := running.watcher):
        return view | {"step": "Writing the backstories"}
    return view | {
        "step": wording.step(watcher.step),
        "scenes": watcher.scenes,
        "curve": watcher.curve,
    }


def draft(reading: ArcReading, logic: LogicReport) -> View:
    strays = reading.target.strays if reading.target else ()
    return {
        "title": reading.title,
        "words": reading.words,
        "shape": reading.shape,
        "too_short": reading.nearest is None,
        "curve": reading.curve,
        "marks": _marks([scene.words for scene in reading.scenes]) if logic.by == "scene" else [],
        "target": reading.target,
        "strays": [{"scene": miss.scene, "text": wording.miss(miss)} for miss in strays],
        "by": logic.by,
        "gaps": logic.gaps,
        "gaps_judged": logic.gaps_judged,
        "contradictions": [
            {"text": str(found), "passages": [found.established, found.broken]}
            for found in logic.contradictions
        ],
        "content": _content(logic.content),
    }


def _script(script: Script) -> View:
    return {"scenes": script.scenes, "words": script.length, "parts": list(script.parts.items())}


def _marks(lengths: Sequence[int]) -> list[float]:
    """Where the middle of each scene falls on the curve."""
    ends, total = accumulate(lengths), max(sum(lengths), 1)
    return [curves.position((end - n / 2) / total) for end, n in zip(ends, lengths, strict=True)]


def _verdict(verdict: Verdict | None) -> View | None:
    if not verdict:
        return None
    misses = [
        {"scene": miss.scene, "limit": miss.fault == "breaks a limit", "text": wording.miss(miss)}
        for miss in sorted(verdict.misses, key=lambda miss: miss.scene)
    ]
    return verdict.model_dump(include={"matched", "length_met", "curve"}) | {"misses": misses}


def _content(notes: Sequence[ContentNote]) -> View:
    return {"notes": notes, "headline": content.headline(notes), "caveat": content.CAVEAT}
