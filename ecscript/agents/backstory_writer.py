"""The backstory writer: four events that lead up to a given one, and decide how it feels."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Annotated, Any

import yaml

from ecscript.agents.fields import Text, statement
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, literal
from ecscript.story.backstory import STEPS, Backstory
from ecscript.story.script import is_near_copy
from ecscript.tools.backstory_check import names_a_feeling

TELLER = "You tell stories from your own life."
HEAT = 0.8

# The event comes last, so that every event finds an emotion's examples cached.
_TASK = (
    "Write the four short sentences that come before an ending. Name no feelings. In each story, "
    "{cause}.\n\n{examples}\n\n{teller}Now write a new one, about other things, for this ending: "
    "{event}"
)
DRAFT = Prompt("backstory.draft", _TASK, TELLER)
REDRAFT = Prompt("backstory.redraft", _TASK + "\n{draft}{feedback}", TELLER)

_ADVICE = {
    "names a feeling": "It named a feeling; show only what happened.",
    "repeats itself": "It said one thing twice; make each step new.",
    "does not hang together": "It jumped; lead from each step to the next, and on to the ending.",
}

Past = Annotated[
    list[Annotated[Text, statement(4)]],
    hinted(size=(STEPS, STEPS), labels=[f"\n{n}. " for n in range(1, STEPS + 1)]),
]


@cache
def guides() -> dict[str, Any]:
    listed = files(__package__).joinpath("backstory_examples.yaml").read_text("utf-8")
    return dict(yaml.safe_load(listed))


def numbered(sentences: Sequence[str]) -> str:
    return "\n".join(f"{n}. {sentence}" for n, sentence in enumerate(sentences, 1))


def write_past(
    client: Client,
    event: str,
    emotion: str,
    take: int,
    earlier: Backstory | None = None,
    teller: str = "",
) -> list[str]:
    """`earlier` is a story that fell short. `teller` says who "I" is."""
    cause, examples = guides()[emotion]["cause"], guides()[emotion]["examples"]

    def heading(ending: str) -> str:
        return f"Ending: {ending}\nWhat came before, to make it a story of {emotion}:"

    class PastReply(Reply):
        model_config = form(literal(heading(event)) + "{events}", HEAT)
        events: Past

    def critic(_field: str, _item: int, text: str) -> float:
        copies = any(is_near_copy(text, old) for story in ([event], *examples) for old in story)
        return names_a_feeling(text, event, emotion) + copies

    values = {
        "cause": cause,
        "examples": "\n\n".join(
            f"{heading(ending)}\n{numbered(past)}" for *past, ending in examples
        ),
        "teller": teller and f"{teller}\n",
        "event": event,
    }
    if earlier:
        # Shown its draft, the embedded model writes it out again.
        shown = "" if client.channel("backstory").embedded else f"You wrote: {earlier.past}\n"
        values |= {"draft": shown, "feedback": _feedback(earlier, cause)}
    prompt = REDRAFT if earlier else DRAFT
    return client.ask(prompt, PastReply, values, (emotion, take), critic=critic).events


def _feedback(story: Backstory, cause: str) -> str:
    notes = ["Your last try fell short.", *(_ADVICE[fault] for fault in story.faults)]
    if story.read_as != story.emotion:
        notes.append(f"A reader took it for {story.read_as}.")
    return " ".join([*notes, f"Make it plain that {cause}."])
