"""An outline, then the whole script in one reply. The paper's S1 ablation shares the latter."""

from typing import Annotated

from pydantic import create_model

from ecscript.agents.baselines import shared
from ecscript.agents.fields import Text, name_critic, sentences
from ecscript.agents.planner import TitleReply
from ecscript.agents.scene_reply import HOW_TO_WRITE
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import form
from ecscript.story.brief import Brief
from ecscript.story.plan import Character, Sketch, Story
from ecscript.story.script import Scene

OUTLINE = Prompt(
    "planner.plain_outline",
    "Premise: {premise}\nArc: {arc}.\nPlan a play of {count} scenes that follows the arc. Name "
    "its characters, the protagonist first, outline it from start to end in one paragraph, and "
    "give it a short title.",
)
CAST = Prompt(
    "planner.speaking_parts",
    "Outline: {outline}\nName the speaking parts of this play, starting with {protagonist}.",
)
SCRIPT = Prompt(
    "writer.whole_script",
    "Premise: {premise}\nArc: {arc}.\nOutline: {outline}\nCharacters:\n{characters}\n"
    "Write the whole play from the outline, following the arc: {count} scenes of about "
    "{scene_words} words each, {words} in all, " + HOW_TO_WRITE,
)


def outline(client: Client, brief: Brief) -> Sketch:
    reply_type = create_model(
        "OutlineReply",
        __base__=TitleReply,
        __config__=form('Characters:{cast}\nOutline: {outline}\nTitle: "{title}"'),
        cast=shared.cast_field(brief, shared.Named),
        outline=Annotated[Text, sentences(120)],
    )
    reply = client.ask(
        OUTLINE, reply_type, shared.values_of(client, brief), critic=name_critic(brief.premise)
    )
    told = dict(reply)
    return Sketch(title=reply.title, outline=told["outline"], cast=shared.characters(told["cast"]))


def speaking_parts(client: Client, brief: Brief, story: Story) -> tuple[Character, ...]:
    """Names only: a scene's form has to know who may speak."""
    values = {"outline": story.outline, "protagonist": story.synopsis.protagonist}
    return shared.ask_for_cast(client, CAST, values, brief, shared.Named)


def write_script(client: Client, brief: Brief, sketch: Sketch) -> tuple[Scene, ...]:
    values = shared.values_of(client, brief)
    values |= {"outline": sketch.outline, "characters": shared.listed(sketch.cast)}
    numbers = range(1, brief.scenes + 1)
    return shared.ask_for_scenes(client, SCRIPT, values, brief, sketch.names, numbers)
