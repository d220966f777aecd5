"""Draw the sentences to label, evenly from four corpora. The labels hold only their numbers.

python -m evals.structure.sample DATA tuning|held_out
"""

import argparse
import random
from pathlib import Path

import pandas as pd

from ecscript.tools import sentences

PARTS = ("tuning", "held_out")
EACH = 375
FEWEST_WORDS, MOST_WORDS = 5, 35


def drawn(data: Path, part: str) -> list[str]:
    stories = pd.read_json(data / "rocstories/stories.jsonl", lines=True).sentences
    events = pd.read_csv(data / "crowd_envent/events.csv").hidden_emo_text
    corpora = [
        pd.read_csv(data / "tales/tales.csv").text,
        pd.read_csv(data / "emobank/emobank.csv").text.dropna(),
        stories.explode(),
        events.map(sentences.split).explode().dropna(),
    ]
    chance, start, sample = random.Random(0), PARTS.index(part) * EACH, []
    for corpus in corpora:
        fit = {" ".join(s.split()) for s in corpus if FEWEST_WORDS <= len(s.split()) <= MOST_WORDS}
        sample += chance.sample(sorted(fit), len(PARTS) * EACH)[start : start + EACH]
    return chance.sample(sample, len(sample))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=PARTS)
    options = parser.parse_args()
    for number, sentence in enumerate(drawn(options.data, options.part), 1):
        print(number, sentence, sep="\t")
