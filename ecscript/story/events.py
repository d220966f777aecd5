"""What a run reports while it works."""

from ecscript.story.base import Frozen
from ecscript.story.plan import Plan
from ecscript.story.script import Scene
from ecscript.story.verdict import Verdict


class StepStarted(Frozen):
    step: str


class Planned(Frozen):
    plan: Plan


class TakeWritten(Frozen):
    number: int
    scene: Scene


class Measured(Frozen):
    verdict: Verdict


Event = StepStarted | Planned | TakeWritten | Measured
