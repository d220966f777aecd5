"""Dramatron (Mirowski et al. 2023): each level is written from the one above it."""

import re
from collections.abc import Sequence
from typing import Annotated

from ecscript.agents.baselines import shared
from ecscript.agents.fields import Text, phrase, statement
from ecscript.agents.planner import TitleReply
from ecscript.agents.scene_reply import HOW_TO_WRITE, Manner, ask_for_scene
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, one_of
from ecscript.story.brief import Brief
from ecscript.story.plan import Beat, Sketch
from ecscript.story.script import Scene

_LOGLINE = "Logline: {premise} Its arc is {arc}.\n"
TITLE = Prompt(
    "planner.dramatron_title",
    _LOGLINE + "Give the play a short title, after a thing or place in it.",
)
CHARACTERS = Prompt(
    "designer.dramatron_characters",
    _LOGLINE + "Name and describe the play's characters, the protagonist first.",
)
SCENES = Prompt(
    "designer.dramatron_scenes",
    _LOGLINE + "Characters:\n{characters}\nList {count} scenes that follow the arc. For each, give "
    "the place, the plot element, and the beat: one new, concrete event, naming who is in it.",
)
PLACE = Prompt("designer.dramatron_place", _LOGLINE + "Describe this place in the play: {place}")
DIALOGUE = Prompt(
    "writer.dramatron_dialogue",
    _LOGLINE + "Write one scene of about {words} words, " + HOW_TO_WRITE + "\nPlace: {place}. "
    "{description}\nCharacters:\n{characters}\nPlot element: {element}\n{previous}Beat: {beat}",
)
ELEMENTS = (
    "exposition",
    "inciting incident",
    "conflict",
    "rising action",
    "dilemma",
    "climax",
    "falling action",
    "resolution",
)


class Listed(Reply):
    model_config = form("Place: {setting}\nPlot element: {element}\nBeat: {beat}\n")
    setting: Annotated[Text, phrase("a place, in a few words")]
    element: Annotated[str, one_of(ELEMENTS)]
    beat: Annotated[Text, statement(12)]


def sketch(client: Client, brief: Brief) -> tuple[Sketch, list[Listed]]:
    values = shared.values_of(client, brief)
    title = client.ask(TITLE, TitleReply, values).title
    cast = shared.ask_for_cast(client, CHARACTERS, values, brief, shared.Described)
    labels = [f"\nScene {number}\n" for number in range(1, brief.scenes + 1)]

    class ScenesReply(Reply):
        model_config = form("{scenes}")
        scenes: Annotated[list[Listed], hinted(size=(brief.scenes,) * 2, labels=labels)]

    scenes = client.ask(SCENES, ScenesReply, values | {"characters": shared.listed(cast)}).scenes
    outline = " ".join(scene.beat for scene in scenes)
    return Sketch(title=title, outline=outline, cast=cast), scenes


def describe(client: Client, brief: Brief, place: str) -> str:
    values = shared.values_of(client, brief) | {"place": place}
    return shared.ask_for_prose(client, PLACE, values, "Description", 16)


def write_scene(
    client: Client,
    brief: Brief,
    sketch: Sketch,
    scenes: Sequence[Listed],
    number: int,
    description: str,
) -> Scene:
    """With whoever the beat names, and enough of the others to make a dialogue."""
    scene = scenes[number - 1]
    named = [name for name in sketch.names if re.search(rf"\b{re.escape(name)}\b", scene.beat)]
    size = min(max(2, len(named)), brief.speakers_per_scene)
    present = tuple(dict.fromkeys([*named, *sketch.names]))[:size]
    values = shared.values_of(client, brief) | {
        "words": brief.scene_words,
        "place": scene.setting,
        "description": description,
        "characters": shared.listed([c for c in sketch.cast if c.name in present]),
        "element": scene.element,
        "previous": f"Previous beat: {scenes[number - 2].beat}\n" if number > 1 else "",
        "beat": scene.beat,
    }
    beat = Beat(stage=1, setting=scene.setting, characters=present, conflict="", event=scene.beat)
    return ask_for_scene(client, DIALOGUE, values, beat, brief.scene_words, (number, 0), Manner())
