"""What the training scripts share: low-rank adapters on a frozen encoder, saved for `Encoder`."""

import json
import random
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import peft
import torch
import transformers
from safetensors.torch import load_file, save_file

RANK = 16
CALIBRATION_TEXTS = 400
HEAD_DAMPING = 3


class Adapted:
    """The first `layers` of `base` and a linear head. The first `frozen` get no adapters."""

    def __init__(self, base: str, layers: int, outputs: int, frozen: int = 0) -> None:
        self.about = {"base": base, "layers": layers}
        self.tokenizer = transformers.AutoTokenizer.from_pretrained(base)
        model = transformers.AutoModel.from_pretrained(
            base,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        numbers = "|".join(map(str, range(frozen, layers)))
        linear = rf"encoder\.layer\.({numbers})\..*(query|key|value|dense)"
        adapters = peft.LoraConfig(r=RANK, lora_alpha=RANK, target_modules=linear)
        self.encoder = peft.inject_adapter_in_model(adapters, model).train()
        self.head = torch.nn.Linear(model.config.hidden_size, outputs)
        self._centre, self._scale = torch.zeros(model.config.hidden_size), torch.tensor(1.0)

    def padded(self, tokens: list[list[int]]) -> transformers.BatchEncoding:
        return self.tokenizer.pad({"input_ids": tokens}, return_tensors="pt")

    def mean_states(self, inputs: transformers.BatchEncoding) -> torch.Tensor:
        mask = inputs.attention_mask[..., None]
        return (self.encoder(**inputs).last_hidden_state * mask).sum(1) / mask.sum(1)

    def even_out(self, states: torch.Tensor) -> None:
        """A few of RoBERTa's channels dwarf the rest, and would unsettle the head's training."""
        self._centre, self._scale = states.mean(0), HEAD_DAMPING * states.std(0)
        torch.nn.init.zeros_(self.head.weight)

    def go_on_from(self, path: Path) -> None:
        """The adapters learn on, under a head that stays as it was saved."""
        saved = {name: value.float() for name, value in load_file(path).items()}
        peft.set_peft_model_state_dict(self.encoder, {k: saved[k] for k in saved if "lora" in k})
        self.head.load_state_dict({key: saved[f"head.{key}"] for key in ("weight", "bias")})
        self.head.requires_grad_(False)

    def outputs(self, states: torch.Tensor) -> torch.Tensor:
        with torch.autocast("cpu", enabled=False):
            return self.head((states.float() - self._centre) / self._scale)

    def fit(
        self, steps: Sequence[list[int]], loss_of: Callable[[list[int]], torch.Tensor], rate: float
    ) -> None:
        everything = (*self.encoder.parameters(), *self.head.parameters())
        learned = [p for p in everything if p.requires_grad]
        optimiser = torch.optim.AdamW(learned, rate, weight_decay=0.1, fused=True)
        total, losses = len(steps), []
        halved = torch.cpu._is_avx512_bf16_supported()  # several times quicker, where it is
        schedule = transformers.get_linear_schedule_with_warmup(optimiser, total // 20, total)
        for step, batch in enumerate(steps, 1):
            with torch.autocast("cpu", enabled=halved):
                loss = loss_of(batch)
            loss.backward()
            torch.nn.utils.clip_grad_norm_(learned, 1.0)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()
            losses.append(loss.item())
            if step % 100 == 0:
                print(f"step {step} of {total}: loss {sum(losses[-100:]) / 100:.4f}", flush=True)

    def save(self, path: Path, tokens: list[list[int]], max_tokens: int) -> None:
        weights = peft.get_peft_model_state_dict(self.encoder)
        weights |= self._input_ranges(random.sample(tokens, CALIBRATION_TEXTS))
        head = self.head.weight / self._scale
        weights |= {"head.weight": head, "head.bias": self.head.bias - head @ self._centre}
        halves = {name: value.detach().half().contiguous() for name, value in weights.items()}
        save_file(halves, path, {"encoder": json.dumps(self.about | {"max_tokens": max_tokens})})

    def _input_ranges(self, texts: list[list[int]]) -> dict[str, torch.Tensor]:
        """How far each channel into each layer strays from 0. Running in 8 bits needs to know."""
        ranges = defaultdict(lambda: torch.tensor(0.0))
        for name, module in self.encoder.named_modules():

            def note(_: object, inputs: tuple[torch.Tensor], key: str = f"{name}.range") -> None:
                ranges[key] = ranges[key].maximum(inputs[0].abs().amax((0, 1)))

            if name.endswith(("query", "key", "value", "dense")):
                module.register_forward_pre_hook(note)
        with torch.no_grad():
            for ids in texts:
                self.encoder(torch.tensor([ids]))
        return ranges


def batches(lengths: list[int], most_tokens: int) -> list[list[int]]:
    """Texts of about one length go together, so that little is spent on padding."""
    grouped: list[list[int]] = [[]]
    for index in sorted(range(len(lengths)), key=lambda i: lengths[i] + 3 * random.random()):
        if len(grouped[-1]) * max(lengths[index], 8) > most_tokens:
            grouped.append([])
        grouped[-1].append(index)
    return random.sample(grouped, len(grouped))
