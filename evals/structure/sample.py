"""Draw sentences that have no labels yet, evenly from four corpora. Labels hold only a digest.

python -m evals.structure.sample DATA COUNT
"""

import argparse
import hashlib
import random
from pathlib import Path

import pandas as pd

from ecscript.tools import sentences

PARTS = ("tuning", "held_out")
FEWEST_WORDS, MOST_WORDS = 5, 35


def digest(sentence: str) -> str:
    return hashlib.sha256(sentence.encode()).hexdigest()[:10]


def corpora(data: Path) -> list[dict[str, str]]:
    """Each corpus's sentences, by digest."""
    stories = pd.read_json(data / "rocstories/stories.jsonl", lines=True).sentences
    events = pd.read_csv(data / "crowd_envent/events.csv").hidden_emo_text
    columns = [
        pd.read_csv(data / "tales/tales.csv").text,
        pd.read_csv(data / "emobank/emobank.csv").text.dropna(),
        stories.explode(),
        events.map(sentences.split).explode().dropna(),
    ]
    split = ([text.split() for text in column] for column in columns)
    fitting = ([" ".join(s) for s in c if FEWEST_WORDS <= len(s) <= MOST_WORDS] for c in split)
    return [{digest(sentence): sentence for sentence in corpus} for corpus in fitting]


def labels(name: str) -> dict[str, list[tuple[str, str]]]:
    """Each sentence's (feature, cue) pairs, by digest."""
    lines = Path(__file__).with_name(f"{name}.tsv").read_text("utf-8").splitlines()
    return {
        key: [tuple(item.split(":", 1)) for item in listed.strip().split("; ") if item]
        for key, _, listed in (line.partition("\t") for line in lines)
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("count", type=int)
    options = parser.parse_args()
    used = {key for part in PARTS for key in labels(part)}
    chance, pools, drawn = random.Random(0), corpora(options.data), []
    for corpus in pools:
        fresh = sorted(item for item in corpus.items() if item[0] not in used)
        drawn += chance.sample(fresh, options.count // len(pools))
    for key, sentence in chance.sample(drawn, len(drawn)):
        print(key, sentence, sep="\t")
