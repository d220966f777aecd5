import threading

import pytest

import ecscript
from ecscript.formats import plan_file
from ecscript.story.arc import SHAPES
from ecscript.testing import ScriptedModel
from tests.helpers import questions, swapping

HOPEFUL = swapping("disastrous", "magnificent")


def steps(model):
    return [label.split()[0] for label, _ in model.calls]


@pytest.mark.parametrize("arc", [*SHAPES, "0,0.8,-1,0.5"])
def test_each_arc_is_followed(write, arc):
    run = write(arc)
    assert run.verdict.matched
    assert len(run.plan.story.stages) == len(run.record.brief.arc.legs)
    assert all(beat.vad.characters for beat in run.plan.beats)


def test_the_paper_method_is_algorithm_1(write):
    model = ScriptedModel()
    run = write(model=model, method="paper", scenes=5)
    assert steps(model) == [
        "planner.synopsis", "planner.stages", "planner.outline", "planner.title",
        "designer.characters", "designer.profiles", "designer.scenes",
        *["vad.scene"] * 5, *["writer.paper_scene"] * 5,
    ]  # fmt: skip
    assert not run.verdict.matched


@pytest.mark.parametrize("method", ["ecscript", "paper"])
def test_a_stage_off_the_arc_goes_back_by_name(write, method):
    model = ScriptedModel(replies={"planner.stages": [swapping("despair", "joy")]})
    run = write(model=model, method=method)
    assert 'Stage 2 ends in "joy", which is too positive' in questions(model, "planner.stages")[1]
    assert run.plan.story.stages[1].emotion == "despair"


def test_the_stage_loop_is_bounded_and_keeps_its_best(write):
    bad, worse = swapping("despair", "joy"), swapping("ecstasy", "grief")
    model = ScriptedModel(replies={"planner.stages": [bad, worse, worse, None]})
    assert [s.emotion for s in write(model=model).plan.story.stages] == [
        "ecstasy",
        "joy",
        "ecstasy",
    ]
    assert steps(model).count("planner.stages") == 3


def test_beats_are_mended_before_any_dialogue(write):
    model = ScriptedModel(replies={"designer.beats": HOPEFUL})
    run = write(model=model)
    assert steps(model)[5:8] == ["planner.new_event"] * 2 + ["writer.scene"]
    assert "disastrous" in run.plan.beats[0].event


def test_a_scene_can_hold_more_than_two(write):
    model = ScriptedModel(replies={"designer.beats": swapping('"also": []', '"also": ["cleo"]')})
    assert write(model=model).script.scenes[0].speakers == {"Ada", "Bram", "Cleo"}


def test_scenes_are_written_at_the_same_time(write):
    everyone = threading.Barrier(8, timeout=20)
    model = ScriptedModel(replies={"writer": lambda data: (everyone.wait(), data)[1]})
    assert write(model=model).verdict.matched


def test_only_the_scenes_that_miss_are_revised(write):
    model = ScriptedModel(replies={"writer.scene (1,": HOPEFUL})
    assert write(model=model).verdict.matched
    assert [label for label, _ in model.calls if "reviser" in label] == ["reviser.scene (1, 16) #0"]
    assert "too cheerful" in questions(model, "reviser")[0]


def test_a_scene_that_keeps_missing_gets_a_new_event(write):
    model = ScriptedModel(replies={"writer.scene (1, 0)": HOPEFUL, "reviser": HOPEFUL})
    run = write(model=model)
    assert run.verdict.matched
    assert steps(model)[-3:] == ["reviser.scene", "planner.new_event", "writer.scene"]
    assert run.plan.beats[0].event in questions(model, "writer")[-1]
    assert run.plan.beats[0].event in (run.folder / "plan.yaml").read_text()


@pytest.mark.parametrize(
    ("scenes", "words", "cast"),
    [(8, 500, 1), (3, 8000 // 2, 7), (8, 8000, 12), (25, 2000, 2), (8, 300, 9)],
)
def test_sizes_are_met(write, scenes, words, cast):
    script = write(scenes=scenes, words=words, cast=cast).script
    assert len(script.scenes) == scenes
    assert script.length == pytest.approx(words, rel=0.15)
    assert len(set().union(*(scene.speakers for scene in script.scenes))) == cast


def test_scenes_are_planned_from_the_synopsis_unless_someone_rewrote_the_outline(write):
    model = ScriptedModel()
    run = write(model=model, plan_only=True)
    story, file = run.plan.story, run.folder / "plan.yaml"
    assert story.synopsis.text in questions(model, "designer.beats")[0]
    edited = story.model_copy(update={"outline": "The mill floods."})
    file.write_text(plan_file.dumps(run.plan.model_copy(update={"story": edited})), "utf-8")
    ecscript.resume(run.folder, model=model)
    asked = questions(model, "planner.new_event")[0]
    assert "The mill floods." in asked and story.synopsis.text not in asked
