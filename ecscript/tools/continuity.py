"""Contradictions of established fact: who is dead, who has gone, and who has not been told.

Facts are found by their wording, so that a writer can see why each was taken as one.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ecscript.story.logic import Contradiction, Passage
from ecscript.story.script import Dialogue, Scene, words
from ecscript.tools import facts, sentences
from ecscript.tools.facts import Fact

# Scenes in which the dead may speak, and the order of events is not the script's.
_OUT_OF_TIME = re.compile(
    r"(?i)\b(flash-?backs?|dream(s|ing)?|nightmare|memory|vision|afterlife|heaven|hallucinat\w+|"
    r"(years?|months?|weeks?|days?|hours?) (earlier|ago|before)|earlier|the past)\b"
)
_UNEARTHLY = re.compile(r"(?i)\b(ghost\w*|spirit|apparition|spectre|recording|video|tape)\b")
_ALIVE = re.compile(
    r"(?i)\b((you're|you are|he's|she's|i'm|i am|is|still|much) alive|not dead|were dead|"
    r"fak(e|ed|ing) \w+ (own )?death|resurrect\w+|from the dead)\b"
)
_ACKNOWLEDGED = re.compile(
    r"(?i)\b(your (coffin|funeral|grave|ashes)|(buried|killed) you|you died|you're dead|i'm dead)\b"
)
_REVIVES = re.compile(r"(?i)\b(surviv\w+|reviv\w+|comes to|wakes|awakes|stirs|sits up|gasps)\b")
_BACK = re.compile(r"(?i)\b(return\w*|back|arriv\w+|again|re-?enters?)\b")
_ENTRANCE = re.compile(r"(?i)\b(enters?|re-?enters?|returns?|comes? (in|back)|later|follows?)\b")
_AFAR = re.compile(r"(?i)\b(off|outside|within|phone|radio|calling|door|distan\w+|voice)\b")
_LEARNS = re.compile(r"(?i)\b(tell\w*|told|learn\w+|overhear\w*|f(ind|ound)s?|reads?|confess\w*)\b")


class _Line(NamedTuple):
    passage: Passage
    seen: bool  # spoken by someone who is there


def contradictions(scenes: Sequence[Scene]) -> list[Contradiction]:
    """In the order in which they are broken. A character is listed once a scene."""
    script = _Script(scenes)
    found: dict[tuple[int, str], Contradiction] = {}
    for index, line in enumerate(script.lines if script.cast.names else ()):
        for fact in script.cast.facts(line.passage, script.lines[max(index - 1, 0)].passage):
            for broken in script.breaches(fact, index):
                found.setdefault(
                    (broken.scene, fact.character),
                    Contradiction(
                        fact="absent" if fact.kind in ("out", "gone") else fact.kind,
                        character=fact.character,
                        established=line.passage,
                        broken=broken,
                    ),
                )
    return [found[key] for key in sorted(found)]


class _Script:
    def __init__(self, scenes: Sequence[Scene]) -> None:
        self._scenes = scenes
        self._speakers = [scene.speakers for scene in scenes]
        self._has = cache(lambda pattern, number: bool(pattern.search(scenes[number - 1].text)))
        self.cast = facts.Cast(name for speakers in self._speakers for name in speakers)
        self.lines = [
            line
            for number, scene in enumerate(scenes, 1)
            if scene.elements and self.cast.names and not _out_of_time(scene)
            for line in _lines(number, scene)
        ]
        self._followed = defaultdict[Fact, int](int)

    def breaches(self, fact: Fact, index: int) -> Iterator[Passage]:
        """The lines that break `fact`, from line `index` until something undoes it."""
        if index < self._followed[fact]:  # said again while it still held
            return
        undoes = getattr(self, f"_undoes_{fact.kind}")
        start = self.lines[index].passage
        for at in range(index + 1, len(self.lines)):
            self._followed[fact], (passage, seen) = at, self.lines[at]
            if undoes(fact, start, passage):
                return
            if seen and passage.speaker == fact.character and self._breaks(fact, start, passage):
                yield passage
                if fact.kind != "dead":
                    return

    def _breaks(self, fact: Fact, start: Passage, line: Passage) -> bool:
        scene = self._scenes[line.scene - 1]
        if fact.kind == "dead":
            if line.scene == start.scene and start.speaker:  # proved wrong on the spot
                return False
            return not any(self._has(s, line.scene) for s in (_UNEARTHLY, _ALIVE, _ACKNOWLEDGED))
        if fact.kind == "gone":
            left = self._scenes[start.scene - 1]
            return line.scene > start.scene and _place(scene) == _place(left)
        return fact.kind == "out" or (_touches(fact, line) and not line.text.endswith("?"))

    def _undoes_dead(self, fact: Fact, _start: Passage, line: Passage) -> bool:
        named = fact.character in self.cast.named_in(line.text)
        here = fact.character in self._speakers[line.scene - 1]
        risen = _ALIVE.search(line.text) or _UNEARTHLY.search(line.text)
        return bool(((named or here) and risen) or (named and _REVIVES.search(line.text)))

    def _undoes_out(self, fact: Fact, start: Passage, line: Passage) -> bool:
        named = fact.character in self.cast.named_in(line.text)
        seen = line.speaker is None and (named or bool(_ENTRANCE.search(line.text)))
        return line.scene > start.scene or seen or (named and line.speaker != fact.character)

    def _undoes_gone(self, fact: Fact, start: Passage, line: Passage) -> bool:
        here = line.scene > start.scene and fact.character in self._speakers[line.scene - 1]
        return here and self._has(_BACK, line.scene)

    def _undoes_unaware(self, fact: Fact, start: Passage, line: Passage) -> bool:
        named = fact.character in self.cast.named_in(line.text)
        if line.speaker == fact.character or (named and line.speaker is None):
            return bool(_LEARNS.search(line.text)) or (not line.speaker and _touches(fact, line))
        there = fact.character in self._speakers[line.scene - 1]
        return there and line.scene > start.scene and _touches(fact, line)


def _lines(number: int, scene: Scene) -> Iterator[_Line]:
    for element in scene.elements:
        speaker, seen = None, False
        if isinstance(element, Dialogue):
            speaker = element.speaker
            seen = not element.extension and not _AFAR.search(element.parenthetical)
        for text in sentences.split(element.text):
            yield _Line(Passage(scene=number, speaker=speaker, text=text), seen)


def _out_of_time(scene: Scene) -> bool:
    first = scene.elements[0]
    caption = "" if isinstance(first, Dialogue) or len(first.text) > 60 else first.text
    return bool(_OUT_OF_TIME.search(f"{scene.heading}\n{caption}"))


def _place(scene: Scene) -> list[str]:
    return words(re.split(r" [-\u2013\u2014]+ ", scene.heading)[0])


def _touches(fact: Fact, line: Passage) -> bool:
    return len(fact.secret & facts.topic(line.text)) >= min(2, len(fact.secret))
