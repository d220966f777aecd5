"""The commands. Each imports its work when it runs, so that --help is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ecscript

app = typer.Typer(
    help="Write scripts that follow an emotional arc, and read the arc of any text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

Model = Annotated[
    str | None,
    Option(help="provider:name or local:REPO_OR_PATH. Default: ECSCRIPT_MODEL, else embedded."),
]
BaseUrl = Annotated[
    str | None, Option(help="An OpenAI-compatible server, with --model openai:NAME.")
]
Takes = Annotated[
    int | None, Option(help="Takes of each scene. Default: 1, or up to 2 if embedded.")
]
Concurrency = Annotated[int | None, Option(help="Most model calls at once. Default: 16.")]
Budget = Annotated[int | None, Option(help="Stop when the run has used this many tokens.")]
Trace = Annotated[bool, Option("--trace", help="Let LangSmith's variables turn tracing on.")]
Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]


@app.command()
def write(
    premise: Annotated[str, Argument(help="What the story is about, in a sentence or two.")],
    arc: Annotated[
        str,
        Option(
            help="rags-to-riches, tragedy, icarus, man-in-a-hole, cinderella, oedipus, "
            "or points from -1 to 1 such as 0,0.8,-1,0.5."
        ),
    ],
    out: Annotated[
        Path | None, Option(help="The run's folder. Default: a new one in runs/.")
    ] = None,
    scenes: Annotated[int, Option(help="Exactly this many scenes.")] = 8,
    words: Annotated[
        int | None, Option(help="Words of dialogue and action. Default: 1200.")
    ] = None,
    minutes: Annotated[float | None, Option(help="Length at 120 words a minute.")] = None,
    cast: Annotated[int | None, Option(help="Exactly this many speaking parts.")] = None,
    seed: Annotated[int | None, Option(help="Fix the random choices.")] = None,
    model: Model = None,
    base_url: BaseUrl = None,
    method: Annotated[
        str, Option(help="ecscript, or paper for EC-Script as published.")
    ] = "ecscript",
    plan_only: Annotated[bool, Option("--plan-only", help="Stop at plan.yaml.")] = False,
    reader: Annotated[
        str | None, Option(help="vader or neural, to choose and judge the scenes. Default: vader.")
    ] = None,
    takes: Takes = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Write a script from a premise."""
    from ecscript.cli.run_display import Progress, report

    with Progress() as progress:
        run = ecscript.write(
            premise,
            arc,
            out=out,
            scenes=scenes,
            words=words,
            minutes=minutes,
            cast=cast,
            method=method,
            plan_only=plan_only,
            on_event=progress.show,
            model=model,
            base_url=base_url,
            reader=reader,
            takes=takes,
            seed=seed,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    report(run, as_json)


@app.command()
def resume(
    folder: Annotated[Path, Argument(help="The run's folder.")],
    redo: Annotated[list[int] | None, Option(help="Rewrite this scene. Can be repeated.")] = None,
    note: Annotated[str | None, Option(help="What to change in it.")] = None,
    model: Annotated[str | None, Option(help="Go on with another model.")] = None,
    base_url: BaseUrl = None,
    concurrency: Concurrency = None,
    budget: Budget = None,
    trace: Trace = False,
    as_json: Json = False,
) -> None:
    """Finish a run, apply edits to its plan, or redo a scene."""
    from ecscript.cli.run_display import Progress, report

    with Progress() as progress:
        run = ecscript.resume(
            folder,
            redo=redo or (),
            note=note,
            on_event=progress.show,
            model=model,
            base_url=base_url,
            concurrency=concurrency,
            budget=budget,
            trace=trace,
        )
    report(run, as_json)


@app.command()
def arc(
    file: Annotated[
        str,
        Argument(
            help="Fountain, FDX, text, Markdown, DOCX, a .jsonl corpus, a run's folder, "
            "or - for standard input."
        ),
    ],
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
    from ecscript.drafts.sources import opened
    from ecscript.formats.saving import kind_of

    for path in out or ():
        kind_of(path)
        if path.resolve() == Path(file).resolve():
            raise ecscript.InputError(f"--out would overwrite {file}. Choose another name.")
    source = opened(sys.stdin.buffer if file == "-" else file)
    if source.is_corpus and out:
        raise ecscript.InputError("--out saves one text. For a corpus, use --json > FILE.")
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


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console may lack a name's letters
    try:
        app(prog_name="ecscript")
    except (ecscript.EcscriptError, OSError) as error:
        print("\n".join([f"Error: {error}", *getattr(error, "__notes__", [])]), file=sys.stderr)
        sys.exit(2 if isinstance(error, ecscript.InputError) else 1)
