import json
import os
from pathlib import Path

import pytest

from tests.helpers import cli
from tests.texts import BRIGHT, DARK, in_scenes, planted, screenplay

DRAFT = screenplay(*in_scenes(planted("icarus")))


@pytest.fixture(autouse=True)
def _draft(_isolated):
    Path("draft.fountain").write_text(DRAFT)


def test_json_is_alone_on_standard_output():
    done = cli("arc", "draft.fountain", "--json", "--out", "report.html", "--out", "new/arc.json")
    found = json.loads(done.stdout)
    assert (found["reader"], found["shape"], len(found["curve"])) == ("neural", "icarus", 100)
    assert found["scenes"][0].keys() >= {"valence", "arousal", "dominance"}
    assert found["characters"].keys() == {"ANN", "BEN"}
    assert json.loads(Path("new/arc.json").read_bytes()) == found
    assert "icarus" in Path("report.html").read_text("utf-8")


def test_standard_input_is_explained_on_a_plain_console():
    text = DRAFT.replace("ANN", "ŁUCJA").replace("A Test", "A \x9b2J Test")
    windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    arguments = ("arc", "-", "--reader", "vader", "--target", "tragedy")
    shown = cli(*arguments, input=text.encode(), env=windows).stdout.decode("cp1252")
    for part in ("A  2J", "shape is icarus", "misses the target", "too dark", "Peak at", "?UCJA"):
        assert part in shown


def test_a_corpus_gives_a_line_a_row():
    rows = [{"sentences": [BRIGHT[0], DARK[0]]}, {"text": ""}, {"text": DRAFT}]
    Path("c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = cli("arc", "c.jsonl", "--json", "--reader", "labmt")
    first, second, third = map(json.loads, done.stdout.splitlines())
    assert first["valence"][0] > 0 > first["valence"][1] and first["shape"] is None
    assert "empty" in second["error"] and third["shape"] == "icarus"
    assert done.returncode == 2


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt"], b"missing.txt"),
        (["draft.fountain", "--out", "draft.fountain"], b".html"),
        (["c.json", "--out", "c.json"], b"overwrite"),
    ],
)
def test_bad_usage_is_an_error_and_changes_nothing(arguments, cause):
    Path("c.json").write_text(DRAFT)
    done = cli("arc", *arguments)
    assert (done.returncode, done.stdout) == (2, b"")
    assert cause in done.stderr and b"Traceback" not in done.stderr
    assert Path("draft.fountain").read_text() == Path("c.json").read_text() == DRAFT
