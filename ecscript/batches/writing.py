"""One row's run, made in its folder or carried to a worker and back."""

import tempfile
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from ecscript.errors import EcscriptError
from ecscript.formats.saving import write_whole
from ecscript.graphs.call_log import sqlite_checkpointer
from ecscript.graphs.context import Context, Settings
from ecscript.runs import api
from ecscript.runs.folder import RunFolder
from ecscript.runs.names import CHECKPOINTS, PLAN, RECORD, REPORT, SCRIPT
from ecscript.runs.pool import Shared
from ecscript.runs.record import Record
from ecscript.runs.settings import new_record, to_store
from ecscript.runs.workers import Workers
from ecscript.story.brief import Brief


@dataclass(frozen=True)
class _Parcel:
    """A run's folder, without its calls: those go by way of the database."""

    record: Record
    texts: dict[str, str]
    report: bytes | None = None
    error: EcscriptError | None = None


def prepare(settings: Settings) -> None:
    api.load_models(Context(**settings))


def finished(path: Path) -> Record | None:
    """Its record, if nothing is left to write. Edits to it are for `ecscript resume` to apply."""
    if not all((path / name).is_file() for name in (RECORD, SCRIPT)):
        return None
    record = RunFolder(path).peek()
    return None if record.content is None else record  # the notes are the last thing saved


def write(path: Path, brief: Brief, method: str, settings: Settings, workers: Workers) -> None:
    folder = RunFolder(path)
    with folder.locked():
        if not (path / RECORD).exists():
            folder.require_unused()
            stored = to_store(settings, {}, None)
            # Resuming names the model that it builds, which this machine may have no key for.
            folder.save(new_record(brief, method, stored.model or "", stored))
        folder.require_run()
        run_id = folder.load().progress.run_id
    with workers.lending(sqlite_checkpointer(path / CHECKPOINTS), {run_id: run_id}):
        if workers.scheduler:
            _by_parcel(folder, settings, workers)
        else:
            workers.call(run_id, partial(_resume, path, settings))


def _resume(path: Path, settings: Settings, shared: Shared) -> None:
    api.resume(path, stop=shared.stop, _shared=shared, **settings)


def _by_parcel(folder: RunFolder, settings: Settings, workers: Workers) -> None:
    with folder.locked():
        sent = _Parcel(folder.load(), _texts(folder))
        back = workers.call(sent.record.progress.run_id, partial(_on_worker, sent, settings))
        if back.report:
            write_whole(folder.path / REPORT, back.report)
        changed = {name: text for name, text in back.texts.items() if text != sent.texts.get(name)}
        folder.publish(back.record, changed)
        folder.save(back.record)  # with its content notes, which publishing a script drops
    if back.error:
        raise back.error


def _on_worker(parcel: _Parcel, settings: Settings, shared: Shared) -> _Parcel:
    with tempfile.TemporaryDirectory(prefix="ecscript-") as scratch:
        folder, failure = RunFolder(Path(scratch)), None
        folder.publish(parcel.record, parcel.texts)
        try:
            _resume(folder.path, settings, shared)
        except EcscriptError as error:
            failure = type(error)(str(error))  # its cause may not survive pickling
        report = None if failure else (folder.path / REPORT).read_bytes()
        return _Parcel(folder.load(), _texts(folder), report, failure)


def _texts(folder: RunFolder) -> dict[str, str]:
    return {name: text for name in (PLAN, SCRIPT) if (text := folder.read(name)) is not None}
