"""Choose one take a scene, together, for the whole curve."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ecscript.story.script import Scene
from ecscript.tools import emotion_words, reading, viterbi
from ecscript.tools.repetition import REPEAT, overlaps
from ecscript.tools.script_check import ArcCheck

# Costs beside the arc's, for a script made wholly of named feelings or of repeated phrases.
NAMING_COST = 40.0
ECHO_COST = 4.0
# The same for a script whose every scene is a whole unit of valence from its level.
LEVEL_COST = 10.0
NOTICEABLE_ECHO = 0.05
SLACK = 0.15
# These outrank any gain in the arc.
OBJECTION_COST = 100.0
REPEAT_COST = 10_000.0


def choose(
    takes: Sequence[Sequence[Scene]], check: ArcCheck, start: Sequence[int] = ()
) -> list[int]:
    """The index of each scene's take. The result is never worse than `start`, an earlier choice.

    Windows span scenes and the curve is scaled as a whole, so no scene can be chosen alone. The
    Viterbi search gives starting points, from which takes are swapped until no swap helps.
    """
    search = _Search(takes, check)
    starts = [search.nearest(swing) for swing in (0.25, 0.6)] + ([list(start)] if start else [])
    return min(map(search.improve, starts), key=search.cost)


def holds_up(old: Sequence[Scene], new: Sequence[Scene], check: ArcCheck) -> bool:
    """Whether `new` meets all of the brief that `old` met, and is no further from the rest."""
    before, after = check.verdict(old), check.verdict(new)
    old_cost, new_cost = (
        _Search([[scene] for scene in scenes], check).cost([0] * len(scenes))
        for scenes in (old, new)
    )
    kept = after.matched >= before.matched and after.length_met >= before.length_met
    return kept and new_cost <= max(old_cost + SLACK, 1)


def repeated(scenes: Sequence[Scene]) -> list[tuple[int, int]]:
    """The numbers of each pair of scenes that are much the same, earlier first."""
    shared = overlaps([scene.text for scene in scenes])
    return sorted((a + 1, b + 1) for (a, b), share in shared.items() if share >= REPEAT)


class _Search:
    def __init__(self, takes: Sequence[Sequence[Scene]], check: ArcCheck) -> None:
        self._check, self._takes = check, takes
        self._readings = [[check.read(take) for take in options] for options in takes]
        keys = [
            (scene, take) for scene, options in enumerate(takes) for take in range(len(options))
        ]
        self._own_cost = {
            (s, t): NAMING_COST * emotion_words.count(takes[s][t].text) / check.words
            + OBJECTION_COST * bool(check.objection(s + 1, takes[s][t]))
            + OBJECTION_COST * check.breaks_a_limit(s + 1, takes[s][t])
            for s, t in keys
            if not check.is_the_writers(s + 1, takes[s][t])
        }
        self._pair_costs = [
            (*keys[a], *keys[b], REPEAT_COST if share >= REPEAT else ECHO_COST * share / len(takes))
            for (a, b), share in sorted(overlaps([takes[s][t].text for s, t in keys]).items())
            if keys[a][0] != keys[b][0] and share > NOTICEABLE_ECHO
            if keys[a] in self._own_cost or keys[b] in self._own_cost
        ]

    def nearest(self, swing: float) -> list[int]:
        """The best choice if each scene need only be near its level, and unlike its neighbours."""
        own = [
            [
                -LEVEL_COST * abs(reading.mean(scores) - swing * level) / len(self._readings)
                - self._own_cost.get((scene, take), 0)
                for take, scores in enumerate(self._readings[scene])
            ]
            for scene, level in enumerate(self._check.levels)
        ]
        joins = [np.zeros((len(earlier), len(later))) for earlier, later in pairwise(own)]
        for first, take, second, other, cost in self._pair_costs:
            if second == first + 1:
                joins[first][take, other] = -cost
        return viterbi.best_path(own, joins)

    def cost(self, choice: list[int]) -> float:
        chosen = list(enumerate(choice))
        return (
            self._check.cost([self._readings[scene][take] for scene, take in chosen])
            + self._check.limits_cost([self._takes[scene][take] for scene, take in chosen])
            + sum(self._own_cost.get(key, 0) for key in chosen)
            + sum(cost for a, i, b, j, cost in self._pair_costs if (choice[a], choice[b]) == (i, j))
        )

    def improve(self, choice: list[int]) -> list[int]:
        best, improved = self.cost(choice), True
        while improved:
            improved = False
            for scene, options in enumerate(self._readings):
                for take in range(len(options)):
                    trial = [*choice[:scene], take, *choice[scene + 1 :]]
                    if take != choice[scene] and (cost := self.cost(trial)) < best - 1e-9:
                        choice, best, improved = trial, cost, True
        return choice
