"""The character designer's second job: each scene's parameters."""

import re
from collections.abc import Sequence
from functools import partial
from statistics import fmean
from typing import Annotated, Any

from pydantic import Field

from ecscript.agents import direction
from ecscript.agents.briefing import BREACH, breach, brief_values, keeping_to
from ecscript.agents.character_designer import sketch
from ecscript.agents.fields import Text, phrase, statement
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, one_of
from ecscript.story.brief import Brief
from ecscript.story.plan import Beat, Plan, Story, turning_points
from ecscript.story.script import is_near_copy
from ecscript.tools.curves import scene_levels, scene_positions

SCENES = Prompt(
    "designer.scenes",
    "Premise: {premise}\nArc: {arc}.\nOutline: {outline}\nCharacters:\n{characters}\n"
    "Split the outline into {count} scenes that follow the arc. For each, give who is "
    "there with {protagonist}, one new, concrete event, the conflict, and the place. Be brief.",
)
_GUIDED = (
    "Premise: {premise}\nCharacters:\n{characters}\nStory: {outline}\n"
    "{earlier}Tell this story step by step in {count} scenes, each following from the one before. "
    "For each, give one new, concrete event, its practical consequence, who is there with "
    "{protagonist}, and the place. Be brief."
)
BEATS = Prompt("designer.beats", _GUIDED)
NEW_BEAT = Prompt("planner.new_event", _GUIDED + "\n{feedback}")
MISSING_EVENT = Prompt(
    "planner.missing_event",
    "Premise: {premise}\nFirst: {previous}\nLater: {following}\nAn event is missing between them. "
    "{suggestion}Give the one concrete event that leads from the first to the later one. Be brief.",
)

# More at once would let the prompt and reply grow with the script.
BEATS_AT_ONCE = 10
BEATS_RECALLED = 3

_A_FEELING = re.compile(r"\bfeel(s|ing)\b")
_Setting = Annotated[Text, phrase("a place, in a few words")]
# The embedded model's forms leave this out: it loses track of a third speaker.
_Also = hinted(description="anyone else who speaks in the scene")


def plan_scenes(client: Client, brief: Brief, plan: Plan) -> tuple[Beat, ...]:
    """The paper's way: every scene in one call, with the arc only described."""
    numbers = range(1, brief.scenes + 1)
    hero, *others = plan.names
    given = _given(brief, plan, numbers)

    class SceneReply(Reply):
        model_config = form(
            "With: {companion}\nEvent: {event}\nConflict: {conflict}\nPlace: {setting}\n"
        )
        companion: Annotated[str, one_of(others or [hero], vary="companions")]
        event: Annotated[Text, statement(8, given=given)]
        conflict: Annotated[Text, statement(3)]
        setting: _Setting
        also: Annotated[list[Annotated[str, one_of(plan.names)]], _Also] = Field(
            default_factory=list
        )

    class ScenesReply(Reply):
        model_config = form("{scenes}")
        scenes: Annotated[list[SceneReply], _labelled([f"Scene {n}" for n in numbers])]

    values = _values(client, brief, plan, numbers, plan.story.outline)
    replies = client.ask(SCENES, ScenesReply, values, critic=keeping_to(brief)).scenes
    return tuple(
        _beat(brief, plan, number, **reply.model_dump())
        for number, reply in zip(numbers, replies, strict=True)
    )


def plan_beats(client: Client, brief: Brief, plan: Plan) -> tuple[Beat, ...]:
    """Scenes with their turns fixed in words, and what each leaves true."""
    while (done := len(plan.beats)) < brief.scenes:
        numbers = range(done + 1, min(done + BEATS_AT_ONCE, brief.scenes) + 1)
        new = _ask_guided(client, BEATS, brief, plan, numbers)
        plan = plan.model_copy(update={"beats": plan.beats + new})
    return plan.beats


def replan_beat(
    client: Client, brief: Brief, plan: Plan, number: int, fault: str = "", take: int = 0
) -> Beat:
    """A new event for one scene, with the same people, between the same neighbours."""
    feedback = fault and f"The last event for this scene was rejected. {fault}"
    for following in plan.beats[number : number + 1]:
        feedback += following.event and f" The scene after it will be: {following.event}"
    old = plan.beats[number - 1]
    feedback += f" In this scene: {', '.join(old.characters)}."
    (beat,) = _ask_guided(client, NEW_BEAT, brief, plan, [number], feedback, take)
    return beat.model_copy(update={"characters": old.characters, "vad": old.vad})


def missing_event(
    client: Client, brief: Brief, plan: Plan, number: int, suggestion: str, take: int
) -> str:
    """What must happen between scene `number` and the one before it."""
    previous, following = (f"{b.event} {b.outcome}" for b in plan.beats[number - 2 : number])

    class EventReply(Reply):
        model_config = form("In between: {event}")
        event: Annotated[Text, statement(6, starts=[list(plan.beats[number - 1].characters)])]

    values = brief_values(client, "planner", brief, plan.story.synopsis)
    values |= {"suggestion": suggestion and f"Perhaps: {suggestion} "}
    values |= {"previous": previous, "following": following}

    def critic(_field: str, _item: int, text: str) -> float:
        return any(is_near_copy(text, beat.event) for beat in plan.beats[number - 2 : number])

    return client.ask(
        MISSING_EVENT, EventReply, values, (number, take), critic=keeping_to(brief, critic)
    ).event


