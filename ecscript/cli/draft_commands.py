"""The commands that work on a text the user brings. Each imports its work when it runs."""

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
    Logic,
    Model,
    Seed,
    Takes,
    Trace,
)
from ecscript.cli.sources import require_other, source_of


def arc(
    file: AnyText,
    target: Annotated[
        str | None, Option(help="An arc to compare it with, as for write's --arc.")
    ] = None,
    reader: Annotated[str, Option(help="neural, vader or labmt.")] = "neural",
    window: Annotated[
        int | None, Option(help="Words behind each point of the curve. Default: a fifth of them.")
    ] = None,
    lens: Annotated[
        float | None, Option(help="labmt leaves out words nearer neutral than this. Default: 1.")
    ] = None,
    out: Annotated[
        list[Path] | None, Option(help="Save as .html, .png, .svg or .json. Can be repeated.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Read the emotional arc of a script or book."""
    from ecscript.cli.arc_display import progress_bar, show, show_corpus
    from ecscript.drafts.arcs import Options
    from ecscript.formats.saving import kind_of

    for path in out or ():
        kind_of(path)
    source = source_of(file)
    require_other(source, out or [])
    with progress_bar("rows" if source.is_corpus else "sentences") as on_progress:
        options = Options(
            target=target, reader=reader, window=window, lens=lens, on_progress=on_progress
        )
        if source.is_corpus:
            show_corpus(ecscript.read_corpus(source, **options), as_json)
            return
        reading = ecscript.read_arc(source, **options)
    show(reading, as_json)
    for path in out or ():
        reading.save(path)
        print(f"Saved {path}", file=sys.stderr)


def check(
    file: AnyText,
    fill: Annotated[
        bool, Option("--fill", help="Have the chat model explain and fill each gap.")
    ] = False,
    method: Annotated[
        str, Option(help="With --fill, paper has the chat model look at every seam itself.")
    ] = "ecscript",
    by: By = None,
    threshold: Annotated[
        float | None, Option(help="The least score of a gap, up to 1. Lower finds more.")
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Find missing steps, contradictions and sensitive lines in a script or story."""
    from ecscript.cli.arc_display import progress_bar, show_corpus
    from ecscript.cli.draft_display import show_check
    from ecscript.cli.run_display import Progress

    source = source_of(file)
    with (
        progress_bar("rows" if source.is_corpus else "passages") as on_progress,
        Progress() as steps,
    ):
        options: dict[str, Any] = {
            "fill": fill, "method": method, "by": by, "threshold": threshold,
            "model": model, "base_url": base_url, "seed": seed, "concurrency": concurrency,
            "budget": budget, "trace": trace, "on_progress": on_progress,
        }  # fmt: skip
        if source.is_corpus:
            show_corpus(ecscript.check_corpus(source, **options), as_json)
            return
        report = ecscript.check(source, on_event=steps.show, **options)
    show_check(report, as_json)


def revise(
    file: Annotated[Path, Argument(help="A Fountain or FDX draft. It is never changed.")],
    arc: Annotated[str, Option(help="The arc to bring it to, as for write.")],
    out: Annotated[Path | None, Option(help="The revised copy: a new file.")] = None,
    notes_only: Annotated[
        bool, Option("--notes-only", help="Stop at the notes, which need no chat model.")
    ] = False,
    scene: Annotated[
        list[int] | None, Option(help="Change only this scene, counted from 1. Can be repeated.")
    ] = None,
    lock: Annotated[
        list[int] | None, Option(help="Never change this scene, counted from 1. Can be repeated.")
    ] = None,
    reader: Annotated[str, Option(help="neural or vader.")] = "neural",
    logic: Logic = True,
    model: Model = None,
    base_url: BaseUrl = None,
    takes: Takes = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Bring your own draft to an arc, rewriting as few scenes as will do."""
    from ecscript.cli.draft_display import show_revision
    from ecscript.cli.run_display import Progress

    with Progress() as progress:
        revision = ecscript.revise(
            file,
            arc,
            out=out,
            scenes=scene,
            lock=lock,
            notes_only=notes_only,
            on_event=progress.show,
            reader=reader,
            logic=logic,
            model=model,
            base_url=base_url,
            takes=takes,
            seed=seed,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    show_revision(revision, as_json)
