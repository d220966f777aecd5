"""The planner: from a premise to a synopsis, stages, an outline and a title."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated

from ecscript.agents import direction
from ecscript.agents.briefing import breach, brief_values, keeping_to
from ecscript.agents.fields import Name, Text, first_name, name_critic, sentences, statement
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, one_of
from ecscript.story.arc import Leg, fortune
from ecscript.story.brief import Brief
from ecscript.story.emotion import EMOTIONS
from ecscript.story.limits import as_sentence
from ecscript.story.plan import Stage, Synopsis
from ecscript.tools.vader import emotion_level

DISTANT = Prompt(
    "planner.distant_premise",
    "Premise: {premise}\nTell the same trouble in one sentence, with new characters, {world}.",
)
SYNOPSIS = Prompt(
    "planner.synopsis",
    "Premise: {premise}\nArc: {arc}.\n"
    "Give the protagonist a first name, and tell their story from start to end in two short "
    "sentences that follow the arc.",
)
STAGES = Prompt(
    "planner.stages",
    "Premise: {premise}\nArc: {arc}.\nSynopsis: {synopsis}\n"
    "Plan the stages of the story. For each, give one concrete event, the conflict, and the "
    "emotion that {protagonist} ends it with. Be brief.{feedback}",
)
OUTLINE = Prompt(
    "planner.outline",
    "Premise: {premise}\nArc: {arc}.\nStages:\n{stages}\n"
    "Write the outline of the play in one paragraph that keeps to these stages, in order.",
)
TITLE = Prompt(
    "planner.title",
    # Given the arc's description as well, a small model makes the title out of that.
    "Premise: {premise}\nOutline: {outline}\n"
    "Give the play a short title, after a thing or place in it.",
)


# Where each distance puts a story, and the openings that take a small model there.
_WORLDS = {
    "fable": (
        "as a fable about wild animals",
        ["In a forest, a young fox", "By a river, a young otter", "In a meadow, a young hare"],
    ),
    "displaced": (
        "in a time and place far from ours",
        [
            "Long ago, in a mountain village, a young",
            "Long ago, on a sailing ship, a young",
            "Long ago, in a travelling circus, a young",
        ],
    ),
}


class TitleReply(Reply):
    model_config = form('Title: "{title}"')
    title: Annotated[Text, hinted(description="a few words", regex="[A-Z][A-Za-z0-9' ,-]*[a-z]")]


def write_synopsis(client: Client, brief: Brief) -> Synopsis:
    hero = brief.people[0].name if brief.people else None

    class SynopsisReply(Reply):
        model_config = form("Protagonist's first name: {protagonist}\nSynopsis: {synopsis}")
        protagonist: Annotated[Name, first_name(given=[hero])]
        synopsis: Annotated[Text, sentences(25)]

    moved = Synopsis(protagonist="", text="", premise=_distant_premise(client, brief))
    values = brief_values(client, "planner", brief, moved)
    told = [str(values["premise"])]
    told += [text for text in brief.given_events.values() if text not in brief.premise]
    told += [f"{person.name}: {as_sentence(person.description)}" for person in brief.people]
    told += [f"The protagonist is {hero}."] * bool(hero)
    reply = client.ask(
        SYNOPSIS,
        SynopsisReply,
        values | {"premise": " ".join(told)},
        flaw=partial(breach, brief),
        critic=keeping_to(brief, name_critic(moved.premise or brief.premise)),
    )
    return Synopsis(
        protagonist=hero or reply.protagonist, text=reply.synopsis, premise=moved.premise
    )


def _distant_premise(client: Client, brief: Brief) -> str | None:
    """Shown the real one at every step, a model drifts back to it. A group's story is not moved."""
    if brief.story or brief.distance not in _WORLDS:
        return None
    world, openings = _WORLDS[brief.distance]

    class PremiseReply(Reply):
        model_config = form("Retold: {premise}")
        premise: Annotated[Text, sentences(16, starts=[openings])]

    values = {"premise": brief.premise, "world": world}
    flaw, critic = partial(breach, brief), keeping_to(brief)
    return client.ask(DISTANT, PremiseReply, values, flaw=flaw, critic=critic).premise


