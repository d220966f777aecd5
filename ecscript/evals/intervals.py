"""Bootstrap intervals for small paired samples."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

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
    low, high = np.percentile(top[picks].mean(axis=1) / bottom[picks].mean(axis=1), [2.5, 97.5])
    return Estimate(float(top.mean() / bottom.mean()), float(low), float(high))