def stage_of(brief: Brief, number: int) -> int:
    """A scene belongs to the stage that leads into it."""
    approach = fmean(scene_positions(brief.scenes)[max(number - 2, 0) : number])
    return 1 + sum(leg.until < approach for leg in brief.arc.legs)


def _ask_guided(
    client: Client,
    prompt: Prompt,
    brief: Brief,
    plan: Plan,
    numbers: Sequence[int],
    feedback: str = "",
    take: int = 0,
) -> tuple[Beat, ...]:
    levels = scene_levels(brief.softened_arc, brief.scenes)
    wanted = [levels[number - 1] for number in numbers]
    hero, *others = plan.names
    allies = [character.name for character in plan.cast if character.function == "ally"]
    company = [(allies if level > 0 else []) or others or [hero] for level in wanted]
    given = _given(brief, plan, numbers)

    class BeatReply(Reply):
        # With the companion first, each scene becomes whatever that person might do.
        model_config = form(
            "Event: {event}\nPractical result: {outcome}\nWith: {companion}\nPlace: {setting}\n"
        )
        event: Annotated[Text, statement(6, given=given)]
        outcome: Annotated[
            Text, statement(3, "what is true when the scene ends", starts=[list(plan.names)])
        ]
        companion: Annotated[
            str, one_of(plan.names, vary="companions", choices=company, named=others)
        ]
        setting: _Setting
        also: Annotated[list[Annotated[str, one_of(plan.names)]], _Also] = Field(
            default_factory=list
        )

    labels = [f"Scene {n}. {direction.next_turn(levels, n)} for {hero}" for n in numbers]

    class BeatsReply(Reply):
        model_config = form("{scenes}")
        scenes: Annotated[list[BeatReply], _labelled(labels)]

    def critic(field: str, item: int, text: str) -> float:
        # Half the level: an event need only not run against its turn. VADER misses many.
        off_key = direction.off_key(text, wanted[item] / 2, plan.names)
        # After one result that is only a feeling, all the rest are too.
        return off_key + BREACH * bool(_A_FEELING.search(text))

    recalled = plan.beats[: numbers[0] - 1][-BEATS_RECALLED:]
    earlier = " ".join(f"{beat.event} {beat.outcome}" for beat in recalled)
    values = _values(client, brief, plan, numbers, _told(plan.story)) | {
        "earlier": f"So far: {earlier}\n" if earlier else "",
        "feedback": feedback,
    }
    flaw, steering = partial(breach, brief), keeping_to(brief, critic)
    replies = client.ask(prompt, BeatsReply, values, (numbers[0], take), flaw, steering).scenes
    return tuple(
        _beat(brief, plan, number, **reply.model_dump())
        for number, reply in zip(numbers, replies, strict=True)
    )


def _labelled(labels: Sequence[str]) -> Any:
    return hinted(size=(len(labels), len(labels)), labels=[f"\n{label}\n" for label in labels])


def _given(brief: Brief, plan: Plan, numbers: Sequence[int]) -> list[str | None]:
    """The events that a group fixed. Once planned, they are wherever the plan has them."""
    planned = {n: b.event for n, b in enumerate(plan.beats, 1) if brief.given_in(b.event)}
    return [(planned if n <= len(plan.beats) else brief.given_events).get(n) for n in numbers]


def _told(story: Story) -> str:
    """Given only the turning points, a model opens on the first, which may be the ending."""
    if story.outline != turning_points(story.stages):  # someone wrote it, so it outranks the rest
        return story.outline
    return f"{story.synopsis.text}\nTurning points: {story.outline}"


def _values(
    client: Client, brief: Brief, plan: Plan, numbers: Sequence[int], outline: str
) -> dict[str, object]:
    fixed = "".join(
        f"\nThe event of scene {number} is fixed: {event}"
        for number, event in zip(numbers, _given(brief, plan, numbers), strict=True)
        if event
    )
    return brief_values(client, "designer", brief, plan.story.synopsis) | {
        "outline": outline + fixed,
        "characters": "\n".join(map(sketch, plan.cast)),
        "protagonist": plan.names[0],
        "count": brief.scenes,
    }


def _beat(
    brief: Brief,
    plan: Plan,
    number: int,
    companion: str,
    also: Sequence[str],
    event: str,
    conflict: str = "",
    **told: Any,
) -> Beat:
    stage = stage_of(brief, number)
    return Beat(
        stage=stage,
        characters=tuple(dict.fromkeys([plan.names[0], companion, *also]))[
            : brief.speakers_per_scene
        ],
        conflict=conflict or plan.story.stages[stage - 1].conflict,
        event=_given(brief, plan, [number])[0] or event,
        **told,
    )
