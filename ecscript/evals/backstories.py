"""The backstory paper's measures of a set of stories."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer

from ecscript.story.backstory import Backstory
from ecscript.story.script import words
from ecscript.tools import emotion_words


def leaks(story: Backstory) -> bool:
    """Whether the four sentences name their own emotion or one of its synonyms."""
    return not emotion_words.of(story.emotion).isdisjoint(emotion_words.found(story.past))


def diversity(texts: Sequence[str]) -> float:
    """1 less the mean Jaccard overlap of word types. As in the paper, a text is paired with itself
    too, so n texts reach at most 1 - 1/n.
    """
    types = CountVectorizer(analyzer=words, binary=True).fit_transform(texts)
    sizes = np.asarray(types.sum(axis=1))[:, 0]
    overlap = 0.0
    for row, size in zip(types, sizes, strict=True):  # a row at a time, to keep memory linear
        shared = types @ row.toarray()[0]
        overlap += (shared / (sizes + size - shared)).sum()
    return 1 - overlap / len(texts) ** 2
