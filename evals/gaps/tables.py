"""Figures with their intervals, as rows of Markdown."""

from collections.abc import Callable, Sequence

import numpy as np
from scipy.stats import binomtest
from sklearn.metrics import precision_recall_fscore_support

from ecscript.evals import intervals


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def share(hits: Sequence[bool]) -> str:
    """With Wilson's interval."""
    low, high = binomtest(int(np.sum(hits)), len(hits)).proportion_ci(method="wilson")
    return f"{np.mean(hits):.0%} ({low:.0%} to {high:.0%})"


def resampled(measure: Callable[..., float], *columns: Sequence, digits: int = 2) -> str:
    return f"{intervals.of(measure, *columns):.{digits}f}"


def by_position(gold: Sequence[int], given: Sequence[int], positions: Sequence[int]) -> list[str]:
    """Precision, recall and F1 at each position, then the mean F1."""

    def scores(gold: Sequence[int], given: Sequence[int]) -> np.ndarray:
        found = precision_recall_fscore_support(gold, given, labels=positions, zero_division=0)
        return 100 * np.array(found[:3])

    cells = ["/".join(f"{x:.0f}" for x in position) for position in scores(gold, given).T]
    return [*cells, resampled(lambda *both: scores(*both)[2].mean(), gold, given, digits=0)]
