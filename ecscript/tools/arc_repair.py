"""Which scenes of a finished draft to rewrite, so that the fewest bring it to an arc."""

from collections.abc import Collection, Sequence

import numpy as np

from ecscript.errors import InputError
from ecscript.story.arc import Arc
from ecscript.story.brief import MAX_SCENE_WORDS
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Miss
from ecscript.tools import cast, curves, reading
from ecscript.tools.arc_match import ArcMatch
from ecscript.tools.curves import Curve
from ecscript.tools.script_check import ArcCheck

# What a rewrite must gain to be worth a scene of the writer's own.
CHANGE_COST = 0.12
USUAL_SCENES = 8
TOO_MANY_COST = 1000.0
# How far from the middle a rewritten scene can be expected to read.
LEAST_SWING = 0.35
MAX_SCENES = 500
LEAST_WORDS = 40


class Repair(ArcCheck):
    """Only `free` scenes may change, and at `most` that many of them."""

    def __init__(
        self, script: Script, arc: Arc, reader: reading.Reader, free: Collection[int], most: int
    ) -> None:
        lengths = np.array([scene.length for scene in script.scenes])
        middles = (lengths.cumsum() - lengths / 2) / lengths.sum()
        levels = [arc.at(curves.position(middle)) for middle in middles]
        super().__init__(arc, levels, script.length, cast.speakers(script), reader)
        self.script, self.free, self.most = script, free, most
        # One scene of many can do little for the curve, so less is asked of it.
        self._price = CHANGE_COST * min(1, USUAL_SCENES / len(script.scenes))
        self._own = [self.read(scene) for scene in script.scenes]
        means = list(map(reading.mean, self._own))
        middle = np.clip((max(means) + min(means)) / 2, -0.15, 0.15)
        self._aims = middle + max(np.ptp(means) / 2, LEAST_SWING) * self.levels

    def is_the_writers(self, number: int, scene: Scene) -> bool:
        return scene is self.script.scenes[number - 1]

    def without_charges(self) -> ArcCheck:
        """For changes that are not made for the arc's sake."""
        return ArcCheck(self.arc, list(self.levels), self.words, self._names, self._reader)

    def cost(self, readings: Sequence[Curve]) -> float:
        changed = sum(new is not own for new, own in zip(readings, self._own, strict=True))
        excess = max(0, changed - self.most)
        return super().cost(readings) + self._price * changed + TOO_MANY_COST * excess

    def notes(self, scenes: Sequence[Scene]) -> list[Miss]:
        """The rewrites that would help `scenes` most, if each came out at its level."""
        if self.verdict(scenes).matched:
            return []
        lengths = np.array([scene.length for scene in scenes], dtype=np.float64)
        means = np.array([reading.mean(self.read(scene)) for scene in scenes])
        changed = np.array(
            [new != own for new, own in zip(scenes, self.script.scenes, strict=True)]
        )

        def match(chosen: Curve) -> ArcMatch:
            totals = np.where(chosen, self._aims, means) * lengths
            return ArcMatch(curves.smooth_spans(lengths, totals, lengths), self.arc)

        def cost(chosen: Curve) -> float:
            touched = np.sum(changed | (chosen > 0))
            price = self._price * (chosen.sum() + touched) / 2
            return float(match(chosen).cost + price + TOO_MANY_COST * (touched > self.most))

        chosen = np.zeros(len(scenes))
        flips = np.eye(len(scenes))[[number - 1 for number in sorted(self.free)]]
        while flips.size and cost(best := min(np.abs(chosen - flips), key=cost)) < cost(chosen):
            chosen = best
            if match(chosen).judge(np.where(chosen, self._aims, means), self.levels)[0]:
                break
        return [
            Miss(scene=i + 1, fault="too dark" if means[i] < self._aims[i] else "too bright")
            for i in np.flatnonzero(chosen).tolist()
        ]


def repair_for(
    script: Script, arc: Arc, reader: reading.Reader, picked: Sequence[int], locked: Sequence[int]
) -> Repair:
    """Unless scenes are `picked`, half of them at most are rewritten for the arc."""
    numbers = range(1, len(script.scenes) + 1)
    if not 2 <= len(numbers) <= MAX_SCENES or script.length < LEAST_WORDS:
        raise InputError(
            f"A draft to revise has 2 to {MAX_SCENES} scenes and at least {LEAST_WORDS} words. "
            f"This one has {len(numbers):,} scenes and {script.length:,} words."
        )
    for number in (*picked, *locked):
        if number not in numbers:
            raise InputError(f"There is no scene {number!r}. They run from 1 to {len(numbers)}.")
    if both := sorted(set(picked) & set(locked)):
        raise InputError(f"Scene {both[0]} is both picked and locked. Choose one.")
    free = {n for n in picked or numbers if 0 < script.scenes[n - 1].length <= MAX_SCENE_WORDS}
    return Repair(script, arc, reader, free - set(locked), len(picked) or len(numbers) // 2)
