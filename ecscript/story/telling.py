"""One way to tell a story: a sentence for each of its events."""

import re
from collections.abc import Iterable, Sequence
from typing import Any

from pydantic import Field

from ecscript.errors import InputError, require_known
from ecscript.story.arc import Arc
from ecscript.story.base import Frozen
from ecscript.story.script import Script

STYLES = ("concise", "vivid", "positive", "negative")
TONES = ("positive", "negative")
SHORTLIST = 0.25


class Style(Frozen):
    """A blend of styles. With an `arc`, the tone follows it.

    Connection chooses only within the `shortlist`, the best-ranked share of each cluster. With the
    paper's 1, a single shared verb outranks the style.
    """

    names: tuple[str, ...] = ()
    arc: Arc | None = None
    shortlist: float = SHORTLIST

    @classmethod
    def checked(
        cls,
        style: str | Iterable[str] | Style | None,
        arc: str | Sequence[float] | Arc | None = None,
        shortlist: float | None = None,
    ) -> Style:
        """Names may be in any letter case, and joined by commas or plus signs."""
        if isinstance(style, Style):
            return style
        listed = style if isinstance(style, str) else ",".join(map(str, style or ()))
        names = set(re.findall(r"[^\s,+]+", listed.lower()))
        require_known("style", names, STYLES)
        if not names and arc is None:
            raise InputError(f"Name a style ({', '.join(STYLES)}), or an arc.")
        if len(names & set(TONES)) + (arc is not None) > 1:
            raise InputError("A telling has one tone. Choose positive, negative or an arc.")
        shortlist = SHORTLIST if shortlist is None else shortlist
        if not (isinstance(shortlist, int | float) and 0 < shortlist <= 1):
            raise InputError(f"A shortlist is a share above 0 and at most 1, not {shortlist!r}.")
        ordered = tuple(name for name in STYLES if name in names)
        return cls(
            names=ordered, shortlist=shortlist, arc=None if arc is None else Arc.checked(arc)
        )

    def __str__(self) -> str:
        return ", ".join([*self.names, *([f"following {self.arc.name}"] if self.arc else [])])


class Told(Frozen):
    """The sentence chosen for an event from its `options`, and the paper's measures of it.

    `original` is None for a cluster. `dropped` gives the fault of each alternative that changed
    the facts.
    """

    text: str
    original: str | None = None
    options: tuple[str, ...]
    dropped: dict[str, str] = Field(default_factory=dict)
    log_probability: float
    fictionality: float
    sentiment: float


class Telling(Frozen):
    """`text` is the whole of it: prose, or Fountain for a screenplay."""

    id: Any = None
    style: str
    text: str
    events: tuple[Told, ...]
    script: Script | None = Field(default=None, exclude=True)

    @property
    def sentences(self) -> list[str]:
        return [event.text for event in self.events]

    @property
    def summary(self) -> list[str]:
        return self.sentences

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {"sentences": self.sentences}

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Telling ({self.style}): {self.text[:60]!r}>"
