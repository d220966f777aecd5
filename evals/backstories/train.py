"""Train the emotion classifier: which of 13 emotions an event evoked. Needs `.[train]`.

python -m evals.backstories.train DATA ecscript/tools/weights/emotions.safetensors
"""

import argparse
import random
from pathlib import Path

import pandas as pd
import torch
import transformers

from ecscript.story.backstory import EMOTIONS
from evals.adapters import Adapted, batches
from evals.backstories import envent

BASE = "FacebookAI/roberta-base"
LAYERS = 10
FROZEN_LAYERS = 3
EPOCHS = 3
BATCH_TOKENS = 560
TRAINING_TOKENS = 80  # few events are longer, and those would take much of the time
MAX_TOKENS = 192
LEARNING_RATE = 4.5e-4
SCALING_TEXTS = 100
LABEL_SMOOTHING = 0.05


def train(table: pd.DataFrame, out: Path) -> None:
    model = Adapted(BASE, LAYERS, len(EMOTIONS), FROZEN_LAYERS)
    tokens = model.tokenizer(
        list(table.text), truncation=True, max_length=TRAINING_TOKENS
    ).input_ids
    labels = torch.tensor([EMOTIONS.index(emotion) for emotion in table.emotion])
    counts = labels.bincount()
    evenly = counts.float().mean() / counts  # guilt and shame have half as many events

    def read(batch: list[int]) -> torch.Tensor:
        return model.mean_states(model.padded([tokens[i] for i in batch]))

    def loss_of(batch: list[int]) -> torch.Tensor:
        losses = torch.nn.functional.cross_entropy(
            model.outputs(read(batch)),
            labels[batch],
            evenly,
            reduction="sum",
            label_smoothing=LABEL_SMOOTHING,
        )
        return losses / usual_size

    with torch.no_grad():
        model.even_out(read(random.sample(range(len(tokens)), SCALING_TEXTS)))
    lengths = list(map(len, tokens))
    steps = [batch for _ in range(EPOCHS) for batch in batches(lengths, BATCH_TOKENS)]
    usual_size = EPOCHS * len(tokens) / len(steps)
    model.fit(steps, loss_of, LEARNING_RATE)
    model.save(out, tokens, MAX_TOKENS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; docs/results.md lists them")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    transformers.set_seed(0)
    train(envent.events(options.data, held_out=False), options.out)


if __name__ == "__main__":
    main()
