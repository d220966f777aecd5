"""A run's folder: one process at a time, whole files or none, and no edit ever lost."""

import hashlib
import itertools
import json
import os
import re
import shutil
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from pydantic import ValidationError

from ecscript.errors import InputError, StorageError
from ecscript.formats.saving import locked, write_whole, writing
from ecscript.formats.text import MAX_BYTES, decode
from ecscript.runs.names import (
    CHECKPOINTS,
    LOCK,
    PLAN,
    RECORD,
    REDO,
    REPORT,
    SCRIPT,
    STUDIO,
    VERSIONS,
)
from ecscript.runs.record import FORMAT, PendingFile, Record
from ecscript.story.base import explain

_OURS = (RECORD, PLAN, SCRIPT, REPORT, CHECKPOINTS)


def new_path(premise: str, parent: Path = Path("runs")) -> Path:
    """A folder under `parent` that is named for the premise and is nobody else's."""
    stem = "-".join(re.findall(r"[a-z0-9]+", premise.lower())[:6])[:60] or "script"
    path, number = parent / stem, 1
    with writing(path):
        parent.mkdir(parents=True, exist_ok=True)
        while True:
            with suppress(FileExistsError):
                path.mkdir()
                return path
            number += 1
            path = path.with_name(f"{stem}-{number}")


class RunFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._seen: dict[str, str | None] = {}

    def require_unused(self) -> None:
        if self.path.exists() and not self.path.is_dir():
            raise InputError(f"{self.path} is a file. Name a folder for the run.")
        for name in _OURS:
            if os.path.lexists(self.path / name):
                raise InputError(
                    f"{self.path} already holds another run's {name}. Choose a new folder, "
                    "or continue that run with `ecscript resume`."
                )

    def require_run(self) -> None:
        if not (self.path / RECORD).is_file():
            raise InputError(f"{self.path} holds no run: it has no {RECORD}. Check the path.")
        if links := [entry.name for entry in self.path.iterdir() if entry.is_symlink()]:
            raise InputError(f"{self.path / links[0]} is a link. Put the file itself there.")

    def locked(self) -> AbstractContextManager[None]:
        return locked(self.path / LOCK, self.path)

    def read(self, name: str) -> str | None:
        """A file's text, noting what it was, so that `publish` can tell if it changes."""
        data = self._bytes(name)
        self._seen[name] = _digest(data)
        return None if data is None else decode(data, name)

    def load(self) -> Record:
        """The record, after finishing any writing that was interrupted."""
        record = self.peek()
        return self._flush(record) if record.progress.pending else record

    def peek(self) -> Record:
        """The record as it stands. It writes nothing, so it needs no lock."""
        try:
            data = json.loads((self.path / RECORD).read_bytes())
            if (found := data["format"]) != FORMAT:
                raise InputError(
                    f"{self.path} has format {found!r}, not {FORMAT}. Upgrade ecscript."
                )
            return Record.model_validate(data)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = (
                explain(error) if isinstance(error, ValidationError) else "it is not a run's JSON"
            )
            raise InputError(f"{self.path / RECORD} is damaged: {cause}.") from None

    def save(self, record: Record) -> None:
        write_whole(self.path / RECORD, record.model_dump_json(indent=1).encode())

    def publish(self, record: Record, files: dict[str, str]) -> Record:
        """Save `record` and `files` as one step: the record holds them until they are written."""
        pending = {
            name: PendingFile(text=text, replaces=self._seen.get(name))
            for name, text in files.items()
        }
        if SCRIPT in files:  # a kill before the new text is read must not leave the old one's notes
            record = record.updated(content=None)
        record = record.advanced(pending=pending)
        self.save(record)
        return self._flush(record)

    def delete(self) -> None:
        """All that ecscript put there, and the folder too unless something else is in it."""
        with self.locked(), writing(self.path):
            for name in (VERSIONS, STUDIO):
                if (self.path / name).is_dir():
                    shutil.rmtree(self.path / name)
            logs = [f"{CHECKPOINTS}-wal", f"{CHECKPOINTS}-shm"]
            for name in [
                *logs,
                REDO,
                *reversed(_OURS),
            ]:  # the record last, so it can be tried again
                (self.path / name).unlink(missing_ok=True)
        with suppress(OSError):
            (self.path / LOCK).unlink(missing_ok=True)
            self.path.rmdir()

    def _flush(self, record: Record) -> Record:
        diverted = []
        for name in (PLAN, SCRIPT):
            if (pending := record.progress.pending.get(name)) is None:
                continue
            old, new = self._bytes(name), pending.text.encode()
            if old == new:
                continue
            if _digest(old) != pending.replaces and old is not None:
                diverted.append((name, self._keep(name, new)))
                continue
            if old is not None:
                self._keep(name, old)
            write_whole(self.path / name, new)
        record = record.advanced(pending={})
        self.save(record)
        for name, kept in diverted:
            raise StorageError(f"{name} was edited during the run, so the new version is {kept}.")
        return record

    def _keep(self, name: str, data: bytes) -> Path:
        stem, suffix = name.split(".")
        paths = (self.path / VERSIONS / f"{stem}-{n}.{suffix}" for n in itertools.count(1))
        path = next(path for path in paths if not os.path.lexists(path))
        write_whole(path, data)
        return path

    def _bytes(self, name: str) -> bytes | None:
        if not (self.path / name).is_file():
            return None
        with (self.path / name).open("rb") as file:
            return file.read(MAX_BYTES + 1)


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()
