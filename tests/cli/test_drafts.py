import json
from pathlib import Path

from ecscript.testing.server import serving
from tests.drafts.test_revising import DRAFT
from tests.helpers import cli
from tests.tools.test_seams import STORIES


def test_check_gives_a_line_a_row():
    rows = [{"sentences": STORIES[0]}, {"text": DRAFT}]
    Path("c.jsonl").write_text("\n".join(map(json.dumps, rows)))
    done = cli("check", "c.jsonl", "--json", "--threshold", "0.0001")
    story, script = map(json.loads, done.stdout.splitlines())
    assert (len(story["seams"]), len(script["seams"])) == (4, 7)
    assert [gap["score"] for gap in story["gaps"]] == sorted(story["seams"], reverse=True)
    assert all(story["seams"][gap["before"] - 2] == gap["score"] for gap in story["gaps"])


def test_check_quotes_a_contradiction():
    draft = DRAFT.replace("INT. ROOM 8", "Ben dies.\n\nINT. ROOM 8")
    shown = cli("check", "-", input=draft.encode()).stdout.decode()
    assert 'BEN speaks, but is dead.\n  scene 7: "Ben dies."\n  scene 8, BEN: "' in shown


def test_revise_shows_notes_a_diff_and_both_curves():
    Path("draft.fountain").write_text(DRAFT)
    with serving() as server:
        done = cli(
            *("revise", "draft.fountain", "--arc", "rags to riches", "--out", "new.fountain"),
            *("--model", "openai:stand-in", "--base-url", server.url, "--no-logic", "--scene", 8),
        )
    assert b"Scene 8 is too dark." in done.stderr
    for part in (b"\n- ANN: ", b"\n+ ANN: ", b"It misses the target", b"\nAfter", b"1 of 8 scenes"):
        assert part in done.stdout
