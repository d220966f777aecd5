"""Train adapters that put a short text in one of several classes."""

import random
from collections.abc import Sequence
from pathlib import Path

import torch

from evals.adapters import Adapted, batches

BASE = "FacebookAI/roberta-base"
LAYERS = 10
FROZEN_LAYERS = 3
EPOCHS = 3
BATCH_TOKENS = 560
TRAINING_TOKENS = 80  # few texts are longer, and those would take much of the time
LEARNING_RATE = 4.5e-4
SCALING_TEXTS = 100
LABEL_SMOOTHING = 0.05


def train(
    texts: Sequence[str],
    classes: Sequence[int],
    out: Path,
    max_tokens: int,
    evenly: bool,
    start: Path | None = None,
) -> None:
    """`evenly` weights each class alike, however many texts it has.

    From the weights at `start`, it makes one gentler pass.
    """
    model = Adapted(BASE, LAYERS, max(classes) + 1, FROZEN_LAYERS)
    tokens = model.tokenizer(list(texts), truncation=True, max_length=TRAINING_TOKENS).input_ids
    labels = torch.tensor(classes)
    counts = labels.bincount()
    weights = counts.float().mean() / counts if evenly else None

    def read(batch: list[int]) -> torch.Tensor:
        return model.mean_states(model.padded([tokens[i] for i in batch]))

    def loss_of(batch: list[int]) -> torch.Tensor:
        losses = torch.nn.functional.cross_entropy(
            model.outputs(read(batch)),
            labels[batch],
            weights,
            reduction="sum",
            label_smoothing=LABEL_SMOOTHING,
        )
        return losses / usual_size

    epochs, rate = (1, LEARNING_RATE / 2) if start else (EPOCHS, LEARNING_RATE)
    if start:
        model.go_on_from(start)
    else:
        with torch.no_grad():
            model.even_out(read(random.sample(range(len(tokens)), SCALING_TEXTS)))
    lengths = list(map(len, tokens))
    steps = [batch for _ in range(epochs) for batch in batches(lengths, BATCH_TOKENS)]
    usual_size = epochs * len(tokens) / len(steps)
    model.fit(steps, loss_of, rate)
    model.save(out, tokens, max_tokens)
