"""The chance that a step is missing at each seam of a story. evals/gaps/ trains and measures it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ecscript.story.logic import StepKind
from ecscript.tools import sentences, steps, trained
from ecscript.tools.curves import Curve
from ecscript.tools.reading import Advance

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

WEIGHTS = trained.FOLDER / "seams.safetensors"
# The slope and intercept that turn log odds into chances. docs/logic-results.md has their fit.
CALIBRATION: dict[StepKind, tuple[float, float]] = {
    "sentence": (1.12, -0.33),
    "scene": (0.46, -1.07),
}
THRESHOLD = 0.52


def load() -> Encoder:
    return trained.encoder(WEIGHTS)


def log_odds(
    stories: Sequence[Sequence[str]],
    advance: Advance = lambda _count: None,
) -> list[Curve]:
    """Of each seam of each story: the mean over the windows that hold it."""
    places = [
        (n, window) for n, story in enumerate(stories) for window in steps.windows(len(story))
    ]
    told = [list(map(steps.clipped, sentences.for_reading(story))) for story in stories]
    texts = [told[n][window.start : window.stop] for n, window in places]
    tallies = [np.zeros((2, max(len(story) - 1, 0))) for story in stories]
    outputs = load().by_part(texts, advance) if texts else []
    for (n, window), (before, after) in zip(places, map(np.transpose, outputs), strict=True):
        # A window has one gap or none, so each seam competes with the rest and with "none".
        odds = np.exp(before[1:] + after[:-1])
        rivals = 1 + (1 - np.eye(len(odds))) @ odds
        tallies[n][:, window.start : window.stop - 1] += [np.log(odds / rivals), np.ones_like(odds)]
    return [total / count for total, count in tallies]


def chances(odds: Curve, kind: StepKind) -> Curve:
    slope, intercept = CALIBRATION[kind]
    return np.asarray(1 / (1 + np.exp(-slope * odds - intercept)))
