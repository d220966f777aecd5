"""Words that name a feeling outright. An arc should come from what happens instead."""

import re
from functools import cache, lru_cache
from importlib.resources import files

from ecscript.story.script import words

type Entry = tuple[str, ...]


@cache
def _lists() -> dict[str, frozenset[Entry]]:
    listed = files(__package__).joinpath("emotion_words.txt").read_text("utf-8")
    return {
        emotion: frozenset(tuple(words(e)) for e in re.split("[,;]", entries) if e.strip())
        for emotion, entries in re.findall(r"(?m)^\[(.+)\]([^\[]*)", listed)
    }


@cache
def _entries() -> frozenset[Entry]:
    return frozenset().union(*_lists().values())


def of(emotion: str) -> frozenset[Entry]:
    return _lists()[emotion]


@lru_cache(maxsize=2048)
def found(text: str) -> tuple[Entry, ...]:
    tokens, entries = tuple(words(text)), _entries()
    present, position = [], 0
    while position < len(tokens):
        # The longest entry wins, so that "moral distress" counts once.
        size = next((n for n in (3, 2, 1) if tokens[position : position + n] in entries), 0)
        if size:
            present.append(tokens[position : position + size])
        position += size or 1
    return tuple(present)


def count(text: str) -> int:
    return len(found(text))


def per_thousand(text: str) -> float:
    return 1000 * count(text) / max(1, len(words(text)))
