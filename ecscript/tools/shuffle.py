"""Coherence by the shuffle test (Laban et al. 2021), as in the backstory paper's Appendix C.2."""

import math
import random
from collections.abc import Sequence

import numpy as np

from ecscript.story.script import defused
from ecscript.tools import likelihood, steps
from ecscript.tools.reading import Advance

SCORER = "HuggingFaceTB/SmolLM2-135M"
ORDERS = 30
# A longer text is tested in stretches, and a long unit by its two ends, so that cost is bounded.
STRETCH = 10
UNIT_WORDS = 60
TIE = 1e-3


def orders(count: int, sampled: int = ORDERS) -> list[tuple[int, ...]]:
    """The original order, then a fixed sample of the others."""
    chance, found = random.Random(0), {tuple(range(count)): None}
    while len(found) < min(sampled, math.factorial(count)):
        found[tuple(chance.sample(range(count), count))] = None
    return list(found)


def stretches(units: Sequence[str]) -> list[Sequence[str]]:
    parts = np.array_split(range(len(units)), math.ceil(len(units) / STRETCH))
    return [units[part[0] : part[-1] + 1] for part in parts]


def coherence(
    units: Sequence[str],
    source: str = SCORER,
    advance: Advance = lambda _count: None,
    sampled: int = ORDERS,
) -> float:
    """The share of the sampled orders that are less likely than the original: 29/30 at best."""
    shares = []
    for stretch in stretches(units):
        texts = [f" {defused(steps.clipped(unit, UNIT_WORDS))}" for unit in stretch]
        shuffled = [("", "".join(texts[i] for i in order)) for order in orders(len(texts), sampled)]
        scores = likelihood.scorer(source)(shuffled)
        shares.append(np.mean(scores < scores[0] - TIE))
        advance(len(stretch))
    return float(np.mean(shares))
