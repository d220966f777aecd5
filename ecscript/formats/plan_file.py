"""plan.yaml: a plan that people can read and edit."""

import re
from collections.abc import Iterator
from typing import Any

import yaml
from pydantic import ValidationError

from ecscript.errors import InputError
from ecscript.formats.yaml_file import Document, Place
from ecscript.story import edits
from ecscript.story.emotion import EMOTIONS
from ecscript.story.plan import Plan

_HEADER = """\
# Edit this plan, then run `ecscript resume` on its folder. Only what depends on an edit is redone.
# Rename a character under `cast`, and the name changes everywhere. A new scene needs only an
# `event`; with a blank event, the model plans it.
"""
_Dumper = getattr(yaml, "CSafeDumper", yaml.SafeDumper)


def dumps(plan: Plan) -> str:
    data = plan.model_dump(mode="json", exclude_none=True)
    scenes = (f"# Scene {n}\n{_yaml([beat])}" for n, beat in enumerate(data.pop("beats"), 1))
    return "\n".join([_HEADER, *(_yaml({key: data[key]}, key) for key in data), "scenes:", *scenes])


def loads(text: str, earlier: Plan) -> Plan:
    """The plan in `text`, which is an edit of `earlier`. Errors name the line."""
    if not text.strip():
        raise InputError("plan.yaml is empty. Delete it to get the last plan back.")
    document = Document(text, "plan.yaml")
    data, fail = document.data, document.fault
    if not isinstance(data, dict) or not isinstance(data.get("scenes"), list) or not data["scenes"]:
        raise fail(["scenes"], "there must be a list of scenes")
    data["beats"] = _completed(data.pop("scenes"))
    try:
        plan = Plan.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = ["scenes" if part == "beats" else part for part in fault["loc"]]
        raise fail(place, fault["msg"].removeprefix("Value error, ")) from None
    plan = _peopled(edits.renamed_plan(plan, edits.renames(earlier.cast, plan.cast)))
    for fault_place, problem in _contradictions(plan, earlier):
        raise fail(fault_place, problem)
    return plan


def _yaml(data: object, key: str = "") -> str:
    # Flow style keeps a scene's names and numbers to a line each.
    style = False if key else None
    return yaml.dump(
        data,
        Dumper=_Dumper,
        sort_keys=False,
        allow_unicode=True,
        width=96,
        default_flow_style=style,
    )


def _completed(scenes: list[Any]) -> list[Any]:
    """What a scene leaves out comes from the one before it."""
    carried: dict[str, Any] = {"stage": "1", "setting": "A room"}
    for index, scene in enumerate(scenes):
        if isinstance(scene, dict):
            scenes[index] = scene = {"characters": [], "conflict": ""} | carried | scene
            carried = {key: scene[key] or value for key, value in carried.items()}
            scene |= carried
            if isinstance(scene["characters"], str):
                scene["characters"] = [name for name in scene["characters"].split(",") if name]
    return scenes


def _peopled(plan: Plan) -> Plan:
    """Names take the cast's spelling. A scene with none gets the protagonist and those it names."""
    spelling = {name.casefold(): name for name in plan.names}
    for number, beat in enumerate(plan.beats, 1):
        named = [name for name in plan.names if re.search(rf"\b{re.escape(name)}\b", beat.event)]
        listed = [spelling.get(name.casefold(), name) for name in beat.characters]
        present = tuple(dict.fromkeys(listed or [*plan.names[:1], *named]))
        if present != beat.characters:
            plan = plan.with_beat(number, beat.model_copy(update={"characters": present}))
    return plan


def _contradictions(plan: Plan, earlier: Plan) -> Iterator[tuple[Place, str]]:
    stages = len(earlier.story.stages)
    if len(plan.story.stages) != stages:
        yield ["story", "stages"], f"this arc has {stages} stages"
    for index, stage in enumerate(plan.story.stages):
        if stage.emotion not in EMOTIONS:
            yield ["story", "stages", index, "emotion"], f"use one of {', '.join(EMOTIONS)}"
    if not plan.cast:
        yield ["cast"], "there must be at least one character"
    for index, name in enumerate(plan.names):
        if name.upper() in (other.upper() for other in plan.names[:index]):
            yield ["cast", index, "name"], f"two characters are called {name}"
        if index >= len(earlier.cast) and not any(name in beat.characters for beat in plan.beats):
            yield ["cast", index, "name"], f"{name} is in no scene; add them to one's characters"
    for index, beat in enumerate(plan.beats):
        if not 1 <= beat.stage <= stages:
            yield ["scenes", index, "stage"], f"use a stage from 1 to {stages}"
        for name in beat.characters:
            if name not in plan.names:
                yield (
                    ["scenes", index, "characters"],
                    f"{name} is not in the cast ({', '.join(plan.names)})",
                )
