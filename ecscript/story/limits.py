"""The parts of a brief that say what a script must keep to."""

import re
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ecscript.story.base import AnyCase, Frozen
from ecscript.story.plan import Name

MAX_ITEMS = 50
MAX_ITEM_CHARACTERS = 400
ADULT = 18


def _one_line(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("it is empty")
    return " ".join(text.split())


def _rejoined(line: object) -> object:
    """YAML reads a list's item with a colon in it as a mapping."""
    pair = isinstance(line, dict) and len(line) == 1 and next(iter(line.items()))
    return ": ".join(map(str, pair)) if pair else line


def listed(items: object, separators: str = ";\n") -> Any:
    """A list may come as one piece of text, as it does from a spreadsheet's cell."""
    if not isinstance(items, str):
        return items
    return [item for item in re.split(f"[{separators}]", items) if item.strip()]


Distance = Annotated[Literal["realistic", "displaced", "fable"], AnyCase]
Darkness = Annotated[Literal["gentle", "moderate"], AnyCase]
Line = Annotated[
    str,
    Field(max_length=MAX_ITEM_CHARACTERS),
    BeforeValidator(_rejoined),
    AfterValidator(_one_line),
]
Lines = Annotated[tuple[Line, ...], Field(max_length=MAX_ITEMS), BeforeValidator(listed)]
Terms = Annotated[Lines, BeforeValidator(lambda items: listed(items, ";,\n"))]


class Person(Frozen):
    name: Name
    description: str = Field(default="", max_length=MAX_ITEM_CHARACTERS)

    @model_validator(mode="before")
    @classmethod
    def _as_people_write_it(cls, person: Any) -> Any:
        """`Mia`, `Mia: new at school`, or that line as YAML reads it."""
        if isinstance(person, dict) and "name" in (
            keyed := {str(k).lower(): v for k, v in person.items()}
        ):
            return keyed
        if isinstance(person, dict) and len(person) == 1:
            ((name, description),) = person.items()
        elif isinstance(person, str):
            name, _, description = person.partition(":")
        else:
            return person
        return {"name": name, "description": description}


class SixParts(Frozen):
    """A story that a group made."""

    character: Line
    task: Line
    obstacle: Line
    help: Line
    turning_point: Line
    aftermath: Line


def as_sentence(text: str) -> str:
    return text + "." * text[-1:].isalnum()


def name_pattern(name: str) -> re.Pattern[str]:
    """The whole name or any part of it, with a capital: Will is not in "they will"."""
    parts = [name, *(part for part in name.split() if len(part) > 2 and "." not in part)]
    either = "|".join(map(re.escape, parts))
    return re.compile(rf"(?<!\w)(?![a-z])(?i:{either})(?!\w|['\u2019]t\b)")
