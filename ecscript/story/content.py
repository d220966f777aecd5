"""The lines that a facilitator should see before a group does."""

from collections.abc import Sequence
from typing import Literal, get_args

from ecscript.story.base import Frozen

Topic = Literal["suicide", "self-harm", "abuse", "violence", "disordered eating", "drugs", "sex"]
TOPICS: tuple[Topic, ...] = get_args(Topic)

CAVEAT = (
    "These notes come from a small model, which misses some lines and flags some harmless ones. "
    "Read the whole script before anyone else does."
)


class ContentNote(Frozen):
    """`speaker` is None for action and prose."""

    scene: int
    topic: Topic
    speaker: str | None = None
    text: str

    def __str__(self) -> str:
        who = f"{self.speaker}: " if self.speaker else ""
        return f"Scene {self.scene}, {self.topic}. {who}{self.text}"


def headline(notes: Sequence[ContentNote]) -> str:
    """No notes is never put as an all-clear."""
    if not notes:
        return "Content notes: no line was flagged."
    topics = ", ".join(topic for topic in TOPICS if any(note.topic == topic for note in notes))
    lines = len({(note.scene, note.speaker, note.text) for note in notes})
    return f"Content notes: {lines} line{'s' * (lines > 1)} that may touch {topics}."


def noted(notes: Sequence[ContentNote]) -> list[str]:
    """Quotes are indented."""
    return [headline(notes), *(f"  {note}" for note in notes), f"  {CAVEAT}"]
