"""Valence by labMT (Dodds et al. 2011). For scoring finished scripts; it must never steer."""

import numpy as np
import wordshift

from ecscript.story.script import words
from ecscript.tools.curves import Curve

NEUTRAL = 5.0
LENS = 1.0


def word_scores(text: str) -> Curve:
    """Each word's distance from neutral; NaN if it is unlisted or inside the lens."""
    tokens = words(text)
    counts = dict.fromkeys(tokens, 1)
    shift = wordshift.weighted_avg_shift(
        counts, counts, lexicon="labMT_English", reference_value=NEUTRAL, top_n=0
    )
    scores = {
        entry["type"]: entry["s_ref_diff"]
        for entry in shift["entries"]
        if round(abs(entry["s_ref_diff"]), 6) >= LENS
    }
    return np.array([scores.get(token, np.nan) for token in tokens], dtype=np.float64)
