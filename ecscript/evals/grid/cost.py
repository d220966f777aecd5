"""What an experiment will cost, before any of it is paid for."""

from collections.abc import Iterable, Sequence
from statistics import fmean

from ecscript.evals.grid.rows import Row
from ecscript.evals.grid.trials import Trial
from ecscript.story.base import Frozen

# New calls for each script and for each scene, and tokens for each scene and for each word, from
# the sizes of the prompts and schemas. An ablation pays only for what it cannot borrow.
_RATES = {
    "plan-and-write": (2, 0, 250, 2.6),
    "dramatron": (3, 2, 800, 2.6),
    "agents-room": (9, 0, 1000, 5.2),
    "s1": (2, 0, 250, 2.6),
    "s1-s2": (0, 1, 600, 2.6),
    "paper": (7, 2, 1600, 2.6),
    "control": (0, 0, 0, 0),
    "no-beat-check": (0, 0.4, 300, 1),
    "no-takes": (0, 0.1, 100, 0.3),
    "no-revision": (0, 0, 0, 0),
    "no-logic": (0, 0, 0, 0),
    "ecscript": (5, 1.7, 1300, 3.4),
}
JUDGE_CALLS = 4
JUDGE_TOKENS_PER_CALL, JUDGE_TOKENS_PER_WORD = 500, 1.7


class Estimate(Frozen):
    scripts: int
    done: int
    calls: int
    tokens: int

    def __str__(self) -> str:
        kept = f" ({self.done:,} done)" if self.done else ""
        return (
            f"{self.scripts:,} scripts to write{kept}: "
            f"about {self.calls:,} calls and {round(self.tokens, -3):,} tokens."
        )


def estimate(trials: Sequence[Trial], rows: Iterable[Row], to_judge: Sequence[int]) -> Estimate:
    """`to_judge` has each script's length. Scripts already paid for in full correct the rates."""
    rows = [row for row in rows if row.measures]
    costs = [_cost(trial, rows) for trial in trials]
    costs += [
        (JUDGE_CALLS, JUDGE_CALLS * (JUDGE_TOKENS_PER_CALL + JUDGE_TOKENS_PER_WORD * words))
        for words in to_judge
    ]
    calls, tokens = (round(sum(cost[part] for cost in costs)) for part in (0, 1))
    return Estimate(scripts=len(trials), done=len(rows), calls=calls, tokens=tokens)


def _cost(trial: Trial, rows: Sequence[Row]) -> tuple[float, float]:
    if like := [r.usage for r in rows if r.key[:2] == trial.key[:2] and r.seconds is not None]:
        return fmean(usage.calls for usage in like), fmean(usage.tokens for usage in like)
    calls, scene_calls, scene_tokens, word_tokens = _RATES[trial.method]
    scenes, words = trial.conditions.scenes, trial.conditions.words
    return calls + scene_calls * scenes, scene_tokens * scenes + word_tokens * words
