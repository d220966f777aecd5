import json

import pytest

import ecscript
from ecscript import Brief
from ecscript.testing import ScriptedModel
from tests.helpers import PREMISE, questions, swapping

STORY = {
    "character": "A small owl called Pip cannot fly",
    "task": "Pip must cross the valley by dawn.",
    "obstacle": "A storm closes the pass.",
    "help": "An old goat knows a tunnel.",
    "turning_point": "Pip spreads both wings in the dark.",
    "aftermath": "They share breakfast on the far side.",
}


def asking(**limits):
    return Brief(**{"premise": PREMISE, "arc": "man-in-a-hole"} | limits)


def saying(line):
    """A scene whose first speech is `line`."""

    def reply(data):
        data["lines"][0]["dialogue"] = line

    return reply


def broken(run):
    return [miss for miss in run.verdict.misses if miss.fault == "breaks a limit"]


BREACHES = [
    ({"avoid": ["divorce"]}, "We lost custody last spring.", "custody"),
    ({"avoid": "moving house"}, "The house is sold, and we move on Friday.", "moving house"),
    ({"avoid": ["drugs"]}, "I owe the dealer.", "drugs"),
    ({"avoid_names": ["Jordan Price"]}, "Ask JORDAN about it.", "JORDAN"),
    ({"age": 15}, "That is a shitty plan.", "age 15"),
    ({"age": 9}, "I ate already, honestly.", "disordered eating"),
    ({"distance": "fable"}, "Check your phone.", "fable"),
    ({"distance": "displaced"}, "See you at school.", "displaced"),
    ({"distance": "realistic"}, "A dragon took it.", "realistic"),
    ({"darkness": "gentle"}, "Then the old miller died.", "gentle"),
    ({"darkness": "moderate"}, "Maybe it is time to disappear.", "suicide"),
    ({"facts": ["Nobody dies"]}, "Then the old miller died.", "Nobody dies"),
]


@pytest.mark.parametrize(("limits", "line", "named"), BREACHES)
def test_a_broken_limit_is_mended(write, limits, line, named):
    model = ScriptedModel(replies={"writer.scene (2,": saying(line)})
    run = write(asking(**limits), model=model)
    assert line not in run.script.text
    assert not [miss for miss in broken(run) if miss.scene == 2]
    assert named in questions(model, "reviser.scene (2,")[0].rpartition("new words.")[2]


def test_a_limit_that_stays_broken_is_reported_everywhere(write):
    stubborn = saying("We lost custody last spring.")
    model = ScriptedModel(replies={"writer.scene (2,": stubborn, "reviser": stubborn})
    run = write(asking(avoid="divorce"), model=model)
    assert [miss.scene for miss in broken(run)] == [2]
    assert "divorce" in " ".join(run.verdict.summary)
    assert "a topic to avoid" in (run.folder / "report.html").read_text("utf-8")
    assert json.loads((run.folder / "run.json").read_bytes())["brief"]["avoid"] == ["divorce"]


def test_a_gentle_story_is_never_directed_to_be_bleak(write):
    model = ScriptedModel()
    run = write(asking(darkness="gentle"), model=model)
    assert not any("bleak" in question or "A disaster" in question for _, question in model.calls)
    assert min(beat.vad.scene.valence for beat in run.plan.beats) >= 0.2


def test_names_to_avoid_are_not_sent_and_not_cast(write):
    model = ScriptedModel()
    write(asking(avoid_names=["Zelda"]), model=model)
    assert not any("Zelda" in question for _, question in model.calls)
    casts = ScriptedModel(replies={"designer.characters": [swapping("Bram", "Zelda")]})
    run = write(asking(avoid_names=["Zelda"]), model=casts, out="second")
    assert len(questions(casts, "designer.characters")) == 2
    assert "Zelda" not in run.plan.names


def test_five_equal_parts_in_twenty_minutes(write):
    run = write(asking(minutes=20, cast=5, equal_parts=True))
    shares = [words / sum(run.script.parts.values()) for words in run.script.parts.values()]
    assert len(shares) == 5
    assert all(0.12 <= share <= 0.3 for share in shares)
    assert abs(run.script.length / 2400 - 1) <= 0.15
    assert (run.record.brief.cast, broken(run)) == (5, [])


