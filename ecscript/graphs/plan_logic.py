"""Check a plan's logic before any dialogue is paid for."""

from collections.abc import Callable

from ecscript.agents import scene_planner
from ecscript.graphs.context import Context
from ecscript.graphs.logic_mending import Mender
from ecscript.story.brief import Brief
from ecscript.story.logic import Fault, Gap
from ecscript.story.plan import Beat, Plan
from ecscript.tools.plan_checks import check_beats


def checked(brief: Brief, plan: Plan, context: Context) -> Plan:
    def retake(plan: Plan, fault: Fault, take: int) -> Callable[[Plan], Plan]:
        number, beat = mended_beat(brief, plan, fault, context, take)
        return lambda latest: latest.with_beat(number, beat)

    def holds(old: Plan, new: Plan) -> bool:
        before, after = (
            check_beats(p.beats, brief.softened_arc, p.names, context.reader) for p in (old, new)
        )
        return after.faults.keys() <= before.faults.keys()

    mender = Mender[Plan](context, lambda plan: plan, retake, holds)
    return mender.mended(plan, range(1, len(plan.beats) + 1))[0]


def mended_beat(
    brief: Brief, plan: Plan, fault: Fault, context: Context, take: int
) -> tuple[int, Beat]:
    """The planner's answer to a fault: the number of the beat to change, and the new beat."""
    number, client = fault.scene, context.client
    beat = plan.beats[number - 1]
    if isinstance(fault, Gap):
        # The missing event goes before the beat's own, so that nothing planned is lost.
        step = scene_planner.missing_event(client, brief, plan, number, fault.filling, take)
        return number, beat.model_copy(update={"event": f"{step} {beat.event}"})
    name, since = fault.character, fault.established.scene
    if name == plan.names[0] or not any(name in b.characters for b in plan.beats[:since]):
        reason = f"{name} is needed later, and must neither die nor leave."
        return since, scene_planner.replan_beat(client, brief, plan, since, reason, take)
    others = [n for n in plan.names if n != name and n not in beat.characters][:1]
    present = tuple(n for n in (*beat.characters, *others) if n != name)
    beat = beat.model_copy(update={"characters": present, "vad": None})
    if name in f"{beat.event} {beat.outcome}":
        reason = f"{name} is {fault.fact}, and cannot take part."
        recast = plan.with_beat(number, beat)
        beat = scene_planner.replan_beat(client, brief, recast, number, reason, take)
    return number, beat
