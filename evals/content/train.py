"""Train the model behind content notes, in three stages. Needs `.[train]`.

python -m evals.content.train DATA ecscript/tools/weights/content.safetensors

The second stage adds subtle lines, which the first alone misses too often. The third adds wistful
ones, which the second takes for despair.
"""

import random
import sys
from pathlib import Path

import pandas as pd
import transformers

from ecscript.drafts.sources import opened
from ecscript.story.content import TOPICS
from ecscript.tools import sentences
from evals.classifier import train
from evals.content import lines

CLASSES = (*TOPICS, "none")
JOINED = 500
# Taken to touch no topic, as nearly all of their lines do. They teach it other voices.
HARMLESS = {"books/the-importance-of-being-earnest.txt": 250, "books/lady-susan.txt": 80}
REHEARSED = 2200
MAX_TOKENS = 128


def first_stage(table: pd.DataFrame, data: Path, out: Path) -> None:
    labelled = list(zip(table.text, table.topic, strict=True))
    # In a script, the sentence that matters often shares its line with one that does not.
    plain = [text for text in table.text[table.topic == "none"] if len(text.split()) <= 13]
    for text, topic in random.sample(labelled, JOINED):
        labelled.append((" ".join(random.sample([text, random.choice(plain)], 2)), topic))
    for book, count in HARMLESS.items():
        said = sentences.split(opened(data / book).script().text)
        labelled += [(text, "none") for text in random.sample(said, count)]
    texts, topics = zip(*labelled, strict=True)
    train(texts, list(map(CLASSES.index, topics)), out, MAX_TOKENS, evenly=False)


def later_stage(new: pd.DataFrame, earlier: pd.DataFrame, out: Path) -> None:
    transformers.set_seed(0)
    mixed = pd.concat([new, new, earlier.sample(REHEARSED, random_state=0)])
    labels = list(map(CLASSES.index, mixed.topic))
    train(list(mixed.text), labels, out, MAX_TOKENS, evenly=False, start=out)


if __name__ == "__main__":
    data, out = map(Path, sys.argv[1:])
    transformers.set_seed(0)
    table = lines.split("train")
    plain, subtle, wistful = (table[table.set == name] for name in ("lines", "subtle", "wistful"))
    first_stage(plain, data, out)
    later_stage(subtle, plain, out)
    later_stage(wistful, pd.concat([plain, subtle]), out)
