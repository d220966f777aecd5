"""The finished text."""

import re
from collections import Counter
from difflib import SequenceMatcher

from ecscript.story.base import Frozen

NEAR_COPY = 0.6

_WORD = re.compile(r"\w+(?:['-]\w+)*")


def words(text: str) -> list[str]:
    """Lower-case words. Every length in ecscript is a count of these."""
    return _WORD.findall(text.lower().replace("\u2019", "'"))


def defused(text: str) -> str:
    """Broken up, a control token such as <|im_end|> in a user's text stays text."""
    return text.replace("<|", "< |")


def is_near_copy(new: str, old: str) -> bool:
    matcher = SequenceMatcher(None, words(new), words(old), autojunk=False)
    return matcher.quick_ratio() >= NEAR_COPY and matcher.ratio() >= NEAR_COPY


class Action(Frozen):
    text: str


class Dialogue(Frozen):
    """`extension` follows the cue in brackets, as V.O. does."""

    speaker: str
    extension: str = ""
    parenthetical: str = ""
    text: str

    @property
    def cue(self) -> str:
        return f"{self.speaker} ({self.extension})" if self.extension else self.speaker


class Scene(Frozen):
    heading: str
    elements: tuple[Action | Dialogue, ...]

    @property
    def text(self) -> str:
        """Dialogue and action only, an element a line: what is measured and counted."""
        return "\n".join(element.text for element in self.elements)

    @property
    def length(self) -> int:
        return len(words(self.text))

    @property
    def transcript(self) -> list[str]:
        return [
            f"{e.cue}: {e.text}" if isinstance(e, Dialogue) else f"[{e.text}]"
            for e in self.elements
        ]

    @property
    def parts(self) -> Counter[str]:
        spoken = Counter[str]()
        for element in self.elements:
            if isinstance(element, Dialogue):
                spoken[element.speaker] += len(words(element.text))
        return spoken

    @property
    def speakers(self) -> set[str]:
        return {element.speaker for element in self.elements if isinstance(element, Dialogue)}


class Script(Frozen):
    title: str
    scenes: tuple[Scene, ...]

    @property
    def text(self) -> str:
        return "\n".join(scene.text for scene in self.scenes)

    @property
    def length(self) -> int:
        return sum(scene.length for scene in self.scenes)

    @property
    def parts(self) -> dict[str, int]:
        """The words that each character speaks, in order of first speech."""
        return dict(sum((scene.parts for scene in self.scenes), Counter[str]()))

    def with_scene(self, number: int, scene: Scene) -> Script:
        scenes = (*self.scenes[: number - 1], scene, *self.scenes[number:])
        return self.model_copy(update={"scenes": scenes})

    def _repr_html_(self) -> str:
        from ecscript.formats import html

        return html.script(self)
