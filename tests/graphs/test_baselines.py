import pytest

import ecscript
from ecscript.agents.baselines import agents_room
from ecscript.graphs.methods import BASELINES
from ecscript.testing import ScriptedModel
from tests.helpers import questions


@pytest.mark.parametrize("method", [*BASELINES, "s1-s2"])
def test_a_baseline_gives_a_run_that_can_be_redone(write, method):
    model = ScriptedModel()
    run = write(method=method, model=model, scenes=5, words=600)
    assert len(run.script.scenes) == len(run.plan.beats) == 5
    assert 510 <= run.script.length <= 690
    assert "ruin" in model.calls[0][1]
    again = ecscript.resume(run.folder, redo=2, model=ScriptedModel())
    assert [a == b for a, b in zip(run.script.scenes, again.script.scenes, strict=True)] == [
        number != 2 for number in range(1, 6)
    ]


def test_dramatron_sees_the_previous_beat_and_no_dialogue(write):
    model = ScriptedModel()
    run = write(method="dramatron", model=model, scenes=4, words=400, concurrency=1)
    first, second, *_ = questions(model, "writer")
    assert f"Previous beat: {first.rpartition('Beat: ')[2]}" in second
    assert not any(element.text in second for element in run.script.scenes[0].elements)


def test_the_rooms_last_writer_has_everything_before_it(write):
    model = ScriptedModel()
    run = write(method="agents-room", model=model)
    assert len(model.calls) == 9
    assert all(scene.elements[1].text in model.calls[-1][1] for scene in run.script.scenes[:-1])


@pytest.mark.parametrize("scenes", range(1, 30))
def test_the_rooms_parts_cover_every_scene_once(scenes):
    parts = agents_room.parts(scenes)
    assert [n for numbers in parts.values() for n in numbers] == list(range(1, scenes + 1))
    assert " and ".join(parts) == " and ".join(agents_room.PARTS)
    assert all(parts.values())


def test_s1_s2_has_no_vad(write):
    model = ScriptedModel()
    write(method="s1-s2", model=model)
    assert not any("valence" in question for _, question in model.calls)


def test_a_baseline_has_no_plan_to_stop_at(write):
    with pytest.raises(ecscript.InputError, match="takes no plan-only"):
        write(method="s1", plan_only=True)
