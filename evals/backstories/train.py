"""Train the emotion classifier: which of 13 emotions an event evoked. Needs `.[train]`.

python -m evals.backstories.train DATA ecscript/tools/weights/emotions.safetensors
"""

import argparse
from pathlib import Path

import transformers

from ecscript.story.backstory import EMOTIONS
from evals.backstories import envent
from evals.classifier import train

MAX_TOKENS = 192


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; docs/results.md lists them")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    transformers.set_seed(0)
    table = envent.events(options.data, held_out=False)
    labels = [EMOTIONS.index(emotion) for emotion in table.emotion]
    # Guilt and shame have half as many events as the rest.
    train(list(table.text), labels, options.out, MAX_TOKENS, evenly=True)


if __name__ == "__main__":
    main()
