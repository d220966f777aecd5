"""Fountain, the plain-text screenplay format."""

import re

from ecscript.story.script import Action, Dialogue, Scene, Script


def dumps(script: Script) -> str:
    title = f"Title: {_literal(script.title)}\n"
    return "\n".join([title, *map(dump_scene, script.scenes)])


def dump_scene(scene: Scene) -> str:
    return "\n\n".join([_heading(scene.heading), *map(_element, scene.elements)]) + "\n"


def _heading(heading: str) -> str:
    text = _literal(heading).replace("#", "No. ").lstrip(". ")
    return text if re.match(r"(INT|EXT)[. ]", text) else f".{text}"


def _element(element: Action | Dialogue) -> str:
    text = _literal(element.text)
    if isinstance(element, Action):
        # Unforced, these would read as a heading, a transition, a section or the like.
        plain = text[:1].isalpha() and not text.isupper()
        return text if plain and not re.match(r"(?i)(INT|EXT|EST|I/E)\b", text) else f"!{text}"
    return "\n".join([_cue(element), *_parenthetical(element), _speech(text)])


def _cue(dialogue: Dialogue) -> str:
    name = _literal(dialogue.speaker).upper()
    plain = name[:1].isalpha() and name.isupper() and not re.match(r"(INT|EXT|EST)\b", name)
    return name if plain else f"@{name}"


def _parenthetical(dialogue: Dialogue) -> list[str]:
    return [f"({_literal(dialogue.parenthetical)})"] if dialogue.parenthetical else []


def _speech(text: str) -> str:
    """A line that opens with a bracket would read as a parenthetical, and with ~ as a lyric."""
    return f"\u200b{text}" if text.startswith(("(", "~")) else text


def _literal(text: str) -> str:
    """One line, in which no emphasis, note or boneyard can open."""
    text = " ".join(text.split()).replace("*", r"\*").replace("_", r"\_")
    return re.sub(r"\[(?=\[)", "[ ", text)
