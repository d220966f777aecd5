"""Train the neural reader: low-rank adapters and a head on a frozen encoder. Needs `.[train]`.

python evals/reader/train.py DATA ecscript/tools/weights/reader.safetensors
"""

import argparse
import json
import random
from collections import defaultdict
from pathlib import Path

import corpora
import pandas as pd
import peft
import torch
import transformers
from safetensors.torch import save_file

BASE = "intfloat/e5-small-v2"
RANK = 16
BATCH_TOKENS = 700
MAX_TOKENS = 96
LEARNING_RATE = 1.5e-3
# Hiding a few words keeps it from learning the tales by heart.
MASKED_SHARE = 0.08
LEAST_MASKED_TOKENS = 12
CALIBRATION_TEXTS = 400
# Valence is what arcs are made of.
LOSS_WEIGHTS = torch.tensor([1.0, 0.35, 0.2])


def examples(data: Path, with_dev: bool) -> pd.DataFrame:
    splits = ["train", "dev"] if with_dev else ["train"]
    sentences = pd.concat([corpora.tales(data), corpora.emobank(data)])
    return pd.concat([sentences[sentences.split.isin(splits)], corpora.glasgow(data)])


def batches(lengths: list[int]) -> list[list[int]]:
    """Sentences of about one length go together, so that little is spent on padding."""
    grouped: list[list[int]] = [[]]
    for index in sorted(range(len(lengths)), key=lambda i: lengths[i] + 3 * random.random()):
        if len(grouped[-1]) * max(lengths[index], 8) > BATCH_TOKENS:
            grouped.append([])
        grouped[-1].append(index)
    return random.sample(grouped, len(grouped))


def train(table: pd.DataFrame, layers: int, epochs: int) -> dict[str, torch.Tensor]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(BASE)
    base = transformers.BertModel.from_pretrained(
        BASE,
        num_hidden_layers=layers,
        add_pooling_layer=False,
        attention_probs_dropout_prob=0.0,
        hidden_dropout_prob=0.0,
    )
    adapters = peft.LoraConfig(r=RANK, lora_alpha=RANK, target_modules="all-linear")
    encoder = peft.inject_adapter_in_model(adapters, base).train()
    head = torch.nn.Linear(base.config.hidden_size, len(corpora.VAD))
    learned = [p for p in (*encoder.parameters(), *head.parameters()) if p.requires_grad]
    tokens = tokenizer(list(table.text), truncation=True, max_length=MAX_TOKENS).input_ids
    targets = torch.tensor(table[corpora.VAD].to_numpy(), dtype=torch.float32)
    steps = [batch for _ in range(epochs) for batch in batches(list(map(len, tokens)))]
    optimiser = torch.optim.AdamW(learned, LEARNING_RATE, weight_decay=0.1, fused=True)
    schedule = transformers.get_linear_schedule_with_warmup(optimiser, len(steps) // 20, len(steps))
    special = torch.tensor(tokenizer.all_special_ids)

    def may_mask(ids: torch.Tensor) -> torch.Tensor:
        return ~torch.isin(ids, special) & (ids.shape[1] >= LEAST_MASKED_TOKENS)

    losses = []
    for step, batch in enumerate(steps, 1):
        inputs = tokenizer.pad({"input_ids": [tokens[i] for i in batch]}, return_tensors="pt")
        hidden = (torch.rand(inputs.input_ids.shape) < MASKED_SHARE) & may_mask(inputs.input_ids)
        inputs.input_ids[hidden] = tokenizer.mask_token_id
        states, mask = encoder(**inputs).last_hidden_state, inputs.attention_mask[..., None]
        predicted = head((states * mask).sum(1) / mask.sum(1))
        loss = ((predicted - targets[batch]) ** 2 @ LOSS_WEIGHTS).mean()
        loss.backward()
        torch.nn.utils.clip_grad_norm_(learned, 1.0)
        optimiser.step()
        schedule.step()
        optimiser.zero_grad()
        losses.append(loss.item())
        if step % 100 == 0:
            print(f"step {step} of {len(steps)}: loss {sum(losses[-100:]) / 100:.4f}", flush=True)
    weights = peft.get_peft_model_state_dict(encoder)
    weights |= input_ranges(encoder, random.sample(tokens, CALIBRATION_TEXTS))
    return weights | {f"head.{name}": value for name, value in head.state_dict().items()}


def input_ranges(encoder: torch.nn.Module, texts: list[list[int]]) -> dict[str, torch.Tensor]:
    """How far each channel into each layer strays from 0. Running in 8 bits needs to know."""
    ranges = defaultdict(lambda: torch.tensor(0.0))
    for name, module in encoder.named_modules():

        def note(_module: object, inputs: tuple[torch.Tensor], key: str = f"{name}.range") -> None:
            ranges[key] = ranges[key].maximum(inputs[0].abs().amax((0, 1)))

        if isinstance(module, peft.tuners.lora.Linear):
            module.register_forward_pre_hook(note)
    with torch.no_grad():
        for ids in texts:
            encoder(torch.tensor([ids]))
    return ranges


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; docs/results.md lists them")
    parser.add_argument("out", type=Path)
    parser.add_argument("--layers", type=int, default=10, help="of the base model's 12")
    parser.add_argument("--epochs", type=int, default=3)
    parser.add_argument("--without-dev", action="store_true", help="for choosing settings")
    options = parser.parse_args()
    transformers.set_seed(0)
    weights = train(examples(options.data, not options.without_dev), options.layers, options.epochs)
    about = {"base": BASE, "layers": options.layers, "max_tokens": MAX_TOKENS}
    halves = {name: value.detach().half().contiguous() for name, value in weights.items()}
    save_file(halves, options.out, {"encoder": json.dumps(about)})


if __name__ == "__main__":
    main()
