"""How well sentence sentiment follows people's ratings of EmoBank's test part.

python -m evals.styles.sentiment DATA
"""

import argparse
from pathlib import Path
from unittest.mock import patch

import pandas as pd
from scipy.stats import spearmanr

from ecscript.tools import style_tables, styles, vader
from evals.gaps.tables import resampled


def agreement(rated: pd.DataFrame) -> str:
    narrator = styles.Narrator(style_tables.shipped())
    scores = [narrator.measure(text).sentiment for text in rated.text]
    return resampled(lambda *both: spearmanr(*both).statistic, scores, rated.V)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    emobank = pd.read_csv(parser.parse_args().data / "emobank/emobank.csv")
    rated = emobank.query("split == 'test'").dropna()
    print(f"{len(rated)} sentences. As it ships: {agreement(rated)}")
    with patch.object(vader, "lexicon", dict):
        print(f"The smoothed dictionary alone: {agreement(rated)}")
