"""A brief as prompts put it, and as it steers a reply."""

from collections.abc import Iterator

from pydantic import BaseModel

from ecscript.llm.client import Client, Flaw
from ecscript.llm.schema import Critic
from ecscript.story.brief import Brief
from ecscript.story.limits import as_sentence
from ecscript.story.plan import Synopsis
from ecscript.tools import line_limits

DISTANCES = {
    "realistic": "It is set in the real world, today.",
    "displaced": "It is set in another time and place, with nothing of today's everyday life.",
    "fable": "It is a fable: every character is a talking animal, living in the wild.",
}
DARKNESS = {
    "gentle": "The story is gentle: its troubles are small, and everyone stays unharmed.",
    "moderate": "Its troubles are serious, but never hopeless or cruel.",
}
# As bad as a broken sentence, which is drawn up to three times.
BREACH = 10.0


def brief_values(
    client: Client, role: str, brief: Brief, synopsis: Synopsis | None = None
) -> dict[str, object]:
    premise = (synopsis and synopsis.premise) or brief.premise
    rules = list(_rules(brief, client.channel(role).embedded))
    told = " ".join([as_sentence(premise), *rules]) if rules else premise
    return {"premise": told, "arc": brief.softened_arc.description}


def _rules(brief: Brief, embedded: bool) -> Iterator[str]:
    """Names to avoid are never sent: they may be real people's."""
    if brief.distance:
        yield DISTANCES[brief.distance]
    if brief.darkness:
        yield DARKNESS[brief.darkness]
    yield from map(as_sentence, brief.facts)
    if embedded:  # told of an audience or a topic, a small model writes about it
        return
    if brief.age:
        yield f"It must suit an audience aged {brief.age}."
    if brief.avoid:
        yield f"It must not touch on: {'; '.join(brief.avoid)}."
    if brief.equal_parts:
        yield "Everyone in a scene has about as much to say."


def keeping_to(brief: Brief, critic: Critic = lambda _field, _item, _text: 0) -> Critic:
    """The embedded model draws a line again if it breaks a limit."""
    return lambda field, item, text: (
        critic(field, item, text) + BREACH * bool(line_limits.faults(brief, text))
    )


def breach(brief: Brief, reply: BaseModel) -> Flaw | None:
    """A part of the plan is asked for again, before scenes are built on it."""
    faults = line_limits.faults(brief, "\n".join(_texts(reply.model_dump())))
    return (
        Flaw(len(faults), f"Your last reply broke a limit. {' '.join(faults)}") if faults else None
    )


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _texts(item)
    elif isinstance(value, str):
        yield value
