"""What reading a text for its arc finds. Feelings run from -1 to 1, and None means unread."""

import os
from typing import Any, Literal

from pydantic import Field

from ecscript.story.base import Frozen
from ecscript.story.script import Script
from ecscript.story.verdict import Miss, scenes_named

LandmarkKind = Literal["peak", "trough", "flat"]

DIMENSIONS = ("valence", "arousal", "dominance")
SIGNIFICANT = 0.05


class Feeling(Frozen):
    valence: float | None = None
    arousal: float | None = None
    dominance: float | None = None


class Line(Feeling):
    """A sentence. `element` counts the speeches and paragraphs of the whole text, from 0."""

    text: str
    scene: int
    speaker: str | None
    element: int = Field(exclude=True)


class SceneReading(Feeling):
    """`start` and `end` are shares of the text.

    A run's scenes also have what the VAD controller `planned`, and `inner_life` per 100 words.
    """

    number: int
    heading: str
    words: int
    start: float
    end: float
    planned: Feeling | None = None
    inner_life: float | None = None


class Nearest(Frozen):
    """`p` is the share of shuffles that follow some shape as far as the text follows this one."""

    shape: str
    dtw: float
    r: float
    p: float

    @property
    def clear_shape(self) -> str | None:
        return self.shape if self.p <= SIGNIFICANT else None


class CharacterArc(Feeling):
    """`curve` is unscaled valence over their own lines, first to last; None for a small part."""

    words: int
    scenes: tuple[int, ...]
    shape: str | None
    curve: tuple[float, ...] | None


class Landmark(Frozen):
    """`start` and `end` are shares of the text, and `lines` index `ArcReading.lines`."""

    kind: LandmarkKind
    start: float
    end: float
    lines: tuple[int, ...]


class TargetFit(Frozen):
    arc: str
    matched: bool
    dtw: float
    r: float
    strays: tuple[Miss, ...]
    curve: tuple[float, ...]


class ArcReading(Frozen):
    """`curve` is scaled so that -1 is the valence `low` and 1 is `high`.

    For a run, `delivered` holds each dimension's r between the planned and measured scenes, and
    `cautions` its content notes and broken limits, for the report.
    """

    id: Any = None
    title: str
    reader: str
    words: int
    shape: str | None
    nearest: Nearest | None
    curve: tuple[float, ...]
    low: float
    high: float
    window: float
    target: TargetFit | None
    landmarks: tuple[Landmark, ...]
    scenes: tuple[SceneReading, ...]
    characters: dict[str, CharacterArc]
    lines: tuple[Line, ...]
    delivered: Feeling | None = None
    cautions: tuple[str, ...] = Field(default=(), exclude=True)
    script: Script = Field(exclude=True)

    @property
    def summary(self) -> list[str]:
        """The shape and the fit to any target, in plain words, a line a point."""
        if self.nearest is None:
            return ["This text is too short for an arc, so it has no shape and fits no target."]
        if self.high == self.low:
            return ["No clear shape: the valence never moves."]
        figures = f"DTW {self.nearest.dtw:.1f}, r {self.nearest.r:z.2f}"
        lines = [
            f"The shape is {self.shape} ({figures})."
            if self.shape
            else "No clear shape: the text does no better than its own shuffles. "
            f"The nearest is {self.nearest.shape} ({figures})."
        ]
        if target := self.target:
            outcome = "matches" if target.matched else "misses"
            lines.append(
                f"It {outcome} the target, {target.arc} (DTW {target.dtw:.1f}, r {target.r:z.2f})."
            )
            for fault in ("too bright", "too dark"):
                if numbers := sorted(miss.scene for miss in target.strays if miss.fault == fault):
                    lines.append(f"{fault.capitalize()} for it: {scenes_named(numbers)}.")
        return lines + self.against_plan

    @property
    def against_plan(self) -> list[str]:
        found = self.delivered.model_dump(exclude_none=True) if self.delivered else {}
        figures = ", ".join(f"{dimension} r {r:z.2f}" for dimension, r in found.items())
        return [f"Against the plan, scene by scene: {figures}."] if found else []

    @property
    def valence(self) -> list[float | None]:
        return [line.valence for line in self.lines]

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {"valence": self.valence}

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a report (.html), a chart (.png, .svg) or data (.json)."""
        from ecscript.formats import saving

        saving.save(self, path)

    def __repr__(self) -> str:
        return f"<ArcReading {self.title!r}: {self.shape or 'no clear shape'}>"

    def _repr_html_(self) -> str:
        from ecscript.formats import pages

        return pages.framed(self)
