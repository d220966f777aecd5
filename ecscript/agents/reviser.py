"""The reviser: rewrites one scene from specific feedback."""

from ecscript.agents.scene_reply import Manner
from ecscript.agents.scene_writer import SCENE, ask_for_planned_scene, scene_values
from ecscript.agents.vad_controller import vad_of
from ecscript.llm.client import Client, Prompt
from ecscript.story.brief import Brief
from ecscript.story.plan import Plan
from ecscript.story.script import Scene
from ecscript.story.verdict import Fault, Miss

REVISION = Prompt(
    "reviser.scene",
    SCENE.template + "\n\nA first draft was rejected:\n{draft}\n\n"
    "Write the scene again, in new words. {feedback}",
)

_NUDGE = {"too bright": -0.4, "too dark": 0.4} | dict.fromkeys(
    ["too long", "too short", "a repeat", "breaks a limit"], 0.0
)
FEEDBACK: dict[Fault, str] = {
    "too bright": "It was too cheerful. Make it darker: more goes wrong, and nobody is reassured.",
    "too dark": "It was too gloomy. Make it brighter: more goes right, and they enjoy it.",
    "too long": "It had {length} words. Cut it to {words}.",
    "too short": "It had {length} words. Lengthen it to {words}.",
    "a repeat": "It repeated another scene. Use none of its lines.",
}


def feedback_on(miss: Miss, scene: Scene, brief: Brief) -> str:
    return miss.note or FEEDBACK[miss.fault].format(length=scene.length, words=brief.scene_words)


def revise_scene(
    client: Client,
    brief: Brief,
    plan: Plan,
    number: int,
    draft: Scene,
    feedback: str,
    take: int = 0,
    fault: Fault | None = None,
) -> Scene:
    """A `fault` of tone also moves the cues the other way. A note alone is left to rule."""
    level = vad_of(brief, plan, number).scene.level + _NUDGE[fault] if fault in _NUDGE else None
    if level is not None and brief.darkness:
        level = max(level, min(brief.softened_arc.points))
    # These faults leave the event as it is. Shown the draft, a small model copies it.
    afresh = level is not None and fault != "a repeat"
    hidden = afresh and client.channel("reviser").embedded
    shown = "" if hidden else "\n".join(draft.transcript)
    if hidden and fault == "breaks a limit":  # and told what to leave out, it puts that in
        feedback = ""
    values = scene_values(client, brief, plan, number) | {"draft": shown, "feedback": feedback}
    manner = Manner(level=level, framed=afresh)
    return ask_for_planned_scene(client, REVISION, values, brief, plan, number, take, manner)
