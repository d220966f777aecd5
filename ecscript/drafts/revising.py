"""Bring a writer's own draft to an arc, in a copy."""

import json
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ecscript.drafts.arcs import read_arc
from ecscript.drafts.editable import Editable
from ecscript.drafts.sources import File, Source, opened
from ecscript.errors import InputError
from ecscript.formats.saving import write_whole
from ecscript.story.arc import Arc
from ecscript.story.events import Event, Noted
from ecscript.story.revision import Revision
from ecscript.story.script import Script
from ecscript.story.usage import Usage
from ecscript.story.verdict import Miss
from ecscript.tools import logic
from ecscript.tools.arc_repair import repair_for
from ecscript.tools.readers import reader_for

if TYPE_CHECKING:
    from ecscript.graphs.context import Settings

RECORD_FORMAT = 1


def revise(
    source: Source | File,
    arc: str | Sequence[float] | Arc,
    *,
    out: str | os.PathLike[str] | None = None,
    scenes: Sequence[int] | None = None,
    lock: Sequence[int] | None = None,
    notes_only: bool = False,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack[Settings],
) -> Revision:
    """Write a copy of a Fountain or FDX draft to `out`, with the fewest scenes rewritten."""
    target, reader = Arc.checked(arc), settings.get("reader") or "neural"
    scenes, lock = scenes or (), lock or ()
    if settings.get("checks"):
        raise InputError("checks= needs a plan, which a draft lacks. Leave it out.")
    copy = None if notes_only else _unused(out)
    file = opened(source)
    draft = Editable(file) if copy else None
    if draft and copy:
        draft.require_same_kind(copy)

    def notes_on(script: Script) -> tuple[Miss, ...]:
        repair = repair_for(script, target, reader_for(reader), scenes, lock)
        notes = repair.notes(script.scenes)
        if settings.get("logic") is not False:
            (report,) = logic.examined([logic.Story(script, "scene")])
            notes += [fault.miss for fault in report.faults]
        return _in_order(notes)

    script = draft.script if draft else file.script()
    noted = Revision(notes=notes_on(script), before=read_arc(script, target=target, reader=reader))
    if not (draft and copy):
        return noted
    notes: list[Miss] = []

    def noting(event: Event) -> None:
        notes.extend(event.notes if isinstance(event, Noted) else ())
        if on_event:
            on_event(event)

    noting(Noted(notes=noted.notes))
    # Slow to import, and the notes need none of them.
    from ecscript.drafts.kept_calls import keeping_calls
    from ecscript.graphs.building import run_to_end
    from ecscript.graphs.context import Context
    from ecscript.graphs.revision import revision_graph
    from ecscript.llm.backends import name_of

    context = Context(**settings | {"seed": settings.get("seed") or 0})
    state = {"script": script, "arc": target, "scenes": scenes, "lock": lock}
    with keeping_calls(copy, context, "reviser"):
        result = run_to_end(revision_graph(), state, context, noting)
        data, lines = draft.patched(result["revised"])
        saved = File(file.name, data).script()  # what the user will open, with any pinned lines
        done = noted.model_copy(
            update={
                "after": read_arc(saved, target=target, reader=reader),
                "notes": _in_order(notes),
                "remaining": _in_order([*notes_on(saved), *result["unmended"]]),
                "model_lines": tuple(lines),
                "out": copy,
                "model": name_of(context.client.channel("reviser").model),
                "usage": sum(context.client.ledger.usage.values(), Usage()),
            }
        )
        record = json.dumps(
            {"format": RECORD_FORMAT} | done.as_json(), ensure_ascii=False, indent=1
        )
        write_whole(record_of(_unused(copy)), record.encode())
        write_whole(copy, data)
    return done


def record_of(copy: Path) -> Path:
    return copy.with_name(f"{copy.name}.revision.json")


def _in_order(notes: list[Miss]) -> tuple[Miss, ...]:
    return tuple(sorted(dict.fromkeys(notes), key=lambda note: note.scene))


def _unused(out: str | os.PathLike[str] | None) -> Path:
    if out is None:
        raise InputError("Name the copy with --out, or ask for --notes-only.")
    copy = Path(out)
    for path in (copy, copy.name and record_of(copy)):
        if os.path.lexists(path):
            raise InputError(f"{path} exists, and is never overwritten. Choose another name.")
    if not (folder := next(p for p in copy.absolute().parents if p.exists())).is_dir():
        raise InputError(f"Cannot write {copy}: {folder} is not a folder.")
    return copy
