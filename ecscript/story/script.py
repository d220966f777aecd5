"""The finished text."""

import re

from ecscript.story.base import Frozen

_WORD = re.compile(r"\w+(?:['-]\w+)*")


def words(text: str) -> list[str]:
    """Lower-case words. Every length in ecscript is a count of these."""
    return _WORD.findall(text.lower().replace("\u2019", "'"))


class Action(Frozen):
    text: str


class Dialogue(Frozen):
    speaker: str
    parenthetical: str = ""
    text: str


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

    def _repr_html_(self) -> str:
        from ecscript.formats import html

        return html.script(self)
