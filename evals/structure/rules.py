"""The rules against the model-labelled sentences: is each feature found where it was labelled?

python -m evals.structure.rules DATA tuning|held_out
"""

import argparse
from pathlib import Path

import numpy as np
from sklearn.metrics import f1_score, precision_score, recall_score

from ecscript.story.structure import FEATURES
from ecscript.tools.structure import shipped_rules
from evals.gaps.tables import resampled, row
from evals.structure import sample


def labels(name: str) -> list[list[tuple[str, str]]]:
    """Each sentence's (feature, cue) pairs."""
    lines = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").splitlines()
    items = (line.partition("\t")[2].strip().split("; ") for line in lines)
    return [[tuple(item.split(":", 1)) for item in listed if item] for listed in items]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=sample.PARTS)
    options = parser.parse_args()
    found = [list(shipped_rules().spans(text)) for text in sample.drawn(options.data, options.part)]
    given = np.array([[any(s.feature == f for s in spans) for f in FEATURES] for spans in found])
    gold = np.array([[f in dict(pairs) for f in FEATURES] for pairs in labels(options.part)])
    row("feature", "sentences", "precision", "recall", "F1")
    row(*["---"] * 5)
    for feature, *both in zip(FEATURES, gold.T, given.T, strict=True):
        figures = (f"{measure(*both):.2f}" for measure in (precision_score, recall_score))
        row(feature, both[0].sum(), *figures, resampled(f1_score, *both))


if __name__ == "__main__":
    main()
