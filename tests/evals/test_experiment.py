import csv
import json
import math
import re
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from typer.testing import CliRunner

import ecscript
from ecscript import Experiment, InputError, ModelError
from ecscript.cli.app import app
from ecscript.evals.grid import judge, measures, sheets
from ecscript.evals.grid.premises import load_premises
from ecscript.evals.grid.rows import Results
from ecscript.evals.grid.trials import METHODS
from ecscript.formats import table
from ecscript.testing import ScriptedModel
from ecscript.testing.server import serving
from ecscript.tools import likelihood, repetition, shuffle
from tests.batches.common import ctrl_c_at


@pytest.fixture(autouse=True)
def _quick(monkeypatch, detector):
    monkeypatch.setattr(likelihood, "scorer", lambda _source: None)
    monkeypatch.setattr(shuffle, "coherence", lambda _scenes, sampled: 0.5)
    measures.measure.cache_clear()


def experiment(model=None, **options):
    options = {"methods": ["ecscript", "paper"], "count": 2, "words": 400, "scenes": 4} | options
    return Experiment("out", models=[model or ScriptedModel()], **options)


def cells(report, name):
    header, *body = next(one.cells for one in report.tables if one.name == name)
    return {line[1]: dict(zip(header, line, strict=True)) for line in body}


def test_the_premises_are_balanced_and_the_sets_are_apart():
    held_out, tuning = (load_premises(name, 900, 8) for name in ("held-out", "tuning"))
    assert set(Counter(p.brief.arc.name for p in held_out).values()) == {8}
    assert len({p.theme for p in held_out}) == 7
    assert len({p.brief.arc.name for p in held_out[:6]}) == 6
    assert len({p.brief.premise for p in held_out + tuning}) == 60


def test_every_method_runs_and_costs_about_its_estimate(tmp_path):
    model = ScriptedModel()
    grid = experiment(model, methods=list(METHODS), words=900, scenes=8, count=1, timed=1)
    estimate, report = grid.estimate(), grid.run()
    assert {row.method for row in report.rows if row.measures} == set(METHODS)
    assert all(765 <= row.measures.words <= 1035 for row in report.rows)
    assert 0.6 < estimate.calls / len(model.calls) < 1.6
    assert cells(report, "table-7")["agents-room"]["total calls"] == "9.0"
    assert cells(report, "table-7")["plan-and-write"]["total calls"] == "2.0"
    assert cells(report, "paired")["no-logic"]["DTW ratio"] == "1.00"
    assert not cells(report, "measures")["no-logic"]["s per 1,000 words"]
    for name in re.findall(r"\]\((.*?)\)", report.path.read_text("utf-8")):
        assert (tmp_path / "out" / name).read_bytes().startswith(b"\x89PNG")


def test_an_ablation_borrows_its_calls_and_is_still_charged_for_them():
    experiment(methods=["ecscript"]).run()
    model = ScriptedModel()
    costs = cells(experiment(model, methods=["no-revision"]).run(), "table-7")
    assert not model.calls
    assert costs["no-revision"]["S1 tokens"] == costs["ecscript"]["S1 tokens"] != "0"


def test_the_control_spends_at_least_what_ecscript_spent():
    rows = {row.method: row for row in experiment(methods=["control"], count=1, takes=8).run().rows}
    assert rows["control"].usage.tokens >= rows["ecscript"].usage.tokens
    assert rows["control"].usage.calls >= 2 * (7 + 2 * 4)


def test_a_failure_is_a_row_and_only_an_unreached_model_is_tried_again():
    replies = {"writer.paper_scene": "no", "writer.scene": RuntimeError("down")}
    report = experiment(ScriptedModel(replies=replies)).run()
    assert cells(report, "table-3")["paper"]["failed"] == "2"
    assert cells(report, "table-3")["paper"]["right shape"] == "0 of 2"
    model = ScriptedModel()
    assert experiment(model).estimate().scripts == 2
    failed = {
        name: row["failed"] for name, row in cells(experiment(model).run(), "table-3").items()
    }
    assert failed == {"paper": "2", "ecscript": "0"}
    assert not [label for label, _ in model.calls if label.startswith(("planner", "designer"))]


def test_a_model_that_is_never_reached_is_an_error():
    with pytest.raises(ModelError, match="bad key"):
        experiment(ScriptedModel(replies={"planner": RuntimeError("bad key")})).run()


def test_other_settings_or_premises_are_not_mixed_in(tmp_path):
    experiment(count=1).run()
    with pytest.raises(InputError, match="words=400"):
        experiment(words=500).run()
    (tmp_path / "own.csv").write_text("Premise;Arc\n\nA cook loses a bet.;Icarus\n", "utf-8-sig")
    with pytest.raises(InputError, match="another premise called p01"):
        experiment(premises="own.csv").run()


