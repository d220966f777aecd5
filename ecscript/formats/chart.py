"""What the report's chart and the picture share: where things go, and their colours."""

from dataclasses import dataclass

import numpy as np

from ecscript.story.reading import ArcReading

BRIGHT, DARK, INK = "#e09a1b", "#3d74c6", "#23201c"
# The axis reaches at least this far each way, so that a flat text looks flat.
LEAST_REACH = 0.2


@dataclass(frozen=True)
class Chart:
    """Across, shares of the text; up, unscaled valence. The target is stretched to the curve."""

    across: list[float]
    measured: list[float]
    target: list[float]
    bottom: float
    top: float


def layout(reading: ArcReading) -> Chart:
    def unscaled(curve: tuple[float, ...]) -> list[float]:
        return [reading.low + (y + 1) / 2 * (reading.high - reading.low) for y in curve]

    heights = [0, reading.low, reading.high, *(scene.valence or 0 for scene in reading.scenes)]
    middle = (max(heights) + min(heights)) / 2
    reach = 1.12 * max(max(heights) - middle, LEAST_REACH)
    return Chart(
        across=np.linspace(reading.window / 2, 1 - reading.window / 2, len(reading.curve)).tolist(),
        measured=unscaled(reading.curve),
        target=unscaled(reading.target.curve) if reading.target else [],
        bottom=middle - reach,
        top=middle + reach,
    )
