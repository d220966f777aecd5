"""MLD-EA's language-model experiments on a sample of Story Commonsense. It resumes.

python -m evals.gaps.paper_run DATA evals/results/logic.jsonl --stories 32
"""

import argparse
import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from ecscript import Context
from ecscript.agents import gap_filler, logic_checker
from ecscript.agents.fields import Text, statement
from ecscript.agents.logic_checker import Excerpt
from ecscript.errors import ReplyError
from ecscript.graphs.logic import best_continuation
from ecscript.llm.client import Client, Prompt
from ecscript.llm.schema import Reply, form
from evals.gaps import protocol, samples, stories

SHOWS = {
    "both": ("actions", "emotions"),
    "actions": ("actions",),
    "emotions": ("emotions",),
    "neither": (),
}
SHOTS = (0, 1, 3)
# One story in this many is left complete.
COMPLETE = 4
RETELL = Prompt("checker.retell", "Turn these actions into one sentence of a story.\n{actions}")


class Retold(Reply):
    model_config = form("{sentence}", 0.1)
    sentence: Annotated[Text, statement(3)]


def examples(client: Client, data: Path) -> list[tuple[Excerpt, int | None]]:
    def solved(story: list[str], before: int | None) -> tuple[Excerpt, int | None]:
        excerpt = Excerpt(stories.without(story, before - 1).steps if before else story)
        excerpt = replace(excerpt, characters=logic_checker.find_characters(client, excerpt))
        return replace(excerpt, chains=logic_checker.read_chains(client, excerpt)), before

    with ThreadPoolExecutor() as pool:
        return list(pool.map(solved, stories.rocstories(data, dev=True), (3, None, 2)))


def run(context: Context, story: dict, complete: bool, solved: list) -> dict:
    """As in the paper, the characters are given, and the filling is told the true place."""
    client = context.client
    gone = None if complete else protocol.removed(story)
    lines = [line for line in range(1, 6) if line - 1 != gone]
    cast = list(dict.fromkeys(who for who, _ in protocol.emotions(story)))[:3] or ["The narrator"]
    plain = Excerpt([story["sentences"][line - 1] for line in lines], cast)
    read = replace(plain, chains=logic_checker.read_chains(client, plain))
    row = {"id": story["id"], "k": gone + 1 if gone else -1, "lines": lines, "where": {}}
    row["chains"] = [[move.model_dump() for move in moves] for moves in read.chains]
    for name, shows in SHOWS.items():
        for shots in SHOTS:
            shown = [(replace(excerpt, shows=shows), at) for excerpt, at in solved[:shots]]
            place = logic_checker.locate(client, replace(read, shows=shows), shown)
            row["where"][f"{name} {shots}"] = place or -1
    actions = "\n".join(f"{move.character}: {move.deed}" for move in read.chains[1])
    row["retold"] = client.ask(RETELL, Retold, {"actions": actions}).sentence
    if gone:
        _, moves = gap_filler.predict(client, read, gone + 1)
        row["filled"] = {
            "neither": gap_filler.write_step(client, plain, gone + 1),
            "both": gap_filler.write_step(client, read, gone + 1),
            "both, predicted": gap_filler.write_step(client, read, gone + 1, moves),
            "continued": best_continuation(context, plain, gone + 1),
        }
    return row


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="a row a story; rows in it are kept")
    parser.add_argument("--stories", type=int, default=32)
    parser.add_argument("--model")
    options = parser.parse_args()
    context = Context(model=options.model, seed=0)
    everything = samples.everyday(options.data, dev=False)
    sample = random.Random(0).sample(everything, len(everything))[: options.stories]
    done = {row["id"] for row in stories.rows(options.out)} if options.out.exists() else set()
    solved = examples(context.client, options.data)

    def record(index: int, story: dict) -> None:
        try:
            row = run(context, story, index % COMPLETE == 0, solved)
        except ReplyError as error:
            row = {"id": story["id"], "error": str(error)}
        with options.out.open("a", encoding="utf-8") as file:
            print(json.dumps(row), file=file)

    wanted = {index: story for index, story in enumerate(sample) if story["id"] not in done}
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(record, wanted, wanted.values()))


if __name__ == "__main__":
    main()
