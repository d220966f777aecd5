"""The VAD controller: valence, arousal and dominance for a scene and for each character in it."""

from typing import Annotated

from ecscript.agents.briefing import brief_values
from ecscript.agents.character_designer import sketch
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted
from ecscript.story.brief import Brief
from ecscript.story.emotion import EMOTIONS, CharacterVad, SceneVad, Unit, Vad
from ecscript.story.plan import Character, Plan
from ecscript.tools.curves import scene_levels

VAD = Prompt(
    "vad.scene",
    "Premise: {premise}\nArc: {arc}.\nOutline: {outline}\n"
    "Rate a scene, then each character at its start and end, from 0.0 to 1.0: valence (0.0 "
    "miserable, 1.0 joyful), arousal (calm to intense) and dominance (helpless to in control).\n"
    "Characters:\n{characters}\nScene {number} of {count}: {event} {conflict}",
)


class _Rating(Reply):
    model_config = form("valence {valence}, arousal {arousal}, dominance {dominance}\n")
    valence: Unit
    arousal: Unit
    dominance: Unit

    def vad(self) -> Vad:
        return Vad(**self.model_dump())


class _Change(Reply):
    model_config = form("Start: {start}End: {end}")
    start: _Rating
    end: _Rating


def rate_scene(client: Client, brief: Brief, plan: Plan, number: int) -> SceneVad:
    """The paper's way: the model gives the numbers."""
    beat, cast = plan.beats[number - 1], plan.cast_of(number)

    class VadReply(Reply):
        model_config = form(
            "On a scale from 0.0 (miserable) to 1.0 (joyful), this scene has {scene}{characters}"
        )
        scene: _Rating
        characters: Annotated[
            list[_Change],
            hinted(
                description="in the order given",
                size=(len(cast), len(cast)),
                labels=[f"{character.name}\n" for character in cast],
            ),
        ]

    values = brief_values(client, "vad", brief, plan.story.synopsis) | {
        "outline": plan.story.outline,
        "characters": "\n".join(map(sketch, cast)),
        "number": number,
        "count": brief.scenes,
        "event": beat.event,
        "conflict": beat.conflict,
    }
    reply = client.ask(VAD, VadReply, values, number)
    return SceneVad(
        scene=reply.scene.vad(),
        characters=tuple(
            _moving(character, change.start.vad(), change.end.vad())
            for character, change in zip(cast, reply.characters, strict=True)
        ),
    )


def derive_scene(brief: Brief, plan: Plan, number: int) -> SceneVad:
    """Valence straight from the arc; arousal from its extremes and the stage's emotion."""
    levels = scene_levels(brief.softened_arc, brief.scenes)
    level = levels[number - 1]
    opening = (3 * level + levels[max(number - 2, 0)]) / 4
    arousal, dominance = EMOTIONS[plan.story.stages[plan.beats[number - 1].stage - 1].emotion]

    def vad(at: float, opposed: bool = False) -> Vad:
        control = (3 * (at + 1) / 2 + dominance) / 4
        return Vad(
            valence=round((at + 1) / 2, 1),
            arousal=round((arousal + abs(at)) / 2, 1),
            # An opponent holds the power that the protagonist lacks.
            dominance=round(1 - control if opposed else control, 1),
        )

    return SceneVad(
        scene=vad(level),
        characters=tuple(
            _moving(character, vad(opening), vad(level))
            if character.function == "protagonist"
            else CharacterVad(
                name=character.name, start=vad(level / 2, character.function == "opponent")
            )
            for character in plan.cast_of(number)
        ),
    )


def vad_of(brief: Brief, plan: Plan, number: int) -> SceneVad:
    return plan.beats[number - 1].vad or derive_scene(brief, plan, number)


def _moving(character: Character, start: Vad, end: Vad) -> CharacterVad:
    return CharacterVad(name=character.name, start=start, end=None if end == start else end)
