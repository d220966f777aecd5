"""What the terminal shows of a check and of a revision."""

import json

from ecscript.cli.terminal import chart, console, plain
from ecscript.story.logic import LogicReport
from ecscript.story.revision import Revision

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
    screen.print(*(plain(str(note)) for note in revision.notes or ["No notes."]), sep="\n")
    for number, lines in revision.diffs.items():
        heading = before.script.scenes[number - 1].heading
        screen.print(f"\nScene {number}. {plain(heading)}", style="bold")
        for line in lines:
            screen.print(plain(f"{line[0]} {line[1:]}"), style=_STYLES.get(line[0]))
    for name, reading in (("Before", before), ("After", revision.after)):
        if reading and (fit := reading.target):
            outcome = "matches" if fit.matched else "misses"
            figures = f"DTW {fit.dtw:.1f}, r {fit.r:z.2f}"
            screen.print(f"\n{name}: it {outcome} {fit.arc} ({figures}).", style="bold")
            screen.print(chart({"target": fit.curve, name.lower(): reading.curve}, screen))
    if revision.out:
        for note in revision.remaining:
            screen.print(plain(f"Still to look at: {note}"))
        screen.print(
            f"{len(revision.changed)} of {len(before.script.scenes)} scenes rewritten. "
            f"Copy: {revision.out}\n"
            f"The model's {len(revision.model_lines)} lines are listed in {record_of(revision.out)}"
        )
