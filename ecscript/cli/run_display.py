"""What the terminal shows of a run: progress on standard error, the result on standard output."""

import json
import time
from contextlib import ExitStack
from typing import TYPE_CHECKING, Self

from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from ecscript.cli import terminal
from ecscript.runs.names import PLAN, REPORT, SCRIPT
from ecscript.story.brief import WORDS_PER_MINUTE
from ecscript.story.content import noted
from ecscript.story.events import Event, Measured, Noted, Planned, StepStarted, TakeWritten
from ecscript.story.script import Script

if TYPE_CHECKING:
    from ecscript.runs.result import Run


class Progress:
    """A line for each step and take, under a spinner where there is a terminal to show one."""

    def __init__(self) -> None:
        self._console = terminal.console(stderr=True)
        self._spinner = Spinner("line")
        self._stack = ExitStack()
        self._last_line = ""
        self._began: float | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._stack.close()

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
            case Noted(notes=notes) if notes:
                line = "\n        ".join(terminal.plain(str(note)) for note in notes)
            case _:
                return
        if isinstance(event, Planned) and line == self._last_line:
            return
        self._last_line = line
        self._console.print(f"{_clock(time.monotonic() - self._began):>6}  {line}")


def report(run: Run, as_json: bool) -> None:
    record = run.record
    if as_json:
        shown = record.model_dump(mode="json", exclude={"progress", "settings"})
        shown["parts"] = run.script.parts if run.script else None
        print(json.dumps({"folder": str(run.folder), "title": run.plan.story.title, **shown}))
        return
    console = terminal.console()
    console.print(f"\n{run.plan.story.title}", style="bold")
    if run.script and run.verdict:
        curves = {"target": run.verdict.target, "measured": run.verdict.curve}
        console.print(terminal.chart(curves, console))
        against_plan = run.reading.against_plan if run.reading else []
        found = [*run.verdict.summary, *against_plan, *noted(run.content or ())]
        console.print(*map(terminal.plain, found), sep="\n")
        console.print(_size(run.script))
    console.print(
        f"{record.calls} calls, {record.input_tokens:,} tokens in and {record.output_tokens:,} "
        f"out, in {_clock(record.seconds)}."
    )
    if run.reading:
        console.print(f"Script: {run.folder / SCRIPT}")
        console.print(f"Report, by the {run.reading.reader} reader: {run.folder / REPORT}")
    else:
        console.print(f"Edit {run.folder / PLAN}, then run: ecscript resume {run.folder}")


def _size(script: Script) -> str:
    spoken = sum(script.parts.values())
    parts = ", ".join(f"{name} {words / spoken:.0%}" for name, words in script.parts.items())
    return terminal.plain(
        f"{len(script.scenes)} scenes, {script.length:,} words, about "
        f"{script.length / WORDS_PER_MINUTE:.0f} minutes aloud. Parts: {parts or 'none'}."
    )


def _clock(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
