"""What the terminal shows: progress on standard error, and the result on standard output."""

import json
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from ecscript.story.events import Event, Measured, Planned, StepStarted, TakeWritten
from ecscript.story.verdict import Verdict

if TYPE_CHECKING:
    from ecscript.runs.result import Run


def _console(stderr: bool = False) -> Console:
    return Console(stderr=stderr, markup=False, highlight=False, emoji=False, soft_wrap=True)


class Progress:
    """A line for each step and take, under a spinner where there is a terminal to show one."""

    def __init__(self) -> None:
        self._console = _console(stderr=True)
        self._spinner = Spinner("line")
        self._stack = ExitStack()
        self._last_line = ""
        self._began: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _kind: object, error: BaseException | None, _traceback: object) -> None:
        self._stack.close()
        if isinstance(error, KeyboardInterrupt):
            self._console.print("Stopped.", *getattr(error, "__notes__", []))

    def show(self, event: Event) -> None:
        if self._began is None:  # not before now, or it would hide the download's progress
            self._began = time.monotonic()
            if self._console.is_terminal:
                self._stack.enter_context(
                    Live(self._spinner, console=self._console, transient=True)
                )
        match event:
            case StepStarted(step=line):
                self._spinner.update(text=Text(f"{line}..."))
            case Planned(plan=plan):
                line = f'  "{plan.story.title}", with {", ".join(plan.names)}'
            case TakeWritten(number=number, scene=scene):
                line = f"  Scene {number}: a take of {scene.length} words"
            case Measured(verdict=verdict):
                line = f"  Measured: r {verdict.r:.2f}, DTW {verdict.dtw:.1f}"
            case _:
                return
        if isinstance(event, Planned) and line == self._last_line:
            return
        self._last_line = line
        self._console.print(f"{_clock(time.monotonic() - self._began):>6}  {line}")


def report(run: "Run", as_json: bool) -> None:
    record = run.record
    if as_json:
        shown = record.model_dump(mode="json", exclude={"progress", "settings"})
        print(json.dumps({"folder": str(run.folder), "title": run.plan.story.title, **shown}))
        return
    console = _console()
    console.print(f"\n{run.plan.story.title}", style="bold")
    if run.script and run.verdict:
        console.print(Text.from_ansi(_chart(run.verdict, console)))
        console.print(*run.verdict.summary, sep="\n")
        console.print(f"{len(run.script.scenes)} scenes, {run.script.length:,} words.")
    console.print(
        f"{record.calls} calls, {record.input_tokens:,} tokens in and {record.output_tokens:,} "
        f"out, in {_clock(record.seconds)}."
    )
    if run.script:
        console.print(f"Script: {run.folder / 'script.fountain'}")
    else:
        console.print(f"Edit {run.folder / 'plan.yaml'}, then run: ecscript resume {run.folder}")


def _chart(verdict: Verdict, console: Console) -> str:
    from uniplot import plot_to_string

    coloured = console.is_terminal and not console.no_color and not console.options.ascii_only
    chart: str = plot_to_string(
        [list(verdict.target), list(verdict.curve)],
        legend_labels=["target", "measured"],
        lines=True,
        color=["blue", "yellow"] if coloured else False,
        character_set="braille" if coloured else "ascii",
        force_ascii_characters=[".", "#"],
        height=11,
        width=max(20, min(console.width - 8, 70)),
        x_unit="%",
        y_gridlines=[],
        x_gridlines=[],
    )
    return (
        chart.translate(str.maketrans("┌┐└┘─│", "++++-|")) if console.options.ascii_only else chart
    )


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
