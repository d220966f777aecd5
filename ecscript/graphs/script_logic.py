"""Check the logic of the scenes that the writer chose."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from typing import NamedTuple

from ecscript.graphs import plan_logic
from ecscript.graphs.context import Context
from ecscript.graphs.logic_mending import SECOND_ROUND, Mender, feedback_on
from ecscript.story.brief import Brief
from ecscript.story.logic import Contradiction, Fault, Gap
from ecscript.story.plan import Plan
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Verdict
from ecscript.tools import logic, takes
from ecscript.tools.script_check import ScriptCheck


class Version(NamedTuple):
    plan: Plan
    script: Script


@dataclass
class ScriptLogic:
    """`write(plan, number, take, draft=, feedback=)` is the reviser; with no draft, the writer."""

    brief: Brief
    context: Context
    write: Callable[..., Scene]
    free: Collection[int]
    fixed_events: bool

    def checked(self, version: Version) -> tuple[Version, Verdict]:
        check = ScriptCheck(self.brief, version.plan, self.context.reader, self.context.checks)
        mender = Mender[Version](
            self.context,
            lambda version: version.script,
            self._retake,
            lambda old, new: takes.holds_up(old.script.scenes, new.script.scenes, check),
        )
        version, faults = mender.mended(version, self.free)
        return version, check.verdict(version.script.scenes).with_misses(f.miss for f in faults)

    def _retake(self, version: Version, fault: Fault, take: int) -> Callable[[Version], Version]:
        plan, again = version.plan, take >= SECOND_ROUND
        planned = isinstance(fault, Contradiction) and _is_planned(fault, plan)
        # A gap that the reviser could not close is a missing event.
        replans = not self.fixed_events and (planned or (again and isinstance(fault, Gap)))
        if replans:
            number, beat = plan_logic.mended_beat(self.brief, plan, fault, self.context, take)
            revision = {}
        else:
            number, feedback = self._feedback(fault)
            beat = plan.beats[number - 1]
            revision = {"draft": version.script.scenes[number - 1], "feedback": feedback}
        if number not in self.free or (planned and not replans):
            return lambda latest: latest  # the user has it so
        scene = self.write(plan.with_beat(number, beat), number, take, **revision)
        return lambda latest: Version(
            latest.plan.with_beat(number, beat), latest.script.with_scene(number, scene)
        )

    def _feedback(self, fault: Fault) -> tuple[int, str]:
        """A death that was not planned is mended where it happens: later scenes need them."""
        if isinstance(fault, Contradiction) and fault.fact != "unaware":
            return fault.established.scene, f"{fault.character} must stay, alive and well."
        return fault.scene, feedback_on(fault)


def _is_planned(fault: Contradiction, plan: Plan) -> bool:
    found = logic.Planned(plan).unscored().contradictions
    return any(
        (f.character, f.broken.scene) == (fault.character, fault.broken.scene) for f in found
    )
