"""Which lines touch a sensitive topic. evals/content/ trains and measures the model."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ecscript.story.content import TOPICS, ContentNote, Topic
from ecscript.story.script import Action, Dialogue, Scene, Script
from ecscript.tools import sentences, trained
from ecscript.tools.reading import Advance

if TYPE_CHECKING:
    from ecscript.tools.encoder import Encoder

WEIGHTS = trained.FOLDER / "content.safetensors"
# The least chance of touching any topic. docs/content.md says how it was chosen.
THRESHOLD = 0.35
# A second topic is named if it has this much of the first one's chance.
RUNNER_UP = 0.5
# One line in a long speech would be drowned by the rest.
PIECE_WORDS = 28
# A longer element is prose or a monologue, and only the piece is quoted.
QUOTED_WORDS = 60
REMEMBERED = 20_000


def load() -> Encoder:
    return trained.encoder(WEIGHTS)


def chances(texts: Sequence[str], advance: Advance = lambda _count: None) -> NDArray[np.float64]:
    """A row a text and a column a topic. What is left of 1 is the chance of none."""
    known = {text: _memory_of(text) for text in texts}
    new = [text for text, memory in known.items() if not memory]
    advance(len(texts) - len(new))
    if new:
        shouting_lowered = [text.capitalize() if text.isupper() else text for text in new]
        odds = np.exp(load()(sentences.for_reading(shouting_lowered), advance))
        for text, row in zip(new, odds / odds.sum(axis=1, keepdims=True), strict=True):
            known[text][:] = row[: len(TOPICS)].tolist()
    return np.array([known[text] for text in texts])


@lru_cache(maxsize=REMEMBERED)
def _memory_of(_text: str) -> list[float]:
    """Empty until the text is read. Limits, guard and notes all ask about the same lines."""
    return []


def topics(texts: Sequence[str], advance: Advance = lambda _count: None) -> list[list[Topic]]:
    """Of each short text, likeliest first."""
    return [
        [TOPICS[n] for n in np.argsort(-row) if row[n] >= RUNNER_UP * row.max()]
        if row.sum() >= THRESHOLD
        else []
        for row in (chances(texts, advance) if texts else ())
    ]


def _pieces(text: str) -> Iterator[str]:
    held: list[str] = []
    for sentence in sentences.split(text):
        if held and len(" ".join([*held, sentence]).split()) > PIECE_WORDS:
            yield " ".join(held)
            held = []
        held.append(sentence)
    if held:
        yield " ".join(held)


def notes(script: Script) -> tuple[ContentNote, ...]:
    return notes_of([script])[0]


def notes_of(
    scripts: Sequence[Script], advance: Advance = lambda _count: None
) -> list[tuple[ContentNote, ...]]:
    """They go to the model together, since it batches. `advance` counts pieces."""
    lines = [list(_lines(script)) for script in scripts]
    found = iter(topics([piece for own in lines for *_, piece in own], advance))
    return [
        tuple(
            dict.fromkeys(
                ContentNote(scene=scene, topic=topic, speaker=speaker, text=quoted)
                for scene, speaker, quoted, _ in own
                for topic in next(found)
            )
        )
        for own in lines
    ]


def by_element(scenes: Iterable[Scene]) -> list[set[Topic]]:
    """Of all their elements, in order. One scene alone leaves the model's batch half empty."""
    parts = [list(_pieces(_in_full(element))) for scene in scenes for element in scene.elements]
    found = iter(topics([piece for own in parts for piece in own]))
    return [{topic for _ in own for topic in next(found)} for own in parts]


def size(script: Script) -> int:
    return sum(1 for _ in _lines(script))


def _lines(script: Script) -> Iterator[tuple[int, str | None, str, str]]:
    for number, scene in enumerate(script.scenes, 1):
        for element in scene.elements:
            long, text = len(element.text.split()) > QUOTED_WORDS, _in_full(element)
            for piece in _pieces(text):
                quoted = piece if long else " ".join(text.split())
                yield number, getattr(element, "speaker", None), quoted, piece


def _in_full(element: Action | Dialogue) -> str:
    """Some writers put whole actions in the brackets."""
    aside = element.parenthetical if isinstance(element, Dialogue) else ""
    return f"({aside})\n{element.text}" if len(aside.split()) > 2 else element.text
