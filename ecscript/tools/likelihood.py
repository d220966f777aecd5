"""How likely a local language model finds a text. Most hosted models will not say."""

import json
import threading
from collections.abc import Sequence
from functools import cache

import ml_dtypes  # noqa: F401  (teaches numpy the checkpoint's bfloat16)
import numpy as np
from jinja2.sandbox import ImmutableSandboxedEnvironment
from numpy.typing import NDArray
from safetensors import safe_open
from tokenizers import Tokenizer

from ecscript import hub, runtime
from ecscript.errors import InputError
from ecscript.tools import llama

# Attention costs the square of this, and a smaller tree shares less.
TREE_TOKENS = 512
MAX_TOKENS = 2048


class Scorer:
    """`source` is a hub repository or folder with a Llama model in one safetensors file."""

    def __init__(self, source: str) -> None:
        config = json.loads(hub.fetch(source, "config.json").read_bytes())
        if config.get("model_type") != "llama" or config.get("rope_scaling"):
            raise InputError(f"Cannot score with {source}. Name a SmolLM2 model.")
        self._source, self._start = source, config["bos_token_id"]
        self._tokenizer = Tokenizer.from_file(str(hub.fetch(source, "tokenizer.json")))
        weights = hub.fetch(source, "model.safetensors")

        def build() -> object:
            with safe_open(weights, "numpy") as file:
                return llama.graph(lambda name: file.get_tensor(name).astype(np.float32), config)

        self._model = runtime.compiled(build, llama.CONFIG, weights, llama.__file__)
        self._lock = threading.Lock()

    def chat_prompt(self, system: str, question: str) -> str:
        about = json.loads(hub.fetch(self._source, "tokenizer_config.json").read_bytes())
        if "chat_template" not in about:
            raise InputError(f"{self._source} takes no questions. Name an Instruct model.")
        turns = [{"role": "system", "content": system}, {"role": "user", "content": question}]
        template = ImmutableSandboxedEnvironment().from_string(about["chat_template"])
        return template.render(messages=turns, add_generation_prompt=True)

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        """The log-likelihood of each (context, continuation) pair's continuation."""
        texts = []
        for pair in pairs:
            given, scored = (self._tokenizer.encode(t, add_special_tokens=False).ids for t in pair)
            given = given or [self._start]
            if len(given + scored) > MAX_TOKENS:
                raise InputError(f"A text to score is over {MAX_TOKENS:,} tokens. Shorten it.")
            texts.append((given + scored, len(given)))
        totals, tree = np.zeros(len(texts)), _Tree()
        # In this order, texts that start alike are neighbours.
        for index in sorted(range(len(texts)), key=texts.__getitem__):
            if tree.is_full_for(texts[index][0]):
                self._score(tree, totals)
                tree = _Tree()
            tree.add(index, *texts[index])
        self._score(tree, totals)
        return totals

    def _score(self, tree: _Tree, totals: NDArray[np.float64]) -> None:
        if not tree.asked:
            return
        owners, after, following = np.transpose(tree.asked)
        nodes, rows = np.unique(after, return_inverse=True)
        parents, tokens = np.transpose(list(tree.nodes))
        sees = np.eye(len(tokens), dtype=np.int32)
        for node, parent in enumerate(parents):
            if parent >= 0:
                sees[node] |= sees[parent]
        inputs = (tokens, sees.sum(axis=1) - 1, sees, nodes, np.column_stack([rows, following]))
        with self._lock:
            np.add.at(totals, owners, self._model([x.astype(np.int32) for x in inputs])[0])


class _Tree:
    def __init__(self) -> None:
        self.nodes: dict[tuple[int, int], int] = {}  # (parent, token) to node
        self.asked: list[tuple[int, int, int]] = []  # (text, node, the token after it)

    def is_full_for(self, tokens: list[int]) -> bool:
        """A text that is mostly here already is let in, whatever the size."""
        node, known = -1, 0
        while known < len(tokens) and (node, tokens[known]) in self.nodes:
            node, known = self.nodes[node, tokens[known]], known + 1
        new = len(tokens) - known
        return len(self.nodes) + new > (TREE_TOKENS if known < new else MAX_TOKENS)

    def add(self, text: int, tokens: list[int], given: int) -> None:
        node = -1
        for depth, token in enumerate(tokens[:-1], 1):
            node = self.nodes.setdefault((node, token), len(self.nodes))
            if depth >= given:
                self.asked.append((text, node, tokens[depth]))


@cache
def scorer(source: str) -> Scorer:
    return Scorer(source)
