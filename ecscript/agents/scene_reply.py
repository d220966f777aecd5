"""The reply that the scene writer and the reviser share, and the scene made from it."""

import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, model_validator

from ecscript.agents import direction
from ecscript.agents.briefing import BREACH
from ecscript.agents.fields import Text, sentences, statement
from ecscript.llm.client import Client, Flaw, Prompt
from ecscript.llm.parsing import sounds_like_refusal
from ecscript.llm.schema import Critic, Plain, Reply, form, hinted, one_of
from ecscript.story.plan import Beat
from ecscript.story.script import Action, Dialogue, Scene, words

# How far one scene may be from its share of the words before it is asked for again.
SCENE_LENGTH_TOLERANCE = 0.3
CLOSING_WORDS = 13
LEAST_LINE_WORDS = 5
FRAME_SHARE = 0.45
HOW_TO_WRITE = (
    "as dialogue with stage directions. Each line adds a new, concrete detail. Nobody names their "
    "feelings."
)

_ENDED = re.compile(r"[.!?…\u2014。][\"'\u201d\u2019)\]]*$|--$")
_DANGLING = re.compile(r"\b(a|an|the|and|but|or|to|of|with|as|at|his|their|is|that)$")
_RATINGS = re.compile(r"(?i)\d\.\d+ (val|valence|arousal)\b|(valence|arousal)\W+\d|(\d\.\d+/){2}\d")
_OUTDOORS = re.compile(
    r"\b(street|road|park|garden|field|forest|woods|beach|shore|sea|river|lake|dock|harbou?r|"
    r"square|yard|courtyard|roof|rooftop|cliff|mountain|hill|desert|deck|outside|bridge|"
    r"vineyard|orchard|farm|alley|trail)s?$",
    re.IGNORECASE,
)


def _whole(text: str) -> str:
    if sounds_like_refusal(text):
        raise ValueError("it is a refusal, not a line of the play")
    if _RATINGS.search(text):
        raise ValueError("it quotes the ratings, which are no part of the play")
    if text and not _ENDED.search(text):
        raise ValueError("it breaks off before the end of its sentence")
    return text


def _full_stop(action: str) -> str:
    """Models often leave it off a stage direction that is whole."""
    whole = action[-1:].isalnum() and not _DANGLING.search(action)
    return f"{action}." if whole else action


def _without_extension(cue: object) -> object:
    return re.sub(r"^@|\s*\(.*", "", cue) if isinstance(cue, str) else cue


Whole = AfterValidator(_whole)
WholeAction = AfterValidator(lambda action: _whole(_full_stop(action)))


@dataclass(frozen=True)
class Manner:
    """How the embedded model is steered through a scene.

    With a `level`, it is cued for that on every line, and redraws lines that jar or that `critic`
    objects to. `framed`, it opens on the planned event and closes on the outcome.
    """

    level: float | None = None
    framed: bool = False
    in_turns: bool = False
    critic: Critic | None = None


class _Line(Reply):
    speaker: str
    parenthetical: str
    dialogue: str
    action: str


class SceneText(Reply):
    opening: str
    lines: Sequence[_Line]
    closing: str

    def scene(self, setting: str, cues: Sequence[str] = ()) -> Scene:
        elements: list[Action | Dialogue] = [_action(self.opening)]
        cued: set[str] = set()
        for line in self.lines:
            # The embedded model is cued on every line; an actor needs it only the first time.
            cue = "" if line.speaker in cued and line.parenthetical in cues else line.parenthetical
            cued.add(line.speaker)
            elements.append(
                Dialogue(speaker=line.speaker, parenthetical=cue.strip("() "), text=line.dialogue)
            )
            if line.action:
                elements.append(_action(line.action))
        return Scene(heading=_heading(setting), elements=(*elements, _action(self.closing)))


# In a long reply each cue tends to outgrow the last, until one runs on and the reply is lost.
_CUE_ENDS = (
    r"(?<=\w)(?<!\b(?:to|at|in|on|as))(?<!\b(?:with|from))(?<!\bwhile)"
    r"(,| (a|an|the|his|her|and|but|as|at|to|in|on|with|while|from))$|(?<=.{28}) \S*$"
)


