"""Read a text sentence by sentence, with any reader."""

import re
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from ecscript.errors import InputError
from ecscript.story.script import words
from ecscript.tools import vader
from ecscript.tools.curves import Curve

# Given sentences, gives each a valence from -1 to 1.
Reader = Callable[[Sequence[str]], Sequence[float]]

# VADER takes quadratic time, and saturates, on a long run of words.
MAX_SENTENCE_CHARACTERS = 500

_SENTENCE = re.compile(rf"[^.!?\n]{{1,{MAX_SENTENCE_CHARACTERS}}}(?<!\w(?=\w))[.!?]*")


def word_scores(text: str, names: Iterable[str] = (), reader: Reader = vader.read) -> Curve:
    """Each word's share of the reading: the score of its sentence.

    `names` are not scored, or a character called Hope would brighten every scene she is in.
    """
    parts = sorted({part for name in names for part in name.split() if len(part) > 1})
    if parts:
        text = re.sub(rf"\b(?:{'|'.join(map(re.escape, parts))})\b", "someone", text)
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(text.replace("\u2019", "'"))]
    scores = np.array(reader(sentences), dtype=np.float64)
    if scores.shape != (len(sentences),) or not np.all(np.abs(scores) <= 1):
        raise InputError("A reader must return one number from -1 to 1 for each sentence.")
    return np.repeat(scores, np.array([len(words(s)) for s in sentences], dtype=int))


def mean(scores: Curve) -> float:
    return float(scores.mean()) if scores.size else 0.0


def level(text: str, names: Iterable[str] = (), reader: Reader = vader.read) -> float:
    return mean(word_scores(text, names, reader))
