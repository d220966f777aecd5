import json

import pytest

import ecscript
from ecscript.testing import ScriptedModel
from ecscript.tools.neural import NeuralReader


def page(run):
    return (run.folder / "report.html").read_text("utf-8")


def test_a_run_is_checked_against_its_plan(write):
    run = write(reader=None)
    planned = [scene.planned.arousal for scene in run.reading.scenes]
    assert planned == pytest.approx([2 * beat.vad.scene.arousal - 1 for beat in run.plan.beats])
    delivered = json.loads((run.folder / "run.json").read_bytes())["delivered"]
    assert delivered["valence"] > 0.8
    assert f"arousal r {delivered['arousal']:z.2f}, dominance r" in page(run)


def test_the_folder_reads_as_the_run_was_judged(write):
    run = write()
    fit = ecscript.read_arc(run.folder, target="cinderella", reader="vader").target
    assert (fit.matched, fit.r) == (run.verdict.matched, pytest.approx(run.verdict.r, abs=0.01))


def test_resuming_keeps_the_reader_and_follows_hand_edits(write):
    run = write()
    script = run.folder / "script.fountain"
    script.write_text(script.read_text("utf-8") + "\nA heron lands.\n", "utf-8")
    (run.folder / "report.html").unlink()
    assert ecscript.resume(run.folder, model=ScriptedModel()).reading.reader == "vader"
    assert "A heron lands." in page(run)


def test_a_script_is_not_lost_for_want_of_the_neural_reader(write, monkeypatch):
    def offline(_self):
        raise ecscript.ModelError("Cannot download")

    monkeypatch.setattr(NeuralReader, "load", offline)
    assert "vader reader" in page(write(reader=None))


def test_labmt_cannot_steer(write):
    with pytest.raises(ecscript.InputError, match="Use neural, vader"):
        write(reader="labmt")
