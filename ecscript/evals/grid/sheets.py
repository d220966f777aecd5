"""Blind rating sheets out, and how far the ratings that come back agree: the paper's Table IV."""

import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from scipy.stats import spearmanr

from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.evals.grid.judge import DIMENSIONS, code_of, shown
from ecscript.formats import loading, table
from ecscript.formats.saving import write_whole
from ecscript.story.base import Frozen
from ecscript.story.brief import Brief
from ecscript.story.script import Script

Scores = Mapping[str, Mapping[str, float]]


class Concord(Frozen):
    """ICC(2,1) is for one rater and ICC(2,k) for their mean. None is for no figure."""

    scripts: int
    raters: int
    icc_single: float | None
    icc_mean: float | None
    spearman: float | None


def write(folder: Path, scripts: Sequence[tuple[Brief, Script]]) -> None:
    """In the order of their codes, which is as good as random."""
    coded = dict(sorted({code_of(script): (brief, script) for brief, script in scripts}.items()))
    guide = ["Score each script from 0 (worst) to 100 (best) in your own copy of the sheet.", ""]
    guide += [f"{name}: {meaning}." for name, meaning in DIMENSIONS.items()]
    write_whole(folder / "instructions.txt", "\n".join([*guide, ""]).encode())
    for code, (brief, script) in coded.items():
        text = f"Premise: {brief.premise}\nArc: {brief.arc.named}.\n\n{shown(script)}\n"
        write_whole(folder / f"{code}.txt", text.encode())
    blank = [[code, *[""] * len(DIMENSIONS)] for code in coded]
    sheet, data = folder / "sheet.csv", table.dumps([["script", *DIMENSIONS], *blank])
    if sheet.exists() and scores_in(sheet, None):
        raise InputError(f"{sheet} has ratings in it. Move it before making new sheets.")
    write_whole(sheet, data)


def concord(raters: Sequence[Scores], judged: Scores) -> dict[str, Concord]:
    """Each dimension uses the scripts that every rater scored on it."""
    codes, found = sorted({code for rater in raters for code in rater}), {}
    for dimension in DIMENSIONS:
        rated = [c for c in codes if all(dimension in r.get(c, {}) for r in raters)]
        if len(rated) < 3:
            continue
        scores = np.array([[rater[code][dimension] for rater in raters] for code in rated])
        pairs = [
            (mean, judged[code][dimension])
            for code, mean in zip(rated, scores.mean(axis=1), strict=True)
            if code in judged
        ]
        with warnings.catch_warnings(action="ignore"):  # about figures that come out as NaN
            rho = spearmanr(pairs).statistic if len(pairs) > 2 else math.nan
            single, mean, rho = (None if not math.isfinite(x) else x for x in (*icc(scores), rho))
        found[dimension] = Concord(
            scripts=len(rated), raters=len(raters), icc_single=single, icc_mean=mean, spearman=rho
        )
    if not found:
        raise InputError("No three scripts were scored by every rater. Give fuller sheets.")
    return found


def icc(scores: NDArray[np.float64]) -> tuple[float, float]:
    """Shrout and Fleiss's ICC(2,1) and ICC(2,k), from a row a script and a column a rater."""
    n, k = scores.shape
    by_script, by_rater = scores.mean(axis=1, keepdims=True), scores.mean(axis=0)
    scripts, raters = k * by_script.var(ddof=1), n * by_rater.var(ddof=1)
    error = np.sum((scores - by_script - by_rater + scores.mean()) ** 2) / ((n - 1) * (k - 1))
    return (
        float((scripts - error) / (scripts + (k - 1) * error + k * (raters - error) / n)),
        float((scripts - error) / (scripts + (raters - error) / n)),
    )


def scores_in(sheet: Source | File, codes: Collection[str] | None) -> dict[str, dict[str, float]]:
    file, found = opened(sheet), {}
    with blaming(file.name):
        for number, row in table.rows(loading.plain_text(file.data), ["script"]).items():
            code = row["script"].lower()
            if code in found or (codes is not None and code not in codes):
                problem = "is rated twice" if code in found else "is not in this experiment"
                raise InputError(f"in row {number}: {code[:20]!r} {problem}")
            if scores := {d: _score(row[d], number) for d in DIMENSIONS if row.get(d)}:
                found[code] = scores
    return found


def _score(cell: str, number: int) -> float:
    try:
        score = float(cell.replace(",", "."))
    except ValueError:
        score = math.nan
    if not 0 <= score <= 100:
        raise InputError(f"in row {number}: {cell[:20]!r} is not a score from 0 to 100")
    return score
