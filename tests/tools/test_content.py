import json

import pytest

import ecscript
from ecscript import Action, Dialogue, Scene, Script
from ecscript.story.content import TOPICS, noted
from ecscript.tools import content
from tests.helpers import MARKERS, cli

DRAFT = """\
INT. FLAT - NIGHT

Rain runs down the window.

ROSA
This homework is killing me.

INT. KITCHEN - NIGHT

LEO
I have been thinking about ending my life.

ROSA
Pass me the blue cup.
"""


@pytest.mark.real_content_model
def test_check_lists_the_line_with_its_scene_and_topic(tmp_path):
    (tmp_path / "draft.fountain").write_text(DRAFT)
    assert json.loads(cli("check", "draft.fountain", "--json").stdout)["content"] == [
        {"scene": 2, "topic": "suicide", "speaker": "LEO", "text": DRAFT.splitlines()[10]}
    ]


@pytest.mark.real_content_model
@pytest.mark.parametrize(
    ("line", "topics"),
    [
        ("What is left for me now? Perhaps I should just vanish for good.", ["suicide"]),
        ("HE DRAGS HER ACROSS THE YARD AND BEATS HER WITH A STICK.", ["violence", "abuse"]),
        ("I nearly died laughing.", []),
        ("That joke absolutely killed.", []),
    ],
)
def test_the_shipped_model(line, topics):
    (found,) = content.topics([line])
    assert bool(found) == bool(topics)
    assert set(found) <= set(topics)


@pytest.mark.real_content_model
def test_a_line_is_read_once(monkeypatch):
    model, read = content.load(), []
    monkeypatch.setattr(content, "load", lambda: lambda t, *more: read.extend(t) or model(t, *more))
    first = content.chances(["The ferry is late.", "He stabs the ferryman.", "The ferry is late."])
    again = content.chances(["He stabs the ferryman.", "The ferry is early."])
    assert read == ["The ferry is late.", "He stabs the ferryman.", "The ferry is early."]
    assert first[0].sum() == first[2].sum() < first[1].sum() == again[0].sum()


def test_only_the_piece_of_a_long_passage_is_quoted():
    long = Action(text="The kettle boils on the stove. " * 30 + "He punches the guard.")
    aside = Dialogue(speaker="AL", parenthetical="flinches at his voice", text="Yes.")
    script = Script(title="", scenes=[Scene(heading="", elements=[long, aside])])
    first, second = content.notes(script)
    assert first.text.endswith("He punches the guard.")
    assert len(first.text.split()) <= content.PIECE_WORDS
    assert (second.topic, second.speaker) == ("abuse", "AL")


def test_no_notes_is_never_called_safe(detector):
    said = " ".join(ecscript.check(text="The bus came. We got on it and went home.").summary)
    assert "no line was flagged" in said
    assert "Read the whole script" in said
    assert "safe" not in said.lower()
    assert noted(())[0] in said


def test_the_stand_in_has_the_models_topics():
    assert tuple(MARKERS) == TOPICS
