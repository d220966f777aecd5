"""Write every script of a table of briefs that is still missing."""

import os
import time
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Unpack

from ecscript.batches import writing
from ecscript.batches.briefs import Briefs, Entry, load_briefs
from ecscript.batches.index import Index
from ecscript.batches.results import Batch, BatchRow
from ecscript.errors import (
    BudgetError,
    EcscriptError,
    InputError,
    StoppedError,
    StorageError,
    first_line,
)
from ecscript.formats.saving import locked
from ecscript.graphs.context import Settings, check_settings
from ecscript.llm.retry import UnreachedError
from ecscript.runs import pool
from ecscript.runs.api import check_method
from ecscript.runs.settings import pinned, restored, to_store
from ecscript.runs.workers import Workers

SAVE_EVERY_SECONDS = 30


def batch(
    briefs: Briefs,
    out: str | os.PathLike[str],
    *,
    method: str | None = None,
    scheduler: str | None = None,
    checkpoints: str | None = None,
    per_minute: int | None = None,
    at_once: int | None = None,
    on_start: Callable[[Batch], object] = lambda _batch: None,
    on_row: Callable[[BatchRow], object] = lambda _row: None,
    **settings: Unpack[Settings],
) -> Batch:
    """A run's folder under `out` for each brief, and results.csv. docs/batch.md has the rest."""
    folder, entries = Path(out), load_briefs(briefs)
    check_settings(settings)
    if folder.is_file():
        raise InputError(f"{folder} is a file. Name a folder for the batch.")
    with locked(folder / ".lock", folder):
        index, settings = _settled(folder, method, settings)
        workers = Workers(
            [settings["model"], *(settings.get("models") or {}).values()],
            settings.get("base_url"),
            scheduler=scheduler,
            checkpoints=checkpoints,
            per_minute=per_minute,
            at_once=at_once,
        )
        driver = _Driver(folder, entries, index, settings, workers, on_row)
        if driver.batch.having("waiting"):
            with workers.started(partial(writing.prepare, settings)), pool.resumable():
                index.save(folder)
                on_start(driver.batch)
                driver.write_missing()
        else:
            index.save(folder)
            on_start(driver.batch)
            driver.batch.save()
        return driver.batch


def _settled(folder: Path, method: str | None, given: Settings) -> tuple[Index, Settings]:
    """A rerun has the batch's own settings, except for those given now."""
    if before := Index.load(folder):
        asked = {"method": method, "seed": given.get("seed")}
        for name, was in (("method", before.method), ("seed", before.settings.seed)):
            if asked[name] not in (None, was):
                raise InputError(f"{folder} has {name} {was}. Keep that, or use a new folder.")
        method, settings = before.method, restored(before.settings, given, None, None)
    else:
        method, settings = method or "ecscript", pinned(given)
    check_method(method, settings)
    stored, folders = to_store(settings, {}, None), before.folders if before else {}
    return Index(method=method, settings=stored, folders=folders), settings


@dataclass
class _Driver:
    """It keeps a line of results for each row, and no script."""

    folder: Path
    entries: list[Entry]
    index: Index
    settings: Settings
    workers: Workers
    on_row: Callable[[BatchRow], object]
    _finished_logs: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        names = self.index.place(self.entries, self.folder)
        rows = [self._found(BatchRow.before(e, names.get(e.row))) for e in self.entries]
        others = self.index.folders.keys() - names.values()
        unlisted = sorted(name for name in others if (self.folder / name).exists())
        self.batch = Batch(self.folder, rows, len(self._finished_logs), unlisted)

    def write_missing(self) -> None:
        places = [n for n, row in enumerate(self.batch.rows) if row.status == "waiting"]
        try:
            self.batch.save()
            # Rows that met a passing fault go round again, for as long as others get through.
            while places:
                done = len(self._finished_logs)
                again = self._round(places)
                places = again if len(self._finished_logs) > done else []
        finally:
            self.batch.save()
        if self.workers.database:
            with suppress(StorageError):  # the next run tries again
                self.workers.database.forget(self._finished_logs)

    def _round(self, places: list[int]) -> list[int]:
        again, saved = [], time.monotonic()
        with closing(pool.completed(self._write, places, self.workers.at_once)) as ended:
            for place, may_pass in ended:
                again += [place] * may_pass
                self.on_row(self.batch.rows[place])
                if time.monotonic() > saved + SAVE_EVERY_SECONDS:
                    with suppress(StorageError):  # Excel locks a file that it has open
                        self.batch.save()
                    saved = time.monotonic()
        return again

    def _write(self, place: int) -> tuple[int, bool]:
        """It notes its own row, so that one which ends during a Ctrl-C is not left out."""
        row, brief = self.batch.rows[place], self.entries[place].brief
        assert row.folder and brief
        settings = self.settings | {"seed": self.index.folders[row.folder].seed}
        may_pass = False
        try:
            path = self.folder / row.folder
            writing.write(path, brief, self.index.method, settings, self.workers)
            row = self._found(row)
        except pool.ClusterError:
            raise
        except EcscriptError as error:
            if isinstance(error, BudgetError) or not isinstance(error, StoppedError):
                row = row.failed(str(error))
            may_pass = isinstance(error, UnreachedError | StorageError | pool.WorkerError)
        except Exception as error:  # a fault in one script, or in a user's check, stops no other
            row = row.failed(f"{type(error).__name__}: {first_line(error)}.")
        self.batch.rows[place] = row
        return place, may_pass

    def _found(self, row: BatchRow) -> BatchRow:
        try:
            record = writing.finished(self.folder / row.folder) if row.folder else None
        except (EcscriptError, OSError) as error:
            return row.failed(str(error))
        if record is None:
            return row
        self._finished_logs.append(record.progress.run_id)
        return row.done(record)