def plan_stages(
    client: Client,
    brief: Brief,
    synopsis: Synopsis,
    faults: Sequence[str] = (),
    take: int = 0,
    guided: bool = False,
) -> tuple[Stage, ...]:
    """A stage for each leg of the arc. `guided` offers only the emotions that fit each leg."""
    legs = brief.softened_arc.legs
    parts = [narrative_stage(index, len(legs)) for index in range(len(legs))]
    labels = [f"Stage {number} ({_movement(leg)})\n" for number, leg in enumerate(legs, 1)]
    if guided:
        labels = [f"Stage {n}. {direction.turn(leg.end)}\n" for n, leg in enumerate(legs, 1)]
    fitting = [emotions_near(leg.end) for leg in legs] if guided else None

    class StageReply(Reply):
        model_config = form("Event: {event}\nConflict: {conflict}\nEmotion: {emotion}\n")
        event: Annotated[Text, statement(6)]
        conflict: Annotated[Text, statement(3)]
        emotion: Annotated[str, one_of(list(EMOTIONS), choices=fitting)]

    class StagesReply(Reply):
        model_config = form("{stages}")
        stages: Annotated[
            list[StageReply],
            hinted(size=(len(legs), len(legs)), labels=labels),
        ]

    values = brief_values(client, "planner", brief, synopsis) | {
        "synopsis": synopsis.text,
        "protagonist": synopsis.protagonist,
        "feedback": "".join(f"\nIn your last plan: {fault} Change that stage." for fault in faults),
    }

    def critic(field: str, item: int, text: str) -> float:
        off_key = guided and field == "event"
        return (
            direction.off_key(text, legs[item].end / 2, (synopsis.protagonist,)) if off_key else 0
        )

    reply = client.ask(
        STAGES, StagesReply, values, take, partial(breach, brief), keeping_to(brief, critic)
    )
    return tuple(
        Stage(emotion_stage=leg.direction, narrative_stage=part, **stage.model_dump())
        for leg, part, stage in zip(legs, parts, reply.stages, strict=True)
    )


def write_outline(client: Client, brief: Brief, synopsis: Synopsis, stages: Sequence[Stage]) -> str:
    class OutlineReply(Reply):
        model_config = form("Outline: {outline}")
        outline: Annotated[Text, sentences(60 + 20 * min(len(stages), 6))]

    listed = "\n".join(
        f"{number}. {stage.narrative_stage} ({stage.emotion_stage}, ending in {stage.emotion}): "
        f"{stage.event} {stage.conflict}"
        for number, stage in enumerate(stages, 1)
    )
    values = brief_values(client, "planner", brief, synopsis) | {"stages": listed}
    return client.ask(OUTLINE, OutlineReply, values, critic=keeping_to(brief)).outline


def write_title(client: Client, brief: Brief, synopsis: Synopsis, outline: str) -> str:
    values = brief_values(client, "planner", brief, synopsis) | {"outline": outline}
    reply = client.ask(TITLE, TitleReply, values, 0, partial(breach, brief), keeping_to(brief))
    return reply.title.strip('"“”')


def _movement(leg: Leg) -> str:
    link = "at" if leg.direction == "stable" else "to"
    return f"{leg.direction} {link} {fortune(leg.end)}"


def narrative_stage(index: int, count: int) -> str:
    if count == 1:
        return "exposition to resolution"
    if index == 0:
        return "exposition and rising action"
    if index == count - 1:
        return "climax and resolution"
    return "crisis" if index == count - 2 else "rising action"


def emotions_near(level: float) -> list[str]:
    return sorted(EMOTIONS, key=lambda emotion: abs(emotion_level(emotion) - level))[:8]
