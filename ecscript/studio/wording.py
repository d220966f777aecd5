"""ecscript's steps, findings and errors, for a reader who has no terminal."""

import logging
import re
from collections.abc import Callable, Mapping
from typing import Any, TypedDict

from ecscript.errors import (
    BudgetError,
    EcscriptError,
    InputError,
    ModelError,
    RefusalError,
    ReplyError,
    StorageError,
)
from ecscript.runs.destination import Destination
from ecscript.story.verdict import Miss

ARCS = {
    "man-in-a-hole": ("Down, then up", "Trouble comes, and is overcome."),
    "rags-to-riches": ("Rising", "Things start badly and get better."),
    "cinderella": ("Up, down, up", "Hope, a setback, then a good end."),
    "icarus": ("Up, then down", "Good fortune that does not last."),
    "tragedy": ("Falling", "Things start well and get worse."),
    "oedipus": ("Down, up, down", "A recovery that fails in the end."),
}
# The first that fits is used.
_FAILURES: dict[type[Exception], str] = {
    RefusalError: "The model declined to write this. Try other words for it.",
    ReplyError: "The model's answers could not be used. Trying again often works.",
    ModelError: "The model could not be reached or loaded. Check the connection, then try again.",
    BudgetError: "This script has used up the allowance that it was started with.",
    StorageError: "A file could not be saved. Check that the disk has room, then try again.",
}
_REWORDED: dict[str, str | Callable[[re.Match[str]], str]] = {
    r"plan\.yaml, line \d+ \(cast (\d+)[^)]*\):": r"Character \1:",
    r"plan\.yaml, line \d+ \(scene (\d+)[^)]*\):": r"Scene \1:",
    r"plan\.yaml, line \d+ \([^)]*\):": "In the plan,",
    r"the edit to plan\.yaml": "your change to the plan",
    r"Another process is working on .*": "Another program is working on this. Wait for it.",
    r"is a corpus\. Use .*": "is a collection of texts. Choose one story or script.",
    r"This run was given .* in Python.*": "Another program started this, and must finish it.",
    r", or add --redo .*": ", or redo the scene first.",
    r"change the words or the scenes": "change the minutes (about 120 words each) or the scenes",
    r"^(People|Cast)\.(\d+)\.\w+:": lambda found: f"Character {int(found[2]) + 1}:",
    r"^Story\.(\w+): Field required.*": r"The six-part story needs all six parts. Fill in: \1.",
    r"^Premise: it is empty; say": "Say",
    r"^(?:Story\.)?([A-Za-z_]+)(?:\.\d+)?:": lambda found: f"{found[1].capitalize()}:",
    r"(?:String|Input|Tuple|Value) should": "it should",
    r"\b(turning|Turning|Avoid)_": r"\1 ",
    r"[^.]*(?:\s--[a-z]|`ecscript |ECSCRIPT_)[^.]*\.?": "",
}
_STEPS = {
    "Synopsis|Stages|Outline|Title": "Working out the story",
    "Characters|Profiles|No usable backstory": "Thinking about the characters",
    "Scene plan|New events|A new event|VAD": "Planning the scenes",
    "Scenes": "Writing the scenes",
    "Mending the logic": "Making the story hang together",
    "Report": "Reading it through for content notes",
}


class Problem(TypedDict):
    """`detail` is for whoever set the studio up."""

    message: str
    detail: str


def problem(error: Exception) -> Problem:
    if not isinstance(error, EcscriptError):
        logging.getLogger(__name__).error("The studio met a fault.", exc_info=error)
        message = "Something went wrong inside ecscript. Finished work is kept, so try again."
        return {"message": message, "detail": "The window that started the studio says more."}
    said = _reworded(str(error))
    advice = next((text for kind, text in _FAILURES.items() if isinstance(error, kind)), None)
    if isinstance(error, InputError) or not advice:
        return {"message": said, "detail": ""}
    return {"message": advice, "detail": said}


def _reworded(message: str) -> str:
    for pattern, plain in _REWORDED.items():
        message = re.sub(pattern, plain, message)
    return message.strip()


def invalid(fault: Mapping[str, Any]) -> str:
    """A request that is not of its route's form. Only a plan's names can be typed so."""
    match fault["loc"]:
        case ("body", "plan", "cast", int(index), "name"):
            return f"Character {index + 1}: {fault['msg'].removeprefix('Value error, ')}."
    return "The studio did not understand that. Reload the page and try again."


def step(name: str) -> str:
    if not name:
        return "Starting"
    known = next((plain for steps, plain in _STEPS.items() if re.match(steps, name)), None)
    if mended := re.fullmatch(r"Mending (scenes? [\d, ]+)", name):
        return f"Improving {mended[1]}"
    return known or "Checking the work"


def miss(found: Miss) -> str:
    plain = {
        "too bright": "It is brighter than the arc asks for.",
        "too dark": "It is darker than the arc asks for.",
        "a repeat": "It repeats another scene.",
    }
    return found.note or plain.get(found.fault, f"It is {found.fault}.")


def model(to: Destination) -> dict[str, Any]:
    """`where` completes "The model is…", and `privacy` says what becomes of her text."""
    provider, _, name = to.model.partition(":")
    if to.place == "embedded":
        where, privacy = "built into ecscript", "Your text stays on this computer."
    elif to.place == "loopback":
        where = f"on a server on this computer ({to.server})"
        privacy = "Your text stays on this computer, unless that server passes it on."
    else:
        outside = f"a service from {provider}" if name else "chosen by another program"
        where = f"on another computer ({to.server})" if to.server else outside
        privacy = "Your text leaves this computer."
    shown = name.rpartition("/")[2] if to.place == "embedded" else name
    return {"name": shown or to.model, "place": to.place, "where": where, "privacy": privacy}
