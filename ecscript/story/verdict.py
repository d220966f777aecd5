"""How a finished script compares with its brief."""

from typing import Literal

from ecscript.story.base import Frozen

Fault = Literal["too bright", "too dark", "too long", "too short", "a repeat", "fails a check"]
ARC_FAULTS = ("too bright", "too dark")


class Miss(Frozen):
    scene: int
    fault: Fault
    note: str = ""


class Verdict(Frozen):
    """Measured by the loop's reader. `misses` is empty when arc, length and checks are all met."""

    matched: bool
    length_met: bool
    dtw: float
    r: float
    amplitude: float
    misses: tuple[Miss, ...]
    target: tuple[float, ...]
    curve: tuple[float, ...]

    @property
    def summary(self) -> list[str]:
        """The verdict in plain words, a line a point."""
        outcome = "matched" if self.matched else "missed"
        figures = f"r {self.r:z.2f}, DTW {self.dtw:.1f}, swing {self.amplitude:.2f}"
        lines = [f"The arc was {outcome}: {figures}."]
        if not self.length_met:
            lines.append("The length was missed by more than 15%.")
        for miss in sorted(self.misses, key=lambda miss: miss.scene):
            fault = f"fails a check: {miss.note}" if miss.note else f"is {miss.fault}."
            lines.append(f"Scene {miss.scene} {fault}")
        return lines

    def _repr_html_(self) -> str:
        from ecscript.formats import html

        return html.verdict(self)
