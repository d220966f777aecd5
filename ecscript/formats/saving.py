"""Write files whole or not at all."""

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from ecscript.errors import InputError, StorageError
from ecscript.story.backstory import Backstories

if TYPE_CHECKING:
    from ecscript.story.reading import ArcReading

KINDS = ("html", "png", "svg", "json")


def kind_of(path: str | os.PathLike[str], kinds: Sequence[str] = KINDS) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in kinds:
        raise InputError(f"Cannot save it as {path}. End it in .{', .'.join(kinds)}.")
    return kind


def save(result: "ArcReading | Backstories", path: str | os.PathLike[str]) -> None:
    # Each writer is slow to import.
    if (kind := kind_of(path)) == "html":
        from ecscript.formats import pages, report

        page = (
            pages.backstories(result) if isinstance(result, Backstories) else report.dumps(result)
        )
        data = page.encode()
    elif kind == "json":
        data = json.dumps(result.as_json()).encode()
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
