"""A second emotion classifier, for scoring only: logistic regression on another encoder, frozen.

It shares its training events with the one that ships, and nothing else. Needs `.[train]`.
"""

from functools import cache
from pathlib import Path

import numpy as np
import platformdirs
import torch
import transformers
from joblib import Memory
from sklearn.linear_model import LogisticRegressionCV

from evals.adapters import batches
from evals.backstories import envent

BASE = "sentence-transformers/all-mpnet-base-v2"
MAX_TOKENS = 128
BATCH_TOKENS = 1000

_disk = Memory(platformdirs.user_cache_path("ecscript-evals"), verbose=0)


@cache
def _encoder() -> tuple[transformers.PreTrainedTokenizerBase, torch.nn.Module]:
    return transformers.AutoTokenizer.from_pretrained(BASE), transformers.AutoModel.from_pretrained(
        BASE
    )


@_disk.cache
def embedded(texts: list[str]) -> np.ndarray:
    tokenizer, model = _encoder()
    tokens = tokenizer(texts, truncation=True, max_length=MAX_TOKENS).input_ids
    rows = torch.zeros(len(texts), model.config.hidden_size)
    with torch.no_grad():
        for batch in batches(list(map(len, tokens)), BATCH_TOKENS):
            inputs = tokenizer.pad({"input_ids": [tokens[i] for i in batch]}, return_tensors="pt")
            states = model(**inputs).last_hidden_state
            rows[batch] = (states * inputs.attention_mask[..., None]).sum(1)
    return torch.nn.functional.normalize(rows).numpy()


@_disk.cache
def _fitted(texts: list[str], labels: list[str]) -> LogisticRegressionCV:
    model = LogisticRegressionCV(
        Cs=[1, 3, 10], class_weight="balanced", scoring="f1_macro", cv=3, max_iter=500
    )
    return model.fit(embedded(texts), labels)


def read(data: Path, texts: list[str]) -> list[str]:
    training = envent.events(data, held_out=False)
    return _fitted(list(training.text), list(training.emotion)).predict(embedded(texts)).tolist()
