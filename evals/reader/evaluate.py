"""Score the readers against people's ratings.

python evals/reader/evaluate.py DATA          the held-out splits
python evals/reader/evaluate.py DATA --dev    the splits for choosing settings
"""

import argparse
from pathlib import Path

import corpora
import numpy as np
import pandas as pd
from scipy.ndimage import gaussian_filter1d

from ecscript.evals import intervals
from ecscript.formats import corpus
from ecscript.tools import analysis, neural
from ecscript.tools.labmt import LabmtReader
from ecscript.tools.reading import VADER, Reader


def read(table: pd.DataFrame, reader: Reader) -> pd.DataFrame:
    """`table` with a `read_` column for each dimension. Each `story` is read as one text."""
    texts = [
        analysis.Text(corpus.given(list(story.text)))
        for _, story in table.groupby("story", sort=False)
    ]
    lengths = (text.lengths for text in texts)
    ratings = list(map(reader.in_context, analysis.rated(texts, reader), lengths, strict=True))
    return table.assign(
        **{f"read_{n}": np.concatenate(ratings)[:, i] for i, n in enumerate(corpora.VAD)}
    )


def sentence_r(table: pd.DataFrame, dimension: str, gold: str) -> intervals.Estimate:
    stories = table.groupby("story", sort=False).ngroup()
    return intervals.correlation(table[f"read_{dimension}"], table[gold], stories)


def arc_r(table: pd.DataFrame, dimension: str, gold: str) -> intervals.Estimate:
    pairs = (story[[f"read_{dimension}", gold]].to_numpy().T for _, story in table.groupby("story"))
    smooth = (gaussian_filter1d(pair, pair.shape[1] / 20) for pair in pairs)
    return intervals.mean([np.corrcoef(pair)[0, 1] for pair in smooth])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--weights", type=Path, default=neural.WEIGHTS)
    options = parser.parse_args()
    tales, emobank, everyday = (
        corpora.held_out(load(options.data), options.dev)
        for load in (corpora.tales, corpora.emobank, corpora.everyday_stories)
    )
    emobank = emobank.assign(story=emobank.id)
    fiction = emobank[emobank.category == "fiction"]
    measures = [
        *(
            ("Tales", tales, r, d, f"christ_{d}")
            for d in corpora.VAD[:2]
            for r in (sentence_r, arc_r)
        ),
        *(("EmoBank", emobank, sentence_r, d, d[0].upper()) for d in corpora.VAD),
        ("EmoBank's fiction", fiction, sentence_r, "valence", "V"),
        ("Everyday stories", everyday, sentence_r, "valence", "valence"),
    ]
    readers = (neural.NeuralReader(weights=options.weights), VADER, LabmtReader())
    print("| data | sentences | measure | neural | vader | labmt |\n|---|---|---|---|---|---|")
    done: dict[str, list[pd.DataFrame]] = {}
    for name, table, measure, dimension, gold in measures:
        done[name] = done.get(name) or [read(table, reader) for reader in readers]
        cells = [
            "" if one[f"read_{dimension}"].isna().all() else f"{measure(one, dimension, gold):.2f}"
            for one in done[name]
        ]
        label = f"{dimension}, {measure.__name__.replace('_', ' ')}"
        print(f"| {name} | {len(table):,} | {label} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
