"""The structure paper's predictor of a narrator's affect, as scikit-learn parts."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from operator import methodcaller
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import FunctionTransformer

from ecscript.errors import InputError, require_known
from ecscript.story.script import words
from ecscript.story.structure import EVALUATIONS, FEATURES, TRANSFORMATIONS
from ecscript.tools import sentences, structure, vader

KINDS = {
    "transformations": TRANSFORMATIONS,
    "evaluations": EVALUATIONS,
    "both": FEATURES,
    "emotion-lexicon": ("positive", "negative"),
}
NEIGHBOURS = 5


class NarrativeFeatures(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """From texts to a column a feature: per 100 words, or as counts if not `normalise`."""

    def __init__(self, kind: str = "transformations", normalise: bool = True) -> None:
        self.kind, self.normalise = kind, normalise

    def fit(self, texts: Iterable[str], _labels: object = None) -> Self:
        return self

    def transform(self, texts: Iterable[str]) -> NDArray[np.float64]:
        names = self.get_feature_names_out()
        if isinstance(texts, str) or getattr(texts, "ndim", 1) != 1:
            raise InputError("Pass a list or a single column of texts.")
        rows = []
        for text in texts:
            if not isinstance(text, str):
                raise InputError(f"Every text must be a string, not {text!r}.")
            counts = _counts(text)
            scale = 100 / max(counts["words"], 1) if self.normalise else 1
            rows.append([counts[name] * scale for name in names])
        return np.array(rows, dtype=float).reshape(-1, len(names))

    def get_feature_names_out(self, _given: object = None) -> NDArray[np.object_]:
        require_known("kind", [self.kind], KINDS)
        return np.array(KINDS[self.kind], dtype=object)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.requires_fit, tags.input_tags.string, tags.input_tags.two_d_array = False, True, False
        return tags


def structure_predictor(kind: str = "transformations", tfidf: bool = False) -> Pipeline:
    """k-NN under the overlap metric, which counts the features on which two texts differ."""
    weighting = [TfidfTransformer(), FunctionTransformer(methodcaller("toarray"))] if tfidf else []
    neighbours = KNeighborsClassifier(NEIGHBOURS, metric="hamming", algorithm="brute")
    return make_pipeline(NarrativeFeatures(kind, normalise=not tfidf), *weighting, neighbours)


@lru_cache(maxsize=20_000)  # cross-validation meets each text many times
def _counts(text: str) -> Counter[str]:
    rules, lexicon, used = structure.shipped_rules(), vader.lexicon(), words(text)
    counts = Counter(span.feature for line in sentences.split(text) for span in rules.spans(line))
    counts.update("positive" if lexicon[w] > 0 else "negative" for w in used if w in lexicon)
    counts["words"] = len(used)
    return counts
