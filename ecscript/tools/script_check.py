"""Measure finished text against its brief, and name the scenes at fault."""

from collections.abc import Callable, Sequence

import numpy as np

from ecscript.errors import InputError
from ecscript.story.brief import LENGTH_TOLERANCE, Brief
from ecscript.story.plan import Plan
from ecscript.story.script import Scene
from ecscript.story.verdict import Miss, Verdict
from ecscript.tools import curves, reading, vader
from ecscript.tools.curves import Curve

# Given a scene, its number and the plan, gives what the reviser should change, or None.
Check = Callable[[Scene, int, Plan], str | None]

MAX_DTW = 15.0
MIN_R = 0.85
# The least rise or fall of the unscaled curve for each unit of the arc's own. Without it,
# min-max scaling would make a full arc out of flat text.
MIN_AMPLITUDE = 0.15
# A scene this far from its level, on the arc's scale, is at fault when the whole curve misses.
SCENE_TOLERANCE = 0.45
# A scene this far off tells the opposite story, however well the curve fits around it.
OPPOSITE = 1.25


class ScriptCheck:
    def __init__(
        self,
        brief: Brief,
        plan: Plan,
        reader: reading.Reader = vader.read,
        checks: Sequence[Check] = (),
    ) -> None:
        self.brief = brief
        self.levels = np.array(curves.scene_levels(brief.arc, brief.scenes))
        self._plan = plan
        self._reader = reader
        self._checks = checks
        self._target = curves.target_curve(brief.arc)
        self._least_amplitude = MIN_AMPLITUDE * brief.arc.span
        self._readings: dict[str, Curve] = {}
        self._objections: dict[tuple[int, Scene], str] = {}

    def read(self, scene: Scene) -> Curve:
        if (text := scene.text) not in self._readings:
            self._readings[text] = reading.word_scores(text, self._plan.names, self._reader)
        return self._readings[text]

    def objection(self, number: int, scene: Scene) -> str:
        """What the user's own checks say is wrong with a scene, if anything."""
        if (number, scene) not in self._objections:
            said = [check(scene, number, self._plan) for check in self._checks]
            if not all(isinstance(feedback, str | None) for feedback in said):
                raise InputError("A check must return feedback as text, or None, and not be async.")
            self._objections[number, scene] = " ".join(filter(None, said))
        return self._objections[number, scene]

    def cost(self, readings: Sequence[Curve]) -> float:
        """How far a script is from its brief; under 1 is about a match."""
        _, fit, amplitude = self._measure(readings)
        length_error = abs(sum(map(len, readings)) / self.brief.words - 1)
        return (
            fit.dtw / MAX_DTW / 2
            + (1 - fit.r) / (1 - MIN_R) / 2
            + 2 * max(0, 1 - amplitude / (2 * self._least_amplitude))
            + 50 * max(0, length_error - LENGTH_TOLERANCE * 0.8)
        )

    def verdict(self, scenes: Sequence[Scene]) -> Verdict:
        readings = [self.read(scene) for scene in scenes]
        curve, fit, amplitude = self._measure(readings)
        errors = self._scene_errors(readings)
        fits = fit.dtw <= MAX_DTW and fit.r >= MIN_R and amplitude >= self._least_amplitude
        matched = fits and bool(np.all(np.abs(errors) < OPPOSITE))
        excess = sum(scene.length for scene in scenes) / self.brief.words - 1
        length_met = abs(excess) <= LENGTH_TOLERANCE
        objections = [
            Miss(scene=number, fault="fails a check", note=note)
            for number, scene in enumerate(scenes, 1)
            if (note := self.objection(number, scene))
        ]
        return Verdict(
            matched=matched,
            length_met=length_met,
            dtw=fit.dtw,
            r=fit.r,
            amplitude=amplitude,
            misses=(
                *([] if matched else self._off_arc(errors)),
                *([] if length_met else self._off_length(scenes, excess)),
                *objections,
            ),
            target=tuple(self._target.tolist()),
            curve=tuple(curve.tolist()),
        )

    def _measure(self, readings: Sequence[Curve]) -> tuple[Curve, curves.Fit, float]:
        smooth = curves.smooth_curve(np.concatenate(readings))
        curve = curves.scaled(smooth)
        return curve, curves.fit(curve, self._target, curves.BAND), float(np.ptp(smooth))

    def _scene_errors(self, readings: Sequence[Curve]) -> Curve:
        """Each scene against the script's own middle and swing, or the least swing allowed."""
        read = np.array([reading.mean(scores) for scores in readings])
        wanted = self.levels - self.levels.mean()
        swing = max(read.std() / max(wanted.std(), 1e-9), 2 * MIN_AMPLITUDE)
        errors: Curve = ((read - read.mean()) / swing - wanted) * 2 / self.brief.arc.span
        return errors

    def _off_arc(self, errors: Curve) -> list[Miss]:
        worst_first = np.argsort(-np.abs(errors), kind="stable").tolist()
        at_fault = [i for i in worst_first if abs(errors[i]) > SCENE_TOLERANCE] or worst_first[:1]
        return [
            Miss(scene=i + 1, fault="too bright" if errors[i] > 0 else "too dark") for i in at_fault
        ]

    def _off_length(self, scenes: Sequence[Scene], excess: float) -> list[Miss]:
        share = self.brief.words / len(scenes)
        errors = np.sign(excess) * (np.array([scene.length for scene in scenes]) / share - 1)
        return [
            Miss(scene=i + 1, fault="too long" if excess > 0 else "too short")
            for i in np.argsort(-errors, kind="stable").tolist()
            if errors[i] > LENGTH_TOLERANCE
        ]
