"""The speakers of a stage play in plain text, however its printer set them."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ecscript.formats.paragraphs import Paragraph, cue_key

_WORD = r"(?:Mrs?\.|Ms\.|Dr\.|St\.|MRS?\.|MS\.|DR\.|[^\W_a-z][\w'\u2019-]*)"
_CUE = re.compile(
    rf"(?P<name>{_WORD}(?: +(?:(?:of|the|and|de) )?{_WORD}){{0,3}})(?<!\bMrs)(?<!\b[MD]r)"
    r"(?P<aside> *(?:\([^()]{0,400}\)|\[[^\[\]]{0,400}\]))?"
    r"(?P<mark>[.:](?=\s|$)| *\t|(?<=[A-Z)]) [\u2013\u2014-] |(?=\n|$))\s*"
)
_DIRECTION = re.compile(r"(\[[^\[\]]*\]|\([^()]*\))")
_LINE_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?\u2026\u2014\])\"\u201d-])\n")
# In prose, hardly any paragraphs open with the same few names and a stop.
LEAST_SHARE = 0.25


class _Style(NamedTuple):
    mark: str
    capitals: bool


class Speeches:
    """Reads a play's paragraphs in order, knowing who speaks often and how their cues are set."""

    def __init__(self, regulars: set[str], style: _Style) -> None:
        self._regulars = regulars
        self._style = style
        self._cued = False  # the last paragraph was a cue, and its speech is still to come

    def is_direction(self, text: str) -> bool:
        return not self._cued and not self._cue(text)

    def read(self, block: str) -> Iterator[Paragraph]:
        for turn in _turns(block, self._style):
            if cue := self._cue(turn):
                yield Paragraph("cue", cue["name"])
                turn, self._cued = f"{cue['aside'] or ''} {turn[cue.end() :]}", True
            if not self._cued:
                yield Paragraph("action", turn.strip("[]() "))
                continue
            for index, part in enumerate(_DIRECTION.split(turn)):
                if index % 2:
                    yield Paragraph("aside", part)
                elif any(map(str.isalnum, part)):
                    yield Paragraph("speech", part.lstrip(".: \n"))
                    self._cued = False

    def _cue(self, turn: str) -> re.Match[str] | None:
        cue = _CUE.match(turn)
        if cue is None or _key(cue) in self._regulars:
            return cue
        # Someone who speaks once must be set like the rest. "Yes." alone is a speech.
        alone = cue.end() == len(turn) and (self._cued or self._style.mark == ".")
        return cue if _style(cue) == self._style and not alone else None


def speeches(blocks: Sequence[str]) -> Speeches | None:
    """None if the text is not a play."""
    turns = [turn for block in blocks for turn in _turns(block, _Style(":", capitals=True))]
    cues = [cue for turn in turns if (cue := _CUE.match(turn))]
    if not cues:
        return None
    style = Counter(map(_style, cues)).most_common(1)[0][0]
    counts = Counter(_key(cue) for cue in cues if _style(cue) == style)
    plainly_cued = style.mark == ":" and (style.capitals or len(counts) > 1)
    regulars = {name for name, count in counts.items() if count > 1 or plainly_cued}
    spoken = sum(counts[name] for name in regulars)
    enough = spoken >= LEAST_SHARE * len(turns) and (len(regulars) > 1 or style.capitals)
    is_diary = all(re.match(r"(?:mon|tues|wednes|thurs|fri|satur|sun)day", n) for n in regulars)
    return Speeches(regulars, style) if enough and not is_diary else None


def _turns(block: str, style: _Style) -> list[str]:
    """Speeches may follow one another with no blank line, if their cues cannot be mistaken."""
    turns: list[list[str]] = []
    for piece in _LINE_AFTER_A_SENTENCE.split(block):
        cue = _CUE.match(piece)
        plain = cue and (cue["mark"] == ":" or (style.capitals and _style(cue).capitals))
        if plain or not turns:
            turns.append([])
        turns[-1].append(piece)
    return ["\n".join(pieces) for pieces in turns]


def _key(cue: re.Match[str]) -> str:
    return cue_key(cue["name"])


def _style(cue: re.Match[str]) -> _Style:
    return _Style(cue["mark"], cue["name"].isupper() and len(cue["name"]) > 1)
