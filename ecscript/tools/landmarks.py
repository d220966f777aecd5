"""The peaks, troughs and flat stretches of a curve, and the lines behind each."""

from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np

from ecscript.story.reading import Landmark, LandmarkKind
from ecscript.tools.curves import POINTS, Curve
from ecscript.tools.reading import Lengths

# On the scaled curve, whose range is 2.
PROMINENCE = 0.6
LOWEST_PEAK = -0.2
FLAT_RANGE = 0.25
FLAT_POINTS = 20
LINES = 3
# A shorter line says little out of its place.
TELLING_WORDS = 6


def find(
    curve: Curve, window: float, valence: Curve, lengths: Lengths, texts: Sequence[str]
) -> list[Landmark]:
    """`window` is a share of the text; the last three have an entry a sentence."""
    middles = (np.cumsum(lengths) - lengths / 2) / lengths.sum()
    shares = np.linspace(window / 2, 1 - window / 2, POINTS)
    landmarks = []
    for kind, first, last in sorted(_features(curve), key=lambda feature: feature[1] + feature[2]):
        reach = 0 if kind == "flat" else window / 2
        near = np.flatnonzero(
            (middles >= shares[first] - reach) & (middles <= shares[last] + reach)
        )
        if not near.size:
            continue
        scores = valence[near]
        # The lines that pull hardest, or in a flat stretch the most typical.
        pull = {"peak": scores, "trough": -scores, "flat": -abs(scores - scores.mean())}[kind]
        ranked = near[np.lexsort((-pull, lengths[near] < TELLING_WORDS))].tolist()
        first_uses = {texts[index]: index for index in reversed(ranked)}  # a refrain counts once
        lines = tuple(sorted([i for i in ranked if first_uses[texts[i]] == i][:LINES]))
        landmarks.append(Landmark(kind=kind, start=shares[first], end=shares[last], lines=lines))
    return landmarks


def _features(curve: Curve) -> Iterator[tuple[LandmarkKind, int, int]]:
    flats = list(_flat_stretches(curve))
    yield from (("flat", first, last) for first, last in flats)
    signs: dict[LandmarkKind, int] = {"peak": 1, "trough": -1}
    for kind, sign in signs.items():
        for point in peaks(sign * curve):
            # A plateau is reported as flat, unless it is the very top or bottom.
            if abs(curve[point]) > 0.99 or not any(a <= point <= b for a, b in flats):
                yield kind, point, point


def peaks(curve: Curve) -> Iterator[int]:
    """As SciPy's `find_peaks`, which takes a second to import. Either end can be one too."""
    padded = np.pad(curve, 1, constant_values=curve.min())
    for height, run in groupby(range(1, POINTS + 1), padded.__getitem__):
        level = list(run)
        sides = (padded[: level[0]][::-1], padded[level[-1] + 1 :])
        # The lowest point on each side before the curve climbs higher than here.
        valleys = [
            side[np.maximum.accumulate(side) <= height].min(initial=height) for side in sides
        ]
        if height >= LOWEST_PEAK and height - max(valleys) >= PROMINENCE:
            yield (level[0] + level[-1]) // 2 - 1


def _flat_stretches(curve: Curve) -> Iterator[tuple[int, int]]:
    first = 0
    while first < POINTS:
        rest = curve[first:]
        level = int(np.sum(np.maximum.accumulate(rest) - np.minimum.accumulate(rest) <= FLAT_RANGE))
        if level >= FLAT_POINTS:
            yield first, first + level - 1
        first += level if level >= FLAT_POINTS else 1
