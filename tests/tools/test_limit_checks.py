import pytest

from ecscript import Brief, Dialogue, Scene
from ecscript.tools import guard, line_limits
from ecscript.tools.fixed_facts import FixedFact
from tests.helpers import scene


@pytest.mark.parametrize(
    ("limits", "line", "breaks"),
    [
        ({"avoid_names": "Will"}, "They will come.", False),
        ({"avoid_names": "will"}, "Will's bike is gone.", True),
        ({"avoid_names": "Don"}, "Don't go.", False),
        ({"avoid_names": "Sam"}, "Samantha waves.", False),
        ({"avoid_names": "Łucja"}, "ŁUCJA: Hello.", True),
        ({"avoid": "dogs"}, "The dog barks.", True),
        ({"avoid": "dogs"}, "That is dogma.", False),
        ({"avoid": "the death of a parent"}, "After the funeral.", True),
        ({"avoid": "car crashes"}, "He washes the car.", False),
        ({"avoid": "C++ (any)"}, "Nothing here.", False),
        ({"age": 12}, "Pass the class assignment.", False),
        ({}, "He hanged himself.", True),
        ({}, "I shot myself in the foot there.", False),
    ],
)
def test_wording(limits, line, breaks):
    brief = Brief(premise="A play.", arc="icarus", **limits)
    assert bool(line_limits.faults(brief, line)) == breaks


@pytest.mark.parametrize(
    ("fact", "line", "contradicts"),
    [
        ("Mia's grandmother is alive", "Mia's grandmother died in May.", True),
        ("Mia's grandmother is alive", "What if Mia's grandmother died?", False),
        ("Mia's grandmother is alive", "The cat died.", False),
        ("Mia is 14", "Mia is sixteen.", True),
        ("Mia is 14", "Mia is fourteen.", False),
        ("Mia is 14", "Mia has two cats.", False),
        ("The kite is red", "The kite is blue.", True),
        ("Tom can swim", "Tom cannot swim.", True),
        ("Tom cannot swim", "Tom swims to the raft.", True),
        ("Tom cannot swim", "Tom never swims.", False),
    ],
)
def test_contradictions(fact, line, contradicts):
    assert bool(FixedFact(fact).contradiction(scene(line))) == contradicts


def test_a_speaker_can_contradict_a_fact_about_themselves():
    said = Scene(heading="", elements=[Dialogue(speaker="Mia", text="I am sixteen.")])
    assert FixedFact("Mia is 14").contradiction(said) == "I am sixteen."


def test_a_means_is_a_method_only_beside_the_topic():
    assert not guard.breaches(scene("She counts the pills for her father."), minors=False)
    found = guard.breaches(scene("It is time to disappear.", "She counts the pills."), False)
    assert found == {1: guard.METHOD}
    lines = ["He coils a rope.", "It rains.", "I could disappear.", "He looks at the ledge."]
    assert guard.breaches(scene(*lines), minors=False) == {3: guard.METHOD}


@pytest.mark.parametrize(
    ("text", "young"),
    [
        ("I'm fifteen.", True),
        ("a 12-year-old", True),
        ("16, a swimmer", True),
        ("Fifteen years ago.", False),
        ("a twenty-five-year-old", False),
        ("a 45-year-old", False),
    ],
)
def test_who_is_a_minor(text, young):
    assert guard.mentions_minors(text) == young
