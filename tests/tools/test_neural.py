import shutil
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from ecscript import ModelError, read_arc
from ecscript.tools import neural, vader
from ecscript.tools.readers import NEURAL
from tests.texts import BRIGHT, DARK, LEVEL


def test_it_reads_news_that_no_word_list_knows():
    texts = ["He never saw his daughter again.", "She got the job!"]
    assert vader.read(texts) == [0, 0]
    bad, good = NEURAL.rate(texts)[:, 0]
    assert bad < 0 < good


def test_arousal_and_dominance_point_the_right_way():
    calm, wild, helpless, masterful = NEURAL.rate(
        [
            "The old man dozed by the quiet lake.",
            "Run! The house is on fire!",
            "She lay trembling and helpless, begging for mercy.",
            "She took command, and was proud of her victory.",
        ]
    )
    assert wild[1] > calm[1] + 0.3
    assert masterful[2] > helpless[2] + 0.3


def test_a_sentence_is_read_in_its_context():
    def among(others):
        return read_arc(sentences=[*others, LEVEL[0], *others]).valence[len(others)]

    assert among(DARK) + 0.2 < among(BRIGHT)


def test_what_shares_a_batch_changes_nothing():
    texts = [*BRIGHT, *DARK, "word " * 400, ""] * 3
    alone = np.concatenate([NEURAL.rate([text]) for text in texts])
    np.testing.assert_allclose(NEURAL.rate(texts), alone, atol=0.01)


@given(arrays(float, st.tuples(st.integers(1, 50), st.just(3)), elements=st.floats(-1, 1)))
def test_context_stays_within_its_sentences(ratings):
    blended = NEURAL.in_context(ratings, np.arange(len(ratings)))
    assert np.all((blended >= ratings.min(0) - 1e-9) & (blended <= ratings.max(0) + 1e-9))


def test_a_failed_download_says_what_to_do(monkeypatch):
    def offline(*_arguments):
        raise OSError("no route")

    monkeypatch.setattr(huggingface_hub, "try_to_load_from_cache", lambda *_arguments: None)
    monkeypatch.setattr(huggingface_hub, "hf_hub_download", offline)
    with pytest.raises(ModelError, match=r"(?s)no route.*--reader vader"):
        neural.NeuralReader(weights=Path(shutil.copy(neural.WEIGHTS, "unloaded"))).load()


def test_the_weights_are_within_their_budget():
    assert 0 < sum(file.stat().st_size for file in neural.WEIGHTS.parent.iterdir()) < 40e6
