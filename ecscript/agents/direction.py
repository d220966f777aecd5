"""Emotional levels put into words. A model follows "bleak" far better than "valence 0.1".

The words describe what happens and how lines are delivered. They avoid naming feelings, which
the characters would then announce.
"""

from collections.abc import Sequence

from ecscript.story.arc import band
from ecscript.story.emotion import CharacterVad, Vad
from ecscript.tools import emotion_words, reading

# Each has an entry for each band of the arc, darkest first.
TURNS = ("A disaster", "Bad news", "An ordinary matter", "Good news", "A great success")
MOODS = (
    "The scene is bleak. Every line is terrible news, an accusation or a threat. They speak of "
    "damage, failure and loss, and nobody offers comfort.",
    "The scene is a quarrel. Every line is a complaint or a warning about what is going wrong.",
    "The scene is level and practical. They talk about facts and what to do next.",
    "The scene is warm. They joke, and talk about what is going well.",
    "The scene is a celebration. Every line is praise, thanks or a fine plan, and nobody "
    "mentions any trouble.",
)
_DELIVERIES = (
    ("accusing", "bitterly", "harshly"),  # "shouting" brings capitals, and "cursing" curses
    ("sharply", "accusing", "grimly"),
    ("quietly", "evenly", "briskly"),
    ("smiling", "warmly"),
    ("laughing", "beaming", "cheering"),
)
# The VADER scores that a sentence may have without working against its scene.
_FITTING = ((-1, 0), (-1, 0.1), (-0.5, 0.6), (-0.1, 1), (0, 1))
_BEARINGS = ("crushed", "strained", "steady", "buoyant", "glowing")


def turn(level: float) -> str:
    return TURNS[band(level)]


def next_turn(levels: Sequence[float], number: int) -> str:
    """A scene's turn, tied to the one before it."""
    level = levels[number - 1]
    if number == 1:
        link = "It begins with"
    elif number == len(levels):
        link = "It all ends in"
    else:
        link = "That leads to" if (level > 0) == (levels[number - 2] > 0) else "But then comes"
    return f"{link} {turn(level).lower()}"


def mood(vad: Vad) -> str:
    return MOODS[band(vad.level)]


def deliveries(level: float) -> tuple[str, ...]:
    return _DELIVERIES[band(level)]


def off_key(text: str, level: float, names: tuple[str, ...]) -> float:
    """0 if `text` suits a scene at `level` and names no feeling; otherwise how far it is off."""
    lowest, highest = _FITTING[band(level)]
    score = reading.level(text, names)
    return max(lowest - score, score - highest, 0) + 0.3 * emotion_words.count(text)


def bearing(character: CharacterVad) -> str:
    last = character.end or character.start
    first, final = (_BEARINGS[band(vad.level)] for vad in (character.start, last))
    moves = f"is {final}" if first == final else f"goes from {first} to {final}"
    if abs(last.dominance - 0.5) > 0.3:
        moves += ", in control" if last.dominance > 0.5 else ", powerless"
    return f"{character.name} {moves}."


def numbers(vad: Vad) -> str:
    return f"{vad.valence:.1f}/{vad.arousal:.1f}/{vad.dominance:.1f}"
