"""The rules against model-labelled sentences: is each feature found where it was labelled?

python -m evals.structure.rules DATA tuning|held_out
"""

import argparse
from collections import ChainMap
from collections.abc import Iterable
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, precision_score, recall_score

from ecscript.story.structure import FEATURES
from ecscript.tools.structure import shipped_rules
from evals.gaps.tables import resampled, row
from evals.structure import sample


def by_feature(sentences: Iterable[Iterable[str]]) -> np.ndarray:
    return np.array([np.isin(FEATURES, list(found)) for found in sentences]).T


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=sample.PARTS)
    options = parser.parse_args()
    texts, labels = ChainMap(*sample.corpora(options.data)), sample.labels(options.part)
    gold = by_feature(map(dict, labels.values()))
    given = by_feature([s.feature for s in shipped_rules().spans(texts[key])] for key in labels)
    # A second labeller, on some of the tuning sentences, shows how much agreement there can be.
    second, first = sample.labels("relabelled"), sample.labels("tuning")
    twice = [by_feature(dict(labeller[key]) for key in second) for labeller in (first, second)]
    row("feature", "sentences", "precision", "recall", "F1", "F1 between labellers")
    row(*["---"] * 6)
    for feature, truth, found, *pair in zip(FEATURES, gold, given, *twice, strict=True):
        figures = (f"{measure(truth, found):.2f}" for measure in (precision_score, recall_score))
        row(
            feature,
            truth.sum(),
            *figures,
            resampled(f1_score, truth, found, digits=3),
            f"{f1_score(*pair):.2f}",
        )


if __name__ == "__main__":
    main()
