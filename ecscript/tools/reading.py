"""The interface that every reader has, and reading a scene with one."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ecscript.errors import InputError
from ecscript.story.script import words
from ecscript.tools import sentences, vader
from ecscript.tools.curves import Curve

# A row a sentence: valence, arousal and dominance from -1 to 1, or NaN where there is none.
Ratings = NDArray[np.float64]
# Of each sentence, in words.
Lengths = NDArray[np.int_]
type Advance = Callable[[int], object]
# All that a user's own reader need be: given sentences, it gives each a valence from -1 to 1.
type ValenceFunction = Callable[[Sequence[str]], Sequence[float]]

_CHUNK = 1000


class Reader:
    name: str

    def load(self) -> object:
        """Fetch whatever it needs now, not at the first sentence."""
        return None

    def rate(self, texts: Sequence[str], advance: Advance = lambda _count: None) -> Ratings:
        """Each sentence alone. `advance` hears how many more are done."""
        raise NotImplementedError

    def in_context(self, ratings: Ratings, lengths: Lengths) -> Ratings:
        """The sentences of one scene, each in the light of the others."""
        return ratings

    def word_scores(self, texts: Sequence[str], valence: Curve, lengths: Lengths) -> Curve:
        """What curves are made of. Unless a reader scores words, each takes its sentence's."""
        return np.repeat(valence, lengths)


@dataclass(frozen=True)
class ValenceReader(Reader):
    function: ValenceFunction
    name: str = "custom"

    def rate(self, texts: Sequence[str], advance: Advance = lambda _count: None) -> Ratings:
        ratings = np.full((len(texts), 3), np.nan)
        for start in range(0, len(texts), _CHUNK):
            chunk = texts[start : start + _CHUNK]
            scores = np.array(self.function(chunk), dtype=np.float64)
            if scores.shape != (len(chunk),) or not np.all(np.abs(scores) <= 1):
                raise InputError("A reader must return one number from -1 to 1 for each sentence.")
            ratings[start : start + _CHUNK, 0] = scores
            advance(len(chunk))
        return ratings


VADER = ValenceReader(vader.read, "vader")


def word_scores(text: str, names: Iterable[str] = (), reader: Reader = VADER) -> Curve:
    """One scene's valence, a score a word."""
    texts = sentences.for_reading(sentences.split(text), names)
    lengths = lengths_of(texts)
    return reader.word_scores(texts, reader.in_context(reader.rate(texts), lengths)[:, 0], lengths)


def lengths_of(texts: Sequence[str]) -> Lengths:
    return np.array([len(words(text)) for text in texts], dtype=int)


def mean(scores: Curve) -> float:
    known = scores[~np.isnan(scores)]
    return float(known.mean()) if known.size else 0.0


def level(text: str, names: Iterable[str] = (), reader: Reader = VADER) -> float:
    return mean(word_scores(text, names, reader))
