"""The structure paper's study, on a user's own labelled texts."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.dummy import DummyClassifier
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import accuracy_score, precision_recall_fscore_support
from sklearn.model_selection import StratifiedKFold, cross_val_predict, train_test_split
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.evals import intervals
from ecscript.evals.predictor import NEIGHBOURS, structure_predictor
from ecscript.formats import loading, table
from ecscript.story.base import Frozen
from ecscript.tools.english import require_english

FOLDS = 10
TEST_SHARE = 0.2
MAX_TEXTS = 20_000


class Scores(Frozen):
    """Means over the two classes. `f1_interval` is a 95% bootstrap over the texts."""

    precision: float
    recall: float
    accuracy: float
    f1: float
    f1_interval: tuple[float, float]


class Result(Frozen):
    task: str
    model: str
    texts: int
    held_out: Scores
    cross_validated: Scores


def compare_predictors(
    source: Source | File,
    *,
    text: str = "text",
    valence: str | None = None,
    arousal: str | None = None,
    neutral: float | None = None,
    on_progress: OnProgress | None = None,
) -> list[Result]:
    """Every model on every task. Name one rating column alone to leave the other's tasks out."""
    if not (valence or arousal):
        valence, arousal = "valence", "arousal"
    file = opened(source)
    with blaming(file.name):
        rows = table.rows(loading.plain_text(file.data), [text, *filter(None, (valence, arousal))])
        if len(rows) > MAX_TEXTS:
            raise InputError(f"it has {len(rows):,} rows, over the limit of {MAX_TEXTS:,}")
        texts = np.array([row[text.lower()] for row in rows.values()], dtype=object)
        require_english("\n".join(texts))
        tasks = list(_tasks(rows, valence, arousal, neutral))
    advance, results = corpora.counter(on_progress, len(tasks) * len(_models())), []
    for task, chosen, high in tasks:
        for name, model in _models().items():
            results.append(_result(task, name, model, texts[chosen], high))
            advance(1)
    return results


def median_split(ratings: NDArray[np.float64]) -> NDArray[np.bool_]:
    """Ratings at the median go to whichever side leaves the halves more even."""
    median = np.median(ratings) if ratings.size else 0
    return min(
        ratings > median, ratings >= median, key=lambda high: abs(2 * high.sum() - high.size)
    )


def _tasks(
    rows: dict[int, dict[str, str]], valence: str | None, arousal: str | None, neutral: float | None
) -> Iterator[tuple[str, NDArray[np.bool_], NDArray[np.bool_]]]:
    """Each task, the rows that it takes, and whether each of those is high."""
    groups, middle = {}, 0.0
    if arousal:
        groups["arousal"] = _numbers(rows, arousal), np.full(len(rows), True)
    if valence:
        rated = _numbers(rows, valence)
        middle = (rated.min() + rated.max()) / 2 if neutral is None else neutral
        groups["positive valence"] = rated, rated > middle
        groups["negative valence"] = -rated, rated < middle
    for task, (ratings, chosen) in groups.items():
        high = median_split(ratings[chosen])
        if (fewer := min(high.sum(), (~high).sum())) < FOLDS:
            split = f"{high.sum()} high and {(~high).sum()} low" if fewer else "a single class"
            raise InputError(
                f"{task} splits into {split}, and {FOLDS}-fold validation needs {FOLDS} of each"
                + f" (neutral is {middle:g})" * (task != "arousal")
            )
        yield task, chosen, high


def _numbers(rows: dict[int, dict[str, str]], column: str) -> NDArray[np.float64]:
    found = []
    for number, row in rows.items():
        try:
            found.append(float(row[column.lower()].replace(",", ".")))
        except ValueError:
            found.append(math.nan)
        if not math.isfinite(found[-1]):
            raise InputError(
                f"row {number} has {row[column.lower()][:40]!r} for {column}, not a number"
            )
    return np.array(found)


def _models() -> dict[str, Any]:
    models = {
        kind + ", TF-IDF" * tfidf: structure_predictor(kind, tfidf)
        for kind in ("transformations", "evaluations", "emotion-lexicon")
        for tfidf in (False, True)
    }
    by_words = make_pipeline(TfidfVectorizer(), KNeighborsClassifier(NEIGHBOURS, metric="cosine"))
    return models | {"words, TF-IDF": by_words, "majority": DummyClassifier()}


def _result(task: str, name: str, model: Any, texts: Any, high: NDArray[np.bool_]) -> Result:
    # Many texts tie as neighbours, and the first in a sorted file would always win.
    order = np.random.default_rng(0).permutation(len(texts))
    texts, high = texts[order], high[order]
    seen, unseen, known, hidden = train_test_split(
        texts, high, test_size=TEST_SHARE, stratify=high, random_state=0
    )
    return Result(
        task=task,
        model=name,
        texts=len(texts),
        held_out=_scores(hidden, model.fit(seen, known).predict(unseen)),
        cross_validated=_scores(
            high, cross_val_predict(model, texts, high, cv=StratifiedKFold(FOLDS))
        ),
    )


def _scores(gold: NDArray[np.bool_], given: NDArray[np.bool_]) -> Scores:
    precision, recall, *_ = precision_recall_fscore_support(
        gold, given, average="macro", zero_division=0
    )
    f1 = intervals.macro_f1(gold, given)
    return Scores(
        precision=precision,
        recall=recall,
        accuracy=accuracy_score(gold, given),
        f1=f1.value,
        f1_interval=(f1.low, f1.high),
    )
