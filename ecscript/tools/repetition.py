"""How much of one text is said again in another."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

from ecscript.story.script import words

REPEAT = 0.35


@lru_cache(maxsize=2048)
def _phrases(text: str) -> frozenset[tuple[str, ...]]:
    tokens = words(text)
    return frozenset(zip(tokens, tokens[1:], tokens[2:], tokens[3:], strict=False))


def overlaps(texts: Sequence[str]) -> dict[tuple[int, int], float]:
    """For pairs of indexes, the share of the shorter text's four-word phrases that both have.

    Pairs that share nothing are left out, and cost nothing.
    """
    phrases = [_phrases(text) for text in texts]
    holders = defaultdict(list)
    for index, held in enumerate(phrases):
        for phrase in held:
            holders[phrase].append(index)
    shared = Counter(pair for indexes in holders.values() for pair in combinations(indexes, 2))
    return {(a, b): n / min(len(phrases[a]), len(phrases[b])) for (a, b), n in shared.items()}


def said_before(texts: Sequence[str]) -> float:
    """The share of the later texts' four-word phrases that an earlier text has too."""
    seen: set[tuple[str, ...]] = set()
    again = later = 0
    for index, phrases in enumerate(map(_phrases, texts)):
        again, later = again + len(phrases & seen), later + len(phrases) * (index > 0)
        seen |= phrases
    return again / later if later else 0.0
