"""What is measured on each finished script. None of it needs a judge."""

import math
from functools import lru_cache

from ecscript.evals.adherence import adherence
from ecscript.story.arc import Arc
from ecscript.story.base import Frozen
from ecscript.story.script import Script, words
from ecscript.tools import emotion_words, repetition, shuffle

# The script's own order and nine others. The mean over many scripts needs no more.
SHUFFLE_ORDERS = 10


class Measures(Frozen):
    words: int
    dtw: float
    r: float
    nearest_shape: str
    distinct_l4: float
    emotion_words: float
    repetition: float
    shuffle: float


def distinct_l(text: str, n: int = 4) -> float:
    """The share of n-grams that are distinct, times 1 + log2 of the length."""
    tokens = words(text)
    grams = [tuple(tokens[start : start + n]) for start in range(len(tokens) - n + 1)]
    return len(set(grams)) / len(grams) * (1 + math.log2(len(tokens))) if grams else 0.0


@lru_cache(maxsize=256)  # an ablation often gives the script that the full method gave
def measure(script: Script, arc: Arc) -> Measures:
    fit = adherence(script.text, arc)
    scenes = [" ".join(scene.transcript) for scene in script.scenes]
    return Measures(
        words=script.length,
        dtw=fit.dtw,
        r=fit.r,
        nearest_shape=fit.nearest_shape,
        distinct_l4=distinct_l(script.text),
        emotion_words=emotion_words.per_thousand(script.text),
        repetition=100 * repetition.said_before([scene.text for scene in script.scenes]),
        shuffle=shuffle.coherence(scenes, sampled=SHUFFLE_ORDERS),
    )
