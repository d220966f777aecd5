"""What there is to show of a run while it works."""

from collections.abc import Mapping

import numpy as np

from ecscript.runs.stored import StoredRun
from ecscript.story.events import Event, Measured, StepStarted, TakeWritten
from ecscript.story.script import Scene
from ecscript.tools import curves, reading

# Part of a script cannot be scaled to its own range: one scene would fill the chart.
FULL_VALENCE = 0.5


class Watcher:
    """Pass one as `on_event`. Another thread may read `step`, `scenes` and `curve` at any time.

    `scenes` has the latest take of each. `curve` has 100 points, None where no scene has arrived.
    """

    def __init__(self, run: StoredRun) -> None:
        self.step = ""
        self.scenes: dict[int, Scene] = {}
        self.curve: list[float | None] = []
        self._reader, self._scene_words = run.reader, run.record.brief.scene_words
        self._names = run.plan.names if run.plan else ()
        self._count = len(run.plan.beats) if run.plan else run.record.brief.scenes
        self._scores: dict[int, curves.Curve] = {}
        self._measured = False
        if run.state == "replanned":
            self._arrived(run.reconciled().kept_scenes())

    def __call__(self, event: Event) -> None:
        match event:
            case StepStarted(step=step):
                self.step = step
            case TakeWritten(number=number, scene=scene):
                self._arrived({number: scene})
            case Measured(verdict=verdict):
                self._measured, self.curve = True, list(verdict.curve)

    def _arrived(self, scenes: Mapping[int, Scene]) -> None:
        self.scenes = {**self.scenes, **scenes}
        if self._measured:  # a later take may not be chosen, so the next verdict must say
            return
        for number, scene in scenes.items():
            self._scores[number] = reading.word_scores(scene.text, self._names, self._reader)
        self.curve = self._curve_so_far()

    def _curve_so_far(self) -> list[float | None]:
        unwritten = np.full(self._scene_words, np.nan)
        scores = [self._scores.get(number, unwritten) for number in range(1, self._count + 1)]
        curve = curves.smooth_curve(np.concatenate(scores))
        if len(self._scores) == self._count:
            return list(curves.scaled(curve).tolist())
        ends = np.cumsum([len(part) for part in scores])
        positions = [curves.position(end / ends[-1]) for end in ends[:-1]]
        owners = 1 + np.searchsorted(positions, np.linspace(0, 1, curves.POINTS))
        levels = np.clip(curve / FULL_VALENCE, -1, 1).tolist()
        return [
            y if owner in self._scores else None for owner, y in zip(owners, levels, strict=True)
        ]
