import io
import json
import re
import zipfile

import pytest

import ecscript
from ecscript.llm.client import Client
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from tests.helpers import PREMISE, served_by

SIX = dict.fromkeys(["character", "task", "obstacle", "help", "turning_point"], "A fox waits")


def refused(studio, method, path, json=None):
    response = studio.http.request(method, path, json=json)
    assert response.status_code == 400, response.text
    return response.json()["message"]


def test_a_bad_brief_is_refused_in_plain_words_and_leaves_no_run(studio):
    for fields, said in [
        ({"premise": " "}, "Say in a sentence what the story is about."),
        ({"minutes": 1}, "change the minutes"),
        ({"age": 1}, "Age: it should be greater than or equal to 3"),
        ({"people": [{"name": "Mia"}, {"name": "<b>"}]}, "Character 2: a name is a few words"),
        ({"story": SIX}, "needs all six parts. Fill in: aftermath."),
        ({"arc": [0, 0]}, "flat"),
        ({"avoid_names": "x" * 500}, "Avoid names: it should have at most 400"),
    ]:
        brief = {"premise": PREMISE, "arc": "icarus"} | fields
        assert said in refused(studio, "POST", "runs", brief)
    assert "did not understand" in refused(studio, "POST", "runs", [])
    assert list(studio.runs.iterdir()) == []


def test_a_bad_plan_is_refused_by_its_place_in_the_form(studio):
    run = studio.planned()
    plan, path = run["plan"], f"runs/{run['name']}/job"
    first, second, *others = plan["cast"]
    for name, said in [("(?)", "a name is a few words"), (first["name"], "two characters are")]:
        edited = plan | {"cast": [first, second | {"name": name}, *others]}
        assert refused(studio, "POST", path, {"plan": edited}).startswith(f"Character 2: {said}")
    after = studio.settled(run["name"])
    assert (after["plan"], after["status"]) == (plan, "planned")


def test_every_download_is_its_format(studio):
    run = studio.written()
    path = f"runs/{run['name']}/download"
    kinds = ("zip", "pdf", "docx", "fdx", "fountain", "html", "json", "report")
    files = {kind: studio.http.get(f"{path}/{kind}").raise_for_status().content for kind in kinds}
    pack = zipfile.ZipFile(io.BytesIO(files["zip"])).namelist()
    assert len(pack) == len(run["script"]["parts"]) + 1
    assert files["pdf"].startswith(b"%PDF") and files["docx"].startswith(b"PK")
    assert b"<FinalDraft" in files["fdx"] and b"<html" in files["html"]
    assert json.loads(files["json"])["title"] == run["title"]
    assert files["fountain"] == (studio.runs / run["name"] / "script.fountain").read_bytes()
    assert files["report"] == (studio.runs / run["name"] / "report.html").read_bytes()


def test_a_stopped_run_goes_on_after_a_restart_and_pays_for_nothing_twice(launch, gate):
    model = ScriptedModel(replies={"writer.scene (2,": gate})
    studio = launch(model=model, concurrency=1)
    name = studio.planned()["name"]
    studio.send("POST", f"runs/{name}/job", {})
    gate.wait()
    assert "still working" in refused(studio, "POST", f"runs/{name}/job", {})
    assert "still working" in refused(studio, "DELETE", f"runs/{name}")
    assert "not finished" in refused(studio, "GET", f"runs/{name}/download/pdf")
    studio.send("DELETE", f"runs/{name}/job")
    gate.open()
    stopped = studio.settled(name)
    assert (stopped["status"], stopped["problem"]) == ("stopped", None)
    studio.close()

    again = launch(model=(second := ScriptedModel()))
    assert [run["status"] for run in again.send("GET", "runs")] == ["stopped"]
    assert not second.calls
    assert again.go_on(stopped)["status"] == "written"
    assert second.calls and not set(second.calls) & set(model.calls)


def test_a_run_can_be_stopped_while_the_model_downloads_and_keeps_its_brief(
    launch, gate, monkeypatch
):
    monkeypatch.setattr(Client, "load", lambda client: gate(client))
    studio = launch()
    name = studio.send("POST", "runs", {"premise": PREMISE, "arc": "icarus"})["name"]
    gate.wait()
    assert studio.send("GET", f"runs/{name}/job")["loading"]
    studio.send("DELETE", f"runs/{name}/job")
    run = studio.settled(name)
    assert (run["status"], run["premise"], run["job"]) == ("stopped", PREMISE, None)