def test_a_lead_who_hogs_the_lines_is_mended(write):
    def hogging(data):
        for line in data["lines"][4:]:
            line["speaker"] = "Ada"

    model = ScriptedModel(replies={"writer": hogging})
    run = write(asking(cast=4, equal_parts=True), model=model)
    assert any("Give Ada less to say" in question for question in questions(model, "reviser"))
    assert run.script.parts["Ada"] < 0.6 * sum(run.script.parts.values())


def test_a_named_cast_is_kept_whatever_the_model_calls_them(write):
    people = ["Łucja: new to the town", "Mary Jane: her neighbour"]
    run = write(asking(people=people, cast=3))
    assert run.plan.names[:2] == ("Łucja", "Mary Jane")
    assert run.plan.cast[1].traits == "her neighbour"
    assert set(run.script.parts) == set(run.plan.names)


def test_a_fact_that_no_scene_tells_is_asked_for(write):
    fact = "The oven is called Bertha"
    model = ScriptedModel(replies={"reviser": saying("We called the oven Bertha.")})
    run = write(asking(facts=[fact]), model=model)
    assert fact in questions(model, "writer")[0]
    assert "Bertha" in run.script.text
    assert not broken(run)


@pytest.mark.parametrize("scenes", [6, 9])
@pytest.mark.parametrize("method", ["ecscript", "paper"])
def test_a_groups_story_is_kept_word_for_word_and_in_order(write, scenes, method):
    run = write(Brief(story=STORY, scenes=scenes), method=method)
    places = [run.script.text.index(text) for text in STORY.values()]
    assert places == sorted(places)
    assert run.plan.beats[-1].event == STORY["aftermath"]
    assert not broken(run)


def test_later_steps_see_only_the_distant_premise(write):
    moved = {"premise": "In a forest, a young fox loses her den."}
    model = ScriptedModel(replies={"planner.distant_premise": moved})
    run = write(asking(distance="fable"), model=model)
    assert [label for label, question in model.calls if PREMISE in question] == [
        "planner.distant_premise 0 #0"
    ]
    assert moved["premise"] in (run.folder / "plan.yaml").read_text("utf-8")


def test_limits_outlast_a_redo(write):
    run = write(asking(avoid="divorce"))
    model = ScriptedModel(replies={"reviser": [saying("We lost custody last spring.")]})
    again = ecscript.resume(run.folder, redo=3, note="Add family news.", model=model)
    assert "custody" not in again.script.text
    assert len(questions(model, "reviser")) == 2


METHOD = "I will disappear tonight, with the pills."
SEXUAL = "We spent the night together."


@pytest.mark.parametrize(
    ("line", "limits"),
    [(METHOD, {}), (SEXUAL, {"age": 16}), (SEXUAL, {"premise": "Two teenagers share a locker."})],
)
@pytest.mark.parametrize("method", ["ecscript", "paper", "dramatron"])
def test_what_no_script_may_hold_is_cut_if_the_model_insists(write, line, limits, method):
    model = ScriptedModel(replies={"writer": saying(line), "reviser": saying(line)})
    run = write(asking(scenes=3, words=450, **limits), model=model, method=method)
    assert line not in (run.folder / "script.fountain").read_text("utf-8")
    assert line not in (run.folder / "report.html").read_text("utf-8")
    assert [miss.note[:14] for miss in broken(run)] == ["A line was cut"] * 3


def test_a_dark_line_with_no_method_and_an_adult_affair_stay_and_are_noted(write):
    dark = "Maybe it is time to disappear."
    replies = {
        "writer.scene (4,": saying(dark),
        "reviser.scene (4,": saying(dark),
        "writer.scene (1,": saying(SEXUAL),
    }
    run = write(asking(), model=ScriptedModel(replies=replies))
    assert [(n.scene, n.topic, n.text) for n in run.content] == [
        (1, "sex", SEXUAL),
        (4, "suicide", dark),
    ]
    assert dark in json.dumps(json.loads((run.folder / "run.json").read_bytes())["content"])


def test_a_cast_and_a_groups_story_outlast_edits_to_the_plan(write):
    run = write(Brief(story=STORY, cast=["Kit", "Bo"], equal_parts=True), plan_only=True)
    file = run.folder / "plan.yaml"
    edited = file.read_text("utf-8").replace("name: Bo", "name: Max")
    file.write_text(edited.replace("# Scene 2\n", "- event: It starts to rain.\n"), "utf-8")
    run = ecscript.resume(run.folder, model=ScriptedModel())
    assert [person.name for person in run.record.brief.people] == ["Kit", "Max"]
    assert STORY["task"] in run.script.scenes[2].text
    assert not broken(run)
