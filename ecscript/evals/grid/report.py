"""An experiment's results as Markdown, CSV and pictures."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean

from ecscript.evals.grid import figures, tables
from ecscript.evals.grid.judge import Judgement, code_of
from ecscript.evals.grid.measures import Measures
from ecscript.evals.grid.rows import Results, Row, slug
from ecscript.evals.grid.sheets import Concord, Scores
from ecscript.evals.grid.tables import Entry, Table
from ecscript.formats import picture, table
from ecscript.formats.saving import write_whole
from ecscript.story.script import Script

AGREEMENT, RATED = "table-4.csv", "table-4-by-method.csv"


@dataclass(frozen=True)
class Report:
    path: Path
    rows: tuple[Row, ...]
    tables: tuple[Table, ...]
    judgement: Judgement | None

    def __repr__(self) -> str:
        return f"<Report of {len(self.rows)} scripts in {self.path}>"


def write(results: Results, judgement: Judgement | None) -> Report:
    folder, scores = results.folder, judgement.scores if judgement else {}
    scripts = {row.key: results.script(row) for row in results.finished}
    codes = {key: code_of(script) for key, script in scripts.items()}
    judged = {key: scores.get(code, {}) for key, code in codes.items()}
    rows = tuple(row for _, row in sorted(results.rows.items()))
    entries = [Entry(row, tables.figures_of(row, judged.get(row.key, {}))) for row in rows]
    found = tuple(one for one in tables.tables(entries) if len(one.cells) > 1)
    parts = ["# Experiment", *_about(rows, judgement)]
    for one in found:
        write_whole(folder / f"{one.name}.csv", table.dumps(one.cells))
        parts += [f"## {one.title}", _markdown(one.cells), one.note]
    write_whole(folder / "rows.csv", table.dumps(_flat(rows, codes, judged)))
    for model in dict.fromkeys(row.model for row in rows):
        own = [entry for entry in entries if entry.row.model == model and entry.figures]
        parts += _pictures(folder, model, own, scripts)
    write_whole(folder / "report.md", ("\n\n".join(parts) + "\n").encode())
    return Report(folder / "report.md", rows, found, judgement)


def write_ratings(results: Results, found: Mapping[str, Concord], raters: Sequence[Scores]) -> None:
    cells = [[name, *dict(concord).values()] for name, concord in found.items()]
    header = ["dimension", *Concord.model_fields]
    write_whole(results.folder / AGREEMENT, table.dumps([header, *cells]))
    entries = []
    for row in results.finished:
        code = code_of(results.script(row))
        given = {d: [r[code][d] for r in raters if d in r.get(code, {})] for d in found}
        entries.append(Entry(row, {d: fmean(scores) for d, scores in given.items() if scores}))
    write_whole(results.folder / RATED, table.dumps(tables.rated(entries, list(found))))


def _about(rows: Sequence[Row], judgement: Judgement | None) -> Iterator[str]:
    for conditions in dict.fromkeys(row.conditions for row in rows):
        takes = f", {conditions.takes} take(s) a scene" if conditions.takes else ""
        yield (
            f"{len(rows)} scripts of {conditions.scenes} scenes and {conditions.words:,} words, "
            f"seed {conditions.seed}{takes}. Brackets are 95% bootstrap intervals."
        )
    yield _text(str(judgement)) if judgement else "No judge was asked."
    used = defaultdict(set)
    for row in (row for row in rows if row.measures):
        used[row.versions].add(row.method)
    yield "\n".join(
        _text(f"- ecscript {v.ecscript}, prompts {v.prompts}, model {v.model or 'unreported'}")
        + (f": {', '.join(sorted(methods))}" if len(used) > 1 else "")
        for v, methods in used.items()
    )
    if failed := [row for row in rows if row.error]:
        yield "\n".join(_text(f"- Failed: {', '.join(r.key)}: {r.error}") for r in failed)


def _pictures(
    folder: Path,
    model: str,
    entries: Sequence[Entry],
    scripts: Mapping[tuple[str, str, str], Script],
) -> Iterator[str]:
    ours = defaultdict(list)
    for row in (entry.row for entry in entries if entry.row.method == "ecscript"):
        ours[row.brief.arc.name].append(scripts[row.key])
    drawn = {5: ("ecscript's arcs", figures.arcs(ours))} if ours else {}
    drawn[6] = "each script, by arc", figures.by_arc(entries)
    for number, (title, figure) in drawn.items():
        name = f"figure-{number}-{slug(model)}.png"
        write_whole(folder / name, picture.rendered(figure, "png"))
        yield from (f"## Figure {number}: {title}", _text(model), f"![{title}]({name})")


def _flat(
    rows: Sequence[Row],
    codes: Mapping[tuple[str, str, str], str],
    judged: Mapping[tuple[str, str, str], Mapping[str, float]],
) -> Iterator[Sequence[object]]:
    dimensions = list(dict.fromkeys(name for scores in judged.values() for name in scores))
    costs = ("calls", "input_tokens", "output_tokens")
    about = ("model", "method", "premise", "theme", "error", "seconds", "alone")
    yield [*about, "code", "arc", *Measures.model_fields, *costs, *dimensions]
    for row in rows:
        yield [
            *(getattr(row, name) for name in about),
            codes.get(row.key),
            row.brief.arc.name,
            *(getattr(row.measures, name, None) for name in Measures.model_fields),
            *(getattr(row.usage, name) for name in costs),
            *(judged.get(row.key, {}).get(name) for name in dimensions),
        ]


def _markdown(cells: Sequence[Sequence[str]]) -> str:
    if len({line[0] for line in cells[1:]}) == 1:  # one model, which is named above
        cells = [line[1:] for line in cells]
    header, *body = (f"| {' | '.join(map(_text, line))} |" for line in cells)
    return "\n".join([header, "|" + "---|" * len(cells[0]), *body])


def _text(words: str) -> str:
    """A model's name or its error stays text."""
    return re.sub(r"[\\`*_\[\]<>|&]", r"\\\g<0>", " ".join(words.split()))
