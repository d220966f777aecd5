"""The model-labelled lines that the content model learns from, and is measured on."""

import csv
from pathlib import Path

import pandas as pd

FOLDER = Path(__file__).parent
DEVELOPMENT_EVERY = 8


def split(name: str) -> pd.DataFrame:
    """`train`, `development` (for the threshold) or `held-out` (written apart from both)."""
    files = sorted(FOLDER.glob("held_out.tsv" if name == "held-out" else "*-*.tsv"))
    table = pd.concat(
        pd.read_csv(file, sep="\t", quoting=csv.QUOTE_NONE).assign(set=file.stem.split("-")[0])
        for file in files
    )
    table = table.drop_duplicates("text").reset_index(drop=True)
    table["topic"] = table.topic.replace("disordered-eating", "disordered eating")
    if name == "held-out":
        return table
    return table[(table.index % DEVELOPMENT_EVERY == 0) == (name == "development")]
