"""The reviser's other job: one scene of a writer's own draft, which has no plan behind it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated

from ecscript.agents import direction
from ecscript.agents.fields import Text, statement
from ecscript.agents.scene_reply import Manner, ask_for_action, ask_for_scene
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form
from ecscript.story.arc import band
from ecscript.story.brief import MIN_SCENE_WORDS
from ecscript.story.plan import Beat
from ecscript.story.script import Action, Dialogue, Scene, Script
from ecscript.tools import steps

_SETTING = 'From the script "{title}".\nEarlier: {previous}\nPlace: {place}\nThere: {characters}\n'
_MANNER = "Each line adds a new, concrete detail. Nobody names their feelings."
DRAFT = Prompt(
    "reviser.draft",
    _SETTING + "The next scene: {following}\nThe writer's scene:\n{draft}\n\nRevise it, in about "
    "{words} words and in the writer's voice. Keep word for word each line that can stay. "
    + _MANNER
    + " {feedback}\n{mood}",
)
# Shown a scene, the embedded model keeps its mood. So it is given a new event to write instead.
TURN = Prompt(
    "reviser.turn",
    _SETTING + "The writer's scene: {gist}\nIt must turn out otherwise. Give one new, concrete "
    "event for it, about the same things. Be brief.",
)
AFRESH = Prompt(
    "reviser.afresh",
    "Write one scene of about {words} words, as dialogue with stage directions. "
    + f"{_MANNER}\n{_SETTING}"
    + "What happens now: {event}\n{mood}",
)


@dataclass(frozen=True)
class Change:
    """`level` is the scene's place on the arc. `retones` says that its mood is what must change."""

    number: int
    level: float
    feedback: str
    retones: bool
    without: Collection[str] = ()


def revise(
    client: Client, script: Script, gists: Sequence[str], change: Change, take: int
) -> Scene:
    """The scene keeps its heading, its length and its speakers, but for those it is `without`."""
    number, level = change.number, change.level
    draft = script.scenes[number - 1]
    parts = _parts(draft)
    cues = {name: line for name, line in parts.items() if line.speaker not in change.without}
    names = {line.cue: name for name, line in parts.items()}
    shown = (
        Dialogue(speaker=names.get(e.cue, e.speaker), text=e.text) if isinstance(e, Dialogue) else e
        for e in draft.elements
    )
    length = max(draft.length, MIN_SCENE_WORDS)
    values = {
        "title": script.title,
        "previous": " ".join(gists[: number - 1][-1:]) or "Nothing yet.",
        "following": " ".join(gists[number : number + 1]) or "None: this is the end.",
        "gist": gists[number - 1],
        "place": draft.heading,
        "characters": ", ".join(cues) or "nobody who speaks",
        "draft": "\n".join(Scene(heading="", elements=tuple(shown)).transcript),
        "words": length,
        "feedback": change.feedback,
        "mood": direction.MOODS[band(level)] if change.retones and cues else "",
        "event": "",
    }
    afresh = change.retones and client.channel("reviser").embedded
    if afresh:
        values["event"] = _turn(client, values, tuple(cues), level, (number, take))
    prompt = AFRESH if afresh else DRAFT
    if not cues:
        elements = ask_for_action(client, prompt, values, length, (number, take), level)
        return Scene(heading=draft.heading, elements=elements)
    beat = Beat(stage=1, setting="", characters=tuple(cues), conflict="", event=f"{number} {take}")
    written = ask_for_scene(
        client, prompt, values, beat, length, (number, take), Manner(level)
    ).elements
    opening = draft.elements[0]
    if afresh and isinstance(opening, Action) and not direction.off_key(opening.text, level, ()):
        written = (opening, *written[1:])
    return Scene(heading=draft.heading, elements=tuple(_as_cued(e, cues) for e in written))


def _turn(
    client: Client, values: dict[str, object], names: tuple[str, ...], level: float, take: object
) -> str:
    class TurnReply(Reply):
        model_config = form(f"{direction.turn(level)}: {{event}}")
        event: Annotated[Text, statement(7, starts=[list(names)] if names else None)]

    def critic(_field: str, _item: int, text: str) -> float:
        return direction.off_key(text, level, names)

    return client.ask(TURN, TurnReply, values, take, critic=critic).event


def _parts(scene: Scene) -> dict[str, Dialogue]:
    """A line of each part, by the name that the model sees. A voice-over is a part of its own."""
    lines = {e.cue: e for e in scene.elements if isinstance(e, Dialogue)}
    return {f"{steps.name(e.speaker)} {e.extension}".strip(): e for e in lines.values()}


def _as_cued(element: Action | Dialogue, cues: dict[str, Dialogue]) -> Action | Dialogue:
    if not isinstance(element, Dialogue):
        return element
    return element.model_copy(
        update=cues[element.speaker].model_dump(include={"speaker", "extension"})
    )
