"""The pattern language of `structure_rules.yaml`, whose opening comment describes it."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ecscript.errors import InputError
from ecscript.tools import tagging
from ecscript.tools.tagging import Token

GAP_WORDS = 4
_SLOT = re.compile(r"(!?)([^/?\s]*)(?:/([A-Z0-9|]+))?(\??)")


@dataclass(frozen=True)
class Slot:
    """A word fits with a listed form and tag, or `either`. It stands `fewest` to `most` times."""

    forms: frozenset[str] = frozenset()
    endings: tuple[str, ...] = ()
    tags: tuple[str, ...] = ("",)
    either: bool = False
    fewest: int = 1
    most: int = 1
    absent: bool = False

    def fits(self, token: Token) -> bool:
        if self.most > 1:
            return token.tag != "PUN"
        named = token.lemma in self.forms or token.word in self.forms
        named = named or token.word.endswith(self.endings) or not (self.forms or self.endings)
        return (any if self.either else all)((named, token.tag.startswith(self.tags)))


@dataclass(frozen=True)
class Pattern:
    """`before` runs backward from the cue."""

    before: tuple[Slot, ...]
    cue: tuple[Slot, ...]
    after: tuple[Slot, ...]

    def cue_end(self, tokens: Sequence[Token], start: int) -> int | None:
        """Where the cue ends, if the pattern holds with its cue at `start`."""
        for end in _ends(self.cue, tokens, start, 1):
            if _ends(self.after, tokens, end, 1) and _ends(self.before, tokens, start - 1, -1):
                return end
        return None


def parse(text: str, lists: Mapping[str, Sequence[str]]) -> Pattern:
    parts = re.fullmatch(
        r"([^\[\]]*)\[([^\[\]]+)\]([^\[\]]*)", text if "[" in text else f"[{text}]"
    )
    try:
        if not parts:
            raise InputError("it takes one cue in brackets")
        before, cue, after = (
            tuple(_slot(s, lists) for s in part.split()) for part in parts.groups()
        )
        if not cue or cue[0].absent or not cue[0].fewest:
            raise InputError("its cue must start with a word that is always there")
    except InputError as error:
        raise InputError(f"the pattern {text[:80]!r} is wrong: {error}") from None
    return Pattern(before[::-1], cue, after)


def _slot(text: str, lists: Mapping[str, Sequence[str]]) -> Slot:
    if text == "...":
        return Slot(fewest=0, most=GAP_WORDS)
    if not (found := _SLOT.fullmatch(text)):
        raise InputError(f"{text!r} is not words, then /TAGS")
    absent, words, tags, optional = found.groups()
    for tag in (tags or "").split("|"):
        if not any(known.startswith(tag) for known in tagging.tags()):
            raise InputError(f"no tag starts with {tag}; verbs are VV, nouns NN and adjectives AJ")
    forms: list[str] = []
    for word in filter(None, words.split("|")):
        if word.startswith("@") and word[1:] not in lists:
            raise InputError(f"there is no list called {word[1:]}")
        forms += lists[word[1:]] if word.startswith("@") else [word]
    return Slot(
        forms=frozenset(form.lower() for form in forms if not form.startswith("*")),
        endings=tuple(form[1:].lower() for form in forms if form.startswith("*")),
        tags=tuple((tags or "").split("|")),
        either=words.endswith("|") and bool(tags),
        fewest=0 if optional else 1,
        absent=bool(absent),
    )


def _ends(slots: Sequence[Slot], tokens: Sequence[Token], start: int, step: int) -> list[int]:
    """Every place that the slots can reach from `start`, nearest first."""
    places = [start]
    for slot in slots:
        reached = []
        for place in places:
            taken = 0
            while taken < slot.most and 0 <= place + taken * step < len(tokens):
                if not slot.fits(tokens[place + taken * step]):
                    break
                taken += 1
            counts = range(not taken) if slot.absent else range(slot.fewest, taken + 1)
            reached += [place + count * step for count in counts]
        if not (places := list(dict.fromkeys(reached))):
            break
    return places
