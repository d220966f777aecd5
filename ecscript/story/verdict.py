"""How a finished script compares with its brief."""

from typing import Literal

from ecscript.story.base import Frozen

Fault = Literal["too bright", "too dark", "too long", "too short", "a repeat"]


class Miss(Frozen):
    scene: int
    fault: Fault


class Verdict(Frozen):
    """Measured by VADER. `misses` are worst first, and empty when arc and length are both met."""

    matched: bool
    length_met: bool
    dtw: float
    r: float
    amplitude: float
    misses: tuple[Miss, ...]
    target: tuple[float, ...]
    curve: tuple[float, ...]
