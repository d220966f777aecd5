"""Emotional arcs: the six basic shapes, and curves given as points."""

import math
import re
from bisect import bisect
from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal, Self

from pydantic import field_validator

from ecscript.errors import InputError
from ecscript.story.base import Frozen

Direction = Literal["rise", "fall", "stable"]

MAX_POINTS = 100
SHAPES: dict[str, tuple[float, ...]] = {
    "rags-to-riches": (-1, 1),
    "tragedy": (1, -1),
    "icarus": (-1, 1, -1),
    "man-in-a-hole": (1, -1, 1),
    "cinderella": (-1, 1, -1, 1),
    "oedipus": (1, -1, 1, -1),
}


class Leg(Frozen):
    """A stretch of an arc that keeps one direction. It ends at `until`, a share of the story."""

    direction: Direction
    until: float
    start: float
    end: float


class Arc(Frozen):
    """Evenly spaced levels from -1 (darkest) to 1 (brightest), joined by half cosines."""

    name: str
    points: tuple[float, ...]

    @field_validator("points")
    @classmethod
    def _drawable(cls, points: tuple[float, ...]) -> tuple[float, ...]:
        if not 2 <= len(points) <= MAX_POINTS:
            raise ValueError(f"a curve takes 2 to {MAX_POINTS} points, such as 0,0.8,-1,0.5")
        if not all(-1 <= point <= 1 for point in points):
            raise ValueError("every point of a curve must be from -1 to 1")
        if max(points) - min(points) < 0.1:
            raise ValueError("the curve is flat; its points must span at least 0.1")
        return points

    @classmethod
    def parse(cls, text: str) -> Self:
        """A shape's name, or points such as `0,0.8,-1,0.5`."""
        name = re.sub(r"[\s_-]+", "-", text.strip().lower())
        if name in SHAPES:
            return cls(name=name, points=SHAPES[name])
        try:
            points = tuple(float(point) for point in text.split(","))
        except ValueError:
            raise InputError(
                f"unknown arc {text[:60]!r}. Use {', '.join(SHAPES)}, "
                "or points from -1 to 1 such as 0,0.8,-1,0.5"
            ) from None
        return cls(name="custom", points=cls._drawable(points))

    @classmethod
    def checked(cls, arc: str | Sequence[float] | Arc) -> Arc:
        """From a name, points as text or as numbers, or an arc; with a one-line `InputError`."""
        if isinstance(arc, Arc):
            return arc
        try:
            return cls.parse(arc if isinstance(arc, str) else ",".join(map(str, arc)))
        except ValueError as error:
            raise InputError(f"{str(error)[0].upper()}{str(error)[1:]}.") from None

    def at(self, position: float) -> float:
        """The level at a share of the story. The six shapes come out as ±cos(kπx)."""
        along = min(max(position, 0), 1) * (len(self.points) - 1)
        index = min(int(along), len(self.points) - 2)
        start, end = self.points[index : index + 2]
        return start + (end - start) * (1 - math.cos(math.pi * (along - index))) / 2

    @property
    def span(self) -> float:
        return max(self.points) - min(self.points)

    @property
    def legs(self) -> tuple[Leg, ...]:
        legs, steps_done = [], 0
        for direction, group in groupby(pairwise(self.points), lambda step: _direction(*step)):
            steps = list(group)
            steps_done += len(steps)
            until = steps_done / (len(self.points) - 1)
            legs.append(Leg(direction=direction, until=until, start=steps[0][0], end=steps[-1][1]))
        return tuple(legs)

    @property
    def description(self) -> str:
        moves = {"rise": "rises to", "fall": "falls to", "stable": "stays at"}
        path = ", then ".join(f"{moves[leg.direction]} {fortune(leg.end)}" for leg in self.legs)
        return f"life starts at {fortune(self.points[0])}, then {path}, where the story ends"

    @property
    def named(self) -> str:
        """The description, after the name of a shape that has one."""
        name = self.name.replace("-", " ")
        return f"{name} ({self.description})" if self.name in SHAPES else self.description


def band(level: float) -> int:
    """Which of five ranges a level is in, from 0 (darkest) to 4."""
    return bisect((-0.75, -0.15, 0.15, 0.75), level)


def fortune(level: float) -> str:
    return ("ruin", "hardship", "an even keel", "good fortune", "triumph")[band(level)]


def _direction(start: float, end: float) -> Direction:
    return "rise" if end > start else "fall" if end < start else "stable"
