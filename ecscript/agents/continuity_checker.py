"""The logic checker's other job: contradictions that no wording gives away."""

from collections.abc import Iterator, Sequence
from itertools import accumulate, groupby
from typing import Annotated

from pydantic import Field

from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form, hinted, one_of
from ecscript.story.logic import Contradiction, Passage
from ecscript.story.script import Dialogue, Script, words

CONTINUITY = Prompt(
    "checker.continuity",
    "Check a script's continuity. A contradiction is a speech by someone whom an earlier line "
    "showed to be dead, absent, or unaware of what they now speak of, with nothing to explain it. "
    "Flashbacks, ghosts, voices from elsewhere, returns, lies and figures of speech are none. Most "
    "scripts have none. Give lines by number.\n{earlier}Script:\n{lines}",
)

# A long script is read in parts of about this many words, each told what the earlier ones left.
PART_WORDS = 2500
MOST_FACTS = 30


def contradictions(client: Client, script: Script) -> Iterator[Contradiction]:
    """The model only points at lines, so every quote is the script's own."""
    lines, shown = list[Passage](), list[str]()
    for number, scene in enumerate(script.scenes, 1):
        for index, element in enumerate(scene.elements):
            speaker, cue = None, ""
            if isinstance(element, Dialogue):
                aside = element.parenthetical and f" ({element.parenthetical})"
                speaker, cue = element.speaker, f"{element.cue}{aside}: "
            lines.append(Passage(scene=number, speaker=speaker, text=element.text))
            heading = "" if index else f"{scene.heading}\n"
            shown.append(f"{heading}{len(lines)}. {cue}{element.text}")
    reached = accumulate(len(words(line.text)) for line in lines)
    standing: list[int] = []
    for _, part in groupby(range(len(lines)), lambda _index: next(reached) // PART_WORDS):
        found, standing = _read(client, lines, shown, standing, list(part))
        yield from found


def _read(
    client: Client, lines: Sequence[Passage], shown: Sequence[str], old: list[int], new: list[int]
) -> tuple[list[Contradiction], list[int]]:
    known = {index + 1: index for index in (*old, *new)}
    numbers = [list(map(str, known))]

    class Found(Reply):
        model_config = form(
            "\nLine {broken} is said by someone who is {fact} in line {established}\n"
        )
        broken: Annotated[int, hinted(description="the speech's line", choices=numbers)]
        fact: Annotated[str, one_of(["dead", "absent", "unaware"])]
        established: Annotated[int, hinted(choices=numbers)]

    class ContinuityReply(Reply):
        model_config = form("{contradictions}", 0.1)
        contradictions: Annotated[
            list[Found], hinted(size=(0, 10), least=0, more="Is there a further contradiction? ")
        ]
        standing: Annotated[
            list[int],
            hinted(description="the lines that leave someone dead, absent or unaware at the end"),
        ] = Field(default_factory=list)

    earlier = "".join(f"{shown[index]}\n" for index in old)
    values = {
        "earlier": earlier and f"From earlier scenes:\n{earlier}",
        "lines": "\n".join(shown[index] for index in new),
    }
    reply = client.ask(CONTINUITY, ContinuityReply, values)
    found = [
        Contradiction.model_validate(
            {"fact": one.fact, "character": speaker}
            | {"established": lines[one.established - 1], "broken": lines[one.broken - 1]}
        )
        for one in reply.contradictions
        if one.established in known and one.broken in known and one.established < one.broken
        if (speaker := lines[one.broken - 1].speaker)
    ]
    return found, sorted({known[n] for n in reply.standing if n in known})[-MOST_FACTS:]
