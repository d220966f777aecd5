import json
from pathlib import Path

from ecscript.story.structure import FEATURES
from ecscript.testing.server import serving
from tests.drafts.test_retelling import CLUSTERS
from tests.drafts.test_structure import SCRIPT
from tests.helpers import cli


def test_backstory_gives_the_fixed_keys_and_lists_the_emotions():
    with serving() as server:
        served = ("--model", "openai:stand-in", "--base-url", server.url)
        done = cli("backstory", "The door shut.", "--emotion", "Fear", "--json", *served)
        wrong = cli("backstory", "The door shut.", "--emotion", "envy", *served)
    (story,) = json.loads(done.stdout)["stories"]
    assert (story["emotion"], story["sentences"][4:]) == ("fear", ["The door shut."])
    assert story["carried"] is False
    assert wrong.returncode == 2
    assert b"relief, sadness" in wrong.stderr


def test_a_missing_file_is_not_taken_for_an_event():
    done = cli("backstory", "my events.txt", "--json")
    assert (done.returncode, b"Cannot read my events.txt" in done.stderr) == (2, True)


def test_retell_prints_and_saves_but_never_overwrites():
    Path("c.json").write_text(json.dumps(CLUSTERS))
    done = cli("retell", "c.json", "--style", "concise", "--out", "told.txt")
    told = " ".join(cluster[0] for cluster in CLUSTERS)
    assert done.stdout.decode().strip() == Path("told.txt").read_text().strip() == told
    assert cli("retell", "c.json", "--style", "vivid", "--out", "c.json").returncode == 2


def test_structure_gives_the_fixed_keys_and_a_table():
    Path("s.fountain").write_text(SCRIPT)
    shown = cli("structure", "s.fountain", "--out", "s.json").stdout.decode()
    assert "2. INT. HALL - DAY" in shown
    assert list(json.loads(Path("s.json").read_bytes())["counts"]) == list(FEATURES)