def scene_form(
    speakers: Sequence[str],
    length: int,
    least_lines: int,
    cues: Sequence[str] = (),
    frame: Sequence[str] = (),
    in_turns: bool = False,
) -> type[SceneText]:
    """The embedded model takes `cues` in turn, and the two lines of a `frame` as its actions."""
    first, last = ([[line]] for line in frame) if frame else (None, None)
    spoken = length - (len(words(" ".join(frame))) or CLOSING_WORDS)
    most = max(least_lines, length // LEAST_LINE_WORDS)
    anyone = [list(speakers)]

    class Line(_Line):
        model_config = form("{speaker} ({parenthetical}): {dialogue}\n")
        speaker: Annotated[
            str,
            one_of(speakers, vary="speakers", rounds=in_turns or None),
            BeforeValidator(_without_extension),
        ]
        parenthetical: Annotated[
            str,
            Plain,
            hinted(
                description="how it is said; usually empty",
                # A limit on words in the regex would make the model run them together.
                regex="[a-z][a-z ,'-]*",
                cut=_CUE_ENDS,
                choices=[[cue] for cue in cues] or None,
            ),
        ] = ""
        # Without the penalty, a small model has each speaker echo the last.
        dialogue: Annotated[Text, Whole, sentences(14, penalty=1.12)]
        action: Annotated[
            str, Plain, WholeAction, hinted(description="what is done next, or empty")
        ] = ""

    class SceneReply(SceneText):
        model_config = form("[{opening}]\n{lines}[{closing}]")
        opening: Annotated[
            Text,
            WholeAction,
            statement(5, "action that opens the scene", starts=anyone, choices=first),
        ]
        lines: Annotated[list[Line], hinted(until=spoken, size=(least_lines, None), held=most)]
        closing: Annotated[
            Text,
            WholeAction,
            statement(5, "action that ends the scene", starts=anyone, choices=last),
        ]

    return SceneReply


def wrong_length(written: int, length: int, what: str = "scene") -> Flaw | None:
    if abs(written - length) <= max(SCENE_LENGTH_TOLERANCE * length, 20):
        return None
    return Flaw(abs(written - length), f"Your last {what} had {written} words. Write {length}.")


def ask_for_scene(
    client: Client,
    prompt: Prompt,
    values: Mapping[str, object],
    beat: Beat,
    length: int,
    take: tuple[int, int],
    manner: Manner,
) -> Scene:
    """A whole scene of about `length` words in which everyone in `beat` speaks, and no one else."""
    level = manner.level
    deliveries = () if level is None else direction.deliveries(level)
    cues = random.Random(beat.event).sample(deliveries, len(deliveries))
    frame = _frame(beat, length) if manner.framed else ()
    fitting: Any = scene_form(
        beat.characters, length, len(beat.characters), cues, frame, manner.in_turns
    )

    def critic(field: str, item: int, text: str) -> float:
        objection = manner.critic(field, item, text) if manner.critic else 0
        objection += BREACH * bool(_RATINGS.search(text))  # one line is cheaper than the scene
        if level is None:
            return objection
        wanted = level if field == "dialogue" else level / 2
        return objection + direction.off_key(text, wanted, beat.characters)

    class SceneReply(fitting):  # type: ignore[misc]
        @model_validator(mode="after")
        def _all_speak(self) -> Self:
            if silent := set(beat.characters) - {line.speaker for line in self.lines}:
                raise ValueError(f"{' and '.join(sorted(silent))} must speak")
            return self

    def flaw(reply: SceneText) -> Flaw | None:
        return wrong_length(reply.scene(beat.setting).length, length)

    reply: SceneText = client.ask(prompt, SceneReply, values, take, flaw, critic)
    return reply.scene(beat.setting, cues)


def _frame(beat: Beat, length: int) -> tuple[str, ...]:
    """Left to itself, a small model writes the mood and forgets the event."""
    frame = (beat.event, beat.outcome)
    short = len(words(" ".join(frame))) <= FRAME_SHARE * length
    sound = all(_ENDED.search(line) and not sounds_like_refusal(line) for line in frame)
    return frame if short and sound else ()


def ask_for_action(
    client: Client,
    prompt: Prompt,
    values: Mapping[str, object],
    length: int,
    take: tuple[int, int],
    level: float,
) -> tuple[Action, ...]:
    """About `length` words of a scene in which nobody speaks."""

    class ActionReply(Reply):
        model_config = form("Nobody speaks. What is seen:{lines}")
        lines: Annotated[
            list[Annotated[Text, WholeAction, sentences(10, "action")]],
            hinted(size=(1, None), until=length, held=length // LEAST_LINE_WORDS, labels=["\n"]),
        ]

    def critic(_field: str, _item: int, text: str) -> float:
        return direction.off_key(text, level, ())

    return tuple(map(_action, client.ask(prompt, ActionReply, values, take, critic=critic).lines))


def _action(text: str) -> Action:
    bare = text[1:-1] if text[0] + text[-1] in ("[]", "()") else text
    return Action(text=bare)


def _heading(setting: str) -> str:
    place = setting.rstrip(". ").upper()
    if re.match(r"(INT|EXT)\b", place):
        return place
    return f"{'EXT' if _OUTDOORS.search(place) else 'INT'}. {place}"
