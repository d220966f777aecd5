"""Write files whole or not at all."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from ecscript.errors import InputError, StorageError
from ecscript.story.structure import Structure

if TYPE_CHECKING:
    from ecscript.story.backstory import Backstories
    from ecscript.story.reading import ArcReading

KINDS = ("html", "png", "svg", "json")
UNCHARTED = ("html", "json")


def kind_of(path: str | os.PathLike[str], kinds: Sequence[str] = KINDS) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in kinds:
        raise InputError(f"Cannot save it as {path}. End it in .{', .'.join(kinds)}.")
    return kind


def save(result: ArcReading | Backstories | Structure, path: str | os.PathLike[str]) -> None:
    kind = kind_of(path, UNCHARTED if isinstance(result, Structure) else KINDS)
    # Each writer is slow to import.
    if kind == "json":
        data = json.dumps(result.as_json()).encode()
    elif kind == "html" or isinstance(result, Structure):
        from ecscript.formats import pages

        data = pages.dumps(result).encode()
    else:
        from ecscript.formats import picture

        data = picture.dumps(result, kind)
    write_whole(Path(path), data)


def write_whole(path: Path, data: bytes) -> None:
    partial = path.with_name(f".{path.name}.partial")
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            partial.unlink(missing_ok=True)  # it could be a link, in someone else's folder
            with partial.open("xb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            partial.replace(path)
        finally:
            partial.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(f"Cannot write {path}: {error.strerror}.") from error


@contextmanager
def locked(lock_file: Path, guarded: Path) -> Iterator[None]:
    lock = FileLock(lock_file, timeout=0)
    with writing(guarded):
        lock_file.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire()
        except Timeout:
            raise InputError(f"Another process is working on {guarded}. Wait for it.") from None
    try:
        yield
    finally:
        lock.release()
