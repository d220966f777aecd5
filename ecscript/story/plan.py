"""Everything decided before dialogue is written."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator

from ecscript.story.arc import Arc, Direction
from ecscript.story.base import AnyCase, Frozen
from ecscript.story.emotion import SceneVad

Function = Literal["protagonist", "ally", "opponent"]


def _fit_for_a_cue(name: str) -> str:
    marks = set(name) - set(" .'\u2019-")
    if not 0 < len(name) <= 40 or not "".join(marks).isalnum():
        raise ValueError("a name is a few words, with no brackets or other marks")
    return name


Name = Annotated[str, AfterValidator(_fit_for_a_cue)]


class Synopsis(Frozen):
    """`premise` is the brief's, moved to the distance that it asks for."""

    protagonist: str
    text: str
    premise: str | None = None


class Stage(Frozen):
    emotion_stage: Annotated[Direction, AnyCase]
    narrative_stage: str
    emotion: Annotated[str, AnyCase]
    event: str
    conflict: str


def turning_points(stages: Sequence[Stage]) -> str:
    return " ".join(stage.event for stage in stages)


class Story(Frozen):
    """The planner's work."""

    title: str
    synopsis: Synopsis
    stages: tuple[Stage, ...]
    outline: str


class Character(Frozen):
    name: Name
    function: Annotated[Function, AnyCase] = "ally"
    traits: str = ""
    personality: str = ""
    emotion_curve: str = ""
    profile: str = ""
    past: str | None = None


class Sketch(Frozen):
    """All that a baseline settles before it writes."""

    title: str
    outline: str
    cast: tuple[Character, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(character.name for character in self.cast)


class Beat(Frozen):
    """One scene's parameters. `outcome` is what is true when it ends, and when the next opens."""

    stage: int
    setting: str
    characters: tuple[str, ...]
    conflict: str
    event: str
    outcome: str = ""
    vad: SceneVad | None = None


class Plan(Frozen):
    story: Story
    cast: tuple[Character, ...]
    beats: tuple[Beat, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(character.name for character in self.cast)

    def with_beat(self, number: int, beat: Beat) -> Plan:
        beats = (*self.beats[: number - 1], beat, *self.beats[number:])
        return self.model_copy(update={"beats": beats})

    def turning_point(self, arc: Arc) -> int:
        """The scene that ends the biggest swing. Of equals, the last that the arc turns after."""
        legs = arc.legs

        def weight(number: int) -> tuple[float, bool, int]:
            stage = self.beats[number - 1].stage
            leg = legs[stage - 1]
            return abs(leg.end - leg.start), stage < len(legs), number

        return max(range(1, len(self.beats) + 1), key=weight)

    def cast_of(self, number: int) -> tuple[Character, ...]:
        """The characters in a scene. Scenes are numbered from 1 everywhere."""
        present = self.beats[number - 1].characters
        return tuple(character for character in self.cast if character.name in present)

    def _repr_html_(self) -> str:
        from ecscript.formats import html

        return html.plan(self)
