import pytest

import ecscript
from ecscript import InputError, open_run
from ecscript.runs import report
from ecscript.runs.destination import destination
from ecscript.runs.folder import RunFolder
from ecscript.story.events import Measured, TakeWritten
from ecscript.testing import ScriptedModel
from tests.helpers import scene, swapping

QUICK = {"reader": "vader", "logic": False}


def redone(folder):
    ecscript.begin_redo(folder, 3, "Angrier")
    ecscript.write_redo(
        folder, model=ScriptedModel(replies={"reviser": swapping("beside", "and punches")})
    )


def renamed(plan, name):
    cast = (plan.cast[0].model_copy(update={"name": name}), *plan.cast[1:])
    return plan.model_copy(update={"cast": cast})


def test_a_new_run_is_stored_before_any_call_then_planned_then_written(brief):
    model = ScriptedModel()
    run = ecscript.new_run(brief, "mine/runs", model=model, **QUICK)
    assert (run.state, run.plan, run.script, model.calls) == ("unplanned", None, None, [])
    ecscript.resume(run.folder, model=model)
    assert open_run(run.folder).state == "planned"
    done = ecscript.resume(run.folder, model=model)
    stored = open_run(run.folder)
    assert (stored.state, stored.script, stored.verdict) == ("written", done.script, done.verdict)


def test_a_run_opens_while_another_process_holds_it_but_is_not_deleted(write):
    folder = write().folder
    with RunFolder(folder).locked():
        assert open_run(folder).script
        with pytest.raises(InputError, match="Another process"):
            ecscript.delete_run(folder)


def test_the_verdict_and_notes_follow_hand_edits(write):
    run = write()
    with (run.folder / "script.fountain").open("a") as file:
        file.write("\nHe punches the door, in terrible grief.\n")
    stored = open_run(run.folder)
    assert [(note.scene, note.topic) for note in stored.content] == [(8, "violence")]
    assert stored.verdict.curve != run.verdict.curve


def test_a_kill_before_the_report_leaves_no_stale_notes(write, monkeypatch):
    folder = write().folder
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr(report, "read", lambda *_: 1 / 0)
        redone(folder)
    stored = open_run(folder)
    assert stored.redo.finished and {note.topic for note in stored.content} == {"violence"}


def test_going_back_restores_the_script_verdict_report_and_notes(write):
    run = write()
    script = run.folder / "script.fountain"
    script.write_bytes(script.read_bytes().replace(b"\n", b"\r\n"))
    before = {name: (run.folder / name).read_bytes() for name in (script.name, "report.html")}
    redone(run.folder)
    assert open_run(run.folder).record.content and script.read_bytes() != before[script.name]
    ecscript.undo_redo(run.folder)
    stored = open_run(run.folder)
    assert {name: (run.folder / name).read_bytes() for name in before} == before
    for field in ("verdict", "matched", "words", "content", "delivered"):
        assert getattr(stored.record, field) == getattr(run.record, field), field
    assert not stored.redo and not stored.edited_by_hand
    assert any("punches" in path.read_text() for path in (run.folder / "versions").iterdir())


def test_going_back_keeps_a_hand_edit_made_meanwhile(write):
    run = write()
    redone(run.folder)
    with (run.folder / "script.fountain").open("a") as file:
        file.write("\nThe dealer waves.\n")
    ecscript.undo_redo(run.folder)
    stored = open_run(run.folder)
    assert stored.script.scenes[2] == run.script.scenes[2]
    assert [(note.scene, note.topic) for note in stored.record.content] == [(8, "drugs")]


def test_a_redo_must_be_settled_before_anything_else(write):
    run = write()
    with pytest.raises(InputError, match="no written scene 9"):
        ecscript.begin_redo(run.folder, 9)
    ecscript.begin_redo(run.folder, 3)
    with pytest.raises(InputError, match="not written yet"):
        ecscript.accept_redo(run.folder)
    with pytest.raises(InputError, match="First keep the new scene 3"):
        ecscript.begin_redo(run.folder, 4)
    with pytest.raises(InputError, match="First keep the new scene 3"):
        ecscript.edit_plan(run.folder, renamed(run.plan, "Zoë"))
    new = ecscript.write_redo(run.folder, model=ScriptedModel()).script
    ecscript.accept_redo(run.folder)
    assert open_run(run.folder).script == new != run.script
    with pytest.raises(InputError, match="No scene is being redone"):
        ecscript.undo_redo(run.folder)


def test_the_same_note_after_going_back_asks_the_model_again(write):
    folder = write().folder
    for _ in range(2):
        ecscript.begin_redo(folder, 3, "Less bitter")
        ecscript.write_redo(folder, model=(model := ScriptedModel()))
        assert model.calls
        ecscript.undo_redo(folder)


def test_a_redo_that_a_later_resume_built_on_is_no_longer_offered(write):
    folder = write().folder
    ecscript.begin_redo(folder, 3)
    ecscript.resume(folder, redo=5, model=ScriptedModel())
    assert open_run(folder).redo is None


def test_a_name_changed_twice_before_a_resume_leaves_neither_old_one(write):
    run = write()
    for name in ("Zoë", "Łucja"):
        ecscript.edit_plan(run.folder, renamed(open_run(run.folder).plan, name))
    assert open_run(run.folder).state == "replanned"
    done = ecscript.resume(run.folder, model=(model := ScriptedModel()))
    assert "Łucja" in done.script.parts and not model.calls
    assert not any(name in str(done.plan.model_dump()) for name in ("Zoë", run.plan.names[0]))


def test_runs_are_listed_latest_first_and_deleting_spares_other_files(write, tmp_path):
    first, second = (write(out=tmp_path / "runs" / name).folder for name in "ab")
    (tmp_path / "runs" / "not a run").mkdir()
    assert ecscript.list_runs(tmp_path / "runs") == [second, first]
    redone(first)
    (second / "my notes.txt").write_text("mine")
    ecscript.delete_run(first)
    ecscript.delete_run(second)
    assert not first.exists() and [path.name for path in second.iterdir()] == ["my notes.txt"]


def test_the_curve_forms_only_where_scenes_have_arrived(write):
    run = write()
    watcher, drawn = ecscript.Watcher(open_run(run.folder)), []
    for number in (8, 1, 4, 2, 3, 5, 6, 7):
        watcher(TakeWritten(number=number, scene=run.script.scenes[number - 1]))
        drawn.append([index for index, level in enumerate(watcher.curve) if level is not None])
    assert min(drawn[0]) > 90 and sorted({len(points) for points in drawn}) == list(map(len, drawn))
    assert watcher.curve == pytest.approx(run.verdict.curve)
    watcher(Measured(verdict=run.verdict))
    watcher(TakeWritten(number=1, scene=scene("A take that may never be chosen.")))
    assert watcher.curve == list(run.verdict.curve)


@pytest.mark.parametrize(
    ("model", "base_url", "place"),
    [
        (None, None, "embedded"),
        ("openai:small", "http://localhost:8080/v1", "loopback"),
        ("openai:small", "http://[::1]:8080/v1", "loopback"),
        ("openai:small", "http://localhost.example.invalid/v1", "elsewhere"),
        ("openai:small", None, "elsewhere"),
        ("anthropic:large", "http://localhost:8080", "elsewhere"),
    ],
)
def test_where_a_model_is(model, base_url, place):
    assert destination(model, base_url).place == place
