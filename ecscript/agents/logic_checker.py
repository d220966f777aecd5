"""The logic checker (MLD-EA): what each character does and feels, and the step that is missing."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator

from ecscript.agents.fields import Text, statement
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Plain, Reply, form, hinted, one_of
from ecscript.story.logic import PLUTCHIK, Move, Moves
from ecscript.story.script import is_near_copy, words

_NOTATION = (
    "Write what a character does as Action(Target, Object), or None. Say whether the step affects "
    'them, and with which emotion. For "Ann handed Ben the lost key.":\n'
    "Ann: Hand(Ben, the lost key); affected: no; emotion: none\n"
    "Ben: None; affected: yes; emotion: joy\n"
)
CHARACTERS = Prompt("checker.characters", "{story}\nList the people in this story, main one first.")
CHAINS = Prompt(
    "checker.chains", _NOTATION + "Do this for {characters}, in every step of this story:\n{story}"
)
WHERE = Prompt(
    "checker.where",
    "A story may have lost one step. Feelings lead to actions, and actions to feelings. Say where "
    "something changes with no cause, or that nothing is missing.\n{examples}Story:\n{story}",
)
FILL = Prompt(
    "checker.fill",
    _NOTATION + "Story:\n{story}\nA step is missing between {previous} and {following}. Say what "
    "is unexplained, what each character would do and feel there, and then the missing sentence, "
    "in the story's own style.",
)

MOST_CHARACTERS = 4
# The paper's. These replies are judgements, and need no variety.
_COOL = 0.1
_NOWHERE = "none"
_DEED = re.compile(r"([^(]*)\(?([^,)]*),?([^)]*)")


@dataclass(frozen=True)
class Excerpt:
    """Steps in a row, numbered from 1 for the model, with their moves once those are known."""

    steps: Sequence[str]
    characters: Sequence[str] = ()
    chains: Sequence[Moves] = ()
    shows: Collection[str] = ("actions", "emotions")

    def shown(self, missing: int = 0) -> str:
        lines = []
        for index, step in enumerate(self.steps):
            lines += ["(missing)"] * (index + 1 == missing)
            moves = self.chains[index] if self.chains and self.shows else ()
            notes = "; ".join(filter(None, map(self._note, moves)))
            lines.append(f"{index + 1}. {step}" + (notes and f" [{notes}]"))
        return "\n".join(lines)

    def _note(self, move: Move) -> str:
        parts = {"actions": move.action and move.deed, "emotions": move.affected and move.emotion}
        said = ", ".join(str(part) for kind, part in parts.items() if part and kind in self.shows)
        return said and f"{move.character}: {said}"


@dataclass(frozen=True)
class Filling:
    explanation: str
    moves: Moves
    sentence: str


def _yes_or_no(given: object) -> object:
    return ("yes" if given else "no") if isinstance(given, bool) else given


class _MoveReply(Reply):
    model_config = form("{action}; affected: {affected}; emotion: {emotion}\n")
    action: Annotated[
        str,
        Plain,
        hinted(
            description="Action(Target, Object), or None",
            regex=r"(None|[A-Z][A-Za-z]+\([A-Za-z0-9' ]*(, [A-Za-z0-9' ]+)?\))",
        ),
    ]
    affected: Annotated[str, one_of(["yes", "no"]), BeforeValidator(_yes_or_no)]
    emotion: Annotated[str, one_of([*PLUTCHIK, "none"])]

    def move(self, character: str) -> Move:
        parts = _DEED.findall(self.action)[0]
        action, target, thing = ("" if p.strip().lower() == "none" else p for p in parts)
        affected = self.affected == "yes"
        return Move(
            character=character,
            action=action,
            target=target,
            object=thing,
            affected=affected,
            emotion=self.emotion if affected else "none",
        )


def find_characters(client: Client, excerpt: Excerpt) -> tuple[str, ...]:
    """A name with no word in the text is the model's invention, and is dropped."""
    name = hinted(regex="[A-Za-z][A-Za-z'. -]*", cut=r" (and|who|is|was)$", vary="people")

    class CharactersReply(Reply):
        model_config = form("{people}", _COOL)
        people: Annotated[
            list[Annotated[Text, name]],
            hinted(size=(1, MOST_CHARACTERS), labels=["\n- "], least=1, more="\nAnyone else? "),
        ]

    people = client.ask(CHARACTERS, CharactersReply, {"story": excerpt.shown()}).people
    used = {word.removesuffix("'s") for word in words(" ".join(excerpt.steps))} - {"the", "a"}
    found = {person.casefold(): person for person in people if used & set(words(person)[-1:])}
    return tuple(found.values()) or ("The narrator",)


