"""Write files whole or not at all."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from ecscript.errors import InputError, StorageError

if TYPE_CHECKING:
    from ecscript.story.reading import ArcReading

READING_KINDS = ("html", "png", "svg", "json")


def kind_of(path: str | os.PathLike[str]) -> str:
    kind = Path(path).suffix.lower().lstrip(".")
    if kind not in READING_KINDS:
        raise InputError(
            f"Cannot save a reading as {path}. End it in .{', .'.join(READING_KINDS)}."
        )
    return kind


def save(reading: "ArcReading", path: str | os.PathLike[str]) -> None:
    # Each writer is slow to import.
    if (kind := kind_of(path)) == "html":
        from ecscript.formats import report

        data = report.dumps(reading).encode()
    elif kind == "json":
        data = json.dumps(reading.as_json()).encode()
    else:
        from ecscript.formats import picture

        data = picture.dumps(reading, kind)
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
