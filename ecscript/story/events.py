"""What a run reports while it works."""

from ecscript.story.base import Frozen
from ecscript.story.plan import Plan


class StepStarted(Frozen):
    step: str


class Planned(Frozen):
    plan: Plan


class TakeWritten(Frozen):
    scene: int
    words: int


Event = StepStarted | Planned | TakeWritten
