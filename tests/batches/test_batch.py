import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

import ecscript
from ecscript import InputError
from ecscript.cli.app import app
from ecscript.llm import retry
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from tests.batches.common import batch, ctrl_c_at, files, paid, results, row
from tests.helpers import served_by


def script(done, place):
    return (done.folder / done.rows[place].folder / "script.fountain").read_text("utf-8")


def test_each_row_is_an_ordinary_run_and_a_line_of_results(tmp_path):
    rows = [row("key", id="../k 1", notes="=1+1", status="new"), row("map", arc="up"), row("cup")]
    done = batch(rows, model=ScriptedModel())
    first, second, third = results()
    assert (first["folder"], first["notes"], first["your status"]) == ("k-1", "'=1+1", "new")
    assert (second["row"], second["status"], second["folder"]) == ("2", "failed", "")
    assert (third["status"], third["folder"]) == ("done", "a-cup-is-lost")
    brief = ecscript.Brief.checked(**row("cup"))
    settings = {"model": ScriptedModel(), "logic": False, "reader": "vader"}
    alone = ecscript.write(brief, out="alone", seed=int(third["seed"]), **settings)
    assert (alone.folder / "script.fountain").read_text("utf-8") == script(done, 2)
    assert int(third["calls"]) == alone.record.calls
    assert ecscript.resume("out/k-1", redo=1, model=ScriptedModel()).script


def test_a_rerun_follows_rows_that_were_moved_added_and_edited():
    rows = [row("key", id="a"), row("key", id="b"), row("map", id="c"), row("cup")]
    before = batch(rows, model=ScriptedModel())
    assert before.rows[0].seed != before.rows[1].seed
    Path("out/a/script.fountain").write_text(script(before, 0) + "\nMy own ending.\n", "utf-8")
    kept = {path: data for path, data in files("out").items() if path.parent.name != "out"}
    model = ScriptedModel()
    rows = [row("cup", id="d", notes="x"), rows[1], row("rope", id="c"), rows[0], row("key")]
    after = batch(rows, model=model)
    assert [r.folder for r in after.rows] == ["a-cup-is-lost", "b", "c-2", "a", "a-key-is-lost"]
    assert (after.already, after.unlisted) == (3, ["c"])
    assert len(model.calls) == after.rows[2].calls + after.rows[4].calls
    assert kept.items() <= files("out").items()


def test_a_failed_script_stops_no_other_and_goes_on_from_its_calls():
    def refusing(exchange):
        if "SceneReply" in str(exchange.body) and exchange.body["seed"] % 2 and not mended:
            exchange.status, exchange.text = 401, "sk-a-secret-key is not a key"

    mended = False
    with serving(refusing) as server, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECSCRIPT_API_KEY", "sk-a-secret-key")
        rows = [row(f"key {n}") for n in range(8)]
        first = batch(rows, **served_by(server))
        assert first.having("done")
        assert "(the key) is not a key" in first.having("failed")[0].error
        assert not any(b"a-secret" in data for data in files("out").values())
        mended = True
        second = ecscript.batch(rows, "out")  # it keeps its model
    assert [r.error for r in second.rows if r.status != "done"] == []
    assert sum(r.calls for r in second.rows) == len(paid(server)) == len(set(paid(server)))


def test_unusable_replies_are_asked_for_anew_on_a_rerun():
    (failed,) = batch([row("key")], model=ScriptedModel(replies={"designer": "no"})).rows
    assert "no usable reply" in failed.error
    assert batch([row("key")], model=ScriptedModel()).having("done")


def test_a_call_that_uses_up_its_attempts_does_not_lose_its_script():
    failures = iter(range(retry.ATTEMPTS))

    def unlucky(exchange):
        if "map is lost" in exchange.question and next(failures, None) is not None:
            exchange.status = 500

    with serving(unlucky) as server:
        seen = []
        done = batch([row("key"), row("map")], on_row=seen.append, **served_by(server))
    assert [r.status for r in seen if r.row == 2] == ["failed", "done"]
    assert len(done.having("done")) == 2


def test_a_server_that_never_answers_is_given_up_on():
    with serving(lambda exchange: setattr(exchange, "status", 503)) as server:
        assert len(batch([row("key"), row("map")], **served_by(server)).having("failed")) == 2
    assert len(server.exchanges) == 2 * retry.ATTEMPTS


def test_ctrl_c_keeps_the_calls_in_flight():
    rows = [row(f"key {n}") for n in range(4)]
    with serving(ctrl_c_at(10), latency=(0.02, 0)) as server:
        with pytest.raises(KeyboardInterrupt):
            batch(rows, at_once=2, **served_by(server))
        assert [line["status"] for line in results()][2:] == ["waiting"] * 2
        assert "failed" not in [line["status"] for line in results()]
        assert sum(r.calls for r in batch(rows).rows) == len(server.exchanges)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"method": "magic"}, "Unknown method"),
        ({"model": "gpt"}, "provider:name"),
        ({"at_once": 0}, "at-once"),
        ({"per_minute": 0}, "per-minute"),
        ({"scheduler": "tcp://127.0.0.1:1"}, "Name each one"),
        ({"scheduler": "tcp://127.0.0.1:1", "model": "openai:x"}, "--checkpoints"),
        ({"checkpoints": "postgresql://me:se@cret@127.0.0.1/x"}, "%40"),
        ({"checkpoints": "postgresql://me:se%cret@127.0.0.1/x"}, "%25"),
        ({"model": "openai:x", "base_url": "http://me:secret@127.0.0.1"}, "ECSCRIPT_API_KEY"),
    ],
)
def test_a_bad_setting_is_refused_before_anything_is_saved(options, cause):
    with pytest.raises(InputError, match=cause) as raised:
        batch([row("key")], **{"model": ScriptedModel()} | options)
    assert "cret" not in str(raised.value)
    assert not any(files("out").values())


def test_another_batchs_or_persons_files_are_left_alone(tmp_path):
    (tmp_path / "results.csv").write_text("mine")
    with pytest.raises(InputError, match="new folder"):
        batch([row("key")], tmp_path, model=ScriptedModel())
    (tmp_path / "out" / "A").mkdir(parents=True)
    assert batch([row("key", id="a")], model=ScriptedModel()).rows[0].folder == "a-2"
    with pytest.raises(InputError, match="has method ecscript"):
        batch([row("key")], model=ScriptedModel(), method="paper")


def test_the_command():
    Path("briefs.csv").write_text(
        "Premise;Arc;Scenes;Words;Group\nA key is lost.;Tragedy;2;120;x\nA map.;sideways;2;120;y\n"
    )
    words = "batch briefs.csv --out out".split()
    with serving() as server:
        model = f"--model openai:x --base-url {server.url} --no-logic --reader vader"
        done = CliRunner().invoke(app, [*words, *model.split()])
    assert done.exit_code == 1
    assert "only copied to the results: Group" in done.stderr
    assert "1 of 2 scripts are done" in done.stdout
    assert "Row 3: Unknown arc 'sideways'" in done.stdout
    lines = CliRunner().invoke(app, [*words, "--json"]).stdout.splitlines()
    assert [json.loads(line)["status"] for line in lines] == ["done", "failed"]
