"""What was done to a writer's own draft."""

from difflib import unified_diff
from pathlib import Path
from typing import Any

from ecscript.story.base import Frozen
from ecscript.story.reading import ArcReading
from ecscript.story.usage import Usage
from ecscript.story.verdict import Miss


class ModelLine(Frozen):
    scene: int
    speaker: str | None
    text: str


class Revision(Frozen):
    """With notes alone, `after` and `out` are None. `remaining` is the notes on the new draft."""

    notes: tuple[Miss, ...]
    before: ArcReading
    after: ArcReading | None = None
    remaining: tuple[Miss, ...] = ()
    model_lines: tuple[ModelLine, ...] = ()
    out: Path | None = None
    model: str | None = None
    usage: Usage = Usage()

    @property
    def changed(self) -> list[int]:
        return list(self.diffs)

    @property
    def diffs(self) -> dict[int, list[str]]:
        """For each scene that changed, its lines, marked + if new and - if gone."""
        old, new = (reading.script.scenes for reading in (self.before, self.after or self.before))
        return {
            number: list(unified_diff(was.transcript, now.transcript, n=len(was.elements)))[3:]
            for number, (was, now) in enumerate(zip(old, new, strict=True), 1)
            if was.text != now.text
        }

    def as_json(self) -> dict[str, Any]:
        fits = {
            name: reading
            and reading.target
            and reading.target.model_dump(include={"matched", "dtw", "r"})
            | {"curve": reading.curve}
            for name, reading in (("before", self.before), ("after", self.after))
        }
        target = self.before.target and self.before.target.model_dump(include={"arc", "curve"})
        plain = self.model_dump(mode="json", exclude=set(fits))
        return plain | fits | {"target": target, "changed": self.changed, "diffs": self.diffs}

    def __repr__(self) -> str:
        return f"<Revision of {self.before.title!r}: scenes {self.changed} changed>"
