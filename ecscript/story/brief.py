"""What the user asks for."""

import math
import re
from collections.abc import Sequence
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    field_validator,
    model_validator,
)

from ecscript.errors import InputError, require_known
from ecscript.story.arc import Arc
from ecscript.story.base import Frozen, explain
from ecscript.story.limits import (
    Darkness,
    Distance,
    Lines,
    Person,
    SixParts,
    Terms,
    as_sentence,
    listed,
    name_pattern,
)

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
# With this much of the cast in every scene, the protagonist can be in all and have no larger part.
ENSEMBLE = 0.75
# It starts level, falls to the obstacle, and climbs from the help to the aftermath.
SIX_PART_ARC = "man-in-a-hole"


class Brief(Frozen):
    """It also takes `minutes` for `words`, and a list of people as `cast`. See docs/briefs.md."""

    premise: str
    arc: Arc
    scenes: int = DEFAULT_SCENES
    words: int = DEFAULT_WORDS
    cast: int | None = None
    people: Annotated[tuple[Person, ...], BeforeValidator(listed)] = ()
    equal_parts: bool = False
    age: Annotated[int, Field(ge=3, le=120)] | None = None
    avoid: Terms = ()
    avoid_names: Terms = ()
    distance: Distance | None = None
    darkness: Darkness | None = None
    facts: Lines = ()
    story: SixParts | None = None

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        fields = filled(given)
        require_known("part of a brief", fields, [*cls.model_fields, "minutes", *_SIX])
        if "minutes" in fields:
            if "words" in fields:
                raise ValueError("give the length in words or in minutes, not both")
            fields["words"] = _words_in_minutes(fields.pop("minutes"))
        if _names_people(fields.get("cast")):
            if fields.get("people"):
                raise ValueError("name the characters in cast or in people, not both")
            fields["people"] = _cast_list(fields.pop("cast"))
        if isinstance(people := listed(fields.get("people")), list | tuple) and people:
            fields.setdefault("cast", len(people))
        if parts := {name: fields.pop(name) for name in _SIX if name in fields}:
            if list(parts) == ["character"]:
                raise ValueError("character is part of a six-part story; name people under cast")
            fields["story"] = parts
        if isinstance(story := fields.get("story"), list | tuple):
            if len(story) != len(_SIX):
                raise ValueError(f"a group's story has six parts, not {len(story)}")
            story = dict(zip(_SIX, story, strict=True))
        if isinstance(story, dict | SixParts):
            fields["story"] = parts = filled(dict(story))
            opening = (str(parts.get(name, "")) for name in ("character", "task"))
            fields.setdefault("premise", " ".join(map(as_sentence, opening)))
            fields.setdefault("arc", SIX_PART_ARC)
        if "arc" not in fields and "premise" in fields:
            raise ValueError("a brief needs an arc, such as man-in-a-hole")
        return {"premise": "", "arc": SIX_PART_ARC} | fields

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

    @model_validator(mode="after")
    def _consistent(self) -> Self:
        names = [person.name.upper() for person in self.people]
        if len(set(names)) < len(names):
            raise ValueError("two characters have the same name")
        if len(names) > (self.cast or 0):
            raise ValueError(f"{len(names)} characters are named for a cast of {self.cast}")
        if self.equal_parts and self.ensemble(self.cast or 1) > self.speakers_per_scene:
            raise ValueError("equal parts for this cast take longer scenes; ask for fewer scenes")
        if self.story and self.scenes < len(_SIX):
            raise ValueError(f"a six-part story takes 6 scenes or more, not {self.scenes}")
        kept = [*(text for _, text in self.story or ()), *self.facts, *names]
        for name in self.avoid_names:
            if any(map(name_pattern(name).search, kept)):
                raise ValueError(f"{name} is a name to avoid, and also in the cast, facts or story")
        return self

    @classmethod
    def checked(cls, /, **fields: object) -> Self:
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
    def softened_arc(self) -> Arc:
        """What the writing aims at: the same turns, no deeper than `darkness` allows."""
        depth = _DEPTHS[self.darkness]
        points = tuple(point * depth if point < 0 else point for point in self.arc.points)
        return self.arc.model_copy(update={"points": points})

    @property
    def given_events(self) -> dict[int, str]:
        """The parts of a group's story, by the scene that each is first planned as."""
        parts = [as_sentence(text) for _, text in self.story or ()]
        return {1 + round(n * (self.scenes - 1) / (len(_SIX) - 1)): t for n, t in enumerate(parts)}

    def given_in(self, event: str) -> list[str]:
        """The group's words that a planned event holds, wherever edits have moved it."""
        return [given for given in self.given_events.values() if given in event]

    @staticmethod
    def ensemble(cast: int) -> int:
        """How many are in each scene when parts are to be equal."""
        return math.ceil(cast * ENSEMBLE)

    @property
    def largest_cast(self) -> int:
        """The protagonist is in every scene, and everyone else must speak in at least one."""
        return min(MAX_CAST, 1 + self.scenes * (self.speakers_per_scene - 1))


_DEPTHS = {None: 1, "moderate": 0.7, "gentle": 0.5}
_NOTHING = (None, "", "~", "null", "none", "None", "n/a", "N/A", "NA")
_SIX = tuple(SixParts.model_fields)


def filled(fields: dict[Any, Any]) -> dict[str, Any]:
    """An empty cell or flag asks for the default, and `Equal parts` is `equal_parts`."""
    return {
        re.sub(r"[\s-]+", "_", str(name).strip().lower()): value
        for name, value in fields.items()
        if value not in _NOTHING
    }


def _words_in_minutes(minutes: object) -> int:
    try:
        length = TypeAdapter(float).validate_python(str(minutes).replace(",", "."))
    except ValidationError:
        raise ValueError(f"minutes is a number, not {str(minutes)[:40]!r}") from None
    return round(length * WORDS_PER_MINUTE) if math.isfinite(length) else 0


def _names_people(cast: object) -> bool:
    return isinstance(cast, list | tuple | dict) or (
        isinstance(cast, str) and any(map(str.isalpha, cast))
    )


def _cast_list(cast: Any) -> Any:
    if isinstance(cast, dict):
        return [{"name": name, "description": about} for name, about in cast.items()]
    if isinstance(cast, str) and cast.strip().lower() in _NUMBERS:
        raise ValueError("give the size of the cast in figures, such as 5")
    return listed(cast, ";\n" if ":" in cast else ";,\n")


_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
