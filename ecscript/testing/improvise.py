"""Valid nonsense for any of ecscript's questions, the same each time it is asked."""

import json
import random
import re
from typing import Any

from ecscript.agents.direction import MOODS, TURNS
from ecscript.llm.channel import SCHEMA_REQUEST

_NAMES = (
    "Ada Bram Cleo Dov Esme Finn Gwen Hugo Ida Jon Kit Lena Milo Nell Otto Pia Quin Rex Sol Tess"
).split()
_THINGS = (
    "door table letter window lamp coat road box key chair clock bridge map boat wall cup book "
    "gate desk stair rope bell tower field wagon shelf basket ladder barrel kettle"
).split()
# A word that sets a sentence's tone, and a stage's emotion, for each band of the arc.
_TONES = ("disastrous", "broken", "wooden", "nice", "magnificent")
_EMOTIONS = ("despair", "sadness", "vigilance", "hope", "ecstasy")
_SENTENCE_WORDS = 8


def improvise(system: str, question: str) -> str:
    """JSON that fits the schema in `system`, in the tone and at the length that `question` asks."""
    schema = json.loads(system.partition(SCHEMA_REQUEST)[2])
    return json.dumps(_Improviser(question, system).fill(schema, "", _band(question, MOODS)))


def _band(text: str, cues: tuple[str, ...]) -> int:
    return next((band for band, cue in enumerate(cues) if cue.lower() in text.lower()), 2)


class _Improviser:
    def __init__(self, question: str, system: str) -> None:
        self._random = random.Random(question + system)
        self._names = iter(name for name in _NAMES if not re.search(rf"\b{name}\b", question))
        asked = re.search(r"about (\d+) words", question)
        self._lines = round(int(asked[1]) / _SENTENCE_WORDS) - 2 if asked else 2
        self._item = 0

    def fill(self, schema: dict[str, Any], name: str, band: int) -> Any:
        if schema["type"] == "object":
            return {key: self.fill(field, key, band) for key, field in schema["properties"].items()}
        if schema["type"] == "array":
            return self._array(schema, name, band)
        if schema["type"] == "number":
            return band / 4
        if schema["type"] == "integer":
            return schema.get("minimum", 0)
        if name.endswith("emotion") and _EMOTIONS[band] in schema.get("enum", _EMOTIONS):
            return _EMOTIONS[band]
        if "enum" in schema:
            return schema["enum"][(self._item + (name == "companion")) % len(schema["enum"])]
        if name in ("name", "protagonist"):
            return next(self._names)
        if name in ("parenthetical", "action"):
            return ""
        first, second, third = self._random.sample(_THINGS, 3)
        if name in ("setting", "title", "traits", "personality"):
            return f"The {first} {second}"
        return f"That {first} {second} is {_TONES[band]} beside the {third}."

    def _array(self, schema: dict[str, Any], name: str, band: int) -> list[Any]:
        labels = schema.get("description", "").split(";")
        wanted = {"lines": self._lines, "also": 0, "contradictions": 0, "standing": 0}.get(name, 2)
        items = []
        for index in range(
            min(max(wanted, schema.get("minItems", 0)), schema.get("maxItems", 999))
        ):
            self._item = index
            if name in ("stages", "scenes") and index < len(labels):
                band = _band(labels[index], TURNS)
                band = {"ruin": 0, "triumph": 4}.get(labels[index].strip(")").split()[-1], band)
            items.append(self.fill(schema["items"], name, band))
        return items
