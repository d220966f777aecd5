"""The best way to choose one option at each step, when only neighbours affect each other."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import ArrayLike


def best_path(own: Sequence[ArrayLike], joins: Iterable[ArrayLike]) -> list[int]:
    """The index at each step that gives the highest total of `own` scores and `joins`.

    A join scores a pair of neighbours: a row for each earlier option, a column for each later one.
    """
    if not own:
        return []
    best, came_from = np.asarray(own[0], dtype=float), []
    for scores, join in zip(own[1:], joins, strict=True):
        totals = best[:, None] + np.asarray(join)
        came_from.append(totals.argmax(axis=0))
        best = totals.max(axis=0) + np.asarray(scores)
    path = [int(best.argmax())]
    for earlier in reversed(came_from):
        path.append(int(earlier[path[-1]]))
    return path[::-1]
