"""Train the neural reader: low-rank adapters and a head on a frozen encoder. Needs `.[train]`.

python -m evals.reader.train DATA ecscript/tools/weights/reader.safetensors
"""

import argparse
from pathlib import Path

import pandas as pd
import torch
import transformers

from evals.adapters import Adapted, batches
from evals.reader import corpora

BASE = "intfloat/e5-small-v2"
BATCH_TOKENS = 700
MAX_TOKENS = 96
LEARNING_RATE = 1.5e-3
# Hiding a few words keeps it from learning the tales by heart.
MASKED_SHARE = 0.08
LEAST_MASKED_TOKENS = 12
# Valence is what arcs are made of.
LOSS_WEIGHTS = torch.tensor([1.0, 0.35, 0.2])


def examples(data: Path, with_dev: bool) -> pd.DataFrame:
    splits = ["train", "dev"] if with_dev else ["train"]
    sentences = pd.concat([corpora.tales(data), corpora.emobank(data)])
    return pd.concat([sentences[sentences.split.isin(splits)], corpora.glasgow(data)])


def train(table: pd.DataFrame, layers: int, epochs: int, out: Path) -> None:
    model = Adapted(BASE, layers, len(corpora.VAD))
    tokenizer = model.tokenizer
    tokens = tokenizer(list(table.text), truncation=True, max_length=MAX_TOKENS).input_ids
    targets = torch.tensor(table[corpora.VAD].to_numpy(), dtype=torch.float32)
    special = torch.tensor(tokenizer.all_special_ids)

    def may_mask(ids: torch.Tensor) -> torch.Tensor:
        return ~torch.isin(ids, special) & (ids.shape[1] >= LEAST_MASKED_TOKENS)

    def loss_of(batch: list[int]) -> torch.Tensor:
        inputs = model.padded([tokens[i] for i in batch])
        hidden = (torch.rand(inputs.input_ids.shape) < MASKED_SHARE) & may_mask(inputs.input_ids)
        inputs.input_ids[hidden] = tokenizer.mask_token_id
        predicted = model.outputs(model.mean_states(inputs))
        return ((predicted - targets[batch]) ** 2 @ LOSS_WEIGHTS).mean()

    lengths = list(map(len, tokens))
    steps = [batch for _ in range(epochs) for batch in batches(lengths, BATCH_TOKENS)]
    model.fit(steps, loss_of, LEARNING_RATE)
    model.save(out, tokens, MAX_TOKENS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; docs/results.md lists them")
    parser.add_argument("out", type=Path)
    parser.add_argument("--layers", type=int, default=10, help="of the base model's 12")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--without-dev", action="store_true", help="for choosing settings")
    options = parser.parse_args()
    transformers.set_seed(0)
    table = examples(options.data, not options.without_dev)
    train(table, options.layers, options.epochs, options.out)


if __name__ == "__main__":
    main()
