import math
from itertools import pairwise, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import InputError
from ecscript.tools import fact_check, style_tables, styles, viterbi


@given(st.lists(st.integers(1, 4), min_size=1, max_size=5), st.integers(0, 10**6))
def test_viterbi_finds_what_brute_force_does(sizes, seed):
    chance = np.random.default_rng(seed)
    own = [chance.integers(-5, 5, size) for size in sizes]
    joins = [chance.integers(-5, 5, shape) for shape in pairwise(sizes)]

    def score(path):
        return sum(scores[i] for scores, i in zip(own, path, strict=True)) + sum(
            join[pair] for join, pair in zip(joins, pairwise(path), strict=True)
        )

    assert score(viterbi.best_path(own, joins)) == max(map(score, product(*map(range, sizes))))


def test_detail_is_the_multinomial_over_content_words():
    dog, bit = (style_tables.probability(word) for word in ("dog", "chased"))
    measured = styles.shipped().measure("The dog chased the dog of Zbigniew.")
    assert measured.log_probability == pytest.approx(math.log(3 * dog**2 * bit))


def test_fictionality_and_sentiment_follow_their_formulas():
    tables = style_tables.Tables(
        {"door": 9, "creaked": 9}, {"door": 0.25, "creaked": -0.5}, {"door": 1, "creaked": 500}
    )
    measured = styles.Narrator(tables).measure("The door creaked.")
    assert measured.fictionality == pytest.approx(12 * 500 - math.log(2))
    assert measured.sentiment == pytest.approx((math.exp(1) - math.exp(2)) / 2)


def test_negation_turns_a_word_round():
    sentiment = [
        styles.shipped().measure(f"She {x} enjoy it.").sentiment for x in ("did", "didn't")
    ]
    assert sentiment[0] == -sentiment[1] > 0


def test_connection_favours_shared_nouns_over_shared_verbs():
    first, *later = map(
        styles.shipped().measure, ["He opened the letter.", "The letters burned.", "She opens it."]
    )
    assert styles.connection([first], later).tolist() == [[3, pytest.approx(1 / 3)]]


@given(st.lists(st.sampled_from(["good", "bad", "cat", "dog", "mat"]), min_size=2, max_size=120))
def test_smoothing_is_the_papers_weighted_mean(tokens):
    tokens = [*tokens, *["cat", "good", "cat", "bad", "mat", "mat"] * 3]
    seed, by_word = {"good": 1, "bad": -0.5}, {}
    for place, word in enumerate(tokens):
        near = [at for at in range(len(tokens)) if 0 < abs(at - place) <= 50]
        weights = [math.exp(-((at - place) ** 2) / 32) for at in near]
        around = np.average([seed.get(tokens[at], 0) for at in near], weights=weights)
        by_word.setdefault(word, []).append(around)
    means = {word: np.mean(found) for word, found in by_word.items() if len(found) >= 3}
    low, high = np.percentile(list(means.values()), [1, 99])
    expected = {word: 2 * (mean - low) / (high - low) - 1 for word, mean in means.items()}
    assert style_tables.build([" ".join(tokens)], seed).sentiment == pytest.approx(
        expected, abs=1e-6
    )


def test_tables_mask_names_floor_rare_words_and_load_again():
    tables = style_tables.build(["Zork found a good goblin in the bad mud. "] * 50, {"good": 1})
    assert "zork" not in tables.uses
    assert tables.fictionality["the"] < tables.fictionality["goblin"] <= 55 / 5
    assert style_tables.loads(tables.dumps()).uses == tables.uses
    with pytest.raises(InputError, match="made by ecscript style-tables"):
        style_tables.loads("word,score\ncat,1")


def test_sentiwordnet_weighs_senses_by_rank():
    text = "# POS\tID\na\t01\t0.75\t0\tfine#1 good#1\tgloss\nn\t02\t0\t0.75\tfine#2\tgloss\n"
    assert style_tables.sentiwordnet(text) == {"fine": 0.25, "good": 0.75}


ORIGINAL = "Then Tom gave Ann two apples in the garden."


@pytest.mark.parametrize(
    ("original", "retold", "fault"),
    [
        (ORIGINAL, "Tom gladly gave Ann two crisp apples in the sunlit garden.", None),
        ("She finally opened the heavy door.", "She opened the door.", None),
        (ORIGINAL, "Then Tom gave Mary two apples in the garden.", "changes a name"),
        (ORIGINAL, "Then Tom gave Ann three apples in the garden.", "changes a number"),
        (ORIGINAL, "Then Tom sold Ann two apples in the garden.", "drops what happens"),
        (
            ORIGINAL,
            "Then Tom never gave Ann two apples in the garden.",
            "changes whether it happens",
        ),
        (ORIGINAL, "Tom tried to give Ann two apples in the garden.", "adds a happening"),
        (
            ORIGINAL,
            "Then Tom almost gave Ann two apples in the garden.",
            "changes whether it happens",
        ),
        (ORIGINAL, "Then Ann gave Tom two apples in the garden.", "turns it round"),
        (ORIGINAL, "Tom gave Ann two apples in the garden and died.", "adds a happening"),
        (ORIGINAL, f"{ORIGINAL} It was sunny.", "is not one sentence"),
        ("She opened the door.", "He opened the door.", "changes who is meant"),
        ("She opened the door.", "She opened the window.", "drops what it is about"),
        ("He turned the lamp on.", "He turned the lamp off.", "turns it round"),
        ("The soup was hot.", "The soup was cold.", "drops what happens"),
    ],
)
def test_a_changed_fact_is_named(original, retold, fault):
    assert fact_check.fault(original, retold) == fault
