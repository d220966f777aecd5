import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ecscript
from ecscript import Brief, InputError, Person
from ecscript.drafts.sources import File
from ecscript.testing.server import serving
from tests.helpers import cli

TEXT = """\
Premise: A newcomer is left out of the café's quiz team.
arc: Man in a Hole
minutes: 20
cast:
  - Zoë: new in town
  - name: No
    description: says little
  - Kit
equal parts: yes
age: 14
avoid: [divorce, illness]
avoid-names: Sam, Priya
distance: Fable
facts:
  - Rule: nobody leaves
"""


def loaded(text, **changes):
    data = text if isinstance(text, bytes) else text.encode()
    return ecscript.load_brief(File("brief.yaml", data), **changes)


def test_a_file_is_the_same_brief_as_the_object():
    assert loaded(TEXT) == Brief(
        premise="A newcomer is left out of the café's quiz team.",
        arc="man-in-a-hole",
        words=2400,
        people=[Person(name="Zoë", description="new in town"), "No: says little", "Kit"],
        equal_parts=True,
        age=14,
        avoid=["divorce", "illness"],
        avoid_names=["Sam", "Priya"],
        distance="fable",
        facts=["Rule: nobody leaves"],
    )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_as_windows_saves_it(encoding):
    assert loaded(TEXT.replace("\n", "\r\n").encode(encoding)) == loaded(TEXT)


def test_none_is_no_limit_and_no_ones_name():
    brief = loaded("premise: A play.\narc: icarus\ncast: NA\navoid: none\ndistance: ~\n")
    assert brief == Brief(premise="A play.", arc="icarus")


def test_a_lone_character_is_pointed_to_the_cast():
    with pytest.raises(InputError, match="name people under cast"):
        Brief.checked(premise="A baker loses her shop.", arc="icarus", character="Mia")


def test_options_take_the_files_place():
    brief = loaded(TEXT, words=900, age=None, darkness="gentle")
    assert (brief.words, brief.age, brief.darkness) == (900, 14, "gentle")


def test_a_groups_story_needs_no_premise_or_arc():
    parts = ["Character", "Task", "Obstacle", "Help", "Turning point", "Aftermath"]
    brief = loaded("story:\n" + "".join(f"  {part}: The {part.lower()}\n" for part in parts))
    assert brief.premise == "The character. The task."
    assert list(brief.given_events) == [1, 2, 4, 5, 7, 8]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (TEXT + "avoyd: fire\n", "Unknown part of a brief 'avoyd'"),
        (TEXT + "age: 9\n", "line 16: age is given twice"),
        (TEXT.replace("Fable", "far"), "realistic"),
        (TEXT.replace("20", "twenty"), "minutes is a number"),
        (TEXT.replace("Sam,", "Kit,"), "Kit is a name to avoid"),
        (TEXT.replace("  - Kit", "\t- Kit"), "line 8"),
        ("premise: A play.", "needs an arc"),
        ("Just a sentence.", "is not a brief"),
        ("story:\n  character: An owl", "story.task"),
        ("a: " + "[" * 100_000, "nesting"),
        ("premise: " + "x" * 1_000_001, "over the limit"),
    ],
    ids=range(11),
)
def test_a_bad_brief_names_its_cause(text, cause):
    with pytest.raises(InputError, match=f"(?i){cause}"):
        loaded(text)


KEYS = st.sampled_from([*Brief.model_fields, "minutes", "task"])
VALUES = st.recursive(
    st.sampled_from(["", "5", "icarus", "Mia: x", "nan", "-1"]) | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=6) | st.dictionaries(st.text(max_size=4), inner, max_size=2)
    ),
    max_leaves=6,
)


@given(st.dictionaries(KEYS, VALUES, max_size=4))
def test_any_yaml_is_a_brief_or_a_plain_error(fields):
    try:
        brief = loaded(json.dumps({"premise": "A play.", "arc": "icarus"} | fields))
    except InputError as error:
        assert "brief.yaml" in str(error)
    else:
        assert Brief.model_validate_json(brief.model_dump_json()) == brief


def test_the_command_takes_a_file_and_flags(tmp_path):
    (tmp_path / "brief.yaml").write_text(TEXT, "utf-8")
    with serving() as server:
        done = cli(
            "write", "--brief", "brief.yaml", "--minutes", "8", "--avoid", "fire", "--plan-only",
            "--model", "openai:stand-in", "--base-url", server.url, "--no-logic", "--json",
        )  # fmt: skip
    brief = json.loads(done.stdout)["brief"]
    assert (brief["words"], brief["avoid"], brief["cast"]) == (960, ["fire"], 3)
