"""The commands. Each imports its work when it runs, so that --help is quick."""

import io
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer import Argument, Option

import ecscript
from ecscript.cli import backstory_commands, draft_commands, eval_command, narrative_commands
from ecscript.cli.options import (
    BaseUrl,
    Budget,
    Concurrency,
    Json,
    Logic,
    Model,
    Seed,
    Takes,
    Trace,
)

app = typer.Typer(
    help="Write scripts that follow an emotional arc, and read, check or revise your own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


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
    seed: Seed = None,
    model: Model = None,
    base_url: BaseUrl = None,
    method: Annotated[
        str,
        Option(
            help="ecscript; paper for EC-Script as published; or, to compare with, s1, s1-s2, "
            "plan-and-write, dramatron or agents-room."
        ),
    ] = "ecscript",
    plan_only: Annotated[bool, Option("--plan-only", help="Stop at plan.yaml.")] = False,
    reader: Annotated[
        str | None, Option(help="vader or neural, to choose and judge the scenes. Default: vader.")
    ] = None,
    logic: Logic = True,
    backstory: Annotated[
        bool, Option("--backstory", help="Give the protagonist a past that earns the main turn.")
    ] = False,
    style: Annotated[
        str | None, Option(help="Retell the action lines: concise, vivid, positive or negative.")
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
            logic=logic,
            backstory=backstory,
            style=style,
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


for command in (
    draft_commands.arc,
    draft_commands.check,
    draft_commands.revise,
    backstory_commands.backstory,
    backstory_commands.events,
    backstory_commands.coherence,
    backstory_commands.agreement,
    narrative_commands.retell,
    narrative_commands.style_tables,
    narrative_commands.structure,
    narrative_commands.predictor,
):
    app.command()(command)
app.command("eval")(eval_command.evaluate)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Windows console may lack a name's letters
    try:
        app(prog_name="ecscript")
    except (ecscript.EcscriptError, OSError) as error:
        print("\n".join([f"Error: {error}", *getattr(error, "__notes__", [])]), file=sys.stderr)
        sys.exit(2 if isinstance(error, ecscript.InputError) else 1)
