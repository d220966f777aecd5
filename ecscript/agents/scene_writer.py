"""The scene writer: one scene's action and dialogue."""

from collections.abc import Mapping
from dataclasses import replace

from ecscript.agents import direction
from ecscript.agents.briefing import brief_values, keeping_to
from ecscript.agents.character_designer import sketch
from ecscript.agents.scene_reply import HOW_TO_WRITE, Manner, ask_for_scene
from ecscript.agents.vad_controller import vad_of
from ecscript.llm.client import Client, Prompt
from ecscript.story.brief import Brief
from ecscript.story.limits import as_sentence
from ecscript.story.plan import Plan
from ecscript.story.script import Action, Scene
from ecscript.tools import limits
from ecscript.tools.fixed_facts import FixedFact

# What all scenes share comes first in each prompt, so that it is read once and cached.
_UNRATED_TASK = "Write one scene of about {words} words, " + HOW_TO_WRITE
_TASK = _UNRATED_TASK + " Feelings are rated valence/arousal/dominance, from 0 to 1.\n"
_OUTLINED = "Premise: {premise}\nOutline: {outline}\n"
_PLANNED = (
    "Characters:\n{characters}\n"
    "Scene {number} of {count}. Place: {setting}\nConflict: {conflict}\nWhat happens: {event}"
)
PAPER_SCENE = Prompt(
    "writer.paper_scene",
    _OUTLINED + _TASK + _PLANNED + "\nThe scene's feeling: {vad}. {character_vads}",
)
UNRATED_SCENE = Prompt("writer.unrated_scene", f"{_OUTLINED}{_UNRATED_TASK}\n{_PLANNED}")
SCENE = Prompt(
    "writer.scene",
    "Premise: {premise}\n" + _TASK + "{characters}\n{opening}Feeling: {vad}. {bearings}\n"
    "Place: {setting}\nWhat happens now: {event}\nBy the end: {outcome}\n{mood}",
)

# The embedded model is told of one: given more, it writes those scenes again.
SCENES_RECALLED = 8


def write_paper_scene(
    client: Client, brief: Brief, plan: Plan, number: int, take: int, prompt: Prompt = PAPER_SCENE
) -> Scene:
    """The paper's way: from the outline and VAD numbers, knowing no other scene."""
    beat, vad = plan.beats[number - 1], vad_of(brief, plan, number)
    values = scene_values(client, brief, plan, number) | {
        "outline": plan.story.outline,
        "number": number,
        "count": brief.scenes,
        "conflict": beat.conflict,
        "character_vads": " ".join(
            f"{c.name}: {' to '.join(direction.numbers(v) for v in (c.start, c.end) if v)}."
            for c in vad.characters
        ),
    }
    return ask_for_planned_scene(client, prompt, values, brief, plan, number, take)


def write_scene(client: Client, brief: Brief, plan: Plan, number: int, take: int) -> Scene:
    """Between what is true when the scene opens and what must be true when it ends."""
    values, vad = scene_values(client, brief, plan, number), vad_of(brief, plan, number)
    manner = Manner(level=vad.scene.level, framed=True)
    return ask_for_planned_scene(client, SCENE, values, brief, plan, number, take, manner)


def ask_for_planned_scene(
    client: Client,
    prompt: Prompt,
    values: Mapping[str, object],
    brief: Brief,
    plan: Plan,
    number: int,
    take: int,
    manner: Manner | None = None,
) -> Scene:
    """Within the brief's limits. A group's own words open the scene if the model left them out."""
    manner = replace(manner or Manner(), critic=keeping_to(brief), in_turns=brief.equal_parts)
    beat, length = plan.beats[number - 1], brief.scene_words
    scene = ask_for_scene(client, prompt, values, beat, length, (number, take), manner)
    owed = brief.given_in(beat.event)
    if client.channel(prompt.name.partition(".")[0]).embedded:  # it seldom works a fact in
        told = (fact for fact in brief.facts if not FixedFact(fact).denies)
        owed += [as_sentence(fact) for fact in told if limits.scene_for(fact, plan) == number]
    opening = [Action(text=text) for text in owed if not limits.keeps(scene, text)]
    return scene.model_copy(update={"elements": (*opening, *scene.elements)})


def scene_values(client: Client, brief: Brief, plan: Plan, number: int) -> dict[str, object]:
    beat, vad = plan.beats[number - 1], vad_of(brief, plan, number)
    if client.channel("writer").embedded:
        known = [b.outcome or b.event for b in plan.beats[: number - 1][-1:]]
    else:
        known = [f"{b.event} {b.outcome}" for b in plan.beats[: number - 1][-SCENES_RECALLED:]]
    cast = plan.cast_of(number)
    recalling = not client.channel("writer").embedded or number == plan.turning_point(brief.arc)
    pasts = [f'{c.name} remembers, "{c.past}"' for c in cast if c.past and recalling]
    return {
        "premise": brief_values(client, "writer", brief, plan.story.synopsis)["premise"],
        "words": brief.scene_words,
        "characters": "\n".join([*map(sketch, cast), *pasts]),
        "opening": "".join(f"Earlier: {fact}\n" for fact in known),
        "setting": beat.setting,
        "event": beat.event,
        "outcome": beat.outcome or beat.event,
        "vad": direction.numbers(vad.scene),
        "mood": direction.mood(vad.scene),
        "bearings": " ".join(map(direction.bearing, vad.characters)),
    }
