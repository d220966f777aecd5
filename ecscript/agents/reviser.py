"""The reviser: rewrites one scene from specific feedback."""

from ecscript.agents.scene_reply import ask_for_scene
from ecscript.agents.scene_writer import SCENE, scene_values
from ecscript.llm.client import Client, Prompt
from ecscript.story.brief import Brief
from ecscript.story.plan import Plan
from ecscript.story.script import Dialogue, Scene
from ecscript.story.verdict import Fault

REVISION = Prompt(
    "reviser.scene",
    SCENE.template + "\n\nA first draft was rejected:\n{draft}\n\n"
    "Write the scene again, in new words. {feedback}",
)

_NUDGE = {"too bright": -0.2, "too dark": 0.2}
_FEEDBACK: dict[Fault, str] = {
    "too bright": "It was too cheerful. Make it darker: more goes wrong, and nobody is reassured.",
    "too dark": "It was too gloomy. Make it brighter: more goes right, and they enjoy it.",
    "too long": "It had {length} words. Cut it to {words}.",
    "too short": "It had {length} words. Lengthen it to {words}.",
    "a repeat": "It repeated another scene. Use none of its lines.",
}


def feedback_on(fault: Fault, scene: Scene, brief: Brief) -> str:
    return _FEEDBACK[fault].format(length=scene.length, words=brief.scene_words)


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
    """`fault`, if the arc check found one, also moves the direction the other way."""
    vad = plan.vads[number - 1].scene
    valence = min(max(vad.valence + _NUDGE.get(fault or "", 0), 0), 1)
    vad = vad.model_copy(update={"valence": valence})
    shown = "\n".join(
        f"{element.speaker}: {element.text}" if isinstance(element, Dialogue) else f"[{element.text}]"
        for element in draft.elements
    )
    values = scene_values(brief, plan, number) | {"draft": shown, "feedback": feedback}
    beat = plan.beats[number - 1]
    return ask_for_scene(
        client, REVISION, values, beat, brief.scene_words, take, vad.level
    )
