"""How much of one text is said again in another."""

from functools import lru_cache

from ecscript.story.script import words

REPEAT = 0.35


@lru_cache(maxsize=2048)
def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    tokens = words(text)
    return frozenset(zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False))


def overlap(first: str, second: str) -> float:
    """The share of the shorter text's four-word phrases that the other also has."""
    ours, theirs = _phrases(first), _phrases(second)
    return len(ours & theirs) / max(1, min(len(ours), len(theirs)))


def repeats(first: str, second: str) -> bool:
    return overlap(first, second) >= REPEAT
