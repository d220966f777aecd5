"""Take a run from wherever its folder says it stopped to its end."""

import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from ecscript.errors import EcscriptError, InputError, ReplyError, StorageError
from ecscript.formats import fountain, plan_file
from ecscript.graphs.building import run_to_end
from ecscript.graphs.context import Context
from ecscript.graphs.drafting import Draft
from ecscript.graphs.methods import BASELINES
from ecscript.graphs.script import Roles, finishing_graph, planning_graph, script_graph
from ecscript.runs import report
from ecscript.runs.folder import RunFolder
from ecscript.runs.names import PLAN, REPORT, SCRIPT
from ecscript.runs.reconcile import Reconciliation
from ecscript.runs.record import Record
from ecscript.runs.result import Run
from ecscript.story.brief import Brief
from ecscript.story.events import Event, StepStarted
from ecscript.story.plan import Plan
from ecscript.story.script import Script
from ecscript.story.usage import Usage
from ecscript.tools import content


@dataclass
class Runner:
    folder: RunFolder
    record: Record
    context: Context
    roles: Roles
    on_event: Callable[[Event], object] | None
    _clock: float = field(default_factory=time.monotonic)

    def run(self, notes: Mapping[int, str]) -> Run:
        """`notes` has one for each scene to redo."""
        self.context.client.patience = self.record.progress.patience
        try:
            plan = self.record.progress.plan
            if plan is None and self.record.method in BASELINES:
                return self._in_one_go()
            if plan is None:
                plan = self._plan()
                if self.record.progress.plan_only:
                    return Run(self.folder.path, plan, None, None, self.record)
            return self._finish(plan, notes)
        except BaseException as error:
            self._note_failure(error)
            raise

    def _plan(self) -> Plan:
        graph = planning_graph(self.record.method, **self.roles)
        plan: Plan = run_to_end(graph, {"brief": self.record.brief}, self.context, self.on_event)[
            "plan"
        ]
        self._publish(self.record.advanced(plan=plan), {PLAN: plan_file.dumps(plan)})
        return plan

    def _in_one_go(self) -> Run:
        request = {"brief": self.record.brief}
        draft = run_to_end(script_graph(self.record.method), request, self.context, self.on_event)
        work = Reconciliation(draft["plan"], (), None, self.folder.read(SCRIPT), ())
        return self._delivered(draft, work, self.record.brief, {}, None, None)

    def _finish(self, plan: Plan, notes: Mapping[int, str]) -> Run:
        progress = self.record.progress
        plan_text, script_text = self.folder.read(PLAN), self.folder.read(SCRIPT)
        work = Reconciliation(plan, progress.scenes, plan_text, script_text, notes)
        if not work.needed:
            scenes = [
                fountain.load_scene(t, plan.names) for t in fountain.split(script_text or "")[1]
            ]
            return self._reported(plan, Script(title=plan.story.title, scenes=tuple(scenes)))
        brief = work.edit.brief_for(self.record.brief)
        # Events that a person has seen and let stand are not the planner's to change.
        reviewed = progress.plan_only or work.plan_edited or bool(progress.scenes)
        # A baseline has no way to write one scene of a plan, so its edits go to the paper's writer.
        method = "s1-s2" if self.record.method in BASELINES else self.record.method
        draft = run_to_end(
            finishing_graph(method, **self.roles),
            {"brief": brief, "plan": work.edit.plan, "kept": work.kept_scenes()}
            | {"notes": dict(notes), "fixed_events": reviewed},
            self.context,
            self.on_event,
        )
        return self._delivered(draft, work, brief, notes, plan_text, script_text)

    def _delivered(
        self,
        draft: Draft,
        work: Reconciliation,
        brief: Brief,
        notes: Mapping[int, str],
        plan_text: str | None,
        script_text: str | None,
    ) -> Run:
        plan, script, verdict = draft["plan"], draft["script"], draft["verdict"]
        text, written = work.merged(script, notes)
        files = {} if text == script_text else {SCRIPT: text}
        if plan != work.read_plan or work.edit.renames or plan_text is None:
            files[PLAN] = plan_file.dumps(plan)
        record = self.record.updated(
            brief=brief, verdict=verdict, matched=verdict.matched, words=script.length
        )
        self._publish(record.advanced(plan=plan, scenes=written), files)
        return self._reported(plan, script)

    def _reported(self, plan: Plan, script: Script) -> Run:
        """Made anew each time, so that it follows hand edits and outlives a kill."""
        if self.on_event:
            self.on_event(StepStarted(step="Report"))
        reader = self.context.chosen_reader or report.best_reader()
        reading = report.read(script, plan, self.record.brief, reader)
        notes = content.notes(script)
        reading = report.cautioned(reading, self.record.verdict, notes)
        reading.save(self.folder.path / REPORT)
        self.record = self.record.updated(delivered=reading.delivered, content=notes)
        self.folder.save(self.record)
        return Run(self.folder.path, plan, script, reading, self.record)

    def _publish(self, record: Record, files: dict[str, str]) -> None:
        self.record = self.folder.publish(self._costed(record), files)

    def _costed(self, record: Record) -> Record:
        began, self._clock = self._clock, time.monotonic()
        roles = dict(self.context.client.ledger.usage)
        total = sum(roles.values(), Usage())
        seconds = round(record.seconds + self._clock - began, 2)
        return record.updated(roles=roles, seconds=seconds, **total.model_dump())

    def _note_failure(self, error: BaseException) -> None:
        if isinstance(error, EcscriptError | KeyboardInterrupt) and not isinstance(
            error, InputError
        ):
            error.add_note(
                f"Finished work is kept. Continue with: ecscript resume {self.folder.path}"
            )
        if isinstance(error, InputError | StorageError):
            return
        # Ctrl-C can land inside a publish, so start from what reached the disk.
        with suppress(StorageError):
            record = self.folder.load()
            patience = record.progress.patience + isinstance(error, ReplyError)
            self.folder.save(self._costed(record).advanced(patience=patience))
