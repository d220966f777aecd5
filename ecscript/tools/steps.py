"""A story as a row of short steps, and the windows in which the seam detector reads them."""

import math
import string
from collections import Counter
from collections.abc import Sequence

from ecscript.story.script import words

# Every window is this long, so the number of steps in a story can tell the detector nothing.
WINDOW = 4
STRIDE = 2
STEP_WORDS = 26
# What is done says more of a scene's plot than what is said.
ACTION_WEIGHT = 1.5


def windows(count: int) -> list[range]:
    """Overlapping runs of indexes that hold every pair of neighbours among `count` steps."""
    last = max(count - WINDOW, 0)
    starts = [*range(0, last, STRIDE), last] if count > 1 else []
    return [range(start, min(start + WINDOW, count)) for start in starts]


def clipped(step: str, most: int = STEP_WORDS) -> str:
    """A long step keeps both its ends, which are what meet its neighbours."""
    parts, half = step.split(), most // 2
    kept = parts if len(parts) <= most else [*parts[:half], "...", *parts[-half:]]
    return " ".join(word[:30] for word in kept)


def name(cue: str) -> str:
    """As prose would spell it."""
    return string.capwords(cue) if cue.isupper() else cue


def told(speaker: str | None, text: str) -> str:
    return f'{name(speaker)} says, "{text}"' if speaker else text


def gists(
    passages: Sequence[Sequence[tuple[str | None, str]]], room: int = STEP_WORDS
) -> list[str]:
    """Each passage in about `room` words: its sentences with most that is peculiar to it.

    A passage is its sentences, each after its speaker if it has one.
    """
    counts = [Counter(words(" ".join(text for _, text in passage))) for passage in passages]
    spread = Counter(word for count in counts for word in count)

    def gist(passage: Sequence[tuple[str | None, str]], count: Counter[str]) -> str:
        def weight(index: int) -> float:
            speaker, text = passage[index]
            used = words(text)
            peculiar = sum(
                math.log1p(count[word]) * math.log((1 + len(passages)) / spread[word])
                for word in set(used)
                if len(word) > 3
            )
            return peculiar / math.sqrt(len(used) + 4) * (1 if speaker else ACTION_WEIGHT)

        lines = [told(*line) for line in passage]
        chosen, left = list[int](), room
        for index in sorted(range(len(passage)), key=weight, reverse=True):
            if (length := len(lines[index].split())) <= left or not chosen:
                chosen.append(index)
                left -= length
        return " ".join(lines[index] for index in sorted(chosen))

    return list(map(gist, passages, counts, strict=True))
