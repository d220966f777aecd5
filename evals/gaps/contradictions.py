"""Score the continuity rules on short model-written scripts, and count alarms on real plays.

python -m evals.gaps.contradictions DATA [--dev] [--model M]
"""

import argparse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ecscript import Context
from ecscript.agents import continuity_checker
from ecscript.drafts.sources import opened
from ecscript.formats import fountain
from ecscript.story.logic import Contradiction
from ecscript.tools.continuity import contradictions
from evals.gaps import stories
from evals.gaps.tables import row, share

PLAYS = {
    True: ("romeo-and-juliet", "a-dolls-house"),
    False: ("the-winters-tale", "the-importance-of-being-earnest"),
}


def main(data: Path, dev: bool, model: str | None) -> None:
    client = model and Context(model=model, seed=0).client

    def read(case: dict) -> list[Contradiction]:
        script = fountain.loads(case["text"])
        if client:
            return list(continuity_checker.contradictions(client, script))
        return contradictions(script.scenes)

    name = f"continuity_{'tuning' if dev else 'held_out'}.jsonl"
    cases = stories.rows(Path(__file__).with_name(name))
    for case, found in zip(cases, ThreadPoolExecutor(8).map(read, cases), strict=True):
        case["alarm"] = bool(found)
        case["right"] = any(
            (c.fact, c.character) == (case["fact"], case["character"]) for c in found
        )
    for fact in ("dead", "absent", "unaware", "all"):
        own = [case for case in cases if fact in (case["fact"], "all")]
        planted, sound = ([c for c in own if c["contradiction"] is kind] for kind in (True, False))
        row(
            fact, len(own), share([c["right"] for c in planted]), share([c["alarm"] for c in sound])
        )
    for play in () if model else PLAYS[dev]:
        script = opened(data / "books" / f"{play}.txt").script()
        row(play, script.length, *(c.miss.note for c in contradictions(script.scenes)))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--dev", action="store_true")
    parser.add_argument("--model", help="score this chat model in place of the rules")
    main(**vars(parser.parse_args()))
