"""Which reader should choose the writer's takes? Each chooses from one pool, and labMT judges.

python evals/loop_reader.py evals/premises/tuning.json runs/pools
"""

import argparse
import json
from itertools import product
from pathlib import Path

from pydantic import BaseModel

import ecscript
from ecscript import Brief, Plan, Scene
from ecscript.evals import intervals
from ecscript.evals.adherence import adherence
from ecscript.tools import takes
from ecscript.tools.neural import NeuralReader
from ecscript.tools.reading import VADER, Reader
from ecscript.tools.script_check import ScriptCheck

SCENES, TAKES, WORDS = 6, 3, 540
READERS = {
    "vader": VADER,
    "neural": NeuralReader(),
    "half of each": NeuralReader(vader_share=0.5),
}


class Pool(BaseModel):
    brief: Brief
    plan: Plan
    takes: list[list[Scene]]

    def distance(self, reader: Reader) -> float:
        choice = takes.choose(self.takes, ScriptCheck(self.brief, self.plan, reader))
        chosen = (options[index].text for options, index in zip(self.takes, choice, strict=True))
        return adherence("\n".join(chosen), self.brief.arc).dtw


def written(premise: str, arc: str) -> Pool:
    brief = Brief(premise=premise, arc=arc, scenes=SCENES, words=WORDS)
    context = ecscript.Context(seed=1, concurrency=SCENES * TAKES)
    plan = ecscript.planning_graph().invoke({"brief": brief}, context=context)["plan"]
    jobs = product(range(1, SCENES + 1), range(TAKES))
    requests = [{"brief": brief, "plan": plan, "number": n, "take": take} for n, take in jobs]
    config = {"max_concurrency": len(requests)}
    done = ecscript.writer_graph().batch(requests, config, context=context, return_exceptions=True)
    pool: list[list[Scene]] = [[] for _ in range(SCENES)]
    for request, result in zip(requests, done, strict=True):
        if not isinstance(result, ecscript.ModelError):
            pool[request["number"] - 1].append(result["scene"])
    return Pool(brief=brief, plan=plan, takes=pool)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("premises", type=Path)
    parser.add_argument("out", type=Path, help="for the pools; those in it are kept")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    pools = []
    for arc, premise in json.loads(options.premises.read_bytes()).items():
        if not (path := options.out / f"{arc}.json").exists():
            path.write_text(written(premise, arc).model_dump_json(), "utf-8")
        pools.append(Pool.model_validate_json(path.read_bytes()))
    found = {name: [pool.distance(reader) for pool in pools] for name, reader in READERS.items()}
    print("| takes chosen by | DTW | of VADER's |\n|---|---|---|")
    for name, distances in found.items():
        ratio = intervals.ratio(distances, found["vader"])
        print(f"| {name} | {intervals.mean(distances):.1f} | {ratio:.2f} |")


if __name__ == "__main__":
    main()
