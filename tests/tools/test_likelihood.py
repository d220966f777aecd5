import json
import math
from pathlib import Path

import pytest

import ecscript
from ecscript.story.backstory import EMOTIONS, Backstories, Backstory
from ecscript.tools import label_likelihood, likelihood, shuffle
from tests.tools.test_seams import STORIES

SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"
PAIRS = [
    ("The cat", " sat on the mat."),
    ("The cat", " ate the fish."),
    ("She opened the door and", " walked into the kitchen."),
]


@pytest.fixture
def scorer():
    return likelihood.scorer(SMALL)


def test_likelihoods_are_those_of_the_reference_implementation(scorer):
    assert scorer(PAIRS) == pytest.approx([-15.04, -14.13, -8.19], abs=0.35)


def test_a_text_scores_the_same_alone_batched_repeated_or_in_small_trees(scorer, monkeypatch):
    alone = [scorer([pair])[0] for pair in PAIRS]
    assert scorer(PAIRS * 2) == pytest.approx(alone * 2, abs=1e-3)
    monkeypatch.setattr(likelihood, "TREE_TOKENS", 4)
    assert scorer(PAIRS) == pytest.approx(alone, abs=1e-3)


def test_too_long_a_text_and_another_kind_of_model_are_refused(scorer):
    with pytest.raises(ecscript.InputError, match="over 2,048 tokens"):
        scorer([("", "a cat " * 2000)])
    with pytest.raises(ecscript.InputError, match="SmolLM2"):
        likelihood.scorer("FacebookAI/roberta-base")


@pytest.mark.parametrize("count", range(2, 11))
def test_orders_are_distinct_and_start_with_the_original(count):
    orders = shuffle.orders(count)
    assert orders[0] == tuple(range(count))
    assert len(set(orders)) == len(orders) == min(30, math.factorial(count))


@pytest.mark.parametrize("count", [2, 10, 11, 21, 47])
def test_stretches_cover_a_long_text_and_each_can_be_shuffled(count):
    stretches = shuffle.stretches(list(range(count)))
    assert [unit for stretch in stretches for unit in stretch] == list(range(count))
    assert all(2 <= len(stretch) <= shuffle.STRETCH for stretch in stretches)


def test_a_story_beats_its_shuffles_and_its_reverse_does_not():
    story = STORIES[0][:4]
    forward = ecscript.coherence(sentences=story, scorer=SMALL)
    assert forward > 0.75 > ecscript.coherence(sentences=story[::-1], scorer=SMALL)


def test_ties_count_against_a_text_and_scenes_are_its_parts():
    script = "INT. ROOM - DAY\n\nAnn waits. She sits.\n\n" * 3
    assert ecscript.coherence(text=script, scorer=SMALL) == 0
    with pytest.raises(ecscript.InputError, match="it has 1"):
        ecscript.coherence(text="She waits for the bus.", scorer=SMALL)


def test_a_corpus_gives_a_score_a_row():
    rows = [{"id": "a", "sentences": STORIES[0][:2]}, {"text": "She waits for the bus."}]
    Path("c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    first, second = ecscript.coherence_of_corpus("c.jsonl", scorer=SMALL)
    assert first.as_json() == {"id": "a", "coherence": 0.5}
    assert "line 2 of c.jsonl" in str(second)


def test_measuring_reads_the_event_and_each_prefix(monkeypatch):
    monkeypatch.setattr(shuffle, "ORDERS", 3)
    chain = ("I baked.", "It burnt.", "I cried.", "I baked again.", "The bell rang.")
    story = Backstory(emotion="joy", sentences=chain, carried=True, read_as="joy", chance=1, gap=0)
    result = ecscript.measure_backstories(
        Backstories(method="baseline", event=chain[-1], stories=[story]),
        label_scorer=SMALL,
        order_scorer=SMALL,
    )
    (trajectory,) = (story.trajectory for story in result.stories)
    event, two = label_likelihood.chances([chain[-1], "I baked. It burnt."], SMALL)
    assert result.alone == pytest.approx(event, abs=1e-3)
    assert trajectory[1] == pytest.approx(two, abs=1e-3)
    assert [sum(step.values()) for step in trajectory] == pytest.approx([1] * 5, abs=1e-3)
    assert 0 < result.ambiguity <= math.log2(len(EMOTIONS))