def judging(prefers_order):
    """A judge that knows the true scripts by heart, or that gives everything 70."""
    results = Results(ecscript.Experiment("out").folder)
    known = [judge.shown(results.script(row)) for row in results.finished]

    class Judge(ScriptedModel):
        def _next(self, label, question):
            self.calls.append((self.temperature, question))
            place = next((n for n, text in enumerate(known) if text in question), -20)
            score = 70 + place * prefers_order
            return {"assessments": [{"reason": "So.", "score": score + n} for n in range(5)]}

    return Judge()


def test_a_fit_judge_scores_every_script_blind_and_cold():
    experiment(count=4).run()
    model = judging(True)
    report = experiment(count=4, judge=model).run()
    assert report.judgement.fit
    assert cells(report, "table-3")["ecscript"]["alignment"] == "73.5 ± 1.3"
    assert {heat for heat, _ in model.calls} == {0}
    assert not any(re.search("ecscript|paper", question) for _, question in model.calls)


def test_a_judge_that_cannot_tell_shuffled_scenes_is_withheld():
    experiment(count=4).run()
    model = judging(False)
    report = experiment(count=4, judge=model).run()
    assert "coherence" not in cells(report, "table-3")["ecscript"]
    assert "withheld" in report.path.read_text("utf-8")
    assert len(model.calls) == 4


def test_a_judge_is_not_asked_about_too_few_scripts():
    experiment(count=3).run()
    model = judging(True)
    assert "was not asked" in str(experiment(count=3, judge=model).run().judgement)
    assert not model.calls


def test_a_judge_that_gave_no_scores_is_asked_again():
    first = experiment(count=4, judge=ScriptedModel(replies={"judge": "Fine."})).run().judgement
    assert "gave no usable score for 2" in str(first)
    second = experiment(count=4, judge=ScriptedModel()).run().judgement
    assert (second.tried, second.unscored) == (2, 0)


def test_ctrl_c_says_how_to_go_on():
    with serving(ctrl_c_at(2)) as server:
        words = f"eval --out out --method paper --count 1 --model openai:x --base-url {server.url}"
        stopped = CliRunner().invoke(app, words.split())
    assert stopped.exit_code == 130
    assert "Stopped. Finished work is kept." in stopped.stderr


def test_sheets_go_out_blind_and_ratings_come_back(tmp_path):
    experiment(count=4).run()
    grid = experiment(count=4, judge=judging(True))
    scores = grid.run().judgement.scores
    folder = grid.write_sheets()
    assert not any(re.search(b"ecscript|paper", file.read_bytes()) for file in folder.iterdir())
    codes = [
        row["script"]
        for row in table.rows((folder / "sheet.csv").read_text("utf-8-sig"), []).values()
    ]
    for rater in range(2):
        lines = [f"{code};{scores[code]['coherence'] + rater:.0f},5" for code in codes]
        (tmp_path / f"{rater}.csv").write_text("\n".join(["Script;Coherence", *lines]))
    (found,) = grid.agreement(["0.csv", "1.csv"]).values()
    assert (found.scripts, found.spearman) == (8, pytest.approx(1))
    assert 0.9 < found.icc_single < found.icc_mean < 1
    rated = table.rows((grid.folder / "table-4-by-method.csv").read_text("utf-8-sig"), [])
    ours = next(row for row in rated.values() if row["method"] == "ecscript")
    assert ours["coherence"].startswith("74.5 (")  # the judge's 73.5, and the raters' additions
    assert all(code in (grid.folder / "rows.csv").read_text("utf-8-sig") for code in codes)
    (folder / "sheet.csv").write_text(f"script,coherence\n{codes[0]},101")
    with pytest.raises(InputError, match="row 2: '101' is not a score"):
        grid.write_sheets()


def test_icc_on_shrout_and_fleiss_own_example():
    scores = [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]]
    assert sheets.icc(np.array(scores)) == pytest.approx((0.29, 0.62), abs=0.005)


def test_diversity_and_repetition_by_hand():
    assert measures.distinct_l("a b c d a b c d") == pytest.approx(4 / 5 * (1 + math.log2(8)))
    assert repetition.said_before(["a b c d e", "a b c d x", "p q r s t"]) == 1 / 4


@given(st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0")))
def test_no_cell_is_a_formula(text):
    (cell, number), *rest = csv.reader(
        table.dumps([[text, -0.5]]).decode("utf-8-sig").splitlines(keepends=True)
        if text.isprintable()
        else [table.dumps([[text, -0.5]]).decode("utf-8-sig")]
    )
    assert (cell in (text, f"'{text}"), number, rest) == (True, "-0.5", [])
    assert not re.match(r"\s*[=+@]|\s*-(?![\d.]+$)", cell)


def test_the_command():
    with serving() as server:
        words = "eval --out out --method dramatron,s1 --count 1 --model openai:x"
        words += f" --base-url {server.url}"
        before = CliRunner().invoke(app, [*words.split(), "--estimate", "--json"])
        assert (json.loads(before.stdout)["scripts"], server.exchanges) == (2, [])
        done = CliRunner().invoke(app, words.split())
    assert "dramatron" in done.stdout
    again = CliRunner().invoke(app, [*words.split(), "--json"])
    assert [row["error"] for row in json.loads(again.stdout)["rows"]] == [None, None]
