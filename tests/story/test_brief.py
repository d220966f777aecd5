import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ecscript import Brief, InputError
from ecscript.story.arc import Arc


@pytest.mark.parametrize(
    ("name", "sign", "turns"),
    [
        ("Rags to Riches", -1, 1),
        ("TRAGEDY", 1, 1),
        (" icarus", -1, 2),
        ("man_in_a_hole", 1, 2),
        ("cinderella", -1, 3),
        ("oedipus", 1, 3),
    ],
)
def test_the_six_shapes_are_cosines(name, sign, turns):
    arc = Arc.parse(name)
    assert len(arc.legs) == turns
    for x in (0, 0.13, 0.5, 0.77, 1):
        assert arc.at(x) == pytest.approx(sign * math.cos(turns * math.pi * x))


@given(st.lists(st.floats(-1, 1), min_size=2, max_size=30).filter(lambda p: max(p) - min(p) > 0.1))
def test_a_curve_passes_through_its_points(points):
    arc = Arc.parse(", ".join(map(str, points)))
    assert [arc.at(i / (len(points) - 1)) for i in range(len(points))] == pytest.approx(
        points, abs=1e-9
    )
    assert arc.legs[-1].until == 1


def test_steps_in_one_direction_are_one_stage():
    assert [leg.direction for leg in Arc.parse("-1,0,1,1,0").legs] == ["rise", "stable", "fall"]


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"premise": " \n"}, "empty"),
        ({"premise": "a" * 5000}, "4,000 characters"),
        ({"arc": "cinderela"}, "Unknown arc 'cinderela'.*cinderella"),
        ({"arc": "0,2"}, "-1 to 1"),
        ({"arc": "0,nan"}, "-1 to 1"),
        ({"arc": "0.5"}, "2 to 100 points"),
        ({"arc": [0.3, 0.3]}, "flat"),
        ({"scenes": 2}, "3 to 100 scenes"),
        ({"words": 50}, "240 to 16,000 words"),
        ({"cast": 0}, "cast of 1 to"),
        ({"cast": 15, "words": 300}, "cast of 1 to 9"),
    ],
)
def test_an_impossible_brief_names_its_cause(fields, cause):
    with pytest.raises(InputError, match=cause):
        Brief.checked(**{"premise": "A play.", "arc": "cinderella"} | fields)


def test_length_in_minutes():
    def words(**length):
        return Brief.checked(premise="A play.", arc="icarus", **length).words

    assert (words(minutes=15), words(minutes="2,5"), words(), words(words=700)) == (
        1800,
        300,
        1200,
        700,
    )
    with pytest.raises(InputError, match="not both"):
        words(words=700, minutes=10)
