"""The model-labelled lines that the content model learns from, and is measured on."""

import csv
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent
DEVELOPMENT_EVERY = 8


def split(name: str) -> pd.DataFrame:
    """`train`, `development` (for the threshold) or `held-out` (written apart from both)."""
    table = _read("*-*.tsv")
    kept_back = table.index % DEVELOPMENT_EVERY == 0
    if name == "train":
        return table[~kept_back]
    development = _read("development.tsv")
    development = development[~development.text.isin(table.text)]
    if name == "development":
        return pd.concat([table[kept_back], development], ignore_index=True)
    held_out = _read("held_out.tsv")
    return held_out[~held_out.text.isin([*table.text, *development.text])]


def _read(pattern: str) -> pd.DataFrame:
    table = pd.concat(
        pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE).assign(set=file.stem.split("-")[0])
        for file in sorted(FOLDER.glob(pattern))
    )
    table = table.drop_duplicates("text").reset_index(drop=True)
    return table.assign(topic=table.topic.replace("disordered-eating", "disordered eating"))