def test_a_stored_run_never_chooses_where_the_text_goes(launch, write, tmp_path):
    with serving() as old, serving() as new:
        roles = {"writer": "openai:other"}
        write(out=tmp_path / "runs" / "old", plan_only=True, models=roles, **served_by(old))
        asked = len(old.exchanges)
        studio = launch(**served_by(new))
        run = studio.settled("old")
        assert [model["name"] for model in run["last_models"]] == ["stand-in", "other"]
        assert "Another model" in refused(studio, "POST", "runs/old/job", {})
        assert not new.exchanges
        run = studio.go_on(run, switch=True)
    assert (run["status"], run["changes_model"], len(old.exchanges)) == ("written", False, asked)
    assert {exchange.body["model"] for exchange in new.exchanges} == {"stand-in"}


@pytest.mark.parametrize(
    ("reply", "said"),
    [(RuntimeError("down"), "could not be reached"), ("no JSON", "could not be used")],
)
def test_a_failure_is_told_plainly_and_can_be_continued(launch, reply, said):
    model = ScriptedModel(replies={"planner": reply})
    studio = launch(model=model)
    run = studio.planned()
    assert said in run["problem"]["message"] and run["status"] == "stopped"
    assert not re.search(r"--|ecscript resume|Traceback", str(run["problem"]))
    model.replies.clear()
    run = studio.go_on(run)
    assert (run["status"], run["problem"]) == ("planned", None)


def test_a_fault_inside_shows_no_traceback(studio, monkeypatch):
    name = studio.written()["name"]
    monkeypatch.setattr(ecscript, "export", lambda *_: {}["secret"])
    response = studio.http.get(f"runs/{name}/download/pdf")
    assert response.status_code == 500 and "secret" not in response.text
    assert "went wrong" in response.json()["message"]


def test_nothing_is_printed_while_a_redo_waits(launch):
    studio = launch()
    name = studio.written()["name"]
    studio.send("POST", f"runs/{name}/redo", {"scene": 2, "note": "Shorter"})
    assert studio.settled(name)["status"] == "comparing"
    assert "First keep the new scene 2" in refused(studio, "GET", f"runs/{name}/download/zip")


def test_a_broken_limit_reaches_the_page(launch):
    model = ScriptedModel()
    studio = launch(model=model)
    run = studio.planned(avoid_names="Zed")
    folder = studio.runs / studio.go_on(run)["name"]
    with (folder / "script.fountain").open("a") as file:
        file.write("\nZed walks in.\n")
    misses = studio.settled(run["name"])["verdict"]["misses"]
    assert [(miss["scene"], "Zed" in miss["text"]) for miss in misses if miss["limit"]] == [
        (4, True)
    ]


def test_a_damaged_run_hides_no_other_and_can_be_deleted(studio):
    good = studio.planned()["name"]
    (studio.runs / "bad").mkdir()
    (studio.runs / "bad" / "run.json").write_text("{")
    listed = {run["name"]: run["status"] for run in studio.send("GET", "runs")}
    assert listed == {good: "planned", "bad": "damaged"}
    studio.send("PUT", f"runs/{good}/form", {"notes": {"1": "private"}})
    for name in listed:
        studio.send("DELETE", f"runs/{name}")
    assert list(studio.runs.iterdir()) == []


def test_a_draft_that_cannot_be_read_says_what_to_do(studio):
    for name, data, said in [
        ("play.pdf", b"%PDF-1.4", "Cannot read play.pdf: it is PDF. Save it as DOCX"),
        ("rows.jsonl", b'{"text": "Hello."}', "Choose one story or script."),
    ]:
        response = studio.http.post("draft", params={"name": name}, content=data)
        assert response.status_code == 400 and said in response.json()["message"]


def test_backstories_can_be_stopped(launch, gate, classifier):
    studio = launch(model=ScriptedModel(replies={"backstory": gate}), concurrency=1)
    wanted = {"event": "The phone rang in the hall.", "emotions": ["joy", "fear"]}
    assert "at least one" in refused(studio, "POST", "backstories/job", wanted | {"emotions": []})
    studio.send("POST", "backstories/job", wanted)
    gate.wait()
    studio.send("DELETE", "backstories/job")
    gate.open()
    studio.wait("backstories")
    assert studio.send("GET", "backstories") == {"job": None, "problem": None, "tries": []}
