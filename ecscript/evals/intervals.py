"""Bootstrap intervals for small paired samples."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

RESAMPLES = 10_000


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"


def mean(values: Sequence[float]) -> Estimate:
    return ratio(values, [1] * len(values))


def ratio(numerators: Sequence[float], denominators: Sequence[float]) -> Estimate:
    """The ratio of the means, with a 95% percentile interval from resampling the pairs."""
    top, bottom = np.array(numerators), np.array(denominators)
    picks = np.random.default_rng(0).integers(len(top), size=(RESAMPLES, len(top)))
    return _estimate(
        top.mean() / bottom.mean(), top[picks].mean(axis=1) / bottom[picks].mean(axis=1)
    )


def correlation(first: ArrayLike, second: ArrayLike, groups: ArrayLike) -> Estimate:
    """Pearson r. `groups` numbers the texts, which are resampled whole."""
    x, y = np.asarray(first), np.asarray(second)
    sums = np.array(
        [np.bincount(np.asarray(groups), of) for of in (x**0, x, y, x * x, y * y, x * y)]
    )
    size = sums.shape[1]
    picks = np.random.default_rng(0).multinomial(size, np.full(size, 1 / size), RESAMPLES)
    n, sx, sy, sxx, syy, sxy = sums @ picks.T
    resampled = (n * sxy - sx * sy) / np.sqrt((n * sxx - sx**2) * (n * syy - sy**2))
    return _estimate(np.corrcoef(x, y)[0, 1], resampled)


def macro_f1(gold: ArrayLike, given: ArrayLike) -> Estimate:
    """The mean F1 over the classes in either. Resampling the pairs is resampling their table."""
    classes, codes = np.unique(np.concatenate([gold, given]), return_inverse=True)
    (true, found), size = np.split(codes, 2), len(classes)
    cells = np.bincount(true * size + found, minlength=size * size)
    drawn = np.random.default_rng(0).multinomial(cells.sum(), cells / cells.sum(), RESAMPLES)
    tables = np.vstack([cells, drawn]).reshape(-1, size, size)
    either = np.maximum(tables.sum(axis=1) + tables.sum(axis=2), 1)
    scores = (2 * tables.diagonal(axis1=1, axis2=2) / either).mean(axis=1)
    return _estimate(scores[0], scores[1:])


def of(measure: Callable[..., float], *columns: ArrayLike) -> Estimate:
    """Any measure of paired columns. It is called for each resample, so there are fewer."""
    arrays = list(map(np.asarray, columns))
    picks = np.random.default_rng(0).integers(
        len(arrays[0]), size=(RESAMPLES // 20, len(arrays[0]))
    )
    resampled = [measure(*(column[pick] for column in arrays)) for pick in picks]
    return _estimate(measure(*arrays), np.array(resampled))


def _estimate(value: float, resampled: NDArray[np.float64]) -> Estimate:
    low, high = np.percentile(resampled, [2.5, 97.5])
    return Estimate(float(value), float(low), float(high))
