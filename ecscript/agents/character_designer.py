"""The character designer: each character's parameters, then their profiles."""

from functools import partial
from typing import Annotated, Any, Literal, Self

from pydantic import model_validator

from ecscript.agents import casting
from ecscript.agents.briefing import breach, brief_values, keeping_to
from ecscript.agents.fields import Name, Text, first_name, name_critic, phrase, sentences
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted
from ecscript.story.brief import Brief
from ecscript.story.emotion import EMOTIONS
from ecscript.story.plan import Character, Function, Plan, Story

CHARACTERS = Prompt(
    "designer.characters",
    "Premise: {premise}\nArc: {arc}.\nOutline: {outline}\n"
    "Design {protagonist} and {others} other characters for the play. Give each a different first "
    "name, a job, a personality in two adjectives, and their first and last emotion.{named}",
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
_ANIMALS = "fox otter hare badger owl mouse squirrel heron frog deer crow mole hedgehog".split()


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
    hero, named = story.synopsis.protagonist, [person.name for person in brief.people[1:]]
    fewest, most = (brief.cast - 1,) * 2 if brief.cast else (1, min(3, brief.largest_cast - 1))
    parameters: Any = _Parameters
    if brief.distance == "fable":
        parameters = _as_animals(story.synopsis.premise or brief.premise)
    layout = parameters.model_config["json_schema_extra"]["x-form"]

    class Other(parameters):  # type: ignore[misc]
        model_config = form("\nFirst name: {name}\nFunction: {function}\n" + layout)
        name: Annotated[Name, first_name(vary="names", taken=[hero, *named], given=[*named, None])]
        function: Annotated[Literal["ally", "opponent"], hinted(vary="functions")]

    class CastReply(Reply):
        model_config = form(f"First name: {hero}\nFunction: protagonist\n{{protagonist}}{{others}}")
        protagonist: parameters
        others: Annotated[
            list[Other], hinted(size=(fewest, most), least=min(2, most), more="\nAnother? ")
        ]

        @model_validator(mode="after")
        def _distinct(self) -> Self:
            names = [name.upper() for name in (hero, *(other.name for other in self.others))]
            if len(set(names)) < len(names):
                raise ValueError(f"the others each need their own name, and not {hero}")
            return self

    listed = "".join(f"\n{person.name}: {person.description}" for person in brief.people)
    values = brief_values(client, "designer", brief, story.synopsis) | {
        "outline": story.outline,
        "protagonist": hero,
        "others": fewest if fewest == most else f"up to {most}",
        "named": listed and f" Start with these, as they are:{listed}",
    }
    critic = keeping_to(brief, name_critic(f"{brief.premise} {story.outline}"))
    reply = client.ask(CHARACTERS, CastReply, values, 0, partial(breach, brief), critic)
    others = [other.character(other.name, other.function) for other in reply.others]
    return casting.as_named(brief, [reply.protagonist.character(hero, "protagonist"), *others])


def _as_animals(premise: str) -> type[_Parameters]:
    """Asked for a job, a small model makes a person of each."""
    kinds = [animal for animal in _ANIMALS if animal in premise.lower()][:1] or _ANIMALS

    class AnimalParameters(_Parameters):
        model_config = form(_PARAMETERS.replace("Job", "Animal"))
        traits: Annotated[
            Text, hinted(description="what animal, and its tie to the protagonist", choices=[kinds])
        ]

    return AnimalParameters


def write_profiles(client: Client, brief: Brief, plan: Plan) -> tuple[Character, ...]:
    cast = plan.cast

    class ProfilesReply(Reply):
        model_config = form("{profiles}")
        profiles: Annotated[
            list[Annotated[Text, sentences(22, starts=[[f"{c.name} wants"] for c in cast])]],
            hinted(size=(len(cast), len(cast)), labels=[f"\n{c.name}\n" for c in cast]),
        ]

    listed = "\n".join(f"{sketch(c)} The {c.function}; goes from {c.emotion_curve}." for c in cast)
    values = brief_values(client, "designer", brief, plan.story.synopsis) | {"characters": listed}
    reply = client.ask(PROFILES, ProfilesReply, values, critic=keeping_to(brief))
    return tuple(
        character.model_copy(update={"profile": profile})
        for character, profile in zip(cast, reply.profiles, strict=True)
    )


def sketch(character: Character) -> str:
    """A character as other prompts see them: the profile if there is one."""
    about = character.profile or f"{character.traits}; {character.personality.lower()}."
    return f"{character.name}: {about}"
