"""The faults that users of other story generators report."""

import json

import pytest
from langchain_core.messages import AIMessage

import ecscript
from ecscript import ModelError, RefusalError
from ecscript.testing import ScriptedModel
from ecscript.tools import takes
from tests.helpers import questions, swapping

ROLES = ("planner", "designer", "vad", "writer", "reviser")


def lines(change):
    return lambda data: data | {"lines": change(data["lines"])}


@pytest.mark.parametrize("method", ["ecscript", "paper"])
@pytest.mark.parametrize(
    "wrapping",
    [
        'SECRET {{"stray": 1}}\n```json\n{}\n```',
        "<think>SECRET</think>{}",
        "SECRET</think>{}",
        "{}<think>SECRET",
    ],
)
def test_chatter_and_reasoning_reach_no_file(write, tmp_path, method, wrapping):
    wrapped = dict.fromkeys(ROLES, lambda data: wrapping.format(json.dumps(data)))
    run = write(model=ScriptedModel(replies=wrapped), method=method)
    clean = write(method=method, out=tmp_path / "clean")
    assert (run.script, run.plan, run.verdict) == (clean.script, clean.plan, clean.verdict)


def test_a_model_that_never_gives_json_stops_soon_and_keeps_progress(write, tmp_path):
    model = ScriptedModel(replies={"designer.beats": "Once upon a time."})
    with pytest.raises(ModelError, match=r"designer\.beats"):
        write(model=model)
    assert len(questions(model, "designer.beats")) == 3
    assert "no complete JSON" in questions(model, "designer.beats")[1]
    better = ScriptedModel()
    assert ecscript.resume(tmp_path / "run", model=better).verdict.matched
    assert better.calls[0][0].startswith("designer.beats")


def test_a_checker_that_never_approves_is_bounded_and_the_best_is_kept(write, tmp_path):
    model = ScriptedModel(replies={"reviser": swapping("disastrous", "magnificent")})
    run = write(model=model, checks=[lambda _scene, number, _plan: "No." * (number == 1)])
    assert len(questions(model, "reviser")) == 3
    assert run.script == write(out=tmp_path / "clean").script
    assert "Scene 1 fails a check: No." in run.verdict.summary


def test_a_missed_arc_is_reported_with_its_scenes(write):
    hopeful = swapping("disastrous", "magnificent")
    run = write("tragedy", model=ScriptedModel(replies={"writer": hopeful, "reviser": hopeful}))
    assert run.record.matched is False
    assert {"Scene 7 is too bright.", "Scene 8 is too bright."} <= set(run.verdict.summary)


@pytest.mark.parametrize(
    ("step", "reply", "told"),
    [
        ("designer.beats", lambda d: {"scenes": d["scenes"][:3] + d["scenes"][-1:]}, "at least 8"),
        (
            "writer.scene (2,",
            AIMessage("", response_metadata={"finish_reason": "length"}),
            "cut off",
        ),
        ("writer.scene (2,", lambda d: d | {"closing": "She turns to the"}, "breaks off"),
        ("writer.scene (2,", lambda d: d | {"closing": "0.8 Valence, 0.7 Arousal."}, "ratings"),
        ("writer.scene (2,", lambda d: d | {"closing": "Ada is 0.8 val, 0.5 ar."}, "ratings"),
        ("writer.scene (2,", swapping('"Ada"', '"Stranger"'), "not one of"),
        ("writer.scene (2,", lines(lambda old: old[::2]), "must speak"),
        (
            "writer.scene (2,",
            lambda d: d | {"opening": "I cannot fulfill this request."},
            "refusal",
        ),
        ("writer.scene (2,", lines(lambda old: old[:2]), "had 32 words. Write 150"),
        ("writer.scene (2,", lines(lambda old: old * 30), "Write 150"),
    ],
)
def test_a_broken_reply_is_asked_for_again_with_its_fault(write, step, reply, told):
    model = ScriptedModel(replies={step: [reply]})
    run = write(model=model)
    assert told in questions(model, step)[1]
    assert run.verdict.matched
    assert {scene.length for scene in run.script.scenes} == {152}


def test_a_length_that_stays_wrong_is_reported(write):
    short = lines(lambda old: old[:2])
    run = write(model=ScriptedModel(replies={"writer": short, "reviser": short}))
    assert not run.verdict.length_met
    assert "Scene 1 is too short." in run.verdict.summary


def test_a_refusal_is_reported_and_never_saved(write, tmp_path):
    model = ScriptedModel(replies={"writer.scene (5,": "I'm sorry, I can't write that."})
    with pytest.raises(RefusalError, match="Scene 5: The model refused"):
        write(model=model)
    assert not (tmp_path / "run" / "script.fountain").exists()


def test_a_repeated_scene_is_rewritten(write):
    said = {}

    def remember(data):
        said.update(data)

    def copy(data):
        again = [
            line | {"dialogue": old["dialogue"]}
            for line, old in zip(data["lines"], said["lines"], strict=True)
        ]
        return data | {"lines": again}

    model = ScriptedModel(replies={"writer.scene (3,": remember, "writer.scene (4,": copy})
    run = write(model=model, concurrency=1)
    assert "repeated another scene" in questions(model, "reviser.scene (4,")[0]
    assert takes.repeated(run.script.scenes) == []


def test_a_model_that_only_repeats_fails(write):
    same = lines(
        lambda old: [
            line | {"dialogue": f"Line {n} is the same as ever, friend."}
            for n, line in enumerate(old)
        ]
    )
    with pytest.raises(ModelError, match="still repeats"):
        write(model=ScriptedModel(replies={"writer": same, "reviser": same}))


def test_each_writer_knows_what_is_true_before_and_after(write):
    def burn(data):
        data["scenes"][1]["outcome"] = "The letter is burnt."

    model = ScriptedModel(replies={"designer.beats": burn})
    write(model=model)
    assert "By the end: The letter is burnt." in questions(model, "writer.scene (2,")[0]
    assert "letter is burnt" in questions(model, "writer.scene (3,")[0]
    assert "letter is burnt" not in questions(model, "writer.scene (1,")[0]


def test_prompts_stay_bounded_over_many_scenes(write):
    model = ScriptedModel()
    write(model=model, scenes=40, words=6000)
    assert max(len(question) for _, question in model.calls) < 2500


def test_one_person_under_several_cues_is_one_speaker(write):
    def vary(data):
        for line, cue in zip(
            data["lines"][::2], ["ADA", "ADA (V.O.)", "Ada (cont'd)", "@ada"], strict=False
        ):
            line["speaker"] = cue

    model = ScriptedModel(replies={"writer": vary})
    assert write(model=model, cast=2).script.scenes[0].speakers == {"Ada", "Bram"}
    assert len(questions(model, "writer")) == 8


def test_a_stage_direction_gets_its_full_stop(write):
    model = ScriptedModel(replies={"writer.scene (1,": lambda d: d | {"closing": "She leaves"}})
    assert write(model=model).script.scenes[0].text.endswith("She leaves.")


def test_markdown_is_stripped(write):
    run = write(model=ScriptedModel(replies={"writer": swapping("beside", "**beside**")}))
    assert "*" not in (run.folder / "script.fountain").read_text()
