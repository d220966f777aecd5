"""The character designer: each character's parameters, then their profiles."""

from collections.abc import Sequence
from typing import Annotated, Literal, Self

from pydantic import model_validator

from ecscript.agents.fields import Name, Text, first_name, name_critic, phrase, sentences
from ecscript.agents.planner import brief_values
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted
from ecscript.story.brief import Brief
from ecscript.story.emotion import EMOTIONS
from ecscript.story.plan import Character, Function, Story

CHARACTERS = Prompt(
    "designer.characters",
    "Premise: {premise}\nArc: {arc}.\nOutline: {outline}\n"
    "Design {protagonist} and {others} other characters for the play. Give each a different first "
    "name, a job, a personality in two adjectives, and their first and last emotion.",
)
PROFILES = Prompt(
    "designer.profiles",
    "Premise: {premise}\nCharacters:\n{characters}\n"
    "Write a profile of each character, in this order: what they want, how they behave, and how "
    "they change.",
)

_PARAMETERS = (
    "Job: {traits}\nPersonality: {personality}\nEmotion: from {first_emotion} to {last_emotion}\n"
)


class _Parameters(Reply):
    model_config = form(_PARAMETERS)
    traits: Annotated[Text, phrase("age, work, and tie to the protagonist")]
    personality: Annotated[
        Text, hinted(description="a few words", regex="[A-Za-z-]+ (and|but) [a-z-]+")
    ]
    first_emotion: Annotated[Text, hinted(choices=[list(EMOTIONS)])]
    last_emotion: Annotated[Text, hinted(choices=[list(EMOTIONS)])]

    def character(self, name: str, function: Function) -> Character:
        return Character(
            name=name,
            function=function,
            traits=self.traits,
            personality=self.personality,
            emotion_curve=f"{self.first_emotion} to {self.last_emotion}",
        )


def design_characters(client: Client, brief: Brief, story: Story) -> tuple[Character, ...]:
    hero = story.synopsis.protagonist
    fewest, most = (brief.cast - 1,) * 2 if brief.cast else (1, min(3, brief.largest_cast - 1))

    class Other(_Parameters):
        model_config = form("\nFirst name: {name}\nFunction: {function}\n" + _PARAMETERS)
        name: Annotated[Name, first_name(vary="names", taken=[hero])]
        function: Annotated[Literal["ally", "opponent"], hinted(vary="functions")]

    class CastReply(Reply):
        model_config = form(f"First name: {hero}\nFunction: protagonist\n{{protagonist}}{{others}}")
        protagonist: _Parameters
        others: Annotated[
            list[Other], hinted(size=(fewest, most), least=min(2, most), more="\nAnother? ")
        ]

        @model_validator(mode="after")
        def _distinct(self) -> Self:
            names = [name.upper() for name in (hero, *(other.name for other in self.others))]
            if len(set(names)) < len(names):
                raise ValueError(f"the others each need their own name, and not {hero}")
            return self

    values = brief_values(brief) | {
        "outline": story.outline,
        "protagonist": hero,
        "others": fewest if fewest == most else f"up to {most}",
    }
    reply = client.ask(
        CHARACTERS, CastReply, values, critic=name_critic(f"{brief.premise} {story.outline}")
    )
    return (
        reply.protagonist.character(hero, "protagonist"),
        *(other.character(other.name, other.function) for other in reply.others),
    )


def write_profiles(
    client: Client, brief: Brief, cast: Sequence[Character]
) -> tuple[Character, ...]:
    class ProfilesReply(Reply):
        model_config = form("{profiles}")
        profiles: Annotated[
            list[Annotated[Text, sentences(22, starts=[[f"{c.name} wants"] for c in cast])]],
            hinted(size=(len(cast), len(cast)), labels=[f"\n{c.name}\n" for c in cast]),
        ]

    listed = "\n".join(f"{sketch(c)} The {c.function}; goes from {c.emotion_curve}." for c in cast)
    reply = client.ask(PROFILES, ProfilesReply, brief_values(brief) | {"characters": listed})
    return tuple(
        character.model_copy(update={"profile": profile})
        for character, profile in zip(cast, reply.profiles, strict=True)
    )


def sketch(character: Character) -> str:
    """A character as other prompts see them: the profile if there is one."""
    about = character.profile or f"{character.traits}; {character.personality.lower()}."
    return f"{character.name}: {about}"
