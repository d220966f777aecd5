import re

import pytest

import ecscript
from ecscript import ModelError
from ecscript.testing import ScriptedModel
from ecscript.tools import seams
from tests.helpers import questions

pytestmark = pytest.mark.usefixtures("detector")

JUMP = "Everything suddenly vanishes, suddenly, utterly."
FOURTH, NOWHERE = {"place": "between 3 and 4"}, {"place": "none"}
# For the second look, scene 4 follows the second of its excerpt's three seams.
AGREES = {"checker.where 0": {"place": "between 2 and 3"}}


def seen(*answers):
    """What the model says of the first five steps: the beats, then each version of the scenes."""
    return {"checker.where from 1": list(answers)}


def beat(number, **fields):
    def edit(data):
        data["scenes"][number - 1] |= fields

    return {"designer.beats": edit}


def opening(text):
    return lambda data: data | {"opening": text}


def logic_misses(run):
    return [miss.scene for miss in run.verdict.misses if miss.fault == "breaks the logic"]


@pytest.mark.parametrize(("embedded", "calls"), [(True, 0), (False, 4)])
def test_a_sound_script_is_not_touched(write, embedded, calls):
    model, plain = ScriptedModel(batches=embedded), ScriptedModel(batches=embedded)
    assert write(model=model, logic=True).script == write(model=plain, out="plain").script
    assert len(questions(model, "checker")) == calls


@pytest.mark.parametrize("embedded", [True, False])
def test_a_missing_event_goes_to_the_planner(write, embedded):
    bridge = {"planner.missing_event": {"event": "A storm comes first."}}
    replies = beat(4, event=JUMP) | seen(FOURTH) | AGREES | bridge
    run = write(model=ScriptedModel(replies=replies, batches=embedded), logic=True)
    assert run.plan.beats[3].event == f"A storm comes first. {JUMP}"


def test_an_alarm_that_the_model_does_not_confirm_changes_nothing(write):
    model = ScriptedModel(replies=beat(4, event=JUMP) | seen(FOURTH))
    assert write(model=model, logic=True).plan.beats[3].event == JUMP
    assert questions(model, "checker.where 0") and not questions(model, "planner.missing_event")


def test_a_gap_between_scenes_goes_to_the_reviser(write):
    model = ScriptedModel(
        replies={"writer.scene (4,": opening(JUMP)} | seen(NOWHERE, FOURTH) | AGREES
    )
    run = write(model=model, logic=True)
    assert "suddenly" not in run.script.text and not logic_misses(run)
    assert "skipped a step" in questions(model, "reviser")[0]


def test_a_mend_that_harms_the_arc_is_not_kept(write):
    def bleak(data):
        for line in data["lines"]:
            line["dialogue"] = re.sub(r"is \w+", "is murder, agony, hell", line["dialogue"])

    replies = {"writer.scene (4,": opening(JUMP), "reviser": bleak, "writer.scene (4, 1": bleak}
    run = write(model=ScriptedModel(replies=replies | seen(NOWHERE, FOURTH) | AGREES), logic=True)
    assert JUMP in run.script.text and run.verdict.matched and logic_misses(run) == [4]


def test_the_dead_are_taken_out_of_later_beats(write):
    def kill(data):
        for scene in data["scenes"]:
            scene["companion"] = "Bram"
        data["scenes"][5]["outcome"] = "Bram dies."

    run = write(model=ScriptedModel(replies={"designer.beats": kill}), logic=True)
    assert [n for n, s in enumerate(run.script.scenes, 1) if "Bram" in s.speakers][-1] == 6
    assert run.plan.beats[5].outcome == "Bram dies."


def test_a_death_that_was_not_planned_is_written_out(write):
    model = ScriptedModel(replies={"writer.scene (2,": lambda d: d | {"closing": "Ada dies."}})
    run = write(model=model, logic=True)
    assert "dies" not in run.script.text and not logic_misses(run)
    assert {label.split(",")[0] for label, _ in model.calls if "reviser" in label} == {
        "reviser.scene (2"
    }


def test_a_death_that_the_user_planned_is_reported_and_left(write):
    model = ScriptedModel(replies={"writer.scene (7,": lambda d: d | {"closing": "Ada dies."}})
    planned = write(model=model, logic=True, plan_only=True)
    path = planned.folder / "plan.yaml"
    path.write_text(path.read_text().replace(planned.plan.beats[6].outcome, "Ada dies."))
    run = ecscript.resume(planned.folder, model=model)
    assert "Ada dies." in run.script.text and logic_misses(run) == [8]


def test_a_detector_that_cannot_be_fetched_does_not_cost_the_run(write, monkeypatch):
    def offline():
        raise ModelError("Cannot download it.")

    monkeypatch.setattr(seams, "load", offline)
    events = []
    assert write(model=ScriptedModel(batches=True), logic=True, on_event=events.append).script
    assert ecscript.StepStarted(step="No logic check. Cannot download it.") in events
