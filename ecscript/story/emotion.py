"""Plutchik's emotions, and valence, arousal and dominance (VAD)."""

from typing import Annotated

from pydantic import Field

from ecscript.story.base import Frozen

Unit = Annotated[float, Field(ge=0, le=1)]

# The eight basic emotions at three strengths, and common blends of two. Each has a rough,
# model-labelled (arousal, dominance); its valence comes from VADER.
EMOTIONS: dict[str, tuple[float, float]] = {
    "serenity": (0.1, 0.6), "joy": (0.7, 0.8), "ecstasy": (0.9, 0.8),
    "acceptance": (0.2, 0.6), "trust": (0.3, 0.7), "admiration": (0.5, 0.6),
    "apprehension": (0.6, 0.3), "fear": (0.8, 0.2), "terror": (1.0, 0.1),
    "distraction": (0.4, 0.4), "surprise": (0.8, 0.4), "amazement": (0.9, 0.5),
    "pensiveness": (0.2, 0.4), "sadness": (0.3, 0.2), "grief": (0.5, 0.1),
    "boredom": (0.1, 0.4), "disgust": (0.6, 0.5), "loathing": (0.7, 0.5),
    "annoyance": (0.6, 0.5), "anger": (0.8, 0.6), "rage": (1.0, 0.6),
    "interest": (0.5, 0.6), "anticipation": (0.6, 0.6), "vigilance": (0.7, 0.6),
    "love": (0.6, 0.7), "submission": (0.3, 0.1), "awe": (0.7, 0.4), "disapproval": (0.5, 0.5),
    "remorse": (0.4, 0.2), "contempt": (0.6, 0.7), "aggressiveness": (0.9, 0.8),
    "optimism": (0.5, 0.7), "hope": (0.5, 0.6), "pride": (0.6, 0.9), "delight": (0.8, 0.7),
    "guilt": (0.5, 0.2), "shame": (0.5, 0.1), "anxiety": (0.8, 0.2), "despair": (0.5, 0.0),
    "envy": (0.6, 0.3),
}  # fmt: skip


class Vad(Frozen):
    valence: Unit
    arousal: Unit
    dominance: Unit

    @property
    def level(self) -> float:
        """Valence on an arc's scale of -1 to 1."""
        return 2 * self.valence - 1


class CharacterVad(Frozen):
    """A character's state through one scene: constant, or moving from `start` to `end`."""

    name: str
    start: Vad
    end: Vad | None = None


class SceneVad(Frozen):
    """`pinned` marks one that a person set, which is never worked out again."""

    scene: Vad
    characters: tuple[CharacterVad, ...] = ()
    pinned: bool | None = None
