import pytest

from ecscript.evals import intervals
from ecscript.evals.adherence import adherence
from ecscript.story.arc import Arc

RISE = "death and war " * 100 + "love and laughter " * 100


def test_a_rise_fits_a_rise_and_not_a_fall():
    right, wrong = (adherence(RISE, Arc.parse(name)) for name in ("rags-to-riches", "tragedy"))
    assert right.nearest_shape == wrong.nearest_shape == "rags-to-riches"
    assert right.r == pytest.approx(-wrong.r) == pytest.approx(0.96, abs=0.02)
    assert right.dtw < 5 < 100 < wrong.dtw


def test_a_ratio_resamples_pairs_together():
    assert f"{intervals.ratio([1, 2, 30], [2, 4, 60]):.2f}" == "0.50 (0.50 to 0.50)"
    assert f"{intervals.mean([0, 1] * 3):.2f}" == "0.50 (0.17 to 0.83)"
