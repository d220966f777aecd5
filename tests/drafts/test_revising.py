import json
from pathlib import Path

import pytest

import ecscript
from ecscript import BudgetError, InputError, ModelError
from ecscript.formats import fountain
from ecscript.testing import ScriptedModel
from tests.helpers import questions, swapping
from tests.texts import in_scenes, planted, screenplay

pytestmark = pytest.mark.usefixtures("detector")

SENTENCES = [f"{text[:-1]} by gate {n}." for n, text in enumerate(planted("icarus", 64))]
DRAFT = screenplay(*in_scenes(SENTENCES, 8))


@pytest.fixture(autouse=True)
def _draft(_isolated):
    Path("draft.fountain").write_text(DRAFT)


def revise(arc="rags-to-riches", **options):
    options = {"out": "new.fountain", "model": ScriptedModel(), "reader": "vader"} | options
    return ecscript.revise("draft.fountain", arc, **options)


def scenes_of(path):
    return fountain.split(Path(path).read_text())[1]


def test_few_scenes_change_and_the_rest_keep_their_bytes():
    done = revise()
    assert done.after.target.dtw < done.before.target.dtw / 2
    assert 8 in done.changed and len(done.changed) <= 4
    pairs = enumerate(zip(scenes_of("draft.fountain"), scenes_of("new.fountain"), strict=True), 1)
    assert [number for number, (old, new) in pairs if old != new] == done.changed
    assert Path("draft.fountain").read_text() == DRAFT
    record = json.loads(Path("new.fountain.revision.json").read_text())
    added = [line for lines in done.diffs.values() for line in lines if line.startswith("+")]
    assert len(record["model_lines"]) == len(added) > 0
    assert len(list(Path().iterdir())) == 3


def test_a_long_draft_is_brought_as_near_as_a_short_one():
    long = [f"{text[:-1]} by gate {n}." for n, text in enumerate(planted("icarus", 320))]
    Path("draft.fountain").write_text(screenplay(*in_scenes(long, 5)))
    done = revise(logic=False)
    assert done.after.target.dtw < done.before.target.dtw / 2 and len(done.changed) <= 32


def test_notes_need_no_model_and_write_nothing():
    done = revise(notes_only=True, model="openai:unreachable")
    assert "Scene 8 is too dark." in map(str, done.notes)
    assert done.after is None and not Path("new.fountain").exists()


def test_a_draft_on_its_arc_is_copied_as_it_is():
    model = ScriptedModel()
    assert revise("icarus", model=model).changed == [] and not questions(model, "reviser")
    assert Path("new.fountain").read_text() == DRAFT


def test_picked_and_locked_scenes():
    assert revise(scenes=[8]).changed == [8]
    assert {7, 8}.isdisjoint(revise(lock=[7, 8], out="other.fountain").changed)


def test_a_rewrite_that_does_not_help_is_not_kept():
    model = ScriptedModel(replies={"reviser": swapping("magnificent", "killing, hated, evil")})
    done = revise(model=model, scenes=[8])
    assert model.calls and done.changed == [] and done.remaining == done.notes


def test_a_dead_speaker_is_written_out():
    Path("draft.fountain").write_text(DRAFT.replace("INT. ROOM 8", "Ben dies.\n\nINT. ROOM 8"))
    done = revise("icarus")
    assert any("BEN speaks, but is dead" in note.note for note in done.notes)
    assert done.changed == [8] and done.after.script.scenes[7].speakers == {"ANN"}


def test_a_fact_broken_all_through_is_left_to_the_writer():
    Path("draft.fountain").write_text(DRAFT.replace("INT. ROOM 3", "Ben dies.\n\nINT. ROOM 3"))
    done = revise("icarus")
    assert done.changed == [] and [note.scene for note in done.remaining] == [3, 4, 5, 6, 7, 8]


def test_a_voice_over_stays_one():
    head, _, tail = DRAFT.rpartition("\nBEN\n")
    Path("draft.fountain").write_text(f"{head}\nBEN (V.O.)\n{tail}")
    lines = revise(scenes=[8]).after.script.scenes[7].transcript
    assert {line.split(":")[0] for line in lines if ":" in line} == {"ANN", "BEN", "BEN (V.O.)"}


def test_an_earlier_record_is_not_overwritten():
    Path("new.fountain.revision.json").write_text("mine")
    with pytest.raises(InputError, match="never overwritten"):
        revise()


def test_a_scene_with_no_speakers_can_be_rewritten():
    silent = DRAFT[: DRAFT.index("INT. ROOM 8")] + "INT. END\n\n" + " ".join(SENTENCES[-8:])
    Path("draft.fountain").write_text(silent)
    done = revise(scenes=[8])
    assert done.changed == [8] and not done.after.script.scenes[7].speakers


def test_a_stopped_revision_pays_for_nothing_twice():
    first, second = ScriptedModel(), ScriptedModel()
    with pytest.raises(BudgetError):
        revise(model=first, budget=1, concurrency=1)
    assert not Path("new.fountain").exists()
    revise(model=second)
    assert first.calls and not set(first.calls) & set(second.calls)


def test_a_refusal_leaves_no_copy():
    with pytest.raises(ModelError, match="refused"):
        revise(model=ScriptedModel(replies={"reviser": "I'm sorry, I can't write that."}))
    assert [path.name for path in Path().iterdir()] == ["draft.fountain"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"out": "draft.fountain"}, "never overwritten"),
        ({"out": None}, "--out"),
        ({"out": "new.fdx"}, "format"),
        ({"scenes": [9]}, "no scene 9"),
        ({"scenes": [2], "lock": [2]}, "both"),
        ({"arc": "wobble"}, "Unknown arc"),
    ],
)
def test_bad_input_is_named(options, cause):
    with pytest.raises(InputError, match=cause):
        revise(**options)
    assert Path("draft.fountain").read_text() == DRAFT
