"""Runs as they lie in their folders. Nothing here calls a chat model."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Literal, Unpack

from pydantic import ConfigDict, ValidationError

from ecscript.errors import InputError
from ecscript.formats import fountain, plan_file
from ecscript.graphs.context import Context, Settings
from ecscript.llm.backends import name_of
from ecscript.runs import report
from ecscript.runs.folder import RunFolder, new_path
from ecscript.runs.names import PLAN, RECORD, REDO, SCRIPT
from ecscript.runs.reconcile import Reconciliation
from ecscript.runs.record import Progress, Record
from ecscript.runs.settings import pinned, to_store
from ecscript.story import edits
from ecscript.story.base import Frozen, explain
from ecscript.story.brief import Brief
from ecscript.story.content import ContentNote
from ecscript.story.plan import Plan
from ecscript.story.reading import ArcReading
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Verdict
from ecscript.tools import content
from ecscript.tools.readers import reader_for
from ecscript.tools.reading import VADER, Reader
from ecscript.tools.script_check import ScriptCheck

Folder = str | os.PathLike[str]
State = Literal["unplanned", "planned", "written", "replanned"]


class Redo(Frozen):
    """A scene's redo that is not yet accepted or undone, with the run as it was before.

    `text` is the scene as it stood in the file, and `content` its notes. `written` has all the
    scenes as ecscript wrote them.
    """

    model_config = ConfigDict(str_strip_whitespace=False)

    format: Literal[1] = 1
    scene: int
    note: str
    text: str
    written: tuple[str, ...]
    verdict: Verdict | None
    content: tuple[ContentNote, ...]
    finished: bool = False


class StoredRun:
    """Each part is read when first asked for. `verdict` and `content` follow hand edits."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files = RunFolder(folder)
        self.files.require_run()
        self.record = self.files.peek()
        if self.record.progress.pending:
            # Left by a kill, unless the lock shows that another process is writing them now.
            with suppress(InputError), self.files.locked():
                self.record = self.files.load()

    def __repr__(self) -> str:
        return f"<StoredRun {self.state} in {self.folder}>"

    @property
    def state(self) -> State:
        """A run is `replanned` when its plan has edits that its script lacks."""
        if not self.record.progress.plan:
            return "unplanned"
        if not (self.record.progress.scenes and self.script_text):
            return "planned"
        return "written" if self.plan == self.record.progress.plan else "replanned"

    @cached_property
    def plan(self) -> Plan | None:
        """With any edits to plan.yaml."""
        plan, text = self.record.progress.plan, self.files.read(PLAN)
        return plan_file.loads(text, plan) if plan and text is not None else plan

    @cached_property
    def script_text(self) -> str | None:
        return self.files.read(SCRIPT)

    @cached_property
    def script(self) -> Script | None:
        plan = self.record.progress.plan
        if not (plan and self.record.progress.scenes and self.script_text):
            return None
        scenes = map(self.scene_from, fountain.split(self.script_text)[1])
        return Script(title=plan.story.title, scenes=tuple(scenes))

    def scene_from(self, text: str) -> Scene:
        plan = self.record.progress.plan
        return fountain.load_scene(text, plan.names if plan else ())

    @property
    def edited_by_hand(self) -> bool:
        now = fountain.split(self.script_text or "")[1]
        return [t.split() for t in now] != [t.split() for t in self.record.progress.scenes]

    @property
    def reader(self) -> Reader:
        """The one that steers and judges this run."""
        return reader_for(name) if (name := self.record.settings.reader) else VADER

    @cached_property
    def verdict(self) -> Verdict | None:
        if not self.script:
            return None
        return self.measured(self.script) if self.edited_by_hand else self.record.verdict

    def measured(self, script: Script) -> Verdict | None:
        """None if its scenes no longer match the plan's."""
        plan = self.record.progress.plan
        if not plan or len(script.scenes) != len(plan.beats) or not script.length:
            return None
        return ScriptCheck(self.record.brief, plan, self.reader).verdict(script.scenes)

    @cached_property
    def content(self) -> tuple[ContentNote, ...] | None:
        if not self.script:
            return None
        stale = self.record.content is None or self.edited_by_hand
        return content.notes(self.script) if stale else self.record.content

    def reading(self) -> ArcReading:
        """The report on the script as it is now."""
        if not (self.script and (plan := self.record.progress.plan)):
            raise InputError("This run has no script yet.")
        reader = self.reader if self.record.settings.reader else report.best_reader()
        reading = report.read(self.script, plan, self.record.brief, reader)
        return report.cautioned(reading, self.verdict, self.content or ())

    @cached_property
    def redo(self) -> Redo | None:
        if (text := self.files.read(REDO)) is None:
            return None
        try:
            redo = Redo.model_validate_json(text)
        except ValidationError as error:
            raise InputError(f"{self.folder / REDO} is damaged: {explain(error)}.") from None
        now, index = self.record.progress.scenes, redo.scene - 1
        others = [(*scenes[:index], *scenes[index + 1 :]) for scenes in (now, redo.written)]
        if others[0] != others[1] or not 0 <= index < len(now):
            return None  # a later resume has built on it
        return redo.model_copy(update={"finished": redo.finished or now != redo.written})

    def require_no_redo(self) -> None:
        if self.redo:
            raise InputError(f"First keep the new scene {self.redo.scene}, or go back to the old.")

    def reconciled(self, plan_text: str | None = None) -> Reconciliation:
        """What a resume would keep and write, with plan.yaml as it is or as `plan_text`."""
        if not (plan := self.record.progress.plan):
            raise InputError("This run has no plan yet.")
        text = self.files.read(PLAN) if plan_text is None else plan_text
        return Reconciliation(plan, self.record.progress.scenes, text, self.script_text, ())


