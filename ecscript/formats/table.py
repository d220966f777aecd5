"""CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from ecscript.errors import InputError

OVERFULL = "has more cells than the header; put its text in quotes"

_SEPARATORS = ",;\t|"
_NAMED_SEPARATOR = re.compile(r'(?i)"?sep=([^\w"\r\n])"?[,;\t]*\r?\n')
_TOP_ROWS = 30
_SEARCHED = 100_000  # under the csv module's limit on a cell
_FORMULA = re.compile(r"\s*[=+@\uff1d\uff0b\uff0d\uff20-]|[\t\r]")
_NUMBER = re.compile(r"-\d+(\.\d+)?")


def dumps(records: Iterable[Sequence[object]]) -> bytes:
    """With the mark that tells Excel it is UTF-8, and no text that it would run as a formula."""

    def inert(cell: object) -> object:
        risky = isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell)
        return f"'{cell}" if risky else cell

    text = io.StringIO()
    # Quoted, a cell stays whole in a spreadsheet that splits at semicolons.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(inert, record) for record in records)
    return text.getvalue().encode("utf-8-sig", "replace")


def rows(text: str, needed: Sequence[str]) -> dict[int, dict[str, str]]:
    """Each row that is not empty, by its number in the sheet. Column names are in lower case."""
    header, body = sheet(text, needed)
    names = [name.lower() for name in header]
    for name in needed:
        if names.count(name.lower()) != 1:
            problem = "two columns" if name.lower() in names else "no column"
            raise InputError(f"it has {problem} called {name!r}; it has {', '.join(names)[:200]}")
    for number, cells in body.items():
        if len(cells) > len(names):
            raise InputError(f"row {number} {OVERFULL}")
    return {
        number: dict(zip(names, map(_one_line, cells), strict=True))
        for number, cells in body.items()
    }


def sheet(text: str, known: Collection[str]) -> tuple[list[str], dict[int, list[str]]]:
    """The header, and the rows under it. A row is longer than the header only if it is overfull.

    The header is the row with the most `known` names, so titles above it are passed over.
    """
    named = _NAMED_SEPARATOR.match(text)
    text = text[named.end() :] if named else text  # Excel does not count that line as a row
    separator, start = _layout(text, named[1] if named else _SEPARATORS, set(map(key, known)))
    filled = [row for row in _filled(text, separator, strict=True) if row[0] >= start]
    if len(filled) < 2:
        raise InputError("it has no rows under its header")
    header = list(map(_one_line, filled[0][1]))
    width = len(header)
    return header, {
        number: cells if any(cells[width:]) else (cells + [""] * width)[:width]
        for number, cells in filled[1:]
        if list(map(_one_line, cells)) != header  # as where two files were joined
    }


def key(name: str) -> str:
    """`Equal parts` and `equal-parts` are `equal_parts`."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def _layout(text: str, separators: str, known: set[str]) -> tuple[str, int]:
    """The separator, and the number of the header's row."""
    choices = [
        (len(known.intersection(map(key, cells))), -number, len(cells), separator)
        for separator in separators
        for number, cells in islice(_filled(text[:_SEARCHED], separator, strict=False), _TOP_ROWS)
    ]
    *_, separator = best = max(choices, key=lambda choice: choice[:3], default=(0, 0, 0, ","))
    return separator, -best[1]


def _filled(text: str, separator: str, strict: bool) -> Iterator[tuple[int, list[str]]]:
    records = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=strict
    )
    number = 0
    try:
        for number, record in enumerate(records, 1):
            if any(cells := [cell.strip() for cell in record]):
                yield number, cells
    except csv.Error as error:
        raise InputError(f"row {number + 1} is not CSV ({error}); check its quotes") from None


def _one_line(cell: str) -> str:
    return " ".join(cell.split())
