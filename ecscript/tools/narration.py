"""The sentences that a narrator may retell: prose, and a screenplay's action."""

import re
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Action, Script
from ecscript.tools import sentences

# A double quotation mark, or a single one that opens or closes speech and is no apostrophe.
_QUOTE = re.compile(r"\"|(?<!\w)'(?=\w)|(?<=[.,!?])'")


class Line(NamedTuple):
    """`scene` and `element` count from 0. One that `quotes` speech is left as it is."""

    text: str
    scene: int
    element: int
    quotes: bool


def lines(script: Script, scenes: Sequence[int] | None = None) -> list[Line]:
    """`scenes` limits them to those, counted from 1."""
    presplit, found = isinstance(script, Manuscript) and script.presplit, []
    for number, scene in enumerate(script.scenes):
        for place, element in enumerate(scene.elements):
            if isinstance(element, Action) and (scenes is None or number + 1 in scenes):
                inside = False
                for text in [element.text] if presplit else sentences.split(element.text):
                    marks = len(_QUOTE.findall(text))
                    found.append(Line(text, number, place, inside or marks > 0))
                    inside ^= marks % 2 == 1
    return found


def replaced(script: Script, old: Sequence[Line], new: Sequence[str]) -> Script:
    """A paragraph in which nothing changes keeps its own spacing and punctuation."""
    paragraphs, changed = defaultdict(list), set()
    for line, text in zip(old, new, strict=True):
        paragraphs[line.scene, line.element].append(text)
        if text != line.text:
            changed.add((line.scene, line.element))
    scenes = tuple(
        scene.model_copy(
            update={
                "elements": tuple(
                    Action(text=" ".join(paragraphs[s, e])) if (s, e) in changed else element
                    for e, element in enumerate(scene.elements)
                )
            }
        )
        for s, scene in enumerate(script.scenes)
    )
    return script.model_copy(update={"scenes": scenes})
