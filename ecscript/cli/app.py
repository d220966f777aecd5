"""The commands. Each imports its work when it runs, so that --help is quick."""

import io
import sys
from typing import Any

import typer
from typer.core import TyperGroup

import ecscript
from ecscript.cli import (
    backstory_commands,
    batch_command,
    draft_commands,
    eval_command,
    export_command,
    narrative_commands,
    run_commands,
    studio_command,
)


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt as error:  # Typer would exit without its notes
            print("Stopped.", *getattr(error, "__notes__", []), file=sys.stderr)
            raise


app = typer.Typer(
    cls=_Commands,
    help="Write scripts that follow an emotional arc, and read, check or revise your own.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


for command in (
    run_commands.write,
    run_commands.resume,
    studio_command.studio,
    export_command.export,
    batch_command.batch,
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
