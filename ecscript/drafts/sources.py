"""From whatever the user points at to English text, or an error that names the source."""

import io
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ecscript.errors import InputError
from ecscript.formats import corpus, loading
from ecscript.runs.names import SCRIPT
from ecscript.story.script import Script
from ecscript.tools.english import require_english

Source = str | os.PathLike[str] | BinaryIO


@dataclass(frozen=True)
class File:
    name: str
    data: bytes

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    @property
    def is_corpus(self) -> bool:
        opens_with_an_object = self.data[:200].lstrip(b"\xef\xbb\xbf \r\n").startswith(b'{"')
        return self.suffix in (".jsonl", ".ndjson") or opens_with_an_object

    @property
    def is_fountain(self) -> bool:
        return self.suffix in loading.FOUNTAIN

    @property
    def holds_clusters(self) -> bool:
        return self.suffix == ".json" or bool(re.match(rb'\s*\[\s*\[\s*"', self.data))

    def require_other_than(self, out: Path | None) -> None:
        if out and out.resolve() == Path(self.name).resolve():
            raise InputError(f"--out would overwrite {self.name}. Choose another name.")

    def script(self) -> Script:
        with blaming(self.name):
            script = english(loading.from_bytes(self.data, self.suffix))
        return script if script.title else script.model_copy(update={"title": Path(self.name).stem})


def opened(source: Source | File) -> File:
    """A path, a run's folder or a binary stream. No more is read than the limit needs."""
    if isinstance(source, File):
        return source
    if not isinstance(source, str | os.PathLike):
        name = str(getattr(source, "name", "the stream")).replace("<stdin>", "standard input")
        if isinstance(source, io.TextIOBase) or not hasattr(source, "read"):
            raise InputError('A source is a path, or a file opened with "rb". Pass text as text=.')
        return File(name, source.read(loading.MAX_FILE_BYTES + 1))
    if "\n" in os.fspath(source):
        raise InputError("That is text, not a path. Pass it as text=.")
    path = Path(source)
    try:
        with (path / SCRIPT if (path / SCRIPT).is_file() else path).open("rb") as stream:
            return opened(stream)
    except OSError as error:
        raise InputError(f"Cannot read {str(path)[:200]}: {error.strerror}. Name a file.") from None


def script_of(
    source: Source | File | Script | None,
    text: str | None,
    sentences: Sequence[str] | None,
    for_corpora: str,
) -> tuple[str, Script]:
    """Whichever one was given, with its name for errors."""
    if sum(given is not None for given in (source, text, sentences)) != 1:
        raise InputError("Give one of a source, text= or sentences=.")
    if isinstance(sentences, str) or not isinstance(text, str | None):
        raise InputError("text= takes a string, and sentences= a list of them.")
    if source is None or isinstance(source, Script):
        with blaming("the text"):
            content = source or (text or "" if sentences is None else corpus.given(sentences))
            return "the text", english(content)
    file = opened(source)
    if file.is_corpus:
        raise InputError(f"{file.name} is a corpus. Use {for_corpora}.")
    return file.name, file.script()


def english(content: str | Script) -> Script:
    script = loading.from_text(content) if isinstance(content, str) else content
    require_english(script.text)
    return script


@contextmanager
def blaming(name: str) -> Iterator[None]:
    """The loaders give only the cause of an error."""
    try:
        yield
    except InputError as error:
        raise InputError(f"Cannot read {name}: {str(error).rstrip('.')}.") from None
