"""What the baselines ask for in the same way: a cast, and several scenes in one reply."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import AfterValidator, create_model

from ecscript.agents.briefing import brief_values
from ecscript.agents.fields import Name, Text, first_name, name_critic, phrase, sentences
from ecscript.agents.scene_reply import scene_form, wrong_length
from ecscript.llm.client import Client, Flaw, Prompt
from ecscript.llm.schema import Reply, form, hinted
from ecscript.story.brief import Brief
from ecscript.story.plan import Character
from ecscript.story.script import Scene


class Named(Reply):
    model_config = form("\nFirst name: {name}\n")
    name: Annotated[Name, first_name(vary="names")]


class Described(Named):
    model_config = form("\nFirst name: {name}\nDescription: {description}\n")
    description: Annotated[Text, sentences(16)]


def cast_field(brief: Brief, member: type[Named]) -> Any:
    """The protagonist first, and as many in all as the other methods have."""
    fewest, most = (brief.cast,) * 2 if brief.cast else (2, min(4, brief.largest_cast))

    def distinct(cast: list[Named]) -> list[Named]:
        if len({member.name.upper() for member in cast}) < len(cast):
            raise ValueError("each character needs their own name")
        return cast

    size = hinted(size=(fewest, most), least=min(3, most), more="\nAnother? ")
    return Annotated[list[member], size, AfterValidator(distinct)]  # type: ignore[valid-type]


def ask_for_cast(
    client: Client, prompt: Prompt, values: Mapping[str, object], brief: Brief, member: type[Named]
) -> tuple[Character, ...]:
    reply_type = create_model(
        "CastReply",
        __base__=Reply,
        __config__=form("Characters:{cast}"),
        cast=cast_field(brief, member),
    )
    critic = name_critic(" ".join(map(str, values.values())))
    return characters(dict(client.ask(prompt, reply_type, values, critic=critic))["cast"])


def ask_for_prose(
    client: Client, prompt: Prompt, values: Mapping[str, object], heading: str, length: int
) -> str:
    class ProseReply(Reply):
        model_config = form(f"{heading}: {{text}}")
        text: Annotated[Text, sentences(length)]

    return client.ask(prompt, ProseReply, values).text


def characters(cast: Sequence[Named]) -> tuple[Character, ...]:
    return tuple(
        Character(
            name=member.name,
            function="ally" if index else "protagonist",
            profile=member.description if isinstance(member, Described) else "",
        )
        for index, member in enumerate(cast)
    )


def listed(cast: Sequence[Character]) -> str:
    return "\n".join(": ".join(filter(None, (member.name, member.profile))) for member in cast)


def values_of(client: Client, brief: Brief) -> dict[str, object]:
    values = brief_values(client, "planner", brief)
    told = [f"{person.name}: {person.description}" for person in brief.people]
    premise = " ".join([str(values["premise"]), *brief.given_events.values(), *told])
    return {"premise": premise, "arc": brief.softened_arc.named, "count": brief.scenes}


def ask_for_scenes(
    client: Client,
    prompt: Prompt,
    values: Mapping[str, object],
    brief: Brief,
    names: Sequence[str],
    numbers: range,
) -> tuple[Scene, ...]:
    """Held to the form and the length that a single scene is."""
    length = brief.scene_words * len(numbers)
    placed: Any = create_model(
        "SceneReply",
        __base__=scene_form(names, brief.scene_words, min(2, len(names))),
        __config__=form("Place: {setting}\n[{opening}]\n{lines}[{closing}]\n"),
        setting=Annotated[Text, phrase("a place, in a few words")],
    )
    labels = [f"\nScene {number}\n" for number in numbers]

    class ScenesReply(Reply):
        model_config = form("{scenes}")
        scenes: Annotated[list[placed], hinted(size=(len(numbers),) * 2, labels=labels)]

    def scenes(reply: ScenesReply) -> tuple[Scene, ...]:
        return tuple(text.scene(text.setting) for text in reply.scenes)

    def flaw(reply: ScenesReply) -> Flaw | None:
        return wrong_length(sum(scene.length for scene in scenes(reply)), length, "reply")

    asked = {**values, "words": length, "scene_words": brief.scene_words}
    return scenes(client.ask(prompt, ScenesReply, asked, numbers[0], flaw))
