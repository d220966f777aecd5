import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from scipy.signal import find_peaks

from ecscript.tools import landmarks


@given(st.lists(st.integers(-4, 4), min_size=2, max_size=12))
def test_peaks_are_scipys(levels):
    curve = np.interp(np.linspace(0, len(levels) - 1, 100), range(len(levels)), levels) / 4
    padded = np.pad(curve, 1, constant_values=curve.min())
    theirs, _ = find_peaks(padded, prominence=landmarks.PROMINENCE, height=landmarks.LOWEST_PEAK)
    assert list(landmarks.peaks(curve)) == list(theirs - 1)
