"""Which columns are part of a brief, which are the user's own, and which look like a mistake."""

import re
from difflib import get_close_matches
from functools import lru_cache

from ecscript.errors import InputError
from ecscript.formats.table import key
from ecscript.graphs.context import Settings
from ecscript.story.brief import Brief
from ecscript.story.limits import SixParts

PARTS = (*Brief.model_fields, "minutes", *SixParts.model_fields)
KNOWN = (*PARTS, "id", "seed")

_SETTINGS = ("method", *Settings.__annotations__)
_OWN = re.compile(r"#.*|(.*_)?(id|notes?|comments?)")
# Other words for a part of the brief, which no test of spelling would find.
_SYNONYMS = {
    "age": "audience aged",
    "avoid": "ban banned forbidden exclude excluded taboo trigger triggers",
    "cast": "characters actors",
    "darkness": "dark",
    "equal_parts": "equal",
    "minutes": "duration mins",
    "premise": "logline",
    "words": "length wordcount",
}
_MEANT = {word: part for part, words in _SYNONYMS.items() for word in words.split()}
_MEANT |= {part: part for part in KNOWN if part != "id"}
_ALIKE = 0.75


@lru_cache(maxsize=1024)
def part_named(column: str) -> str | None:
    """The name that ecscript knows it by, or None for a column to copy to the results."""
    name = key(column)
    if name in KNOWN:
        return name
    if _OWN.fullmatch(name):
        return None
    if name in _SETTINGS:
        advice = "is set for the whole batch, not by row. Remove it"
    elif meant := _resembled(name):
        advice = f"is not part of a brief. If it means {meant!r}, call it that"
    else:
        return None
    raise InputError(f"the column {column[:40]!r} {advice}, or put # before its name to keep it")


def _resembled(name: str) -> str | None:
    for word in [name[:40], *re.findall(r"[^\W\d_]{3,40}", name[:200])]:
        jumbled = [known for known in _MEANT if sorted(known) == sorted(word)]
        if close := jumbled or get_close_matches(word, _MEANT, 1, _ALIKE):
            return _MEANT[close[0]]
    return None
