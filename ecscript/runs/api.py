"""Write a script with one call, and resume one with another."""

import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Unpack

from ecscript.errors import InputError
from ecscript.graphs.building import Checkpointer
from ecscript.graphs.call_log import CallLog, sqlite_checkpointer
from ecscript.graphs.context import Context, Settings
from ecscript.graphs.methods import BASELINES, refuse_for_baseline, staged
from ecscript.graphs.script import Roles, check_roles
from ecscript.llm.backends import name_of
from ecscript.runs.folder import RunFolder, new_path
from ecscript.runs.names import CHECKPOINTS
from ecscript.runs.pool import Shared
from ecscript.runs.record import Record
from ecscript.runs.result import Run
from ecscript.runs.runner import Runner
from ecscript.runs.settings import new_record, pinned, restored, to_store
from ecscript.story.arc import Arc
from ecscript.story.brief import Brief
from ecscript.story.events import Event
from ecscript.tools import content

FRESH_TAKE = "Make it a different take on the same event."


def write(
    premise: str | Brief,
    arc: str | Sequence[float] | Arc | None = None,
    *,
    out: str | os.PathLike[str] | None = None,
    scenes: int | None = None,
    words: int | None = None,
    minutes: float | None = None,
    cast: int | None = None,
    method: str = "ecscript",
    plan_only: bool = False,
    roles: Roles | None = None,
    checkpointer: Checkpointer | None = None,
    on_event: Callable[[Event], object] | None = None,
    stop: threading.Event | None = None,
    **settings: Unpack[Settings],
) -> Run:
    """Write a script that follows `arc` into the folder `out`, or a new one under ./runs."""
    size = {"arc": arc, "scenes": scenes, "words": words, "minutes": minutes, "cast": cast}
    if isinstance(premise, Brief) and any(value is not None for value in size.values()):
        raise InputError("A Brief has its own arc, length and cast. Set them there.")
    brief = premise if isinstance(premise, Brief) else Brief.checked(premise=premise, **size)
    check_method(method, settings, plan_only=plan_only, roles=roles)
    check_roles(roles or {})
    if out is not None:
        RunFolder(Path(out)).require_unused()
    settings = pinned(settings)
    context = Context(stop=stop, **settings)
    load_models(context, plan_only)  # before the folder exists: a failed download leaves none
    folder = RunFolder(new_path(brief.premise) if out is None else Path(out))
    stored = to_store(settings, roles or {}, checkpointer)
    record = new_record(brief, method, name_of(context.client.default.model), stored, plan_only)
    with folder.locked():
        folder.require_unused()
        folder.save(record)
        with _logging_calls(context, folder, record, checkpointer):
            return Runner(folder, record, context, roles or {}, on_event).run({})


def resume(
    folder: str | os.PathLike[str],
    *,
    redo: int | Sequence[int] = (),
    note: str | None = None,
    roles: Roles | None = None,
    checkpointer: Checkpointer | None = None,
    on_event: Callable[[Event], object] | None = None,
    stop: threading.Event | None = None,
    _shared: Shared | None = None,
    **settings: Unpack[Settings],
) -> Run:
    """Finish the run in `folder`, honouring edits to its files, and rewrite the `redo` scenes."""
    notes = dict.fromkeys([redo] if isinstance(redo, int) else redo, note or FRESH_TAKE)
    if note and not notes:
        raise InputError("A note needs a scene. Add --redo with its number.")
    found = RunFolder(Path(folder))
    found.require_run()
    with found.locked():
        record = found.load()
        settings = restored(record.settings, settings, roles, checkpointer)
        context = Context(stop=stop, pace=_shared.pace if _shared else None, **settings)
        content.load()  # a failed download should come before any paid call
        record = record.updated(
            model=name_of(context.client.default.model),
            settings=to_store(settings, roles or {}, checkpointer),
        )
        found.save(record)
        # A batch's database is not recorded: its calls are copied to the folder afterwards.
        saver = _shared.checkpointer if _shared else checkpointer
        with _logging_calls(context, found, record, saver):
            return Runner(found, record, context, roles or {}, on_event).run(notes)


def check_method(method: str, settings: Settings, **options: object) -> None:
    if method in BASELINES:
        extras = {name: settings.get(name) for name in ("backstory", "style", "takes")}
        refuse_for_baseline(method, **options, **extras)
    else:
        staged(method)


def load_models(context: Context, plan_only: bool = False) -> None:
    """So that a failed download comes before any paid call."""
    context.reader.load()
    if not plan_only:
        content.load()
    context.client.load()


@contextmanager
def _logging_calls(
    context: Context, folder: RunFolder, record: Record, own: Checkpointer | None
) -> Iterator[None]:
    with nullcontext(own) if own else sqlite_checkpointer(folder.path / CHECKPOINTS) as saver:
        context.client.ledger.attach(CallLog(saver, record.progress.run_id))
        yield
