"""The premises of an experiment: a shipped, model-written set, or the user's own."""

import re
from collections import Counter
from pathlib import Path

from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.formats import loading, table
from ecscript.story.base import Frozen
from ecscript.story.brief import Brief

# Each six rows of a set cover the six arcs.
SETS = ("held-out", "tuning")


class Premise(Frozen):
    id: str
    theme: str
    brief: Brief


def load_premises(source: Source | File, words: int, scenes: int) -> list[Premise]:
    """From a set's name, or a CSV with `premise` and `arc`, and perhaps `id` and `theme`."""
    file = opened(Path(__file__).with_name(f"{source}.csv") if source in SETS else source)
    with blaming(file.name):
        rows = table.rows(loading.plain_text(file.data), ["premise", "arc"])
        found = [
            _premise(number, f"p{place:02}", row, words, scenes)
            for place, (number, row) in enumerate(rows.items(), 1)
        ]
        ((commonest, count),) = Counter(premise.id.lower() for premise in found).most_common(1)
        if count > 1:
            raise InputError(f"{count} rows have the id {commonest}")
    return found


def _premise(number: int, default: str, row: dict[str, str], words: int, scenes: int) -> Premise:
    if not re.fullmatch(r"[\w-]{1,40}", name := row.get("id") or default):
        raise InputError(f"in row {number}: an id names a file, so use letters, digits and dashes")
    try:
        brief = Brief.checked(premise=row["premise"], arc=row["arc"], words=words, scenes=scenes)
    except InputError as error:
        raise InputError(f"in row {number}: {error}") from None
    return Premise(id=name, theme=row.get("theme", ""), brief=brief)
