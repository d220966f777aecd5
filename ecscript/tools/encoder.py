"""Small trained models: BERT or RoBERTa from the hub with our adapters and head, on OpenVINO."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from ecscript import hub, runtime
from ecscript.tools import bert

BATCH_TOKENS = 384


class Encoder:
    """`learned` holds low-rank adapters and a linear head, and names the base model they fit."""

    def __init__(self, learned: Path) -> None:
        with safe_open(learned, "numpy") as file:
            about = json.loads(file.metadata()["encoder"])
            ours = {name: file.get_tensor(name).astype(np.float32) for name in file.offset_keys()}
        self._outputs = len(ours["head.bias"])
        self._shape = [BATCH_TOKENS // about["max_tokens"], about["max_tokens"]]
        self._tokenizer = Tokenizer.from_file(str(hub.fetch(about["base"], "tokenizer.json")))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(about["max_tokens"])
        self._tokenizer.encode_special_tokens = True  # "[SEP]" in a user's text stays text
        config = json.loads(hub.fetch(about["base"], "config.json").read_bytes())
        weights = hub.fetch(about["base"], "model.safetensors")

        def build() -> object:
            with safe_open(weights, "numpy") as base:
                return bert.graph(_adapted(base, ours), config, about["layers"], self._shape)

        model = runtime.compiled(build, bert.CONFIG, weights, learned, bert.__file__, __file__)
        self._queue = runtime.openvino.AsyncInferQueue(model)
        self._lock = threading.Lock()

    def __call__(
        self, texts: Sequence[str], advance: Callable[[int], object] = lambda _count: None
    ) -> NDArray[np.float64]:
        """The head's outputs, a row a text: the mean over its tokens."""
        tokens = [
            np.array(np.broadcast_arrays(self._tokenizer.encode(text).ids, row), dtype=np.int32)
            for row, text in enumerate(texts)
        ]
        return self._means(tokens, len(texts), advance)

    def by_part(
        self, texts: Sequence[Sequence[str]], advance: Callable[[int], object] = lambda _count: None
    ) -> list[NDArray[np.float64]]:
        """The same for texts in parts. Each is read whole, and gives a row a part."""
        ends = np.cumsum([0, *map(len, texts)])
        tokens = []
        for parts, first in zip(texts, ends, strict=False):
            encoded = self._tokenizer.encode([f" {part}" for part in parts], is_pretokenized=True)
            rows = [ends[-1] if part is None else first + part for part in encoded.word_ids]
            tokens.append(np.array([encoded.ids, rows], dtype=np.int32))
        return np.split(self._means(tokens, ends[-1], advance), ends[1:])[:-1]

    def _means(
        self, tokens: list[NDArray[np.int32]], count: int, advance: Callable[[int], object]
    ) -> NDArray[np.float64]:
        """`tokens` has each text's ids, over the row that each counts toward."""
        sums = np.zeros((count + 1, self._outputs))  # the last row takes the padding
        sizes = np.zeros(count + 1)
        rows = _packed([text.shape[1] for text in tokens], self._shape[1])
        with self._lock:
            self._queue.set_callback(
                lambda done, owners: np.add.at(sums, owners, done.get_output_tensor().data)
            )
            try:
                while batch := list(islice(rows, self._shape[0])):
                    ids, owners, positions, texts = self._inputs(batch, tokens, count)
                    self._queue.start_async([ids, positions, texts], owners)
                    np.add.at(sizes, owners, 1)
                    advance(sum(map(len, batch)))
            finally:
                self._queue.wait_all()
        means: NDArray[np.float64] = sums[:-1] / np.maximum(sizes[:-1, None], 1)
        return means

    def _inputs(
        self, rows: list[list[int]], tokens: list[NDArray[np.int32]], spare: int
    ) -> NDArray[np.int32]:
        inputs = np.zeros((4, *self._shape), dtype=np.int32)
        inputs[1], inputs[3] = spare, len(tokens)
        for number, row in enumerate(rows):
            parts = (np.broadcast_arrays(*tokens[i], np.arange(tokens[i].shape[1]), i) for i in row)
            packed = np.concatenate(list(parts), axis=1)
            inputs[:, number, : packed.shape[1]] = packed
        return inputs


def _adapted(base: Any, ours: dict[str, NDArray[np.float32]]) -> Callable[[str], NDArray[Any]]:
    stored_as = {name.removeprefix("roberta."): name for name in base.offset_keys()}

    def weight(name: str) -> NDArray[np.float32]:
        stored = np.asarray(ours[name] if name in ours else base.get_tensor(stored_as[name]))
        down, up = (f"{name.removesuffix('.weight')}.lora_{half}.weight" for half in "AB")
        return stored + ours[up] @ ours[down] if up in ours else stored

    return weight


def _packed(lengths: list[int], room: int) -> Iterator[list[int]]:
    """Rows of indexes, filled longest first. One fixed shape runs fastest, and in fixed memory."""
    by_length: list[list[int]] = [[] for _ in range(room + 1)]
    for index, length in enumerate(lengths):
        by_length[length].append(index)
    while any(by_length):
        row, left = [], room
        for length in range(room, 0, -1):
            while length <= left and by_length[length]:
                row.append(by_length[length].pop())
                left -= length
        yield row
