"""Redo a scene on approval: its earlier text waits in the folder until one of the two is chosen."""

import random
import threading
from collections.abc import Callable
from typing import Unpack

from ecscript.errors import InputError
from ecscript.formats import fountain
from ecscript.formats.saving import write_whole, writing
from ecscript.graphs.context import Settings
from ecscript.runs.api import resume
from ecscript.runs.names import REDO, REPORT, SCRIPT
from ecscript.runs.result import Run
from ecscript.runs.stored import Folder, Redo, StoredRun, held, open_run
from ecscript.story.events import Event

MAX_NOTE_CHARACTERS = 1000


def begin_redo(folder: Folder, scene: int, note: str = "") -> None:
    """Set a scene's text aside, for `write_redo` to replace and `undo_redo` to bring back."""
    if len(note) > MAX_NOTE_CHARACTERS:
        raise InputError(f"The note is over {MAX_NOTE_CHARACTERS:,} characters. Shorten it.")
    with held(folder) as run:
        run.require_no_redo()
        if run.state == "replanned":
            raise InputError("The plan has changes that the script lacks. Apply them first.")
        if not run.script or not 1 <= scene <= len(run.script.scenes):
            raise InputError(f"There is no written scene {scene} to redo.")
        redo = Redo(
            scene=scene,
            note=note.strip(),
            text=_pieces(run)[scene],
            written=run.record.progress.scenes,
            verdict=run.record.verdict,
            content=tuple(found for found in run.content or () if found.scene == scene),
        )
        # Calls are logged by seed: with the old one, a note would give what it gave before.
        settings = run.record.settings.model_copy(update={"seed": random.getrandbits(31)})
        run.files.save(run.record.updated(settings=settings))
        _store(run, redo)


def write_redo(
    folder: Folder,
    *,
    on_event: Callable[[Event], object] | None = None,
    stop: threading.Event | None = None,
    **settings: Unpack[Settings],
) -> Run:
    """Write the scene that `begin_redo` named. If this is cut off, call it again."""
    run = open_run(folder)
    redo = _waiting(run)
    if redo.finished:
        raise InputError(f"Scene {redo.scene} is redone. Keep it, or go back to the old one.")
    result = resume(
        folder, redo=redo.scene, note=redo.note, on_event=on_event, stop=stop, **settings
    )
    _store(run, redo.model_copy(update={"finished": True}))
    return result


def accept_redo(folder: Folder) -> None:
    with held(folder) as run:
        if not _waiting(run).finished:
            raise InputError("The new scene is not written yet.")
        _store(run, None)


def undo_redo(folder: Folder) -> None:
    """Bring back the scene byte for byte, with the verdict, report and content notes to match."""
    with held(folder) as run:
        redo = _waiting(run)
        if redo.finished:
            pieces = _pieces(run)
            pieces[redo.scene] = redo.text
            record = run.record.updated(verdict=redo.verdict).advanced(scenes=redo.written)
            run.files.publish(record, {SCRIPT: "".join(pieces)})
            _report_on(open_run(folder))
        _store(run, None)


def _report_on(run: StoredRun) -> None:
    reading, verdict = run.reading(), run.verdict
    reading.save(run.folder / REPORT)
    measures = {
        "verdict": verdict,
        "matched": verdict and verdict.matched,
        "words": reading.script.length,
    }
    run.files.save(run.record.updated(delivered=reading.delivered, content=run.content, **measures))


def _pieces(run: StoredRun) -> list[str]:
    """The file's opening and its scenes, so that a scene's number is its index."""
    opening, scenes = fountain.split(run.script_text or "")
    if len(scenes) != len(run.record.progress.scenes):
        raise InputError(f"Scenes were added to or taken from {SCRIPT} by hand. Undo that first.")
    return [opening, *scenes]


def _waiting(run: StoredRun) -> Redo:
    if not run.redo:
        raise InputError("No scene is being redone.")
    return run.redo


def _store(run: StoredRun, redo: Redo | None) -> None:
    if redo:
        write_whole(run.folder / REDO, redo.model_dump_json(indent=1).encode())
    else:
        with writing(run.folder / REDO):
            (run.folder / REDO).unlink()
