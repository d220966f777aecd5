"""Train the seam detector: which of a window's seams has lost a step, if any. Needs `.[train]`.

python -m evals.gaps.train DATA ecscript/tools/weights/seams.safetensors
"""

import argparse
import random
from pathlib import Path

import torch
import transformers

from ecscript.tools import steps
from evals.adapters import Adapted, batches
from evals.gaps import stories
from evals.gaps.stories import Case

BASE = "FacebookAI/roberta-base"
# A linear probe finds gaps best after the ninth of its twelve layers.
LAYERS = 9
FROZEN_LAYERS = 3
BATCH_TOKENS = 900
MAX_TOKENS = 160
LEARNING_RATE = 3.5e-4  # at 8e-4 it fell back to chance
SCALING_WINDOWS = 40
TALE_WINDOWS = 3000
SCENE_WINDOWS = 1000
SHORT_SHARE = 0.15


def examples(data: Path, chance: random.Random) -> list[Case]:
    """Gapped and whole windows have the same lengths, so that counting is no use."""
    cases = []
    for story in stories.rocstories(data, dev=False):
        cases += [stories.without(story, index) for index in (1, 2, 3)]
        cases.append(stories.excerpt(story, steps.WINDOW, 0, chance))
        if chance.random() < SHORT_SHARE:
            cases.append(stories.excerpt(story, 3, chance.choice([0, 1, 1, 2]), chance))
    tales = stories.tales(data, "train")
    drawn = chance.choices(tales, list(map(len, tales)), k=TALE_WINDOWS + SCENE_WINDOWS)
    for number, tale in enumerate(drawn):
        scenes = number < SCENE_WINDOWS
        story = stories.as_scenes(tale, chance) if scenes else tale
        missing = chance.choice([0, 1, 1, 2] if scenes else [0, 1, 2, 4])
        if len(story) >= steps.WINDOW + missing:
            cases.append(stories.excerpt(story, steps.WINDOW, missing, chance))
    return cases


def train(cases: list[Case], out: Path) -> None:
    model = Adapted(BASE, LAYERS, outputs=2, frozen=FROZEN_LAYERS)
    parts = [[f" {steps.clipped(step)}" for step in case.steps] for case in cases]
    encoded = model.tokenizer(
        parts, is_split_into_words=True, truncation=True, max_length=MAX_TOKENS
    )
    tokens = encoded.input_ids

    def read(batch: list[int]) -> tuple[torch.Tensor, torch.Tensor]:
        """Each step's mean state, and whether the window has that step."""
        inputs = model.padded([tokens[i] for i in batch])
        owners = [[-1 if w is None else w for w in encoded.word_ids(i)] for i in batch]
        owner = torch.nn.utils.rnn.pad_sequence(list(map(torch.tensor, owners)), True, -1)
        share = (owner[:, None] == torch.arange(steps.WINDOW)[:, None]).float()
        sizes = share.sum(2, keepdim=True)
        states = share @ model.encoder(**inputs).last_hidden_state
        return states / sizes.clamp(min=1), sizes[..., 0] > 0

    with torch.no_grad():
        states, present = read(random.sample(range(len(cases)), SCALING_WINDOWS))
        model.even_out(states[present])

    def loss_of(batch: list[int]) -> torch.Tensor:
        states, present = read(batch)
        before, after = model.outputs(states).unbind(2)
        seams = (before[:, 1:] + after[:, :-1]).masked_fill(~present[:, 1:], -1e4)
        with_none = torch.nn.functional.pad(seams, (1, 0))
        gaps = torch.tensor([cases[i].gap for i in batch])
        losses = torch.nn.functional.cross_entropy(with_none, gaps, reduction="sum")
        return losses / usual_size

    order = batches(list(map(len, tokens)), BATCH_TOKENS)
    usual_size = len(cases) / len(order)
    print(f"{len(cases):,} windows, {sum(map(len, tokens)):,} tokens", flush=True)
    model.fit(order, loss_of, LEARNING_RATE)
    model.save(out, tokens, MAX_TOKENS)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora; docs/results.md lists them")
    parser.add_argument("out", type=Path)
    options = parser.parse_args()
    transformers.set_seed(0)
    train(examples(options.data, random.Random(0)), options.out)


if __name__ == "__main__":
    main()
