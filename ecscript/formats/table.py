"""CSV, as spreadsheets save it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from ecscript.errors import InputError

_SEPARATORS = ",;\t"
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
    return text.getvalue().encode("utf-8-sig")


def rows(text: str, needed: Sequence[str]) -> dict[int, dict[str, str]]:
    """Each row that is not empty, by its number in the sheet. Column names are in lower case."""
    separator = max(_SEPARATORS, key=text.lstrip().partition("\n")[0].count)
    try:
        records = list(csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True))
    except csv.Error as error:
        raise InputError(f"it is not CSV ({error})") from None
    filled = [
        (number, [" ".join(cell.split()) for cell in cells])
        for number, cells in enumerate(records, 1)
        if "".join(cells).strip() not in ("", "sep=")  # Excel's line that names the separator
    ]
    if len(filled) < 2:
        raise InputError("it has no rows under its header")
    (_, header), *body = filled
    names = [name.lower() for name in header]
    for name in needed:
        if names.count(name.lower()) != 1:
            problem = "two columns" if name.lower() in names else "no column"
            raise InputError(f"it has {problem} called {name!r}; it has {', '.join(names)[:200]}")
    for number, cells in body:
        if any(cells[len(names) :]):
            raise InputError(f"row {number} has more cells than the header; put its text in quotes")
    blanks = [""] * len(names)
    return {number: dict(zip(names, cells + blanks, strict=False)) for number, cells in body}
