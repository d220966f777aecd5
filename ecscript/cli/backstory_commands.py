"""The commands for backstories and their measures. Each imports its work when it runs."""

import json
import re
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import ecscript
from ecscript.cli.options import (
    AnyText,
    BaseUrl,
    Budget,
    By,
    Concurrency,
    Json,
    Model,
    Seed,
    Trace,
)
from ecscript.cli.sources import source_of

_FILE_NAME = re.compile(
    r"(?i)\.(txt|md|csv|tsv|jsonl?|ndjson|docx?|xlsx?|pdf|rtf)$|^\S*([/\\]\S*|\.[a-z]{2,8})$"
)


def backstory(
    event: Annotated[
        str, Argument(help="A sentence, or a file of them: .txt, or .csv or .jsonl with text.")
    ],
    emotion: Annotated[
        list[str] | None, Option(help="Only this emotion. Can be repeated. Default: all 13.")
    ] = None,
    method: Annotated[
        str,
        Option(help="ecscript, or the paper's baseline, plan-construct or plan-construct-revise."),
    ] = "ecscript",
    measure: Annotated[
        bool, Option("--measure", help="Add label likelihoods and coherence, by local models.")
    ] = False,
    out: Annotated[
        Path | None,
        Option(help="Save as .html, .json, .png or .svg; for a file, as .jsonl, which resumes."),
    ] = None,
    takes: Annotated[int | None, Option(help="Candidates in each round. Default: 2.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Write the pasts that would make one event evoke each emotion."""
    from ecscript.cli.arc_display import show_corpus
    from ecscript.cli.backstory_display import show_backstories
    from ecscript.cli.run_display import Progress
    from ecscript.formats.saving import kind_of

    with Progress() as progress:
        options: dict[str, Any] = {
            "method": method, "takes": takes, "model": model, "base_url": base_url, "seed": seed,
            "concurrency": concurrency, "budget": budget, "trace": trace, "on_event": progress.show,
        }  # fmt: skip
        if event == "-" or _FILE_NAME.search(event):
            source = source_of(event)
            if not (out or as_json):
                raise ecscript.InputError("A file of events needs --out FILE.jsonl, or --json.")
            rows = ecscript.backstory_set(source, out, emotion, measure=measure, **options)
            show_corpus(rows, as_json)
            return
        charted = out is not None and kind_of(out) in ("png", "svg")
        result = ecscript.backstory(event, emotion, measure=measure or charted, **options)
    show_backstories(result, as_json)
    if out:
        result.save(out)
        print(f"Saved {out}", file=sys.stderr)


def events(
    count: Annotated[int, Argument(help="How many, spread evenly over ten types of occasion.")],
    model: Model = None,
    base_url: BaseUrl = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Make up events to give backstories to, a line each."""
    from ecscript.cli.run_display import Progress

    with Progress() as progress:
        written = ecscript.write_events(
            count,
            on_event=progress.show,
            model=model,
            base_url=base_url,
            seed=seed,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    for event in written:
        print(json.dumps(event) if as_json else event["text"])
    if len(written) < count:
        print(f"The model gave no usable event for {count - len(written)} more.", file=sys.stderr)


def coherence(
    file: AnyText,
    by: By = None,
    scorer: Annotated[
        str | None, Option(help="A SmolLM2 repository or folder. Default: the 135M model.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Test whether a text reads better in its own order than shuffled."""
    from ecscript.cli.arc_display import progress_bar, show_corpus
    from ecscript.drafts.coherence import Coherence

    source = source_of(file)
    with progress_bar("rows" if source.is_corpus else "parts") as on_progress:
        options: dict[str, Any] = {"by": by, "scorer": scorer, "on_progress": on_progress}
        if source.is_corpus:
            show_corpus(ecscript.coherence_of_corpus(source, **options), as_json)
            return
        found = Coherence(coherence=ecscript.coherence(source, **options))
    print(json.dumps(found.as_json()) if as_json else found.summary[0])


def agreement(
    ratings: Annotated[Path, Argument(help="A CSV with the columns event, emotion and rating.")],
    stories: Annotated[
        Path | None, Option(help="The rated backstories, made with --measure, for Spearman.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Fleiss' kappa and Spearman for people's ratings of backstories."""
    from ecscript.cli.backstory_display import show_agreement

    measured = ecscript.load_backstories(stories) if stories else []
    show_agreement(ecscript.agreement(ratings, measured), as_json)
