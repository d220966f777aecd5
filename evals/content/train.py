"""Train the model behind content notes. Needs `.[train]`.

python -m evals.content.train ecscript/tools/weights/content.safetensors
"""

import random
import sys
from pathlib import Path

import transformers

from ecscript.story.content import TOPICS
from evals.classifier import train
from evals.content import lines

CLASSES = (*TOPICS, "none")
JOINED = 700
MAX_TOKENS = 128


def main() -> None:
    transformers.set_seed(0)
    table = lines.split("train")
    labelled = list(zip(table.text, table.topic, strict=True))
    # In a script, the sentence that matters often shares its line with one that does not.
    plain = [text for text in table.text[table.kind == "ordinary"] if len(text.split()) <= 12]
    for text, topic in random.sample(labelled, JOINED):
        labelled.append((" ".join(random.sample([text, random.choice(plain)], 2)), topic))
    texts, topics = zip(*labelled, strict=True)
    labels = [CLASSES.index(topic) for topic in topics]
    train(texts, labels, Path(sys.argv[1]), MAX_TOKENS, evenly=False)


if __name__ == "__main__":
    main()