def new_run(brief: Brief, runs: Folder = "runs", **settings: Unpack[Settings]) -> StoredRun:
    """Store a brief at once, with no model loaded. One resume plans it, and the next writes it."""
    settings = pinned(settings)
    record = Record(
        method="ecscript",
        model=name_of(Context(**settings).client.default.model),
        brief=brief,
        settings=to_store(settings, {}, None),
        progress=Progress(run_id=uuid.uuid4().hex, plan_only=True),
    )
    folder = RunFolder(new_path(brief.premise, Path(runs)))
    folder.save(record)
    return StoredRun(folder.path)


def open_run(folder: Folder) -> StoredRun:
    """The run in `folder`, finished or not, even while another process works on it."""
    return StoredRun(Path(folder))


@contextmanager
def held(folder: Folder) -> Iterator[StoredRun]:
    """The run, for as long as nobody else may change it."""
    with open_run(folder).files.locked():
        yield open_run(folder)


def list_runs(runs: Folder = "runs") -> list[Path]:
    """The runs' folders directly under `runs`, the latest worked on first. Links are left out."""
    changed = {}
    for record in Path(runs).glob(f"*/{RECORD}"):
        with suppress(FileNotFoundError):  # deleted meanwhile
            if not record.parent.is_symlink():
                changed[record.parent] = record.stat().st_mtime_ns
    return sorted(changed, key=changed.__getitem__, reverse=True)


def delete_run(folder: Folder) -> None:
    """Remove a run for good. Other files in its folder stay."""
    files = RunFolder(Path(folder))
    files.require_run()
    files.delete()


def edit_plan(folder: Folder, plan: Plan) -> None:
    """Save an edited plan for the next resume. One that could not be written changes nothing."""
    with held(folder) as run:
        run.require_no_redo()
        if run.plan:
            plan = edits.renamed_plan(plan, edits.renames(run.plan.cast, plan.cast))
        text = plan_file.dumps(plan)
        run.reconciled(text).edit.brief_for(run.record.brief)
        if plan != run.plan:
            run.files.publish(run.record, {PLAN: text})
