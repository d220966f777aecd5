"""Train the model behind content notes. Needs `.[train]`.

python -m evals.content.train DATA ecscript/tools/weights/content.safetensors
"""

import random
import sys
from pathlib import Path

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
MAX_TOKENS = 128


def main() -> None:
    transformers.set_seed(0)
    table = lines.split("train")
    labelled = list(zip(table.text, table.topic, strict=True))
    # In a script, the sentence that matters often shares its line with one that does not.
    plain = [text for text in table.text[table.topic == "none"] if len(text.split()) <= 13]
    for text, topic in random.sample(labelled, JOINED):
        labelled.append((" ".join(random.sample([text, random.choice(plain)], 2)), topic))
    for book, count in HARMLESS.items():
        said = sentences.split(opened(Path(sys.argv[1], book)).script().text)
        labelled += [(text, "none") for text in random.sample(said, count)]
    texts, topics = zip(*labelled, strict=True)
    labels = [CLASSES.index(topic) for topic in topics]
    train(texts, labels, Path(sys.argv[2]), MAX_TOKENS, evenly=False)


if __name__ == "__main__":
    main()
