"""The commands for narrator styles and narrative structure. Each imports its work when it runs."""

import json
import sys
from pathlib import Path
from typing import Annotated, Any

from typer import Argument, Option

import ecscript
from ecscript.cli.options import AnyText, BaseUrl, Budget, Concurrency, Json, Model, Seed, Trace
from ecscript.cli.sources import require_other, source_of


def retell(
    file: AnyText,
    style: Annotated[
        list[str] | None,
        Option(help="concise, vivid, positive or negative. Join with commas to blend."),
    ] = None,
    arc: Annotated[str | None, Option(help="An arc for the tone to follow, as for write.")] = None,
    clusters: Annotated[
        bool,
        Option(
            "--clusters", help="The file has several sentences an event, as any .json file does."
        ),
    ] = False,
    shortlist: Annotated[
        float | None,
        Option(help="The share of each cluster that connection chooses from. Default: a quarter."),
    ] = None,
    tables: Annotated[Path | None, Option(help="Your own, made by style-tables.")] = None,
    out: Annotated[Path | None, Option(help="Save as .txt, .md, .fountain or .json.")] = None,
    takes: Annotated[
        int | None, Option(help="Alternatives a sentence. Default: 3, or 2 if embedded.")
    ] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    seed: Seed = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Retell a story concisely, vividly, brightly or darkly."""
    from ecscript.cli.arc_display import show_corpus
    from ecscript.cli.narrative_display import show_telling
    from ecscript.cli.run_display import Progress

    source = source_of(file)
    with Progress() as progress:
        options: dict[str, Any] = {
            "style": style, "arc": arc, "shortlist": shortlist, "tables": tables, "takes": takes,
            "model": model, "base_url": base_url, "seed": seed, "concurrency": concurrency,
            "budget": budget, "trace": trace, "on_event": progress.show,
        }  # fmt: skip
        if clusters or source.holds_clusters:
            telling = ecscript.retell(clusters=source, out=out, **options)
        elif source.is_corpus:
            require_other(source, [out] if out else [])
            show_corpus(ecscript.retell_corpus(source, **options), as_json)
            return
        else:
            telling = ecscript.retell(source, out=out, **options)
    show_telling(telling, as_json)
    if out:
        print(f"Saved {out}", file=sys.stderr)


def style_tables(
    folder: Annotated[Path, Argument(help="Fiction, as text, Markdown, DOCX, Fountain or FDX.")],
    out: Annotated[Path, Option(help="The .tsv file to write, for retell's --tables.")],
    lexicon: Annotated[
        Path | None, Option(help="A SentiWordNet file to seed the sentiment. Default: VADER's.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Build the narrator's sentiment and fictionality tables from your own fiction."""
    from ecscript.cli.arc_display import progress_bar

    with progress_bar("files") as on_progress:
        count = ecscript.build_style_tables(folder, out, lexicon=lexicon, on_progress=on_progress)
    print(json.dumps({"words": count, "out": str(out)}) if as_json else f"{count:,} words in {out}")


def structure(
    file: AnyText,
    rules: Annotated[Path | None, Option(help="A YAML file of rules to add.")] = None,
    out: Annotated[
        list[Path] | None,
        Option(help="Save as .html, with spans marked, or .json. Can be repeated."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Count narrative transformations and evaluations, and see where inner life is missing."""
    from ecscript.cli.arc_display import progress_bar, show_corpus
    from ecscript.cli.narrative_display import show_structure
    from ecscript.formats.saving import UNCHARTED, kind_of

    for path in out or ():
        kind_of(path, UNCHARTED)
    source = source_of(file)
    require_other(source, out or [])
    with progress_bar("rows" if source.is_corpus else "sentences") as on_progress:
        if source.is_corpus:
            rows = ecscript.read_structure_corpus(source, rules=rules, on_progress=on_progress)
            show_corpus(rows, as_json)
            return
        found = ecscript.read_structure(source, rules=rules, on_progress=on_progress)
    show_structure(found, as_json)
    for path in out or ():
        found.save(path)
        print(f"Saved {path}", file=sys.stderr)


def predictor(
    file: Annotated[Path, Argument(help="A CSV of texts, with their writers' ratings.")],
    text: Annotated[str, Option(help="The column of texts.")] = "text",
    valence: Annotated[str | None, Option(help="The column of valence ratings.")] = None,
    arousal: Annotated[
        str | None, Option(help="That of arousal. With neither: valence and arousal.")
    ] = None,
    neutral: Annotated[
        float | None, Option(help="The neutral valence. Default: the middle of the ratings' range.")
    ] = None,
    as_json: Json = False,
) -> None:
    """For research: test how well structure predicts the ratings of labelled texts."""
    from ecscript.cli.arc_display import progress_bar
    from ecscript.cli.narrative_display import show_study

    with progress_bar("models") as on_progress:
        results = ecscript.compare_predictors(
            file,
            text=text,
            valence=valence,
            arousal=arousal,
            neutral=neutral,
            on_progress=on_progress,
        )
    show_study(results, as_json)
