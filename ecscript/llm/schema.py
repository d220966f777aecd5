"""Reply schemas: pydantic models whose fields also say how the embedded model should fill them.

Other models get plain JSON Schema. The embedded model also gets these hints:

x-form     an object's layout, as a format string; fields it leaves out keep their defaults
x-heat     the temperature for a whole form, in place of the model's own
x-words    a string of sentences ends with the first one that brings it to this many words
x-penalty  a repetition penalty for those sentences
x-regex    the shape of a short string that is not a sentence, or a list with one for each item
x-cut      a pattern at which either kind of string ends early, without the match
x-choices  a string's allowed values: a list for each item of its array, the last repeating
x-named    values that replace those, if the item so far speaks of any of them
x-starts   the words that a sentence may start with, listed in the same way
x-vary     a group of fields that use every value before repeating one, and never twice running
x-rounds   such a group uses every value again before it uses one a third time, and so on
x-given    a string that is supplied, not written: one for each item of its array, or None
x-taken    values that such a group must not use
x-labels   text to put before each item of an array; other models are told it too
x-until    an array ends when the sentences in its object are nearest this many words
x-more     a yes-or-no question that decides whether an array gets another item
x-held     the most items that a server is to allow; a reply with more is still read
x-least    how many items an array gets before that question is asked
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any

from langchain_core.utils.json_schema import dereference_refs
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

_EMPHASIS = re.compile(r"[*`]+|(?<!\w)_+|_+(?!\w)|</?[a-z]+>")
_INVISIBLE = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffd]")

# Given a field's name, its item's index and a draft of it: 0 to accept, or how bad it is.
type Critic = Callable[[str, int, str], float]


class Reply(BaseModel):
    """Base of every reply schema."""


def form(layout: str, heat: float | None = None) -> ConfigDict:
    return ConfigDict(json_schema_extra={"x-form": layout, "x-heat": heat})


def literal(text: str) -> str:
    """For a layout to show as it is."""
    return text.replace("{", "{{").replace("}", "}}")


def hinted(
    *, description: str | None = None, size: tuple[int, int | None] | None = None, **hints: Any
) -> Any:
    """A field with hints. `size` is the fewest and most items of an array."""
    fewest, most = size or (None, None)
    return Field(
        description=description,
        min_length=fewest,
        max_length=most,
        json_schema_extra={f"x-{name}": hint for name, hint in hints.items() if hint is not None},
    )


def one_of(values: Sequence[str], **hints: Any) -> Any:
    """A field that takes one of `values`, in any letter case."""
    by_folded = {value.casefold(): value for value in values}

    def known(given: str) -> str:
        if (value := by_folded.get(given.strip().casefold())) is None:
            raise ValueError(f"{given!r} is not one of {', '.join(values)}")
        return value

    field = hinted(**hints)
    field.json_schema_extra["enum"] = list(values)
    field.metadata.append(AfterValidator(known))
    return field


def _plain(text: object) -> object:
    if isinstance(text, str):
        bare = _EMPHASIS.sub("", _INVISIBLE.sub("", text))
        return " ".join(unicodedata.normalize("NFC", bare).split())
    return "" if text is None else text


def _said(text: str) -> str:
    if not any(character.isalnum() for character in text):
        raise ValueError("it is empty")
    return text


Plain = BeforeValidator(_plain)
NotEmpty = AfterValidator(_said)


def with_hints(reply: type[BaseModel]) -> dict[str, Any]:
    schema = dereference_refs(reply.model_json_schema())
    schema.pop("$defs", None)
    return schema


def strict(schema: dict[str, Any], longest: int | None = None) -> dict[str, Any]:
    """The part of `schema` that strict structured-output modes accept.

    `longest` bounds every free string, for the servers that take such a bound.
    """
    keep = ("type", "description", "enum", "minItems", "maxItems", "minimum", "maximum")
    kept = {key: schema[key] for key in keep if key in schema}
    if longest and kept.get("type") == "string" and "enum" not in kept:
        kept["maxLength"] = longest
    if "x-held" in schema:
        kept["maxItems"] = schema["x-held"]
    if any(labels := [label.strip(" \n:-") for label in schema.get("x-labels", [])]):
        kept["description"] = f"In this order: {'; '.join(labels)}"
    if "anyOf" in schema:
        kept["anyOf"] = [strict(option, longest) for option in schema["anyOf"]]
    if "items" in schema:
        kept["items"] = strict(schema["items"], longest)
    if "properties" in schema:
        kept["properties"] = {
            name: strict(field, longest) for name, field in schema["properties"].items()
        }
        kept |= {"required": list(schema["properties"]), "additionalProperties": False}
    return kept
