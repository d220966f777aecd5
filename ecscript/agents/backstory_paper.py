"""The backstory paper's steps: write at once; or plan, construct and perhaps revise."""

import random
from collections.abc import Sequence
from typing import Annotated

from ecscript.agents.backstory_writer import TELLER, Past, numbered
from ecscript.agents.fields import Text, sentences
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form
from ecscript.story.backstory import EMOTIONS

# What all emotions share comes first in each prompt, so that it is read once and cached.
_AIM = (
    "What came just before an event can change how it feels. Event 5 happened to you: {event}\n"
    "Events 1 to 4 came right before it, and explain how you took it. Only event 5 sets off the "
    "final emotion.\n"
)
_EMOTION = (
    "Events 1 to 4 stirred other emotions, such as {others}.\nThe emotion at event 5: {emotion}"
)
_LIST = "Give events 1 to 4 in order, each one happening in one very short sentence.\n"
BASELINE = Prompt("backstory.baseline", _AIM + _LIST + _EMOTION, TELLER)
PLAN = Prompt(
    "backstory.plan",
    _AIM
    + "Briefly describe a scenario in which a reader could tell what event 5 made you feel.\n"
    + _EMOTION,
    TELLER,
)
CONSTRUCT = Prompt(
    "backstory.construct",
    "Event 5 happened to you: {event}\nTake from this scenario the four events that came before "
    "it. " + _LIST + "Scenario: {plan}",
    TELLER,
)
REVISE = Prompt(
    "backstory.revise",
    "Say briefly how events 1 to 4 could be changed to make a coherent story that better supports "
    "the explanation. Event 5 stays as it is. Then give the revised events 1 to 4, each one very "
    "short sentence that mentions no emotion.\nExplanation: {plan}\nEvents:\n{events}",
    TELLER,
)


class _PastReply(Reply):
    model_config = form("Events:{events}")
    events: Past


class _PlanReply(Reply):
    model_config = form("Scenario: {scenario}")
    scenario: Annotated[Text, sentences(30)]


class _RevisionReply(Reply):
    model_config = form("What to change: {evaluation}\nRevised events:{events}")
    evaluation: Annotated[Text, sentences(8)]
    events: Past


def baseline(client: Client, event: str, emotion: str) -> list[str]:
    return client.ask(BASELINE, _PastReply, _values(client, event, emotion), emotion).events


def plan(client: Client, event: str, emotion: str) -> str:
    return client.ask(PLAN, _PlanReply, _values(client, event, emotion), emotion).scenario


def construct(client: Client, event: str, emotion: str, plan: str) -> list[str]:
    return client.ask(CONSTRUCT, _PastReply, {"event": event, "plan": plan}, emotion).events


def revise(client: Client, event: str, emotion: str, plan: str, past: Sequence[str]) -> list[str]:
    values = {
        "plan": f"{plan} The emotion at event 5: {emotion}",
        "events": numbered([*past, event]),
    }
    return client.ask(REVISE, _RevisionReply, values, emotion).events


def _values(client: Client, event: str, emotion: str) -> dict[str, object]:
    shuffled = random.Random(f"{client.seed} {event}").sample(EMOTIONS, len(EMOTIONS))
    others = [other for other in shuffled if other != emotion]
    return {"event": event, "emotion": emotion, "others": ", ".join(others)}
