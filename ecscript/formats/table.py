"""CSV, as spreadsheets save it."""

import csv
import io
from collections.abc import Sequence

from ecscript.errors import InputError

_SEPARATORS = ",;\t"


def rows(text: str, needed: Sequence[str]) -> dict[int, dict[str, str]]:
    """Each row that is not empty, by its number in the sheet. Column names are in lower case."""
    header = text.lstrip().partition("\n")[0]
    separator = max(_SEPARATORS, key=header.count)
    try:
        records = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error as error:
        raise InputError(f"it is not CSV ({error})") from None
    filled = [
        (n, [c.strip() for c in cells])
        for n, cells in enumerate(records, 1)
        if "".join(cells).strip()
    ]
    if len(filled) < 2:
        raise InputError("it has no rows under its header")
    names = [name.lower() for name in filled[0][1]]
    for name in needed:
        if names.count(name.lower()) != 1:
            problem = "two columns" if name.lower() in names else "no column"
            raise InputError(f"it has {problem} called {name!r}; it has {', '.join(names)[:200]}")
    for number, cells in filled[1:]:
        if any(cells[len(names) :]):
            raise InputError(f"row {number} has more cells than the header; put its text in quotes")
    return {
        n: dict(zip(names, [*cells, *[""] * len(names)], strict=False)) for n, cells in filled[1:]
    }
