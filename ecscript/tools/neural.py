"""Valence, arousal and dominance by a small encoder. evals/reader/ trains and measures it."""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from ecscript.tools.reading import VADER, Advance, Ratings, Reader

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

WEIGHTS = Path(__file__).parent / "weights" / "reader.safetensors"
VADER_SHARE = 0.1
# A mood outlasts its sentence, and is felt a little ahead of it.
CONTEXT_SHARE = 0.5
FADE_AFTER, FADE_BEFORE = 0.6, 0.5
REACH = 20

_loading = threading.Lock()


@cache
def _encoder(weights: Path) -> "Encoder":
    from ecscript.tools.encoder import Encoder  # slow to import

    return Encoder(weights)


@dataclass(frozen=True)
class NeuralReader(Reader):
    vader_share: float = VADER_SHARE
    weights: Path = WEIGHTS
    name: str = "neural"

    def load(self) -> "Encoder":
        with _loading:
            return _encoder(self.weights)

    def rate(self, texts: Sequence[str], advance: Advance = lambda _count: None) -> Ratings:
        ratings = np.clip(self.load()(texts, advance), -1, 1)
        ratings[:, 0] += self.vader_share * (VADER.rate(texts)[:, 0] - ratings[:, 0])
        return ratings

    def in_context(self, ratings: Ratings) -> Ratings:
        if len(ratings) < 2:
            return ratings
        away = np.arange(1, REACH + 1)
        kernel = np.concatenate([FADE_BEFORE ** away[::-1], [0], FADE_AFTER**away])
        weight, *sums = (
            np.convolve(series, kernel)[REACH:-REACH]
            for series in (np.ones(len(ratings)), *ratings.T)
        )
        # A sentence with few neighbours keeps more of its own reading.
        own = kernel.sum() * (1 - CONTEXT_SHARE) / CONTEXT_SHARE
        blended: Ratings = (own * ratings + np.stack(sums, axis=1)) / (own + weight[:, None])
        return blended
