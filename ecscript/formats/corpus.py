"""JSON Lines: a row a text, as `text` or as `sentences`."""

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ecscript.errors import InputError
from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Action, Scene


class Row(NamedTuple):
    line: int
    id: Any
    content: str | Manuscript | None
    characters: int

    @property
    def text(self) -> str:
        return self.content.text if isinstance(self.content, Manuscript) else self.content or ""


def objects(text: str) -> Iterator[tuple[int, dict[str, Any] | InputError, int]]:
    """Each line that is not empty: its number, its object or its fault, and its length."""
    for number, line in enumerate(io.StringIO(text, newline=None), 1):
        if not line.strip():
            continue
        try:
            row = json.loads(line)
            if "\\ud" in line.lower():  # text cut to length can end in half an emoji
                row = json.loads(json.dumps(row, ensure_ascii=False).encode(errors="replace"))
            if not isinstance(row, dict):
                row = InputError(f"line {number} is not an object. Put one on each line")
        except ValueError, RecursionError:
            row = InputError(f"line {number} is not JSON. Put one object on each line")
        yield number, row, len(line)


def rows(text: str) -> Iterator[Row]:
    for number, row, length in objects(text):
        if isinstance(row, InputError):
            raise row
        match row:
            case {"sentences": list(split)} if all(isinstance(s, str) for s in split):
                yield Row(number, row.get("id"), given(split), length)
            case {"text": str(whole)}:
                yield Row(number, row.get("id"), whole, length)
            case _:
                yield Row(number, row.get("id"), None, length)


def given(sentences: Sequence[str]) -> Manuscript:
    scene = Scene(heading="", elements=tuple(Action(text=sentence) for sentence in sentences))
    return Manuscript(title="", scenes=(scene,), presplit=True)
