"""Valence by labMT (Dodds et al. 2011). For scoring finished text; it must never steer."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import wordshift

from ecscript.story.script import words
from ecscript.tools.curves import Curve, span_totals
from ecscript.tools.reading import Advance, Lengths, Ratings, Reader

NEUTRAL = 5.0
LENS = 1.0
# Scores run from 1 to 9.
HALF_RANGE = 4.0


def word_scores(text: str, lens: float = LENS) -> Curve:
    """Each word's distance from neutral; NaN if it is unlisted or inside the lens."""
    return _looked_up(words(text), lens)


def _looked_up(tokens: list[str], lens: float) -> Curve:
    counts = dict.fromkeys([*tokens, "the"], 1)  # it refuses a text with no listed word
    shift = wordshift.weighted_avg_shift(
        counts, counts, lexicon="labMT_English", reference_value=NEUTRAL, top_n=0
    )
    scores = {
        entry["type"]: entry["s_ref_diff"]
        for entry in shift["entries"]
        if round(abs(entry["s_ref_diff"]), 6) >= lens
    }
    return np.array([scores.get(token, np.nan) for token in tokens], dtype=np.float64)


@dataclass(frozen=True)
class LabmtReader(Reader):
    """A sentence is the mean of its scored words, but the curve is made from the words."""

    lens: float = LENS
    name: str = "labmt"

    def rate(self, texts: Sequence[str], advance: Advance = lambda _count: None) -> Ratings:
        tokens = list(map(words, texts))
        scores = _looked_up([token for sentence in tokens for token in sentence], self.lens)
        totals, counts = span_totals(scores, np.array(list(map(len, tokens)), dtype=int))
        ratings = np.full((len(texts), 3), np.nan)
        ratings[:, 0] = totals / np.maximum(counts, 1) / HALF_RANGE
        advance(len(texts))
        return ratings

    def word_scores(self, texts: Sequence[str], valence: Curve, lengths: Lengths) -> Curve:
        return word_scores("\n".join(texts), self.lens) / HALF_RANGE