def read_chains(client: Client, excerpt: Excerpt) -> tuple[Moves, ...]:
    """Parts 1 and 2: each character's action and emotion in each step."""
    count = len(excerpt.steps)

    class StepReply(Reply):
        model_config = form("{moves}")
        moves: Annotated[list[_MoveReply], _each(excerpt.characters)]

    class ChainsReply(Reply):
        model_config = form("{steps}", _COOL)
        steps: Annotated[
            list[StepReply],
            hinted(size=(count, count), labels=[f"\n{n}\n" for n in _reminders(client, excerpt)]),
        ]

    values = {"story": excerpt.shown(), "characters": ", ".join(excerpt.characters)}
    return tuple(_moves(s.moves, excerpt) for s in client.ask(CHAINS, ChainsReply, values).steps)


def locate(
    client: Client, excerpt: Excerpt, examples: Sequence[tuple[Excerpt, int | None]] = ()
) -> int | None:
    """Part 3: the number of the step before which one is missing, or None."""
    places = {_place(n): n for n in [None, *range(2, len(excerpt.steps) + 1)]}

    class WhereReply(Reply):
        model_config = form("Missing step: {place}", _COOL)
        place: Annotated[str, one_of(list(places))]

    solved = "".join(f"Story:\n{e.shown()}\nMissing step: {_place(n)}\n\n" for e, n in examples)
    values = {"story": excerpt.shown(), "examples": solved}
    return places[client.ask(WHERE, WhereReply, values).place]


def fill(client: Client, excerpt: Excerpt, before: int) -> Filling:
    """Part 4: the missing step's actions and emotions, then its sentence."""

    class FillReply(Reply):
        model_config = form(
            "Unexplained: {explanation}\n{moves}"
            + f"So the story runs:\n{_literal(excerpt.steps[before - 2])}\n{{sentence}}",
            0.4,
        )
        explanation: Annotated[Text, statement(6, "what the story leaves unexplained")]
        moves: Annotated[list[_MoveReply], _each(excerpt.characters)]
        sentence: Annotated[Text, statement(5, "the missing sentence")]

    def critic(field: str, _item: int, text: str) -> float:
        return 10.0 * (field == "sentence" and any(is_near_copy(text, s) for s in excerpt.steps))

    values = {"story": excerpt.shown(before), "previous": before - 1, "following": before}
    reply = client.ask(FILL, FillReply, values, critic=critic)
    return Filling(reply.explanation, _moves(reply.moves, excerpt), reply.sentence)


def _each(characters: Sequence[str]) -> Any:
    return hinted(size=(len(characters),) * 2, labels=[f"{name}: " for name in characters])


def _moves(replies: Sequence[_MoveReply], excerpt: Excerpt) -> Moves:
    return tuple(map(_MoveReply.move, replies, excerpt.characters))


def _reminders(client: Client, excerpt: Excerpt) -> list[str]:
    """The embedded model loses its place unless each step is put before it again."""
    again = client.channel("checker").embedded
    return [f"{n}. {step}" if again else f"Step {n}" for n, step in enumerate(excerpt.steps, 1)]


def _place(before: int | None) -> str:
    return f"between {before - 1} and {before}" if before else _NOWHERE


def _literal(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")
