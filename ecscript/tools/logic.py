"""Check a text's logic with no chat model: rank its seams, and look for contradictions."""

import statistics
from collections.abc import Sequence
from itertools import islice, pairwise

import numpy as np

from ecscript.story.logic import LogicReport, StepKind
from ecscript.story.plan import Plan
from ecscript.story.script import Action, Dialogue, Scene, Script
from ecscript.tools import cast, continuity, seams, steps
from ecscript.tools.analysis import Text
from ecscript.tools.reading import Advance

ONE_LINE = 18


class Story:
    """A script's steps are its scenes, and those of prose or of a lone scene its sentences.

    `runs` holds them. A new chapter starts a new run, since it is meant to jump.
    """

    def __init__(self, script: Script, by: StepKind | None = None) -> None:
        text, self.script = Text(script), script
        self.by = by or (
            "scene" if cast.is_staged(script) and len(script.scenes) > 1 else "sentence"
        )
        said = list(zip(text.said_by, text.sentences, strict=True))
        self._passages = [said[start:end] for start, end in pairwise(text.scene_cuts)]
        if self.by == "scene":
            self.runs = [self.gists(steps.STEP_WORDS)]
        else:
            self.runs = [[steps.told(*line) for line in run] for run in self._passages if run]

    @property
    def steps(self) -> list[str]:
        return [step for run in self.runs for step in run]

    @property
    def reads_as(self) -> StepKind:
        """Scenes of a line each are as telling as sentences."""
        brief = statistics.median(scene.length for scene in self.script.scenes) <= ONE_LINE
        return "sentence" if brief else self.by

    def gists(self, room: int) -> list[str]:
        gists = zip(steps.gists(self._passages, room), self.script.scenes, strict=True)
        return [gist or scene.heading for gist, scene in gists]

    @property
    def windows(self) -> int:
        return sum(len(steps.windows(len(run))) for run in self.runs)

    def unscored(self) -> LogicReport:
        return LogicReport(
            title=self.script.title,
            by=self.by,
            steps=tuple(self.steps),
            seams=(),
            gaps=(),
            contradictions=tuple(continuity.contradictions(self.script.scenes)),
        )


class Planned(Story):
    """A plan's beats as steps. Everyone in a beat is taken to speak as it opens."""

    def __init__(self, plan: Plan) -> None:
        self._beats = [f"{beat.event} {beat.outcome}".strip() for beat in plan.beats]
        scenes = (
            Scene(
                heading=beat.setting,
                elements=(
                    *(Dialogue(speaker=name, text="Here.") for name in beat.characters),
                    Action(text=text),
                ),
            )
            for beat, text in zip(plan.beats, self._beats, strict=True)
        )
        super().__init__(Script(title=plan.story.title, scenes=tuple(scenes)), "scene")

    def gists(self, room: int) -> list[str]:
        return self._beats


def examined(
    stories: Sequence[Story], threshold: float | None = None, advance: Advance = lambda _count: None
) -> list[LogicReport]:
    """They go to the detector together, since it batches. `advance` counts windows."""
    odds = iter(seams.log_odds([run for story in stories for run in story.runs], advance))
    least = seams.THRESHOLD if threshold is None else threshold
    reports = []
    for story in stories:
        kind = story.reads_as
        by_run = [[*seams.chances(run, kind), 0] for run in islice(odds, len(story.runs))]
        scores = np.round([score for run in by_run for score in run][:-1], 4)
        report = story.unscored().model_copy(update={"seams": tuple(scores.tolist())})
        strongest = np.argsort(-scores, kind="stable")[: np.sum(scores >= least)].tolist()
        gaps = tuple(report.gap_before(index + 2) for index in strongest)
        reports.append(report.model_copy(update={"gaps": gaps, "gaps_judged": kind == "sentence"}))
    return reports
