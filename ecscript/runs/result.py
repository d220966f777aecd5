"""What `write` and `resume` return."""

from dataclasses import dataclass
from pathlib import Path

from ecscript.formats import html
from ecscript.runs.record import Record
from ecscript.story.content import ContentNote
from ecscript.story.plan import Plan
from ecscript.story.reading import ArcReading
from ecscript.story.script import Script
from ecscript.story.usage import Usage
from ecscript.story.verdict import Verdict


@dataclass(frozen=True)
class Run:
    """`script`, `reading`, `verdict` and `content` are None when the run stopped at its plan."""

    folder: Path
    plan: Plan
    script: Script | None
    reading: ArcReading | None
    record: Record

    @property
    def verdict(self) -> Verdict | None:
        return self.record.verdict

    @property
    def content(self) -> tuple[ContentNote, ...] | None:
        return self.record.content

    @property
    def usage(self) -> dict[str, Usage]:
        return self.record.roles

    def __repr__(self) -> str:
        return f"<Run {self.plan.story.title!r} in {self.folder}>"

    def _repr_html_(self) -> str:
        if self.script and self.verdict:
            return html.verdict(self.verdict) + html.script(self.script)
        return html.plan(self.plan)
