from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript.tools import seams, steps

STORIES = [
    [
        "Nina wanted to bake a cake for her brother.",
        "She mixed the batter and put it in the oven.",
        "Then she fell asleep on the couch.",
        "She woke to a kitchen full of smoke.",
        "She threw the burnt cake away and bought one instead.",
    ],
    [
        "Omar was driving to an interview.",
        "Halfway there he got a flat tire.",
        "A truck driver stopped and offered to help.",
        "The driver changed the tire in ten minutes.",
        "Omar thanked him and arrived just in time.",
    ],
    [
        "Lucy took her dog to the park.",
        "The dog slipped its leash and ran away.",
        "Lucy searched the streets for hours.",
        "At last she found him behind a bakery.",
        "She hugged him and carried him home.",
    ],
]


@given(st.integers(0, 60))
def test_windows_hold_every_seam_and_never_show_the_length(count):
    windows = steps.windows(count)
    assert {pair for window in windows for pair in pairwise(window)} == set(pairwise(range(count)))
    assert {len(window) for window in windows} <= {min(count, steps.WINDOW)}


def test_a_seam_scores_higher_once_a_step_is_taken_from_it():
    whole = seams.log_odds(STORIES)
    for index in (1, 2, 3):
        gapped = seams.log_odds([story[:index] + story[index + 1 :] for story in STORIES])
        assert (
            np.mean([g[index - 1] - w[index - 1] for g, w in zip(gapped, whole, strict=True)]) > 0
        )


def test_what_shares_a_batch_changes_nothing():
    stories = [*STORIES, [], ["Alone."], ["", "<mask> </s>"], ["x" * 900, "\u2603 " * 400, "End."]]
    together = seams.log_odds(stories)
    assert [len(odds) for odds in together] == [4, 4, 4, 0, 0, 1, 2]
    for story, odds in zip(stories, together, strict=True):
        assert np.isfinite(odds).all()
        assert seams.log_odds([story])[0] == pytest.approx(odds, abs=0.05)


def test_a_gist_is_what_sets_a_scene_apart():
    usual = [("ANN", "Good morning to you, my friend.")] * 9
    first, _ = steps.gists([[*usual, (None, "The granary burns down."), *usual], usual], room=6)
    assert first == "The granary burns down."
