"""A CSV or JSON Lines file as briefs. A bad row keeps its place."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, cast

from ecscript.batches.columns import KNOWN, part_named
from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.formats import corpus, loading, table
from ecscript.story.brief import Brief

MAX_ROWS = 100_000
MAX_COLUMNS = 200

# Words are whole, so 1.200 is not ambiguous.
_THOUSANDS = re.compile(r"(?<=\d)[,.'\u2019\s](?=\d{3}$)")

type Briefs = Source | File | Iterable[Brief | Mapping[str, Any]]
_Given = Brief | Mapping[str, Any] | InputError


@dataclass(frozen=True, slots=True)
class Entry:
    """`row` is as a spreadsheet or editor numbers it. It has a `brief`, or else an `error`."""

    row: int
    brief: Brief | None = None
    error: str | None = None
    id: str = ""
    seed: int | None = None
    own: Mapping[str, str] = field(default_factory=dict)


def load_briefs(briefs: Briefs) -> list[Entry]:
    if isinstance(briefs, Brief | Mapping):
        raise InputError("That is one brief. Put it in a list.")
    if isinstance(briefs, str | os.PathLike | File) or hasattr(briefs, "read"):
        file = opened(cast(Source, briefs))
        with blaming(file.name):
            return _entries(_rows_of(file))
    with blaming("the briefs"):
        return _entries(enumerate(cast(Iterable[_Given], briefs), 1))


def _entries(rows: Iterable[tuple[int, _Given]]) -> list[Entry]:
    given = list(islice(rows, MAX_ROWS + 1))
    if not given:
        raise InputError("it has no rows")
    if len(given) > MAX_ROWS:
        raise InputError(f"it is over the limit of {MAX_ROWS:,} rows. Split it")
    entries = [_entry(*row) for row in given]
    if len({name for entry in entries for name in entry.own}) > MAX_COLUMNS:
        raise InputError(f"it is over the limit of {MAX_COLUMNS} columns")
    return entries


def _rows_of(file: File) -> Iterator[tuple[int, _Given]]:
    text = loading.plain_text(file.data)
    if re.match(r"\s*\[\s*\{", text):
        raise InputError("it is a JSON list. Put one object on each line, with no commas between")
    if file.is_corpus or text.lstrip().startswith("{"):
        # As it was saved: a JSON string may hold characters that `plain_text` takes as line ends.
        yield from ((n, row) for n, row, _ in corpus.objects(loading.decoded(file.data)))
        return
    header, body = table.sheet(text, KNOWN)
    if len(header) > MAX_COLUMNS:  # a spreadsheet may save thousands of empty ones
        header = header[: max(n for n, name in enumerate(header, 1) if name)]
    if len(header) > MAX_COLUMNS:
        raise InputError(f"it is over the limit of {MAX_COLUMNS} columns")
    _check_header(header)
    for number, cells in body.items():
        if any(cells[len(header) :]):
            yield number, InputError(f"it {table.OVERFULL}")
        else:
            named = enumerate(zip(header, cells, strict=False), 1)
            yield number, {name or f"column {n}": c for n, (name, c) in named if name or c}


def _check_header(header: list[str]) -> None:
    keys = [table.key(name) for name in header if name]
    if not set(keys) & set(KNOWN):
        raise InputError("it has no header. Its first row must name columns: premise, arc")
    for name in header:
        part_named(name)
    _require_distinct(keys)
    for needed in () if "character" in keys else ("premise", "arc"):
        if needed not in keys:
            raise InputError(f"it has no column called {needed!r}; it has {', '.join(keys)[:200]}")


def _require_distinct(keys: Iterable[str]) -> None:
    if twice := [name for name, count in Counter(keys).items() if count > 1]:
        raise InputError(f"it has two columns called {twice[0][:40]!r}")


def _entry(number: int, given: _Given) -> Entry:
    if isinstance(given, Brief):
        return Entry(number, given)
    name, own = "", {}
    try:
        if not isinstance(given, Mapping):
            raise given if isinstance(given, InputError) else InputError("it is not a brief")
        cells = {_text(column): value for column, value in given.items()}
        name = next((_text(v) for column, v in cells.items() if table.key(column) == "id"), "")
        own = {column: _text(value) for column, value in cells.items() if not part_named(column)}
        _require_distinct(map(table.key, cells))
        parts = {part: value for column, value in cells.items() if (part := part_named(column))}
        parts.pop("id", None)
        if isinstance(words := parts.get("words"), str):
            parts["words"] = _THOUSANDS.sub("", words)
        seed = _seed(_text(parts.pop("seed", None)))
        return Entry(number, Brief.checked(**parts), None, name, seed, own)
    except InputError as error:
        message = _text(str(error)).rstrip(".")
        return Entry(number, None, f"{message[0].upper()}{message[1:]}.", name, None, own)


def _seed(cell: str) -> int | None:
    try:
        return int(cell.removesuffix(".0")) if cell else None
    except ValueError:
        raise InputError(f"a seed is a whole number, not {cell[:20]!r}") from None


def _text(value: object) -> str:
    if value is not None and not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, default=str)
    return (value or "").encode(errors="replace").decode().strip()
