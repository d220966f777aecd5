"""Whether a text tells or contradicts a fact that the brief fixes, as far as its words show."""

import re
from collections.abc import Sequence

from ecscript.story.script import Scene, words
from ecscript.tools import facts, sentences

MOST = 2 / 3

_NEGATION = re.compile(r"(?i)\b(?:no|not|never|nobody|none|nothing|neither|cannot)\b|n['\u2019]t\b")
_SUPPOSING = re.compile(r"(?i)\?|\b(?:if|unless|wish|might|would|could|pretend\w*|imagine)\b")
_LIVING, _DEAD = {"alive", "living", "survives"}, set("dead died dies die buried funeral".split())
_AUXILIARIES = {"can", "does", "must", "always"}
_NUMBERS = (
    "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen twenty"
).split()
_FIGURES = {str(number): word for number, word in enumerate(_NUMBERS, 1)}
# One member of a kind rules out the others.
_KINDS = [
    {*_NUMBERS, "thirty", "forty", "fifty", *map(str, range(21, 100))},
    set("red blue green yellow black white brown grey orange purple pink silver golden".split()),
    set("mother father sister brother son daughter aunt uncle cousin wife husband".split()),
    set("monday tuesday wednesday thursday friday saturday sunday".split()),
    set("spring summer autumn winter".split()),
]


class FixedFact:
    def __init__(self, text: str) -> None:
        self.text, self._words = text, _plain_words(text)
        self.denies = bool(_NEGATION.search(text))
        self._key = _key(self._words)
        variable = set().union(_LIVING, _DEAD, *_KINDS)
        self._frame = _key([word for word in self._words if word not in variable])

    def told_in(self, scene: Scene) -> bool:
        return self._mostly(self._key, _plain_words(" ".join(scene.transcript)))

    def contradiction(self, scene: Scene) -> str | None:
        """The first sentence that says otherwise."""
        for element in scene.elements:
            for sentence in sentences.split(element.text):
                said = _plain_words(sentence)
                if {"i", "my", "i'm"} & set(said):
                    said += words(getattr(element, "speaker", ""))
                if not _SUPPOSING.search(sentence) and self._opposes(sentence, said):
                    return sentence
        return None

    def _opposes(self, sentence: str, said: list[str]) -> bool:
        denies, own = bool(_NEGATION.search(sentence)), set(self._words)
        if self._key and self._key <= _key(said):
            return denies != self.denies
        if denies or not self._mostly(self._frame, said):
            return False
        if own & (_LIVING | _DEAD):
            lives = bool(own & _LIVING) != self.denies
            return bool(set(said) & (_DEAD if lives else _LIVING))
        return not self.denies and any(
            _slots(self._words, kind) & _slots(said, kind - own) and not set(said) & kind & own
            for kind in _KINDS
        )

    @staticmethod
    def _mostly(key: frozenset[str], said: Sequence[str]) -> bool:
        return len(key & _key(said)) >= MOST * len(key)


def _plain_words(text: str) -> list[str]:
    return [_FIGURES.get(word, word) for word in words(text) if word not in _AUXILIARIES]


def _key(said: Sequence[str]) -> frozenset[str]:
    return facts.topic(" ".join(word for word in said if not _NEGATION.search(word)))


def _slots(said: Sequence[str], kind: set[str]) -> set[str]:
    """The words on either side of each member: "is ten" and "has two" are not at odds."""
    padded = ["", *("is" if word in ("am", "i'm") else word for word in said), ""]
    return {
        f"{side}{padded[at + side]}"
        for at, word in enumerate(padded)
        for side in (-1, 1)
        if word in kind and padded[at + side]
    }
