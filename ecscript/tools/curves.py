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
SMOOTHED = 21
BAND = 10


@dataclass(frozen=True)
class Fit:
    dtw: float
    r: float


def smooth_curve(scores: Curve, window: int | None = None) -> Curve:
    """Window means of one score a word (NaN for none), smoothed, still on the scores' scale."""
    smooth: Curve = _smoother() @ window_means(scores, window)
    return smooth


def window_means(scores: Curve, window: int | None = None) -> Curve:
    ones = np.ones(len(scores))
    return _span_means(ones, np.nan_to_num(scores), ones - np.isnan(scores), window)


def span_totals(scores: Curve, lengths: NDArray[np.int_]) -> Curve:
    """Two rows: for each run of `lengths` words, its scores' total and how many it has."""
    owners = np.repeat(np.arange(len(lengths)), lengths)
    parts = (np.nan_to_num(scores), ~np.isnan(scores))
    return np.array([np.bincount(owners, part, len(lengths)) for part in parts], dtype=np.float64)


def smooth_spans(lengths: Curve, totals: Curve, counts: Curve, window: int | None = None) -> Curve:
    """The same for runs of words, each with its length, its scores' total and how many it has."""
    smooth: Curve = _smoother() @ _span_means(lengths, totals, counts, window)
    return smooth


def _span_means(lengths: Curve, totals: Curve, counts: Curve, window: int | None) -> Curve:
    ends, totals, counts = (np.append(0, np.cumsum(part)) for part in (lengths, totals, counts))
    width = window or round(ends[-1] * WINDOW)
    starts = np.linspace(0, ends[-1] - width, POINTS).round()
    summed, scored = (
        np.interp(starts + width, ends, running) - np.interp(starts, ends, running)
        for running in (totals, counts)
    )
    known = np.flatnonzero(scored > 1e-9)
    if not known.size:
        return np.zeros(POINTS)
    return np.asarray(np.interp(np.arange(POINTS), known, summed[known] / scored[known]))


@cache
def _smoother() -> Curve:
    """Savitzky-Golay as a matrix, since choosing takes applies it thousands of times.

    Each point is read off the cubic that best fits its window. SciPy's takes a second to import.
    """
    powers = np.vander(np.linspace(-1, 1, SMOOTHED), 4)
    fitted, matrix = powers @ np.linalg.pinv(powers), np.zeros((POINTS, POINTS))
    for point, start in enumerate(np.clip(np.arange(POINTS) - SMOOTHED // 2, 0, POINTS - SMOOTHED)):
        matrix[point, start : start + SMOOTHED] = fitted[point - start]
    return matrix


def scaled(curve: Curve) -> Curve:
    """Min-max to [-1, 1]. A flat curve stays flat."""
    span = np.ptp(curve)
    return 2 * (curve - curve.min()) / span - 1 if span > 1e-9 else np.zeros_like(curve)


@lru_cache(maxsize=64)
def target_curve(arc: Arc) -> Curve:
    return scaled(np.array([arc.at(x) for x in np.linspace(0, 1, POINTS)]))


def position(share: float, window: float = WINDOW) -> float:
    """Where on the measured curve, from 0 to 1, a share of the way through the text falls.

    A window is centred half its width in from either end, so the curve shows only the middle
    of the text, and the arc must turn within that part.
    """
    return min(max((share - window / 2) / (1 - window), 0), 1)


@cache
def scene_positions(scenes: int) -> tuple[float, ...]:
    """Of the middle of each equally long scene."""
    return tuple(position((index + 0.5) / scenes) for index in range(scenes))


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
