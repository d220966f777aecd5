"""An event, and the four events before it that decide how it feels."""

import math
import os
import re
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from pydantic import Field

from ecscript.errors import InputError, require_known
from ecscript.story.base import Frozen

EMOTIONS = (
    "anger", "boredom", "disgust", "fear", "guilt", "joy", "pride",
    "relief", "sadness", "shame", "surprise", "trust", "no-emotion",
)  # fmt: skip
# For each of the emotions that a plan's stages are given, the nearest of these.
NEAREST = {
    planned: emotion
    for emotion, near in {
        "anger": "annoyance anger rage aggressiveness disapproval envy",
        "boredom": "boredom",
        "disgust": "disgust loathing contempt",
        "fear": "apprehension fear terror anxiety vigilance",
        "guilt": "guilt remorse",
        "joy": "joy ecstasy delight love optimism hope anticipation interest",
        "pride": "pride",
        "relief": "serenity",
        "sadness": "pensiveness sadness grief despair",
        "shame": "shame submission",
        "surprise": "distraction surprise amazement awe",
        "trust": "acceptance trust admiration",
    }.items()
    for planned in near.split()
}
STEPS = 4
MAX_EVENT_CHARACTERS = 500

# A probability for each of the emotions.
Chances = dict[str, float]
Fault = Literal["names a feeling", "repeats itself", "does not hang together"]


def emotions_named(given: str | Iterable[str] | None) -> tuple[str, ...]:
    """All 13 by default. Names may be in any letter case, and joined by commas."""
    listed = ",".join([given] if isinstance(given, str) else map(str, given or EMOTIONS))
    names = [re.sub(r"[\s_]+", "-", name.strip().lower()) for name in listed.split(",")]
    require_known("emotion", names, EMOTIONS)
    return tuple(dict.fromkeys(names))


def checked_event(event: object) -> str:
    if not isinstance(event, str) or not any(map(str.isalpha, event)):
        raise InputError("The event is empty. Say in a sentence what happened.")
    if len(event) > MAX_EVENT_CHARACTERS:
        raise InputError(f"The event is over {MAX_EVENT_CHARACTERS} characters. Use one sentence.")
    if re.search(r"[\ud800-\udfff]", event):
        raise InputError("The event has bytes that are not text. Type it again.")
    return event.strip()


def as_chances(row: Iterable[float]) -> Chances:
    return {emotion: round(float(p), 5) for emotion, p in zip(EMOTIONS, row, strict=True)}


def likeliest(chances: Chances) -> str:
    return max(chances, key=chances.__getitem__)


class Backstory(Frozen):
    """`chance` is the classifier's for `emotion`, and `read_as` its first choice. `gap` is the
    chance of a missing step at the weakest seam.

    Measuring adds the `trajectory`, label likelihoods after each sentence, and any missing
    `coherence`.
    """

    emotion: str
    sentences: tuple[str, ...]
    carried: bool
    read_as: str
    chance: float
    gap: float
    faults: tuple[Fault, ...] = ()
    coherence: float | None = None
    trajectory: tuple[Chances, ...] | None = None

    @property
    def past(self) -> str:
        return " ".join(self.sentences[:STEPS])

    @property
    def outcome(self) -> str:
        if self.carried:
            return f"carried, {self.chance:.0%}"
        misread = [f"reads as {self.read_as}"] if self.read_as != self.emotion else []
        return f"not carried: {', '.join([*misread, *self.faults])}"


class Backstories(Frozen):
    """`failures` says why an emotion has no story. `alone` has the event's own likelihoods."""

    method: str
    id: Any = None
    event: str
    stories: tuple[Backstory, ...]
    failures: dict[str, str] = Field(default_factory=dict)
    alone: Chances | None = None

    @property
    def emotions(self) -> set[str]:
        return {story.emotion for story in self.stories} | set(self.failures)

    @property
    def ambiguity(self) -> float | None:
        """The entropy of `alone`, from 0 to 3.7 bits."""
        return -sum(p * math.log2(p) for p in self.alone.values() if p) if self.alone else None

    @property
    def summary(self) -> Sequence[str]:
        carried = sum(story.carried for story in self.stories)
        lines = [f"{carried} of {len(self.emotions)} carried, by the emotion classifier."]
        if self.alone:
            lines.append(
                f"Alone, the event reads as {likeliest(self.alone)}, "
                f"with an ambiguity of {self.ambiguity:.1f} bits out of 3.7."
            )
        return [*lines, *(f"No story for {name}: {why}" for name, why in self.failures.items())]

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json") | {"ambiguity": self.ambiguity}

    def save(self, path: str | os.PathLike[str]) -> None:
        """As a page (.html), the measured trajectories (.png, .svg) or data (.json)."""
        from ecscript.formats import saving

        saving.save(self, path)

    def __repr__(self) -> str:
        return f"<Backstories of {self.event!r}: {self.summary[0]}>"

    def _repr_html_(self) -> str:
        from ecscript.formats import pages

        return pages.framed(self)
