"""From scored words to a curve, and from two curves to how well they fit."""

from dataclasses import dataclass
from functools import cache, lru_cache

import numpy as np
from dtaidistance import dtw
from numpy.typing import ArrayLike, NDArray

from ecscript.story.arc import SHAPES, Arc

Curve = NDArray[np.float64]

POINTS = 100
WINDOW = 0.2
BAND = 10


@dataclass(frozen=True)
class Fit:
    dtw: float
    r: float


def smooth_curve(scores: Curve) -> Curve:
    """Window means of one score a word (NaN for none), smoothed, still on the scores' scale."""
    width = round(len(scores) * WINDOW)
    starts = np.linspace(0, len(scores) - width, POINTS).round().astype(int)
    totals = np.concatenate([[0], np.nancumsum(scores)])
    counts = np.concatenate([[0], np.cumsum(~np.isnan(scores))])
    scored = counts[starts + width] - counts[starts]
    known = np.flatnonzero(scored)
    if not known.size:
        return np.zeros(POINTS)
    means = (totals[starts + width] - totals[starts])[known] / scored[known]
    smooth: Curve = _smoother() @ np.interp(np.arange(POINTS), known, means)
    return smooth


@cache
def _smoother() -> Curve:
    """Savitzky-Golay (21, 3) as a matrix, since choosing takes applies it thousands of times."""
    from scipy.signal import savgol_filter  # slow to import, and not needed until there is text

    return np.asarray(savgol_filter(np.eye(POINTS), 21, 3, axis=0))


def scaled(curve: Curve) -> Curve:
    """Min-max to [-1, 1]. A flat curve stays flat."""
    span = np.ptp(curve)
    return 2 * (curve - curve.min()) / span - 1 if span > 1e-9 else np.zeros_like(curve)


def target_curve(arc: Arc) -> Curve:
    return scaled(np.array([arc.at(x) for x in np.linspace(0, 1, POINTS)]))


@cache
def scene_positions(scenes: int) -> tuple[float, ...]:
    """Where on the measured curve, from 0 to 1, the middle of each equally long scene falls.

    A window is centred half its width in from either end, so the curve shows only the middle
    of the text, and the arc must turn within that part.
    """
    centres = [(index + 0.5) / scenes for index in range(scenes)]
    return tuple(min(max((centre - WINDOW / 2) / (1 - WINDOW), 0), 1) for centre in centres)


@lru_cache(maxsize=64)
def scene_levels(arc: Arc, scenes: int) -> tuple[float, ...]:
    return tuple(arc.at(position) for position in scene_positions(scenes))


def distance(first: ArrayLike, second: ArrayLike, band: int | None = None) -> float:
    """DTW as a sum of absolute differences. A band stops it forgiving bad pacing."""
    series = [np.array(values, dtype=np.float64) for values in (first, second)]
    return float(
        dtw.distance(*series, window=band, inner_dist="euclidean", use_c=True, use_pruning=False)
    )


def fit(curve: Curve, target: Curve, band: int | None = None) -> Fit:
    r = float(np.corrcoef(curve, target)[0, 1]) if np.ptp(curve) else 0.0
    return Fit(dtw=distance(curve, target, band), r=r)


def nearest_shape(curve: Curve) -> str:
    return min(SHAPES, key=lambda name: distance(curve, target_curve(Arc.parse(name)), BAND))
