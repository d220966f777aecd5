"""What the terminal shows of a batch: a line a row on standard error, then a summary."""

from typing import TYPE_CHECKING

from ecscript.cli import terminal
from ecscript.story.content import CAVEAT

if TYPE_CHECKING:
    from ecscript.batches.results import Batch, BatchRow

FAILURES_SHOWN = 10


class Progress:
    def __init__(self) -> None:
        self._console = terminal.console(stderr=True)
        self._done = self._rows = 0

    def start(self, batch: Batch) -> None:
        self._done, self._rows = batch.already, len(batch.rows)
        if own := batch.own_columns:
            self._say(f"Not part of a brief, so only copied to the results: {', '.join(own)}.")
        for row in batch.having("failed"):
            self._say(_line(row))
        before = f", {batch.already:,} already done" if batch.already else ""
        self._say(f"{len(batch.having('waiting')):,} to write{before}.")

    def show(self, row: BatchRow) -> None:
        self._done += row.status == "done"
        self._say(f"{self._done:,} of {self._rows:,}  {_line(row)}")

    def summarise(self, batch: Batch) -> None:
        done, failed = batch.having("done"), batch.having("failed")
        lines = [f"{len(done):,} of {len(batch.rows):,} scripts are done."]
        if done:
            missed = sum(not row.matched for row in done)
            noted = sum(bool(row.content_notes) for row in done)
            lines += [f"Missed their arc: {missed:,}. With content notes: {noted:,}.", CAVEAT]
        if failed:
            lines.append(f"{len(failed):,} failed. Put that right, and run the same command again.")
            lines += [f"  {_line(row)}" for row in failed[:FAILURES_SHOWN]]
        if unlisted := batch.unlisted:
            lines.append(f"Kept, though no row asks for them now: {', '.join(unlisted)[:300]}")
        lines.append(f"Results: {batch.results}")
        terminal.console().print(*map(terminal.plain, lines), sep="\n")

    def _say(self, line: str) -> None:
        self._console.print(terminal.plain(line))


def _line(row: BatchRow) -> str:
    name = f"Row {row.row} ({row.id[:40]})" if row.id else f"Row {row.row}"
    return f"{name}: {row.error or row.folder}"
