"""Valence by VADER (Hutto and Gilbert 2014)."""

from collections.abc import Sequence
from functools import cache, lru_cache

from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from ecscript.tools.sentences import MAX_CHARACTERS

# On VADER's scale of -4 to 4. It lacks the first six, and scores the rest so mildly that a
# fall from sadness to despair would read as a rise.
EMOTION_CORRECTIONS = {
    "serenity": 2.0, "pensiveness": -0.8, "vigilance": 0.0, "submission": -1.0, "awe": 1.5,
    "disapproval": -1.6, "despair": -3.4, "grief": -3.0, "terror": -3.2, "rage": -3.0,
    "loathing": -3.1, "remorse": -2.0, "guilt": -2.0, "anxiety": -2.0, "pride": 2.4,
    "ecstasy": 3.4,
}  # fmt: skip
STRONGEST_EMOTION = 3.4


@cache
def _analyzer() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


@cache
def lexicon() -> dict[str, float]:
    """From about -1 to 1."""
    return {word: score / STRONGEST_EMOTION for word, score in _analyzer().lexicon.items()}


def emotion_level(emotion: str) -> float:
    """One of `ecscript.story.emotion.EMOTIONS`, from -1 to 1."""
    score = EMOTION_CORRECTIONS.get(emotion)
    return float(_analyzer().lexicon[emotion] if score is None else score) / STRONGEST_EMOTION


def read(sentences: Sequence[str]) -> list[float]:
    return [_compound(sentence[:MAX_CHARACTERS]) for sentence in sentences]


@lru_cache(maxsize=20_000)
def _compound(sentence: str) -> float:
    return float(_analyzer().polarity_scores(sentence)["compound"])
