"""The command that runs the paper's experiment."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

import ecscript
from ecscript.cli.batch_command import AtOnce, Checkpoints, PerMinute, Scheduler
from ecscript.cli.options import BaseUrl, Concurrency, Json, Takes

if TYPE_CHECKING:
    from ecscript.evals.grid.rows import Row


def evaluate(
    out: Annotated[Path, Option(help="The experiment's folder. Name it again to go on.")],
    method: Annotated[
        list[str] | None, Option(help="Repeat it, or use commas. Default: all twelve.")
    ] = None,
    model: Annotated[
        list[str] | None, Option(help="Can be repeated. Default: ECSCRIPT_MODEL, else embedded.")
    ] = None,
    premises: Annotated[
        str, Option(help="held-out (48), tuning (12), or a CSV with premise and arc.")
    ] = "held-out",
    count: Annotated[int | None, Option(help="Only the first so many premises.")] = None,
    words: Annotated[int, Option(help="The length of every script.")] = 900,
    scenes: Annotated[int, Option(help="The scenes in every script.")] = 8,
    seed: Annotated[int, Option(help="Fixes the random choices.")] = 0,
    takes: Takes = None,
    judge: Annotated[str | None, Option(help="A model to score the scripts.")] = None,
    base_url: BaseUrl = None,
    timed: Annotated[
        int, Option(help="Write the first so many premises one script at a time, to time them.")
    ] = 2,
    at_once: AtOnce = None,
    scheduler: Scheduler = None,
    checkpoints: Checkpoints = None,
    per_minute: PerMinute = None,
    concurrency: Concurrency = None,
    estimate: Annotated[bool, Option("--estimate", help="Print the cost, and stop.")] = False,
    sheets: Annotated[
        bool, Option("--sheets", help="Only write blind rating sheets for the scripts so far.")
    ] = False,
    ratings: Annotated[
        list[Path] | None, Option(help="Only compare filled sheets. Give it once for each rater.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Compare methods and models on many premises, as the paper does."""
    from ecscript.cli import terminal
    from ecscript.evals.grid.report import RATED
    from ecscript.evals.grid.trials import METHODS

    screen, progress = terminal.console(), terminal.console(stderr=True)
    experiment = ecscript.Experiment(
        out,
        methods=[name.strip() for names in method or METHODS for name in names.split(",")],
        models=model or (),
        premises=premises,
        count=count,
        words=words,
        scenes=scenes,
        seed=seed,
        takes=takes,
        judge=judge,
        base_url=base_url,
        timed=timed,
        at_once=at_once,
        scheduler=scheduler,
        checkpoints=checkpoints,
        per_minute=per_minute,
        concurrency=concurrency,
    )
    if sheets:
        folder = experiment.write_sheets()
        print(json.dumps({"sheets": str(folder)}) if as_json else f"Give each rater {folder}.")
    elif ratings:
        found = {name: dict(one) for name, one in experiment.agreement(ratings).items()}
        if as_json:
            print(json.dumps(found))
            return
        terminal.print_table(
            screen,
            ["dimension", "scripts", "raters", "ICC(2,1)", "ICC(2,k)", "Spearman"],
            ([name, *map(_figure, one.values())] for name, one in found.items()),
        )
        screen.print(f"Spearman is against a fit judge. Each method's ratings: {out / RATED}")
    elif estimate:
        print(experiment.estimate().model_dump_json() if as_json else experiment.estimate())
    else:
        progress.print(str(experiment.estimate()))
        report = experiment.run(lambda row: progress.print(terminal.plain(_line(row))))
        if as_json:
            rows = [row.model_dump(mode="json") for row in report.rows]
            tables = {table.name: table.cells for table in report.tables}
            print(json.dumps({"report": str(report.path), "tables": tables, "rows": rows}))
            return
        for table in report.tables[:2]:
            if table.name in ("table-3", "table-6"):
                shown = [n for n, name in enumerate(table.cells[0]) if name in _HEADLINES]
                several = len({line[0] for line in table.cells[1:]}) > 1
                header, *body = (
                    [" ".join(line[not several : 2]), *(line[n] for n in shown)]
                    for line in table.cells
                )
                screen.print(table.title)
                terminal.print_table(screen, header, body)
        if report.judgement:
            screen.print(terminal.plain(str(report.judgement)))
        screen.print(f"Report: {report.path}")


_HEADLINES = ("failed", "DTW", "r", "right shape")


def _figure(value: float | None) -> str:
    return "" if value is None else f"{value:.3g}"


def _line(row: Row) -> str:
    outcome = f"DTW {row.measures.dtw:.1f}, r {row.measures.r:z.2f}" if row.measures else row.error
    return f"{row.premise} {row.method}: {outcome}"
