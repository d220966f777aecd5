"""Small trained models: a BERT encoder from the hub with our adapters and head, on OpenVINO."""

import json
import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from pathlib import Path

import huggingface_hub
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from ecscript.errors import ModelError, first_line
from ecscript.tools import bert

BATCH_TOKENS = 1024


class Encoder:
    """`learned` holds low-rank adapters and a linear head, and names the base model they fit."""

    def __init__(self, learned: Path) -> None:
        with safe_open(learned, "numpy") as file:
            about = json.loads(file.metadata()["encoder"])
            ours = {name: file.get_tensor(name).astype(np.float32) for name in file.offset_keys()}
        self._outputs = len(ours["head.bias"])
        self._tokenizer = Tokenizer.from_file(_fetch(about["base"], "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(about["max_tokens"])
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text stays text
        config = json.loads(Path(_fetch(about["base"], "config.json")).read_bytes())
        with safe_open(_fetch(about["base"], "model.safetensors"), "numpy") as base:

            def weight(name: str) -> NDArray[np.float32]:
                return np.asarray(ours[name] if name in ours else base.get_tensor(name))

            for name in [key.partition(".lora_A")[0] for key in ours if ".lora_A" in key]:
                change = ours[f"{name}.lora_B.weight"] @ ours[f"{name}.lora_A.weight"]
                ours[f"{name}.weight"] = weight(f"{name}.weight") + change
            self._request = bert.compiled(weight, config, about["layers"]).create_infer_request()
        self._lock = threading.Lock()

    def __call__(
        self, texts: Sequence[str], advance: Callable[[int], object] = lambda _count: None
    ) -> NDArray[np.float64]:
        """The head's outputs, a row a text. Texts of one length run together, with no padding."""
        by_length = defaultdict(list)
        for index, text in enumerate(texts):
            tokens = self._tokenizer.encode(text).ids
            by_length[len(tokens)].append((index, np.array(tokens, dtype=np.int32)))
        outputs = np.empty((len(texts), self._outputs))
        for length, group in by_length.items():
            size = BATCH_TOKENS // length
            for start in range(0, len(group), size):
                indexes, rows = zip(*group[start : start + size], strict=True)
                with self._lock:
                    outputs[list(indexes)] = self._request.infer(np.stack(rows))[0]
                advance(len(indexes))
        return outputs


def _fetch(repository: str, name: str) -> str:
    """From the cache if it is there, so that only the first use touches the network."""
    if isinstance(cached := huggingface_hub.try_to_load_from_cache(repository, name), str):
        return cached
    try:
        return huggingface_hub.hf_hub_download(repository, name)
    except Exception as error:  # the hub's client, its transport and the disk each raise their own
        raise ModelError(
            f"Cannot download {repository}: {first_line(error)}.\n"
            "Check the network and free disk space, or use --reader vader."
        ) from error
