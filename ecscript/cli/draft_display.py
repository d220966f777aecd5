"""What the terminal shows of a check and of a revision."""

import json
from collections.abc import Sequence

from rich.console import Console

from ecscript.cli.terminal import chart, console, plain
from ecscript.story.logic import LogicReport
from ecscript.story.reading import ArcReading
from ecscript.story.revision import Revision
from ecscript.story.verdict import Miss

_STYLES = {"+": "green", "-": "red"}


def show_check(report: LogicReport, as_json: bool) -> None:
    if as_json:
        print(json.dumps(report.as_json()))
        return
    screen = console()
    screen.print(plain(report.title), style="bold")
    screen.print(f"Seams checked, between {report.by}s: {len(report.seams):,}.")
    for line in map(plain, report.summary):
        quoted = line.startswith(" ")
        screen.print(line if quoted else f"\n{line}", style=None if quoted else "bold")


def show_revision(revision: Revision, as_json: bool) -> None:
    from ecscript.drafts.revising import record_of

    if as_json:
        print(json.dumps(revision.as_json()))
        return
    screen, before = console(), revision.before
    screen.print(plain(before.title), style="bold")
    _notes(screen, "Notes", revision.notes, before)
    for number, lines in revision.diffs.items():
        heading = before.script.scenes[number - 1].heading
        screen.print(f"\nScene {number}. {plain(heading)}", style="bold")
        for line in lines:
            screen.print(plain(f"{line[0]} {line[1:]}"), style=_STYLES.get(line[0]))
    for name, reading in (("before", before), ("after", revision.after)):
        if reading:
            screen.print(f"\n{name.title()}", style="bold")
            if reading.target:
                screen.print(chart({"target": reading.target.curve, name: reading.curve}, screen))
            screen.print(*reading.summary[bool(reading.target) :], sep="\n")
    if revision.out:
        screen.print()
        _notes(screen, "Notes on the copy", revision.remaining, before)
        screen.print(
            f"{len(revision.changed)} of {len(before.script.scenes)} scenes rewritten. "
            f"Copy: {revision.out}\n"
            f"The model's {len(revision.model_lines)} lines are listed in {record_of(revision.out)}"
        )


def _notes(screen: Console, title: str, notes: Sequence[Miss], draft: ArcReading) -> None:
    screen.print(f"{title}:" if notes else f"{title}: no scene that may change needs a rewrite.")
    for note in notes:
        screen.print(plain(f"  {note} [{draft.script.scenes[note.scene - 1].heading}]"))
