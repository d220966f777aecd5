"""The logic checker's fourth part: the missing step's actions and emotions, then its sentence."""

from typing import Annotated

from ecscript.agents.fields import Text, statement
from ecscript.agents.logic_checker import NOTATION, Excerpt, MoveReply, moves_of
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, literal
from ecscript.story.logic import Moves
from ecscript.story.script import is_near_copy

_GAP = "Story:\n{story}\nA step is missing between {previous} and {following}. "
PREDICT = Prompt(
    "checker.predict",
    NOTATION + _GAP + "Ask the question that this leaves open. Then say what each character would "
    "do and feel in the missing step.",
)
FILL = Prompt(
    "checker.fill",
    _GAP + "{moves}Write the missing sentence, a new event in the story's own style.",
)
# Shown what follows a gap, the embedded model copies it.
CONTINUE = Prompt("checker.continue", "Tell a short, simple story.")


def predict(client: Client, excerpt: Excerpt, before: int) -> tuple[str, Moves]:
    """The question that the gap leaves open, and each character's move in it."""
    count, names = len(excerpt.characters), [f"{name}: " for name in excerpt.characters]

    class PredictionReply(Reply):
        model_config = form(
            f"{literal(excerpt.steps[before - 1])}\nThe reader asks: {{question}}\n{{moves}}", 0.3
        )
        question: Annotated[Text, statement(4, starts=[["Why", "How"]])]
        moves: Annotated[list[MoveReply], hinted(size=(count, count), labels=names)]

    reply = client.ask(PREDICT, PredictionReply, _values(excerpt, before))
    return reply.question, moves_of(reply.moves, excerpt)


def write_step(client: Client, excerpt: Excerpt, before: int, moves: Moves = ()) -> str:
    """The paper's way: from the whole story, and the predicted moves."""
    planned = "; ".join(f"{move.character}: {move.deed}, {move.emotion}" for move in moves)
    values = _values(excerpt, before) | {"moves": planned and f"In it: {planned}. "}
    return _sentence(client, FILL, values, excerpt, "The missing sentence:", 0)


def continue_story(client: Client, excerpt: Excerpt, before: int, take: int) -> str:
    """From the steps before the gap alone. The caller chooses among several."""
    return _sentence(client, CONTINUE, {}, excerpt, " ".join(excerpt.steps[: before - 1]), take)


def copies(sentence: str, excerpt: Excerpt) -> bool:
    return any(is_near_copy(sentence, step) for step in excerpt.steps)


def _sentence(
    client: Client,
    prompt: Prompt,
    values: dict[str, object],
    excerpt: Excerpt,
    lead: str,
    take: int,
) -> str:
    class SentenceReply(Reply):
        model_config = form(f"{literal(lead)} {{sentence}}")
        sentence: Annotated[Text, statement(4)]

    def critic(_field: str, _item: int, text: str) -> float:
        return copies(text, excerpt)

    return client.ask(prompt, SentenceReply, values, take, critic=critic).sentence


def _values(excerpt: Excerpt, before: int) -> dict[str, object]:
    return {"story": excerpt.shown(before), "previous": before - 1, "following": before}
