"""Whether a text has one of the six shapes, or does no better than its own shuffles."""

import numpy as np

from ecscript.story.arc import SHAPES, Arc
from ecscript.story.reading import Nearest
from ecscript.tools import curves
from ecscript.tools.curves import Curve

SHUFFLES = 199
LEAST_SENTENCES = 10
LEAST_WORDS = 60


def nearest(
    curve: Curve, lengths: Curve, totals: Curve, counts: Curve, window: int | None = None
) -> Nearest | None:
    """None if the text is too short. The other arrays describe each sentence, as read alone.

    Scaling makes any curve a full arc, so shuffles are compared by how far the unscaled curve
    moves along a shape. Each may pick its best shape, as the text did.
    """
    if len(lengths) < LEAST_SENTENCES or lengths.sum() < LEAST_WORDS:
        return None
    name = curves.nearest_shape(curve)
    targets = np.array([curves.target_curve(Arc.parse(shape)) for shape in SHAPES])
    directions: Curve = targets - targets.mean(axis=1, keepdims=True)

    spans = np.array([lengths, totals, counts])

    def movement(ordered: Curve) -> Curve:
        return directions @ curves.smooth_spans(ordered[0], ordered[1], ordered[2], window)

    index = list(SHAPES).index(name)
    random = np.random.default_rng(0)
    own = movement(spans)[index]
    as_good = sum(
        movement(spans.take(random.permutation(len(lengths)), axis=1)).max() >= own - 1e-9
        for _ in range(SHUFFLES)
    )
    fit = curves.fit(curve, targets[index], curves.BAND)
    return Nearest(shape=name, dtw=fit.dtw, r=fit.r, p=(1 + as_good) / (1 + SHUFFLES))
