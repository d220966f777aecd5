"""What the user asks for."""

import math
from collections.abc import Sequence
from typing import Self

from pydantic import ValidationError, field_validator, model_validator

from ecscript.errors import InputError
from ecscript.story.arc import Arc
from ecscript.story.base import Frozen, explain

DEFAULT_SCENES = 8
DEFAULT_WORDS = 1200
WORDS_PER_MINUTE = 120
LENGTH_TOLERANCE = 0.15

MAX_PREMISE_CHARACTERS = 4000
MAX_SCENES = 100
MAX_CAST = 20
MIN_SCENE_WORDS = 30
MAX_SCENE_WORDS = 2000
MAX_WORDS = 30_000
WORDS_PER_SPEAKER = 15


def words_for(words: int | None, minutes: float | None) -> int:
    if minutes is None:
        return DEFAULT_WORDS if words is None else words
    if words is not None:
        raise InputError("Give the length in words or in minutes, not both.")
    return round(minutes * WORDS_PER_MINUTE) if math.isfinite(minutes) else 0


class Brief(Frozen):
    premise: str
    arc: Arc
    scenes: int = DEFAULT_SCENES
    words: int = DEFAULT_WORDS
    cast: int | None = None

    @field_validator("premise")
    @classmethod
    def _usable(cls, premise: str) -> str:
        if len(premise) > MAX_PREMISE_CHARACTERS:
            raise ValueError(f"it is over {MAX_PREMISE_CHARACTERS:,} characters; shorten it")
        if not any(character.isalpha() for character in premise):
            raise ValueError("it is empty; say in a sentence what the story is about")
        return " ".join(premise.split())

    @field_validator("arc", mode="before")
    @classmethod
    def _named(cls, arc: object) -> object:
        return Arc.checked(arc) if isinstance(arc, Sequence) else arc

    @model_validator(mode="after")
    def _possible(self) -> Self:
        stages = len(self.arc.legs)
        if not stages <= self.scenes <= MAX_SCENES:
            raise ValueError(
                f"this arc takes {stages} to {MAX_SCENES} scenes, not {self.scenes}; "
                "change the number of scenes"
            )
        fewest, most = self.scenes * MIN_SCENE_WORDS, min(self.scenes * MAX_SCENE_WORDS, MAX_WORDS)
        if not fewest <= self.words <= most:
            raise ValueError(
                f"{self.scenes} scenes take {fewest:,} to {most:,} words, not {self.words:,}; "
                "change the words or the scenes"
            )
        if self.cast is not None and not 1 <= self.cast <= self.largest_cast:
            raise ValueError(
                f"a script of this size takes a cast of 1 to {self.largest_cast}, not {self.cast}"
            )
        return self

    @classmethod
    def checked(cls, **fields: object) -> Self:
        """Like the constructor, but with a one-line `InputError`."""
        try:
            return cls.model_validate(fields)
        except ValidationError as error:
            message = explain(error).removeprefix("arc: ")
            raise InputError(f"{message[0].upper()}{message[1:].rstrip('.')}.") from None

    @property
    def scene_words(self) -> int:
        return round(self.words / self.scenes)

    @property
    def speakers_per_scene(self) -> int:
        return max(2, self.scene_words // WORDS_PER_SPEAKER - 1)

    @property
    def largest_cast(self) -> int:
        """The protagonist is in every scene, and everyone else must speak in at least one."""
        return min(MAX_CAST, 1 + self.scenes * (self.speakers_per_scene - 1))
