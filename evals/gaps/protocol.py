"""MLD-EA's choice of the sentence to remove (its Appendix A), and its scores by position."""

from itertools import permutations

import numpy as np

from ecscript.story.logic import PLUTCHIK

# The paper's k: the sentence before which one is missing, or -1.
POSITIONS = (-1, 2, 3, 4)


def emotions(row: dict) -> dict[tuple[str, int], str]:
    """By character and line. This copy has no intensities, so the first label stands for all."""
    labelled = (label for label in row["labels"] if label["plutchik"])
    return {(label["character"], label["line"]): label["plutchik"][0] for label in labelled}


def wheel_distance(first: str, second: str) -> int:
    """The paper does not define its distance. This is the steps around Plutchik's wheel."""
    apart = abs(PLUTCHIK.index(first) - PLUTCHIK.index(second))
    return min(apart, len(PLUTCHIK) - apart)


def removed(row: dict) -> int:
    """The index of the inner sentence at which the characters' emotions change most."""
    change = np.zeros(len(row["sentences"]))
    for ((who, line), felt), ((other, then), later) in permutations(emotions(row).items(), 2):
        if who == other:
            change[line - 1] += wheel_distance(felt, later) / abs(line - then)
    return 1 + int(change[1:-1].argmax())
