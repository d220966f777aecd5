"""Measure finished text against its brief, and name the scenes at fault."""

from collections.abc import Callable, Sequence

import numpy as np

from ecscript.errors import InputError
from ecscript.story.arc import Arc
from ecscript.story.brief import LENGTH_TOLERANCE, Brief
from ecscript.story.plan import Plan
from ecscript.story.script import Scene
from ecscript.story.verdict import Miss, Verdict
from ecscript.tools import curves, reading
from ecscript.tools.arc_match import ArcMatch
from ecscript.tools.curves import Curve
from ecscript.tools.limits import Limits

# Given a scene, its number and the plan, gives what the reviser should change, or None.
Check = Callable[[Scene, int, Plan], str | None]


class ArcCheck:
    """`levels` has each scene's place on the arc, and `words` is the length wanted."""

    def __init__(
        self,
        arc: Arc,
        levels: Sequence[float],
        words: int,
        names: Sequence[str],
        reader: reading.Reader,
    ) -> None:
        self.arc, self.levels, self.words = arc, np.array(levels), words
        self._names = names
        self._reader = reader
        self._readings: dict[str, Curve] = {}

    def read(self, scene: Scene) -> Curve:
        if (text := scene.text) not in self._readings:
            self._readings[text] = reading.word_scores(text, self._names, self._reader)
        return self._readings[text]

    def objection(self, number: int, scene: Scene) -> str:
        return ""

    def breaks_a_limit(self, number: int, scene: Scene) -> bool:
        return False

    def limits_cost(self, scenes: Sequence[Scene]) -> float:
        """Of those that only the whole script can break."""
        return 0

    def is_the_writers(self, number: int, scene: Scene) -> bool:
        """A person's own scene is not marked down for its style."""
        return False

    def cost(self, readings: Sequence[Curve]) -> float:
        """How far a script is from its brief; under 1 is about a match."""
        length_error = abs(sum(map(len, readings)) / self.words - 1)
        arc_cost = self._match(readings).cost
        return arc_cost + 50 * max(0, length_error - LENGTH_TOLERANCE * 0.8)

    def verdict(self, scenes: Sequence[Scene]) -> Verdict:
        readings = [self.read(scene) for scene in scenes]
        match = self._match(readings)
        matched, off_arc = match.judge([reading.mean(scores) for scores in readings], self.levels)
        excess = sum(scene.length for scene in scenes) / self.words - 1
        length_met = abs(excess) <= LENGTH_TOLERANCE
        objections = [
            Miss(scene=number, fault="fails a check", note=note)
            for number, scene in enumerate(scenes, 1)
            if (note := self.objection(number, scene))
        ]
        return Verdict(
            matched=matched,
            length_met=length_met,
            dtw=match.fit.dtw,
            r=match.fit.r,
            amplitude=match.amplitude,
            misses=(
                *([] if matched else off_arc),
                *([] if length_met else self._off_length(scenes, excess)),
                *objections,
            ),
            target=tuple(match.target.tolist()),
            curve=tuple(match.curve.tolist()),
        )

    def _match(self, readings: Sequence[Curve]) -> ArcMatch:
        return ArcMatch(curves.smooth_curve(np.concatenate(readings)), self.arc)

    def _off_length(self, scenes: Sequence[Scene], excess: float) -> list[Miss]:
        share = self.words / len(scenes)
        errors = np.sign(excess) * (np.array([scene.length for scene in scenes]) / share - 1)
        return [
            Miss(scene=i + 1, fault="too long" if excess > 0 else "too short")
            for i in np.argsort(-errors, kind="stable").tolist()
            if errors[i] > LENGTH_TOLERANCE
        ]


class ScriptCheck(ArcCheck):
    def __init__(
        self,
        brief: Brief,
        plan: Plan,
        reader: reading.Reader = reading.VADER,
        checks: Sequence[Check] = (),
    ) -> None:
        levels = curves.scene_levels(brief.arc, brief.scenes)
        super().__init__(brief.arc, levels, brief.words, plan.names, reader)
        self._plan = plan
        self._checks = checks
        self._limits = Limits(brief, plan)
        self.read_ahead = self._limits.read_ahead
        self._objections: dict[tuple[int, Scene], str] = {}

    def objection(self, number: int, scene: Scene) -> str:
        """What the user's own checks say is wrong with a scene, if anything."""
        if (number, scene) not in self._objections:
            said = [check(scene, number, self._plan) for check in self._checks]
            if not all(isinstance(feedback, str | None) for feedback in said):
                raise InputError("A check must return feedback as text, or None, and not be async.")
            self._objections[number, scene] = " ".join(filter(None, said))
        return self._objections[number, scene]

    def breaks_a_limit(self, number: int, scene: Scene) -> bool:
        return bool(self._limits.faults(number, scene))

    def limits_cost(self, scenes: Sequence[Scene]) -> float:
        return self._limits.cost(scenes)

    def verdict(self, scenes: Sequence[Scene]) -> Verdict:
        verdict = super().verdict(scenes)
        return verdict.with_misses(self._limits.misses(scenes))
