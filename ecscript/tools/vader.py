"""Valence by VADER: the reader that steers the writer."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ecscript.story.script import words
from ecscript.tools.curves import Curve

# On VADER's scale of -4 to 4. It lacks the first six, and scores the rest so mildly that a
# fall from sadness to despair would read as a rise.
EMOTION_CORRECTIONS = {
    "serenity": 2.0, "pensiveness": -0.8, "vigilance": 0.0, "submission": -1.0, "awe": 1.5,
    "disapproval": -1.6, "despair": -3.4, "grief": -3.0, "terror": -3.2, "rage": -3.0,
    "loathing": -3.1, "remorse": -2.0, "guilt": -2.0, "anxiety": -2.0, "pride": 2.4,
    "ecstasy": 3.4,
}  # fmt: skip
STRONGEST_EMOTION = 3.4
# VADER takes quadratic time, and saturates, on a long run of words.
MAX_SENTENCE_CHARACTERS = 500

_SENTENCE = re.compile(rf"[^.!?\n]{{1,{MAX_SENTENCE_CHARACTERS}}}(?<!\w(?=\w))[.!?]*")


@cache
def _analyzer() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


def emotion_level(emotion: str) -> float:
    """One of `ecscript.story.emotion.EMOTIONS`, from -1 to 1."""
    score = EMOTION_CORRECTIONS.get(emotion)
    return float(_analyzer().lexicon[emotion] if score is None else score) / STRONGEST_EMOTION


def word_scores(text: str, names: Iterable[str] = ()) -> Curve:
    """Each word's share of the reading: the score of its sentence, from -1 to 1.

    `names` are not scored, or a character called Hope would brighten every scene she is in.
    """
    parts = sorted({part for name in names for part in name.split() if len(part) > 1})
    if parts:
        text = re.sub(rf"\b(?:{'|'.join(map(re.escape, parts))})\b", "someone", text)
    sentences = _SENTENCE.findall(text.replace("\u2019", "'"))
    lengths = np.array([len(words(sentence)) for sentence in sentences], dtype=int)
    return np.repeat(np.array([_compound(sentence) for sentence in sentences]), lengths)


def level(text: str, names: Iterable[str] = ()) -> float:
    scores = word_scores(text, names)
    return float(scores.mean()) if scores.size else 0.0


@lru_cache(maxsize=20_000)
def _compound(sentence: str) -> float:
    return float(_analyzer().polarity_scores(sentence)["compound"])
