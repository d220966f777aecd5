"""Valence, arousal and dominance by a small encoder. evals/reader/ trains and measures it."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ecscript.tools import trained
from ecscript.tools.reading import VADER, Advance, Lengths, Ratings, Reader

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

WEIGHTS = trained.FOLDER / "reader.safetensors"
VADER_SHARE = 0.1
# A mood spreads to the sentences around it, and further from a long or strongly felt one.
FADE = 0.7
REACH = 20
LEAST_PULL = 0.4
LENGTH_POWER = 0.35


@dataclass(frozen=True)
class NeuralReader(Reader):
    vader_share: float = VADER_SHARE
    weights: Path = WEIGHTS
    name: str = "neural"

    def load(self) -> Encoder:
        return trained.encoder(self.weights, otherwise="use --reader vader")

    def rate(self, texts: Sequence[str], advance: Advance = lambda _count: None) -> Ratings:
        ratings = np.clip(self.load()(texts, advance), -1, 1)
        ratings[:, 0] += self.vader_share * (VADER.rate(texts)[:, 0] - ratings[:, 0])
        return ratings

    def in_context(self, ratings: Ratings, lengths: Lengths) -> Ratings:
        if len(ratings) < 2:
            return ratings
        side = FADE ** np.arange(1, REACH + 1)
        # A sentence counts as much as all its neighbours together.
        kernel = np.concatenate([side[::-1], [2 * side.sum()], side])
        pull = (LEAST_PULL + np.abs(ratings[:, 0])) * (lengths + 1) ** LENGTH_POWER
        weight, *sums = (
            np.convolve(pull * series, kernel)[REACH:-REACH] for series in (1, *ratings.T)
        )
        blended: Ratings = np.stack(sums, axis=1) / weight[:, None]
        return blended
