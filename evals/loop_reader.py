"""Which reader should choose the writer's takes? Each chooses from one pool.

python evals/loop_reader.py evals/results/pools
"""

import argparse
from itertools import product
from pathlib import Path

import numpy as np
from pydantic import BaseModel

import ecscript
from ecscript import Brief, Plan, Scene
from ecscript.evals import intervals
from ecscript.evals.adherence import adherence
from ecscript.evals.grid.premises import load_premises
from ecscript.tools import curves, takes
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
    # Each take's valence, from a large model that saw the takes shuffled and no reader's scores.
    model_labels: list[list[float]] = []

    def distances(self, reader: Reader) -> tuple[float, float]:
        """From the arc to the chosen script, as labMT reads it and as it is labelled."""
        choice = list(
            enumerate(takes.choose(self.takes, ScriptCheck(self.brief, self.plan, reader)))
        )
        scenes = [self.takes[scene][take] for scene, take in choice]
        by_labmt = adherence("\n".join(scene.text for scene in scenes), self.brief.arc).dtw
        if not self.model_labels:
            return by_labmt, np.nan
        labels = [self.model_labels[scene][take] for scene, take in choice]
        curve = curves.smooth_curve(np.repeat(labels, [scene.length for scene in scenes]))
        return by_labmt, curves.fit(curves.scaled(curve), curves.target_curve(self.brief.arc)).dtw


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
    parser.add_argument("out", type=Path, help="for the pools; those in it are kept")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    pools = []
    for given in load_premises("tuning", 900, 8)[:6]:
        arc, premise = given.brief.arc.name, given.brief.premise
        if not (path := options.out / f"{arc}.json").exists():
            path.write_text(written(premise, arc).model_dump_json(), "utf-8")
        pools.append(Pool.model_validate_json(path.read_bytes()))
    found = {
        name: np.transpose([p.distances(reader) for p in pools]) for name, reader in READERS.items()
    }
    print("| takes chosen by | DTW by labMT | of VADER's | DTW by the labels | of VADER's |")
    print("|---|---|---|---|---|")
    for name, judged in found.items():
        cells = (
            f"{intervals.mean(ours):.1f} | {intervals.ratio(ours, vaders):.2f}"
            for ours, vaders in zip(judged, found["vader"], strict=True)
        )
        print(f"| {name} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
