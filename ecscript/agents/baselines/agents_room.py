"""Agents' Room (Huot et al. 2025): four planners, then five writers, on one growing scratchpad."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Annotated

from ecscript.agents.baselines import shared
from ecscript.agents.fields import Text, sentences
from ecscript.agents.planner import TitleReply
from ecscript.agents.scene_reply import HOW_TO_WRITE
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import form
from ecscript.story.brief import Brief
from ecscript.story.plan import Sketch
from ecscript.story.script import Scene

_PAD = "[Task] Write a play of {count} scenes. Premise: {premise} Arc: {arc}.\n{scratchpad}\n"
CONFLICT = Prompt(
    "planner.room_conflict",
    _PAD
    + "Describe the central conflict: what the protagonist wants, why, and what is in the way.",
)
CHARACTERS = Prompt(
    "designer.room_characters",
    _PAD + "Name and describe the characters, the protagonist first: how they talk and behave.",
)
SETTING = Prompt("designer.room_setting", _PAD + "Describe where and when the play takes place.")
PLOT = Prompt(
    "planner.room_plot",
    _PAD + "Give the key plot points from start to end, following the arc, and a short title.",
)
PART = Prompt(
    "writer.room_part",
    _PAD + "Write the {part}: {scenes} of about {scene_words} words each, {words} in all, "
    f"{HOW_TO_WRITE} Go on from where the text stops, with no recap. {{ending}}",
)
# Each part's share of the scenes.
PARTS = {"exposition": 1, "rising action": 3, "climax": 1, "falling action": 2, "resolution": 1}


class PlotReply(TitleReply):
    model_config = form('Plot: {plot}\nTitle: "{title}"')
    plot: Annotated[Text, sentences(120)]


def plan(client: Client, brief: Brief) -> tuple[Sketch, str]:
    """With the scratchpad that the planners leave."""
    pad = ""

    def values() -> dict[str, object]:
        return shared.values_of(client, brief) | {"scratchpad": pad}

    pad += f"[Conflict] {shared.ask_for_prose(client, CONFLICT, values(), 'Conflict', 35)}\n"
    cast = shared.ask_for_cast(client, CHARACTERS, values(), brief, shared.Described)
    pad += f"[Characters]\n{shared.listed(cast)}\n"
    pad += f"[Setting] {shared.ask_for_prose(client, SETTING, values(), 'Setting', 20)}\n"
    reply = client.ask(PLOT, PlotReply, values())
    return Sketch(title=reply.title, outline=reply.plot, cast=cast), f"{pad}[Plot] {reply.plot}\n"


def parts(scenes: int) -> dict[str, range]:
    """The numbers of each part's scenes. In a very short play, a part joins the next."""
    ends = [round(scenes * share / sum(PARTS.values())) for share in accumulate(PARTS.values())]
    found, waiting, done = {}, [], 0
    for name, end in zip(PARTS, ends, strict=True):
        waiting.append(name)
        if done < end < scenes or name == "resolution":
            found[" and ".join(waiting)] = range(done + 1, end + 1)
            waiting, done = [], end
    return found


def write_part(
    client: Client, brief: Brief, sketch: Sketch, pad: str, part: str, numbers: range
) -> tuple[tuple[Scene, ...], str]:
    """The part's scenes, and the scratchpad with them on it."""
    values = shared.values_of(client, brief) | {
        "scratchpad": pad,
        "part": part,
        "scenes": f"{len(numbers)} scene{'s' * (len(numbers) > 1)}",
        "ending": "End the play." if numbers[-1] == brief.scenes else "Do not end the play yet.",
    }
    scenes = shared.ask_for_scenes(client, PART, values, brief, sketch.names, numbers)
    return scenes, f"{pad}[{part.capitalize()}]\n{_shown(scenes)}\n"


def _shown(scenes: Sequence[Scene]) -> str:
    return "\n".join(line for scene in scenes for line in (scene.heading, *scene.transcript))
