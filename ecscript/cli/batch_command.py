"""The command that writes a script for each row of a table."""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import ecscript
from ecscript.cli.options import BaseUrl, Concurrency, Json, Model, Seed, Takes

Scheduler = Annotated[
    str | None, Option(help="A Dask scheduler's address. Default: threads on this machine.")
]
Checkpoints = Annotated[
    str | None,
    Option(help="A Postgres URL, which a cluster needs. Default: ECSCRIPT_CHECKPOINTS."),
]
PerMinute = Annotated[int | None, Option(help="Most requests a minute, across all workers.")]
AtOnce = Annotated[
    int | None, Option(help="Scripts in progress at once. Default: 6, or the cluster's threads.")
]


def batch(
    briefs: Annotated[
        str,
        Argument(help="A CSV or JSONL with premise and arc, or - for standard input."),
    ],
    out: Annotated[Path, Option(help="The batch's folder. Name it again to do what is missing.")],
    scheduler: Scheduler = None,
    checkpoints: Checkpoints = None,
    per_minute: PerMinute = None,
    at_once: AtOnce = None,
    model: Model = None,
    base_url: BaseUrl = None,
    method: Annotated[str | None, Option(help="As for write. Default: ecscript.")] = None,
    seed: Seed = None,
    reader: Annotated[str | None, Option(help="vader or neural, as for write.")] = None,
    logic: Annotated[
        bool | None, Option(help="Mend missing steps and contradictions. Default: on.")
    ] = None,
    backstory: Annotated[bool | None, Option(help="Give each protagonist a past.")] = None,
    style: Annotated[str | None, Option(help="Retell the action lines, as for write.")] = None,
    takes: Takes = None,
    concurrency: Concurrency = None,
    budget: Annotated[int | None, Option(help="Most tokens for any one script.")] = None,
    as_json: Json = False,
) -> None:
    """Write a script for each row of a table of briefs."""
    from ecscript.cli.batch_display import Progress
    from ecscript.cli.sources import source_of

    progress = Progress()
    done = ecscript.batch(
        source_of(briefs),
        out,
        method=method,
        scheduler=scheduler,
        checkpoints=checkpoints,
        per_minute=per_minute,
        at_once=at_once,
        on_start=progress.start,
        on_row=progress.show,
        model=model,
        base_url=base_url,
        seed=seed,
        reader=reader,
        logic=logic,
        backstory=backstory,
        style=style,
        takes=takes,
        concurrency=concurrency,
        budget=budget,
    )
    if as_json:
        for row in done.rows:
            print(json.dumps(asdict(row)))
    else:
        progress.summarise(done)
    if done.having("failed"):
        raise Exit(1)
