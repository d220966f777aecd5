"""The logic checker (MLD-EA): what each character does and feels, and where a step is missing."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Annotated, Any

from pydantic import BeforeValidator

from ecscript.agents.fields import Text
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Plain, Reply, form, hinted, one_of
from ecscript.story.logic import PLUTCHIK, Move, Moves
from ecscript.story.script import words

NOTATION = (
    "Write what a character does as Action(Target, Object), or None. Say whether the step affects "
    "them, and with which emotion. For example:\n"
    "Ann lost her keys.\nAnn: Lost(her keys); affected: yes; emotion: fear\n"
    "Ben: None; affected: no; emotion: none\n"
    "He lent her a spare.\nAnn: None; affected: yes; emotion: trust\n"
    "Ben: Lent(Ann, a spare); affected: yes; emotion: joy\n\n"
)
CHARACTERS = Prompt("checker.characters", "{story}\nList the people in this story, main one first.")
CHAINS = Prompt(
    "checker.chains", NOTATION + "Do this for {characters}, in every step of this story:\n{story}"
)
WHERE = Prompt(
    "checker.where",
    "A story may have lost one step. Feelings lead to actions, and actions to feelings. Say "
    "between which two steps something changes with no cause, or else none.\n"
    "{examples}Story:\n{story}",
)

MOST_CHARACTERS = 4
# The paper's. These replies are judgements, and need no variety.
_COOL = 0.1
_NO_VERBS = frozenset(
    "The An To Of In On At For With And But That His Her Their My He She It They Not None".split()
)
_NOWHERE = "none"
_ABOUT = r"\([A-Za-z0-9' ]+(, [A-Za-z0-9' ]+)?\)"
_DEED = re.compile(r"([^(]*)\(?([^,)]*),?([^)]*)")


@dataclass(frozen=True)
class Excerpt:
    """Steps in a row, numbered from 1 for the model, with their moves once those are known."""

    steps: Sequence[str]
    characters: Sequence[str] = ()
    chains: Sequence[Moves] = ()
    shows: tuple[str, ...] = ("actions", "emotions")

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


def _deed(regexes: list[str]) -> Any:
    return hinted(description="Action(Target, Object), or None", regex=regexes)


def _yes_or_no(given: object) -> object:
    return ("yes" if given else "no") if isinstance(given, bool) else given


class MoveReply(Reply):
    model_config = form("{action}; affected: {affected}; emotion: {emotion}\n")
    action: Annotated[str, Plain, _deed([f"[A-Z][a-z]+{_ABOUT}"])]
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
    narrator = {"i": "I"} if "i" in used else {}
    return tuple((narrator | found).values())[:MOST_CHARACTERS] or ("The narrator",)


def read_chains(client: Client, excerpt: Excerpt) -> tuple[Moves, ...]:
    """Parts 1 and 2: each character's action and emotion in each step."""
    cells = list(product(enumerate(excerpt.steps, 1), excerpt.characters))
    # The embedded model loses its place unless each step is put before it again.
    again, first = client.channel("checker").embedded, excerpt.characters[0]
    labels = [
        f"{step}\n" * (name == first) + f"{name}: " if again else f"step {number}, {name}"
        for (number, step), name in cells
    ]

    class StepMove(MoveReply):
        action: Annotated[str, Plain, _deed([_deeds_in(step, name) for (_, step), name in cells])]

    class ChainsReply(Reply):
        model_config = form("{moves}", _COOL)
        moves: Annotated[list[StepMove], hinted(size=(len(cells), len(cells)), labels=labels)]

    values = {"story": excerpt.shown(), "characters": ", ".join(excerpt.characters)}
    replies = iter(client.ask(CHAINS, ChainsReply, values).moves)
    return tuple(moves_of(replies, excerpt) for _ in excerpt.steps)


def locate(
    client: Client,
    excerpt: Excerpt,
    examples: Sequence[tuple[Excerpt, int | None]] = (),
    take: object = 0,
) -> int | None:
    """Part 3: the number of the step before which one is missing, or None."""
    places = {_place(n): n for n in [None, *range(2, len(excerpt.steps) + 1)]}

    class WhereReply(Reply):
        model_config = form("Missing step: {place}", _COOL)
        place: Annotated[str, one_of(list(places))]

    solved = "".join(f"Story:\n{e.shown()}\nMissing step: {_place(n)}\n\n" for e, n in examples)
    values = {"story": excerpt.shown(), "examples": solved}
    return places[client.ask(WHERE, WhereReply, values, take).place]


def moves_of(replies: Iterable[MoveReply], excerpt: Excerpt) -> Moves:
    return tuple(reply.move(name) for name, reply in zip(excerpt.characters, replies, strict=False))


def _deeds_in(step: str, name: str) -> str:
    """The embedded model's verb is a word of the step. Left free, it copies the example's."""
    verbs = {word.capitalize() for word in re.findall(r"\b[a-z]{2,}\b", step)} - _NO_VERBS
    deeds = [f"({'|'.join(sorted(verbs))}){_ABOUT}"] if verbs else []
    return f"({'|'.join(deeds if deeds and step.startswith(f'{name} ') else [*deeds, 'None'])})"


def _place(before: int | None) -> str:
    return f"between {before - 1} and {before}" if before else _NOWHERE
