"""What a run reports while it works."""

from ecscript.story.base import Frozen
from ecscript.story.plan import Plan
from ecscript.story.script import Scene
from ecscript.story.verdict import Miss, Verdict


class StepStarted(Frozen):
    step: str


class Planned(Frozen):
    plan: Plan


class TakeWritten(Frozen):
    number: int
    scene: Scene


class Measured(Frozen):
    verdict: Verdict


class Noted(Frozen):
    notes: tuple[Miss, ...]


Event = StepStarted | Planned | TakeWritten | Measured | Noted
