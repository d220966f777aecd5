"""Narrative structure: Todorov's transformations of an action, and Labov's evaluations."""

import os
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise
from typing import Any, Self

from pydantic import Field

from ecscript.story.base import Frozen
from ecscript.story.verdict import scenes_named

TRANSFORMATIONS = (
    "mode", "intention", "result", "manner", "aspect", "status",
    "appearance", "knowledge", "description", "supposition", "subjectivation", "attitude",
)  # fmt: skip
EVALUATIONS = ("quantifier", "comparative", "qualification", "explanation")
FEATURES = TRANSFORMATIONS + EVALUATIONS
# The transformations that reach into a character's mind.
INNER_LIFE = ("intention", "knowledge", "supposition", "subjectivation", "attitude")


class Span(Frozen):
    """`start` and `end` count characters in its sentence."""

    feature: str
    start: int
    end: int
    text: str


class MarkedLine(Frozen):
    """A sentence. `element` counts the speeches and paragraphs of the whole text, from 0."""

    text: str
    scene: int
    speaker: str | None
    spans: tuple[Span, ...]
    element: int = Field(exclude=True)

    @property
    def pieces(self) -> list[tuple[str, list[str]]]:
        """The sentence cut wherever a span starts or ends, each piece with its features."""
        cuts = sorted({0, len(self.text), *(at for s in self.spans for at in (s.start, s.end))})
        return [
            (self.text[start:end], [s.feature for s in self.spans if s.start <= start < s.end])
            for start, end in pairwise(cuts)
        ]


class Tally(Frozen):
    """`rates` and `inner_life` are per 100 words."""

    words: int
    counts: dict[str, int]
    rates: dict[str, float]
    inner_life: float

    @classmethod
    def of(cls, spans: Iterable[Span], words: int, **fields: Any) -> Self:
        found, per_word = Counter(span.feature for span in spans), 100 / max(words, 1)
        return cls(
            words=words,
            counts={feature: found[feature] for feature in FEATURES},
            rates={feature: round(found[feature] * per_word, 2) for feature in FEATURES},
            inner_life=round(sum(found[feature] for feature in INNER_LIFE) * per_word, 2),
            **fields,
        )


class SceneTally(Tally):
    number: int
    heading: str


class Structure(Tally):
    id: Any = None
    title: str
    scenes: tuple[SceneTally, ...]
    lines: tuple[MarkedLine, ...]

    @property
    def summary(self) -> list[str]:
        kinds = {"transformations": TRANSFORMATIONS, "evaluations": EVALUATIONS}
        totals = (f"{sum(self.counts[f] for f in group):,} {name}" for name, group in kinds.items())
        lines = [
            f"{' and '.join(totals)} in {self.words:,} words.",
            f"Inner life: {self.inner_life:.1f} per 100 words.",
        ]
        blank = [scene.number for scene in self.scenes if scene.words and not scene.inner_life]
        if blank and len(self.scenes) > 1:
            lines.append(f"No one wants, knows, expects, thinks or feels in {scenes_named(blank)}.")
        return lines

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a report with the spans marked (.html), or as data (.json)."""
        from ecscript.formats import saving

        saving.save(self, path)

    def __repr__(self) -> str:
        return f"<Structure of {self.title!r}: {self.summary[0]}>"

    def _repr_html_(self) -> str:
        from ecscript.formats import pages

        return pages.framed(self)
