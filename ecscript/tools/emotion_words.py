"""Words that name a feeling outright. An arc should come from what happens instead."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from ecscript.story.script import words


@cache
def _entries() -> frozenset[tuple[str, ...]]:
    listed = files(__package__).joinpath("emotion_words.txt").read_text("utf-8")
    entries = re.sub(r"#.*", "", listed).split(",")
    return frozenset(tuple(words(entry)) for entry in entries if entry.strip())


@lru_cache(maxsize=2048)
def count(text: str) -> int:
    tokens, entries = tuple(words(text)), _entries()
    found = position = 0
    while position < len(tokens):
        # The longest entry wins, so that "moral distress" counts once.
        size = next((n for n in (3, 2, 1) if tokens[position : position + n] in entries), 0)
        found += bool(size)
        position += size or 1
    return found


def per_thousand(text: str) -> float:
    return 1000 * count(text) / max(1, len(words(text)))
