import pickle
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.base import clone

import ecscript
from ecscript.evals.predictor_study import median_split

TEXTS = ("She went to the shop.", "She thinks that he must not go.")


def study(rows, header="Text;Valence;Arousal", **options):
    Path("t.csv").write_text("\r\n".join([header, *rows]), "utf-8-sig")
    return ecscript.compare_predictors("t.csv", **options)


ROWS = [f"{TEXTS[n % 2]};{(1, 2, 4, 5)[n // 2 % 4]};{n % 2},5" for n in range(80)]


def test_the_transformer_gives_rates_or_counts():
    features = ecscript.NarrativeFeatures("both")
    rates = dict(
        zip(features.get_feature_names_out(), features.fit_transform(TEXTS)[1], strict=True)
    )
    assert {name for name, rate in rates.items() if rate} == {"subjectivation", "mode", "status"}
    assert rates["mode"] == pytest.approx(100 / 7)
    counts = ecscript.NarrativeFeatures("emotion-lexicon", normalise=False)
    assert counts.transform(["A good, happy, awful day."]).tolist() == [[2, 1]]


@pytest.mark.parametrize("tfidf", [False, True])
def test_the_pipeline_clones_pickles_and_predicts(tfidf):
    model = clone(ecscript.structure_predictor(tfidf=tfidf)).fit(TEXTS * 5, [0, 1] * 5)
    assert (model[-1].n_neighbors, model[-1].metric) == (5, "hamming")
    assert pickle.loads(pickle.dumps(model)).predict(TEXTS).tolist() == [0, 1]


@given(st.lists(st.integers(1, 5), min_size=1))
def test_a_median_split_is_ordered_and_has_two_sides_if_it_can(ratings):
    ratings = np.array(ratings, dtype=float)
    high = median_split(ratings)
    assert ratings[high].min(initial=9) > ratings[~high].max(initial=0)
    assert (high.any() and not high.all()) == (len(set(ratings)) > 1)


def test_the_study_finds_a_planted_signal_and_none_elsewhere():
    results = {(r.task, r.model): r for r in study(ROWS)}
    assert len(results) == 3 * 8
    planted = results["arousal", "transformations"]
    assert (planted.texts, planted.cross_validated.f1, planted.held_out.f1) == (80, 1, 1)
    assert results["arousal", "evaluations"].cross_validated.f1 < 0.7
    assert results["arousal", "majority"].cross_validated.accuracy == 0.5
    unrelated = results["negative valence", "transformations"]
    assert (unrelated.texts, unrelated.cross_validated.f1 < 0.7) == (40, True)


@pytest.mark.parametrize(
    ("rows", "header", "message"),
    [
        (ROWS, "text;valence;energy", "no column called 'arousal'; it has text, valence, energy"),
        (
            [row[:-3] + "3" for row in ROWS],
            "text;valence;arousal",
            "arousal splits into a single class",
        ),
        (ROWS[:8], "text;valence;arousal", "4 high and 4 low"),
        ([*ROWS, "She left.;high;1"], "text;valence;arousal", "row 82 has 'high' for valence"),
    ],
)
def test_a_bad_table_is_explained(rows, header, message):
    with pytest.raises(ecscript.InputError, match=message):
        study(rows, header)
