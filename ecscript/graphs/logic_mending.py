"""Mend a story's logic so that a false alarm cannot make it worse.

A change is kept only if the fault is gone, no other has come, and the caller's own measures hold.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from ecscript.agents.logic_checker import Excerpt
from ecscript.errors import ModelError, ReplyError
from ecscript.graphs.building import announce, emit
from ecscript.graphs.context import Context
from ecscript.graphs.excerpts import Excerpts
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.logic import LogicInput, is_small, logic_graph, scouted
from ecscript.story.events import Noted
from ecscript.story.logic import Contradiction, Fault, Gap, LogicReport
from ecscript.story.plan import Plan
from ecscript.story.script import Script
from ecscript.story.verdict import scenes_named
from ecscript.tools import logic, seams

ROUNDS = 2
# Clear of the numbers that the arc's own retakes use.
FIRST_TAKE = 100
SECOND_ROUND = FIRST_TAKE + 2
# Each costs four calls to confirm, and more to mend.
GAPS_PER_TEN_SCENES = 2


def feedback_on(fault: Fault) -> str:
    if isinstance(fault, Gap):
        shown = f"this: {fault.filling}" if fault.filling else f"what came of: {fault.previous}"
        return f"It skipped a step. First show {shown}"
    advice = "Let someone tell them first." if fault.fact == "unaware" else "Leave them out."
    return f"{fault.miss.note} {advice}"


@dataclass
class Mender[T]:
    """Works on any `T` that `subject` can show as a plan or a script.

    `retake(current, fault, take)` gives a function that makes the change, so that retakes
    can be written at once and tried one by one. `holds(old, new)` is the caller's own guard.
    """

    context: Context
    subject: Callable[[T], Plan | Script]
    retake: Callable[[T, Fault, int], Callable[[T], T]]
    holds: Callable[[T, T], bool]
    _seen: dict[Excerpt, int | None] = field(default_factory=dict)

    def mended(self, current: T, free: Collection[int]) -> tuple[T, list[Fault]]:
        """The best version, and the faults that remain. Only faults in `free` scenes are tried."""
        try:
            if is_small(self.context):
                seams.load()
        except ModelError as error:  # a missing download should not cost a paid run
            announce(f"No logic check. {error}")
            return current, []
        report = self._ranked(current)
        faults: list[Fault] = [*report.contradictions, *self._confirmed(current, report, free)]
        if faults:
            emit(Noted(notes=tuple(fault.miss for fault in faults)))
        for number in range(ROUNDS):
            if wanted := [fault for fault in faults if fault.scene in free]:
                current, report = self._round(current, report, wanted, number)
                faults = [fault for fault in faults if _key(fault) in _keys(report)]
        return current, faults

    def _round(
        self, current: T, report: LogicReport, faults: list[Fault], number: int
    ) -> tuple[T, LogicReport]:
        announce(f"Mending the logic of {scenes_named({fault.scene for fault in faults})}")
        start, takes = current, 2 if self.context.client.channel("reviser").batches else 1
        first = SECOND_ROUND if number else FIRST_TAKE
        changes, _ = concurrently(
            lambda index, take: self.retake(start, faults[index], first + take),
            [(index, take) for index in range(len(faults)) for take in range(takes)],
            self.context.concurrency,
        )
        for index, change in changes:
            if _key(faults[index]) in _keys(report) and self.holds(current, new := change(current)):
                after = self._ranked(new)
                if _improves(report, after, faults[index]):
                    current, report = new, after
        if left := {fault.scene for fault in faults if _key(fault) in _keys(report)}:
            announce(f"No take mended {scenes_named(left)} without harming the arc or the length")
        return current, report

    def _ranked(self, current: T) -> LogicReport:
        subject = self.subject(current)
        story = (
            logic.Planned(subject) if isinstance(subject, Plan) else logic.Story(subject, "scene")
        )
        if is_small(self.context):
            return logic.examined([story])[0]
        report, found = story.unscored(), scouted(self.context, Excerpts(story, False), self._seen)
        return report.model_copy(update={"gaps": tuple(map(report.gap_before, found))})

    def _confirmed(self, current: T, report: LogicReport, free: Collection[int]) -> list[Gap]:
        """The gaps that the chat model picks out again, from the actions and emotions."""
        most = max(1, GAPS_PER_TEN_SCENES * len(report.steps) // 10)
        gaps = [gap for gap in report.gaps if gap.before in free][:most]
        if not gaps or is_small(self.context):
            return gaps
        subject, ranked = self.subject(current), report.model_copy(update={"gaps": tuple(gaps)})
        given = (
            LogicInput(plan=subject) if isinstance(subject, Plan) else LogicInput(script=subject)
        )
        try:
            checked = logic_graph(thorough=False).invoke(
                given | {"ranked": ranked}, context=self.context
            )
        except ReplyError:
            return []
        return [gap for gap in checked["logic"].gaps if gap.confirmed]


def _key(fault: Fault) -> tuple[int, str]:
    return fault.scene, fault.character if isinstance(fault, Contradiction) else ""


def _keys(report: LogicReport) -> set[tuple[int, str]]:
    return set(map(_key, report.faults))


def _improves(before: LogicReport, after: LogicReport, fault: Fault) -> bool:
    """A contradiction is certain, so a doubtful seam is a fair price for mending one."""
    new = _keys(after) - _keys(before)
    harm = {key for key in new if key[1]} if isinstance(fault, Contradiction) else new
    return _key(fault) not in _keys(after) and not harm
