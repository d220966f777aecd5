"""The stretches of a story that the chat model is shown."""

from collections import Counter

from ecscript.agents.logic_checker import MOST_CHARACTERS, Excerpt
from ecscript.story.script import Dialogue
from ecscript.tools import logic, steps

PAPER_WINDOW = 5
# How much of a scene is shown.
SCENE_WORDS = 150
EMBEDDED_SCENE_WORDS = 40


class Excerpts:
    """Each comes after its offset: the number of steps that precede it."""

    def __init__(self, story: logic.Story, embedded: bool) -> None:
        self._story = story
        room = EMBEDDED_SCENE_WORDS if embedded else SCENE_WORDS
        self._steps = story.gists(room) if story.by == "scene" else story.steps

    def everywhere(self) -> list[tuple[int, Excerpt]]:
        starts = range(0, len(self._steps) - 1, PAPER_WINDOW - 1)
        return [self._from(start, PAPER_WINDOW) for start in starts]

    def around(self, before: int) -> tuple[int, Excerpt]:
        """The seam's place in it varies, or a model that favours the middle would always agree."""
        count = len(self._steps)
        size = count if count <= PAPER_WINDOW else steps.WINDOW
        return self._from(min(max(before - 2 - before % 3, 0), count - size), size)

    def _from(self, start: int, size: int) -> tuple[int, Excerpt]:
        """A script's characters are those who speak most. The model finds those of prose."""
        span = slice(start, start + size)
        scenes = self._story.script.scenes[span] if self._story.by == "scene" else ()
        said = Counter(e.speaker for s in scenes for e in s.elements if isinstance(e, Dialogue))
        cast = tuple(steps.name(speaker) for speaker, _ in said.most_common(MOST_CHARACTERS))
        return start, Excerpt(tuple(self._steps[span]), cast)
