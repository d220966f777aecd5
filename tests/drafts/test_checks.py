import json
from pathlib import Path

import pytest

import ecscript
from ecscript import InputError, ModelError
from ecscript.story.content import CAVEAT
from ecscript.testing import ScriptedModel
from tests.helpers import questions
from tests.texts import screenplay

pytestmark = pytest.mark.usefixtures("detector")

STORY = ["Ann baked.", "Ann slept.", "Then suddenly Ann bought a cake.", "Ann ate it."]
MOVE = {"action": "Give(Ben, a cake)", "affected": True, "emotion": "Joy"}


def checker(place="between 2 and 3", **replies):
    usual = {
        "checker.characters": {"people": ["Ann", "Napoleon"]},
        "checker.where": {"place": place},
        "checker.chains": lambda data: {"moves": [MOVE] * len(data["moves"])},
        "checker.predict": lambda data: {
            "question": "Why buy?",
            "moves": [MOVE] * len(data["moves"]),
        },
        "checker.fill": {"sentence": "It burnt."},
    }
    return ScriptedModel(replies=usual | replies)


def test_gaps_are_numbered_by_the_step_that_they_precede():
    found = ecscript.check(sentences=STORY * 3).as_json()
    assert [gap["before"] for gap in found["gaps"]] == [3, 7, 11]
    assert len(found["seams"]) == 11 and found["by"] == "sentence"


def test_it_says_nothing_of_a_sound_or_tiny_story():
    for story in (STORY[:2], STORY[:1]):
        assert ecscript.check(sentences=story).summary == [
            "No gap or contradiction stands out.",
            "Content notes: no line was flagged.",
            f"  {CAVEAT}",
        ]


def test_a_script_is_checked_between_scenes_and_prose_not_between_chapters():
    script = screenplay(["We bake bread.", "We do."], ["The mill suddenly burns.", "It does."])
    assert [(g.before, g.following) for g in ecscript.check(text=script).gaps] == [
        (2, 'Ann says, "The mill suddenly burns." Ben says, "It does."')
    ]
    book = f"# One\n\n{STORY[0]} {STORY[1]}\n\n# Two\n\n{STORY[2]} {STORY[3]}"
    report = ecscript.check(text=book)
    assert (report.gaps, len(report.seams)) == ((), 3)


def test_filling_goes_through_the_four_parts():
    model = checker()
    report = ecscript.check(sentences=STORY, fill=True, model=model)
    (gap,) = report.gaps
    assert (gap.confirmed, gap.explanation, gap.filling) == (True, "Why buy?", "It burnt.")
    assert [(m.character, m.deed, m.emotion) for m in gap.moves] == [
        ("Ann", "Give(Ben, a cake)", "joy")
    ]
    assert report.chains.keys() == {1, 2, 3, 4}
    assert "2. Ann slept. [Ann: Give(Ben, a cake), joy]" in questions(model, "checker.where")[0]


def test_the_model_may_disagree():
    (gap,) = ecscript.check(sentences=STORY, fill=True, model=checker("none")).gaps
    assert gap.confirmed is False


def test_each_gap_of_a_long_text_is_filled_from_a_short_excerpt():
    model = checker()
    report = ecscript.check(sentences=STORY * 10, fill=True, model=model)
    assert [gap.filling for gap in report.gaps] == ["It burnt."] * 10
    for question in questions(model, "checker.fill"):
        assert "suddenly" in question.split("(missing)\n")[1].splitlines()[0]
        assert "\n5. " not in question


def test_the_papers_method_needs_no_detector():
    graph, context = (
        ecscript.logic_graph("paper"),
        ecscript.Context(model=checker("between 1 and 2")),
    )
    report = graph.invoke({"sentences": [*STORY, *STORY, "End."]}, context=context)["logic"]
    assert [(gap.before, gap.score) for gap in report.gaps] == [(2, None), (6, None)]


def test_a_model_that_never_answers_is_an_error():
    with pytest.raises(ModelError, match=r"checker\.chains"):
        ecscript.check(sentences=STORY, fill=True, model=checker(**{"checker.chains": "Eh?"}))


def test_a_corpus_keeps_its_order_and_ids():
    rows = [{"id": "a", "sentences": STORY}, {"id": "b"}, {"text": " ".join(STORY[:2])}]
    Path("c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    first, second, third = ecscript.check_corpus("c.jsonl")
    assert (first.id, first.gaps[0].before, second.id, third.gaps) == ("a", 3, "b", ())
    assert isinstance(second, InputError)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"threshold": 7}, "at most 1"),
        ({"by": "act"}, "sentence, scene"),
        ({"model": "openai:x"}, "--fill"),
        ({"sentences": STORY * 6000}, "over the limit"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        ecscript.check(**{"sentences": STORY} | options)


def test_the_model_finds_contradictions_across_parts_and_cannot_invent_a_quote():
    padding = ["We wait. " * 700] * 2
    script = screenplay(["Ben has joined his ancestors.", *padding], ["Look.", "What a fine day."])
    found = [{"broken": line, "fact": "dead", "established": 1} for line in (5, 99)]
    replies = [{"contradictions": [], "standing": [1]}, {"contradictions": found}]
    model = checker("none", **{"checker.continuity": replies})
    (only,) = ecscript.check(text=script, fill=True, model=model).contradictions
    assert (only.character, only.broken.text) == ("BEN", "What a fine day.")
    assert only.established.text in questions(model, "checker.continuity")[1]


@pytest.mark.parametrize(("second_look", "gaps"), [("between 2 and 3", [3]), ("none", [])])
def test_a_gap_that_only_the_model_sees_must_be_seen_twice(second_look, gaps):
    script = screenplay(*([f"We pass gate {n}.", "We do."] for n in range(4)))
    model = checker(second_look, **{"checker.where from": {"place": "between 2 and 3"}})
    assert [gap.before for gap in ecscript.check(text=script, fill=True, model=model).gaps] == gaps
