"""Time both methods against a stand-in server with a hosted model's latency.

python evals/benchmark.py
"""

import tempfile
import time
from typing import Any

import ecscript
from ecscript.agents.direction import MOODS
from ecscript.evals import intervals
from ecscript.evals.grid.premises import load_premises
from ecscript.testing import ScriptedModel
from ecscript.testing.server import Exchange, serving

PREMISES = {p.brief.arc.name: p.brief.premise for p in load_premises("held-out", 900, 8)[:6]}
# A hosted model of middling speed: half a second to the first token, then 60 tokens a second.
LATENCY = (0.5, 1 / 60)
SCENE_WORDS = 150


def seconds(arc: str, scenes: int, **settings: Any) -> float:
    with tempfile.TemporaryDirectory() as folder:
        began = time.perf_counter()
        ecscript.write(
            PREMISES[arc], arc, out=folder, scenes=scenes, words=SCENE_WORDS * scenes, **settings
        )
        return time.perf_counter() - began


def hopeful_first_drafts(exchange: Exchange) -> None:
    """Make the bleakest scenes miss until they are revised."""
    if MOODS[0] in exchange.question and "rejected" not in exchange.question:
        exchange.text = exchange.text.replace("disastrous", "magnificent")


def against_a_server() -> None:
    def served(method: str, **options: Any) -> list[float]:
        with serving(latency=LATENCY, **options) as server:
            settings = {"model": "openai:stand-in", "base_url": server.url, "method": method}
            return [seconds(arc, 10, **settings) for arc in PREMISES]

    seconds("tragedy", 10, model=ScriptedModel())  # imports
    paper = served("paper")
    print(f"Served, paper: {intervals.mean(paper):.1f} s")
    for name, options in (("no misses", {}), ("with misses", {"intercept": hopeful_first_drafts})):
        ours = served("ecscript", **options)
        ratio = intervals.ratio(ours, paper)
        print(f"Served, {name}: {intervals.mean(ours):.1f} s, {ratio:.2f} of the paper's")


if __name__ == "__main__":
    against_a_server()
