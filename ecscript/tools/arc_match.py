"""Whether a measured curve follows an arc, and which scenes pull it away."""

import numpy as np
from numpy.typing import ArrayLike

from ecscript.story.arc import Arc
from ecscript.story.verdict import Miss
from ecscript.tools import curves
from ecscript.tools.curves import Curve

MAX_DTW = 15.0
MIN_R = 0.85
# The least rise or fall of the unscaled curve for each unit of the arc's own. Without it,
# min-max scaling would make a full arc out of flat text.
MIN_AMPLITUDE = 0.15
# A scene this far from its level, on the arc's scale, strays.
SCENE_TOLERANCE = 0.45
# A scene this far off tells the opposite story, however well the curve fits around it.
OPPOSITE = 1.25


class ArcMatch:
    def __init__(self, unscaled: Curve, arc: Arc) -> None:
        self.curve = curves.scaled(unscaled)
        self.target = curves.target_curve(arc)
        self.fit = curves.fit(self.curve, self.target, curves.BAND)
        self.amplitude = float(np.ptp(unscaled))
        self._span = arc.span

    @property
    def cost(self) -> float:
        """Under 1 is about a match."""
        return (
            self.fit.dtw / MAX_DTW / 2
            + (1 - self.fit.r) / (1 - MIN_R) / 2
            + 2 * max(0, 1 - self.amplitude / (2 * MIN_AMPLITUDE * self._span))
        )

    def judge(self, means: ArrayLike, levels: ArrayLike) -> tuple[bool, list[Miss]]:
        """Given each scene's valence and level: whether it matched, and the strays, worst first."""
        read, wanted = (values - values.mean() for values in map(np.asarray, (means, levels)))
        # Each scene against the text's own middle and swing, or the least swing allowed.
        swing = max(read.std() / max(wanted.std(), 1e-9), 2 * MIN_AMPLITUDE)
        errors = (read / swing - wanted) * 2 / self._span
        matched = bool(
            self.fit.dtw <= MAX_DTW
            and self.fit.r >= MIN_R
            and self.amplitude >= MIN_AMPLITUDE * self._span
            and np.all(np.abs(errors) < OPPOSITE)
        )
        worst_first = np.argsort(-np.abs(errors), kind="stable").tolist()
        strays = [i for i in worst_first if abs(errors[i]) > SCENE_TOLERANCE]
        return matched, [
            Miss(scene=i + 1, fault="too bright" if errors[i] > 0 else "too dark")
            for i in strays or worst_first[: not matched]
        ]
