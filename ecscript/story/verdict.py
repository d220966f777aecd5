"""How a finished script compares with its brief."""

from collections.abc import Collection, Iterable
from typing import Literal

from ecscript.story.base import Frozen

Fault = Literal[
    "too bright",
    "too dark",
    "too long",
    "too short",
    "a repeat",
    "fails a check",
    "breaks a limit",
    "breaks the logic",
]
ARC_FAULTS = ("too bright", "too dark")


def scenes_named(numbers: Collection[int]) -> str:
    return f"scene{'s' * (len(numbers) > 1)} {', '.join(map(str, sorted(numbers)))}"


class Miss(Frozen):
    scene: int
    fault: Fault
    note: str = ""

    def __str__(self) -> str:
        fault = f"{self.fault}: {self.note}" if self.note else f"is {self.fault}."
        return f"Scene {self.scene} {fault}"


class Verdict(Frozen):
    """Measured by the loop's reader. `misses` is empty when nothing is at fault."""

    matched: bool
    length_met: bool
    dtw: float
    r: float
    amplitude: float
    misses: tuple[Miss, ...]
    target: tuple[float, ...]
    curve: tuple[float, ...]

    def with_misses(self, more: Iterable[Miss]) -> Verdict:
        return self.model_copy(update={"misses": (*self.misses, *more)})

    @property
    def summary(self) -> list[str]:
        """The verdict in plain words, a line a point."""
        outcome = "matched" if self.matched else "missed"
        figures = f"r {self.r:z.2f}, DTW {self.dtw:.1f}, swing {self.amplitude:.2f}"
        lines = [f"The arc was {outcome}: {figures}."]
        if not self.length_met:
            lines.append("The length was missed by more than 15%.")
        return [*lines, *map(str, sorted(self.misses, key=lambda miss: miss.scene))]

    def _repr_html_(self) -> str:
        from ecscript.formats import html

        return html.verdict(self)
