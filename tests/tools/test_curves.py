import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import savgol_filter

from ecscript.story.arc import SHAPES, Arc
from ecscript.tools import curves

series = st.lists(st.floats(-1, 1), min_size=1, max_size=12)


def textbook_dtw(first, second):
    cost = np.full((len(first) + 1, len(second) + 1), np.inf)
    cost[0, 0] = 0
    for i, a in enumerate(first):
        for j, b in enumerate(second):
            cost[i + 1, j + 1] = abs(a - b) + min(cost[i, j], cost[i, j + 1], cost[i + 1, j])
    return cost[-1, -1]


@given(series, series)
def test_dtw_sums_absolute_differences(first, second):
    assert curves.distance(first, second) == pytest.approx(textbook_dtw(first, second), abs=1e-9)


@given(st.integers(0, 1000), st.integers(100, 900))
def test_the_curve_is_smoothed_window_means(seed, length):
    scores = np.random.default_rng(seed).normal(size=length)
    scores[::3] = np.nan
    width = round(length / 5)
    means = [np.nanmean(scores[round(at) :][:width]) for at in np.linspace(0, length - width, 100)]
    assert curves.smooth_curve(scores) == pytest.approx(savgol_filter(means, 21, 3))


@given(st.lists(st.floats(-4, 4) | st.just(np.nan), max_size=50))
def test_any_scores_give_a_curve_in_range(scores):
    curve = curves.scaled(curves.smooth_curve(np.array(scores, dtype=float)))
    assert curve.shape == (100,)
    assert np.all(np.abs(curve) <= 1 + 1e-9)


def test_a_band_does_not_forgive_pacing():
    late = np.concatenate([np.full(95, -1.0), np.linspace(-1, 1, 5)])
    rise = curves.target_curve(Arc.parse("rags-to-riches"))
    assert curves.distance(late, rise, curves.BAND) > 5 * curves.distance(late, rise)


@pytest.mark.parametrize("name", SHAPES)
def test_scenes_at_their_levels_trace_the_arc(name):
    arc = Arc.parse(name)
    curve = curves.scaled(curves.smooth_curve(np.repeat(curves.scene_levels(arc, 8), 100)))
    assert curves.fit(curve, curves.target_curve(arc)).r > 0.97
    assert curves.nearest_shape(curve) == name
