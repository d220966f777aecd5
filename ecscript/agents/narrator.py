"""The narrator: other ways to put a sentence, with the same facts."""

from collections.abc import Sequence
from typing import Annotated

from ecscript.agents.fields import Text, sentences
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, literal

_PLAIN = (
    "Later that same day, Nora walked over to the station.",
    "He finally found the key in the old shed behind the house.",
    "The bus did not come for a really long time.",
    "They went ahead and ate their lunch by the river.",
)
_NOT_MORE = "by adding a few adjectives and adverbs"
# How each manner rewrites a sentence, and how it would put those above.
MANNERS = {
    "concise": (
        "as short as it can be, by cutting every word that is not needed",
        "Nora walked to the station.",
        "He found the key in the shed.",
        "The bus did not come.",
        "They ate lunch by the river.",
    ),
    "vivid": (
        f"vivid, {_NOT_MORE} that the reader can see, hear or smell",
        "Later that same day, collar raised, Nora walked over to the soot-streaked station.",
        "He finally found the rusty key in the old, cobwebbed shed behind the house.",
        "The rattling green bus did not come for a long, drizzly time.",
        "They ate their crusty lunch by the glittering, reed-lined river.",
    ),
    "positive": (
        f"bright and warm, {_NOT_MORE} that are cheerful",
        "Later that same lovely day, Nora walked happily over to the charming station.",
        "Luckily, he finally found the precious key in the dear old shed behind the house.",
        "The friendly bus did not come for a long, wonderfully peaceful time.",
        "They gladly ate their delicious lunch by the beautiful river.",
    ),
    "negative": (
        f"dark and bitter, {_NOT_MORE} that are gloomy",
        "Later that same miserable day, Nora walked wearily over to the grim station.",
        "Sick with dread, he finally found the cursed key in the filthy shed behind the house.",
        "The wretched bus did not come for a painfully long time.",
        "They glumly ate their awful lunch by the foul river.",
    ),
}
RETELL = Prompt(
    "narrator.retell",
    "Make a sentence {manner}. Use no synonyms, keep every fact, and add no new event."
    "\n\n{examples}\n\n{story}Now give {count} for: {sentence}",
    "You are a storyteller.",
)


def alternatives(
    client: Client, sentence: str, story: str, manners: Sequence[str], count: int, take: int
) -> list[str]:
    """The last of `manners` gives the examples. `story` is the text around the sentence."""
    label = manners[-1].capitalize()

    class AlternativesReply(Reply):
        model_config = form(f"Plain: {literal(sentence)}\n{label}: {{versions}}")
        versions: Annotated[list[Annotated[Text, sentences(2)]], hinted(size=(count, count))]

    pairs = zip(_PLAIN, MANNERS[manners[-1]][1:], strict=True)
    values = {
        "manner": "; and also ".join(MANNERS[manner][0] for manner in manners),
        "examples": "\n\n".join(f"Plain: {plain}\n{label}: {told}" for plain, told in pairs),
        # The embedded model would mix the neighbours in.
        "story": "" if client.channel("narrator").embedded else f"The story: {story}\n",
        "count": "one version" if count == 1 else f"{count} different versions",
        "sentence": sentence,
    }
    return client.ask(RETELL, AlternativesReply, values, take).versions
