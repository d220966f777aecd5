"""Do the readers find the shapes that are there, and only those?

python evals/reader/shapes.py DATA planted [--dev]   planted arcs, and the same texts shuffled
python evals/reader/shapes.py DATA books             Reagan's curves, and the paper's Table I
"""

import argparse
import json
from pathlib import Path

import corpora
import numpy as np
import pandas as pd
from scipy.stats import binomtest

import ecscript
from ecscript.formats import corpus
from ecscript.story.arc import SHAPES, Arc
from ecscript.tools import analysis
from ecscript.tools.labmt import LabmtReader
from ecscript.tools.readers import NEURAL
from ecscript.tools.reading import VADER, Reader

READERS = (NEURAL, VADER, LabmtReader())
SENTENCES = 120
TEXTS_A_SHAPE = 30
REAGAN = {"reader": "labmt", "window": 10_000, "lens": 2}
TABLE_I = {
    "the-winters-tale": "rags-to-riches",
    "lady-susan": "tragedy",
    "shadowings": "icarus",
    "the-magic-of-oz": "man-in-a-hole",
    "the-mystery-of-the-hasty-arrow": "cinderella",
    "this-world-is-taboo": "oedipus",
}


def share(outcomes: list[bool]) -> str:
    low, high = binomtest(sum(outcomes), len(outcomes)).proportion_ci(method="wilson")
    return f"{np.mean(outcomes):.0%} ({low:.0%} to {high:.0%})"


def found_and_false(texts: pd.Series, labels: pd.Series, reader: Reader) -> tuple[str, str]:
    """Sentences drawn at random, neutral ones included, are ordered by their labels."""
    (ratings,) = analysis.rated([analysis.Text(corpus.given(list(texts)))], reader)
    random = np.random.default_rng(0)

    def shape(rows: np.ndarray) -> str | None:
        text = analysis.Text(corpus.given(list(texts.iloc[rows])))
        return analysis.analyse(text, ratings[rows], reader).shape

    found, false = [], []
    for name in [*SHAPES] * TEXTS_A_SHAPE:
        drawn = random.choice(len(texts), SENTENCES, replace=False)
        darkest_first = drawn[np.argsort(labels.iloc[drawn].to_numpy(), kind="stable")]
        levels = [Arc.parse(name).at(x) for x in np.linspace(0, 1, SENTENCES)]
        found.append(shape(darkest_first[np.argsort(np.argsort(levels))]) == name)
        false.append(shape(drawn) is not None)
    return share(found), share(false)


def planted(data: Path, dev: bool) -> None:
    print("| sentences from | reader | planted arcs found | shuffles given a shape |")
    print("|---|---|---|---|")
    pools = (("Tales", corpora.tales, "christ_valence"), ("EmoBank", corpora.emobank, "V"))
    for name, load, label in pools:
        table = corpora.held_out(load(data), dev)
        for reader in READERS:
            cells = found_and_false(table.text, table[label], reader)
            print(f"| {name} | {reader.name} | {' | '.join(cells)} |")


def books(data: Path) -> None:
    for name, stored in json.loads((data / "books" / "reagan-series.json").read_bytes()).items():
        ours = ecscript.read_arc(data / "books" / name, **REAGAN).curve
        print(f"{name}: r {np.corrcoef(ours, stored)[0, 1]:.3f} with Reagan's curve")
    print("\n| work | Table I | labmt, as Reagan | labmt | vader | neural |")
    print("|---|---|---|---|---|---|")
    for name, claimed in TABLE_I.items():
        settings = (REAGAN, *({"reader": reader.name} for reader in reversed(READERS)))
        found = [ecscript.read_arc(data / "books" / f"{name}.txt", **one) for one in settings]
        cells = [one.shape or f"none ({one.nearest.shape})" for one in found]
        print(f"| {found[0].title.title()} | {claimed} | {' | '.join(cells)} |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=["planted", "books"])
    parser.add_argument("--dev", action="store_true")
    options = parser.parse_args()
    planted(options.data, options.dev) if options.part == "planted" else books(options.data)
