"""What came of each row, and results.csv."""

from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from pathlib import Path
from typing import Literal

from ecscript.batches.briefs import Entry
from ecscript.batches.index import RESULTS
from ecscript.formats import table
from ecscript.formats.saving import write_whole
from ecscript.runs.record import Record
from ecscript.story.content import TOPICS

Status = Literal["done", "failed", "waiting"]


@dataclass(frozen=True, slots=True)
class BatchRow:
    """A line of the results. `folder` is inside the batch's; `own` has the user's own columns."""

    row: int
    id: str
    status: Status
    folder: str | None = None
    error: str | None = None
    title: str | None = None
    matched: bool | None = None
    r: float | None = None
    words: int | None = None
    faults: str | None = None
    content_notes: int | None = None
    topics: str | None = None
    calls: int | None = None
    tokens: int | None = None
    model: str | None = None
    seed: int | None = None
    arc: str | None = None
    premise: str | None = None
    own: Mapping[str, str] | None = None

    @classmethod
    def before(cls, entry: Entry, folder: str | None) -> BatchRow:
        row = cls(entry.row, entry.id, "failed", folder, entry.error, own=entry.own)
        if brief := entry.brief:
            return replace(row, status="waiting", arc=brief.arc.name, premise=brief.premise)
        return row

    def failed(self, error: str) -> BatchRow:
        return replace(self, status="failed", error=error)

    def done(self, record: Record) -> BatchRow:
        verdict, plan, notes = record.verdict, record.progress.plan, record.content or ()
        return replace(
            self,
            status="done",
            error=None,
            title=plan.story.title if plan else None,
            matched=record.matched,
            r=round(verdict.r, 2) if verdict else None,
            words=record.words,
            faults=" ".join(verdict.summary[1:]) if verdict else None,
            content_notes=len(notes),
            topics=", ".join(t for t in TOPICS if any(note.topic == t for note in notes)),
            calls=record.calls,
            tokens=record.input_tokens + record.output_tokens,
            model=record.model,
            seed=record.settings.seed,
        )


_COLUMNS = [column.name for column in fields(BatchRow) if column.name != "own"]


@dataclass(repr=False)
class Batch:
    """`already` counts the scripts finished before this call. `unlisted` folders have no row."""

    folder: Path
    rows: list[BatchRow]
    already: int
    unlisted: list[str]

    @property
    def results(self) -> Path:
        return self.folder / RESULTS

    @property
    def own_columns(self) -> list[str]:
        return list(dict.fromkeys(name for row in self.rows for name in row.own or ()))

    def having(self, status: Status) -> list[BatchRow]:
        return [row for row in self.rows if row.status == status]

    def save(self) -> None:
        own = self.own_columns
        header = [*_COLUMNS, *(f"your {n}" if table.key(n) in _COLUMNS else n for n in own)]
        body = (
            [*(getattr(row, name) for name in _COLUMNS), *map((row.own or {}).get, own)]
            for row in self.rows
        )
        write_whole(self.results, table.dumps([header, *body]))

    def __repr__(self) -> str:
        return f"<Batch in {self.folder}: {len(self.having('done'))} of {len(self.rows)} done>"
