import json
import os
import sqlite3

import pytest
from langgraph.checkpoint.memory import InMemorySaver

import ecscript
from ecscript import BudgetError, EcscriptError, InputError, ModelError
from ecscript.runs.folder import RunFolder
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from tests.helpers import served_by


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "run"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if file.is_file()}


@pytest.mark.parametrize("own", [False, True])
def test_a_failure_at_scene_7_costs_nothing_twice(write, folder, tmp_path, own):
    options = {"checkpointer": InMemorySaver()} if own else {}
    first, second = ScriptedModel(replies={"writer.scene (7,": ValueError("429")}), ScriptedModel()
    with pytest.raises(ModelError) as failure:
        write(model=first, **options)
    assert f"ecscript resume {folder}" in failure.value.__notes__[0]
    run = ecscript.resume(folder, model=second, **options)
    assert set(first.calls) & set(second.calls) == {second.calls[0]}
    clean = write(out=tmp_path / "clean")
    assert (run.script, run.usage) == (clean.script, clean.usage)
    assert (folder / "checkpoints.sqlite").exists() != own


def test_a_budget_stops_cleanly_and_can_be_raised(write, folder, tmp_path):
    with pytest.raises(BudgetError, match="2,500 tokens"):
        write(budget=2500)
    record = json.loads((folder / "run.json").read_text())
    assert 2500 <= record["input_tokens"] + record["output_tokens"] < 3500  # one call over
    run = ecscript.resume(folder, model=ScriptedModel(), budget=100_000)
    assert run.usage == write(out=tmp_path / "clean").usage


@pytest.mark.parametrize("writes", range(1, 7))
def test_a_disk_that_fills_at_any_write(write, folder, tmp_path, monkeypatch, writes):
    room, first, second = iter(range(writes)), ScriptedModel(), ScriptedModel()

    def fsync(_descriptor):
        if next(room, None) is None:
            raise OSError(28, "No space left on device")

    with monkeypatch.context() as patch, pytest.raises(EcscriptError, match="No space left"):
        patch.setattr(os, "fsync", fsync)
        write(model=first)
    ecscript.resume(folder, model=second)
    assert not set(first.calls) & set(second.calls)
    clean = contents(write(out=tmp_path / "clean").folder)
    assert all(contents(folder)[name] == clean[name] for name in ("script.fountain", "plan.yaml"))


def test_another_runs_folder_is_left_alone(write, folder):
    write()
    before = contents(folder)
    with pytest.raises(InputError, match="already holds another run"):
        write("tragedy")
    assert contents(folder) == before


def test_runs_without_a_folder_each_get_their_own(write):
    names = [write(out=None).folder.as_posix() for _ in range(2)]
    assert names == ["runs/a-baker-loses-her-shop", "runs/a-baker-loses-her-shop-2"]


def test_two_cannot_work_on_one_folder(write, folder):
    write(plan_only=True)
    with RunFolder(folder).locked(), pytest.raises(InputError, match="Another process"):
        ecscript.resume(folder, model=ScriptedModel())


def test_what_is_stored_is_plain_json_that_names_no_class(write, folder):
    write()
    with sqlite3.connect(folder / "checkpoints.sqlite") as database:
        rows = database.execute("SELECT type, value FROM writes").fetchall()
    assert len(rows) == 13
    assert all(kind == "json" and "text" in json.loads(value) for kind, value in rows)
    assert b"ecscript." not in b"".join(contents(folder).values())


def test_someone_elses_checkpoints_execute_nothing(write, folder, tmp_path):
    write(plan_only=True)
    with sqlite3.connect(folder / "checkpoints.sqlite") as database:
        database.execute(
            "UPDATE writes SET type = 'pickle', value = ?", [b"cos\nmkdir\n(S'ran'\ntR."]
        )
    with pytest.raises(EcscriptError, match="checkpoints"):
        ecscript.resume(folder, model=ScriptedModel())
    assert not (tmp_path / "ran").exists()


def test_another_model_on_resume_stays_on_the_same_server(write, folder):
    with serving() as server:
        write(plan_only=True, **served_by(server))
        ecscript.resume(folder, model="openai:larger")
    assert server.exchanges[-1].body["model"] == "larger"


def test_someone_elses_address_does_not_get_the_key(write, folder, monkeypatch):
    with serving() as server:
        write(plan_only=True, **served_by(server))
    record = folder / "run.json"
    record.write_text(record.read_text().replace(server.url, "https://elsewhere.invalid"))
    monkeypatch.setenv("ECSCRIPT_API_KEY", "secret")
    with pytest.raises(InputError, match="would send your key"):
        ecscript.resume(folder)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda text: text.replace('"format": 1', '"format": 2'), "format 2"),
        (lambda text: text[:100], "damaged"),
        (lambda text: text, "given model in Python"),
    ],
)
def test_a_record_that_cannot_be_used(write, folder, damage, cause):
    write(plan_only=True)
    (folder / "run.json").write_text(damage((folder / "run.json").read_text()))
    with pytest.raises(InputError, match=cause):
        ecscript.resume(folder)
