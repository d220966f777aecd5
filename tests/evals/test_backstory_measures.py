from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import f1_score

import ecscript
from ecscript.evals import intervals
from ecscript.evals.backstories import diversity, leaks
from ecscript.story.backstory import EMOTIONS, Backstories, Backstory


def story(emotion, opening="I left.", **fields):
    sentences = (opening, "b", "c", "d", "Fear struck.")
    return Backstory(
        emotion=emotion,
        sentences=sentences,
        carried=True,
        read_as=emotion,
        chance=1,
        gap=0,
        **fields,
    )


@given(st.lists(st.lists(st.sampled_from("abcdef"), min_size=1), min_size=1, max_size=6))
def test_diversity_is_the_papers_formula(texts):
    overlaps = [len({*a} & {*b}) / len({*a, *b}) for a, b in product(texts, repeat=2)]
    assert diversity([" ".join(text) for text in texts]) == pytest.approx(1 - np.mean(overlaps))


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3)), min_size=1, max_size=30))
def test_macro_f1_is_scikit_learns(pairs):
    gold, found = np.transpose(pairs)
    assert intervals.macro_f1(gold, found).value == pytest.approx(
        f1_score(gold, found, average="macro")
    )


def test_only_the_backstorys_own_emotion_leaks():
    assert leaks(story("guilt", "I had a sense of culpability."))
    assert not leaks(story("joy", "I felt remorse."))
    assert not leaks(story("fear"))


RATINGS = """Event;Emotion;Rating
It rang.;joy;Joy
It rang.;joy;joy
It rang.;fear;fear
It rang.;fear;joy
It rang.;;no emotion
It rang.;;no-emotion
"""


def test_kappa_and_spearman_of_ratings():
    Path("r.csv").write_text("sep=;\n" + RATINGS.replace(" rang", "\u00a0rang", 1), "utf-8-sig")

    def chances(**given):
        return {emotion: given.get(emotion, 0) for emotion in EMOTIONS}

    stories = [
        story("joy", trajectory=[chances(joy=1)]),
        story("fear", trajectory=[chances(joy=0.5, fear=0.5)]),
    ]
    measured = Backstories(
        method="baseline", event="It rang.", stories=stories, alone=chances(joy=1)
    )
    found = ecscript.agreement("r.csv", [measured])
    # Observed agreement is 1/2, and chance 5/8.
    assert (found["chains"].kappa, found["chains"].spearman) == pytest.approx((-1 / 3, 1))
    assert found["events"].kappa is None
    assert found["events"].spearman < 0
    assert ecscript.agreement("r.csv")["chains"].spearman is None


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (RATINGS + "It rang.;joy;joy\n", "same number of ratings"),
        (RATINGS + "It rang.;joy;envy\n", "row 8: Unknown emotion 'envy'"),
        (RATINGS.replace("Rating", "Label"), "no column called 'rating'"),
        (RATINGS + "a;b;c;d\n", "row 8 has more cells"),
    ],
)
def test_bad_ratings_are_explained(text, message):
    Path("r.csv").write_text(text)
    with pytest.raises(ecscript.InputError, match=message):
        ecscript.agreement("r.csv")
