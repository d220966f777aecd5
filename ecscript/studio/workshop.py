"""What the page can have done, on one folder of runs and with one model."""

import json
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Unpack

import ecscript
from ecscript.drafts import backstories
from ecscript.errors import InputError
from ecscript.formats.saving import write_whole, writing
from ecscript.graphs.context import Context, ModelSettings, Settings
from ecscript.llm.backends import default_name, name_of
from ecscript.runs.destination import destination, destinations_of
from ecscript.runs.names import STUDIO
from ecscript.runs.redoing import begin_redo, write_redo
from ecscript.runs.stored import StoredRun, edit_plan, list_runs, new_run, open_run
from ecscript.runs.watching import Watcher
from ecscript.story.backstory import emotions_named
from ecscript.story.brief import Brief
from ecscript.story.plan import Plan
from ecscript.studio.jobs import Job, Jobs, Kind

BACKSTORIES: Kind = "backstories"


class Workshop:
    """Only this model is ever asked, whichever ones a stored run names."""

    def __init__(self, runs: Path, **settings: Unpack[Settings]) -> None:
        self.runs, self.jobs = runs.resolve(), Jobs()
        model, base_url = settings.get("model") or default_name(), settings.get("base_url") or ""
        # Empty values, since None would let a stored run's own server and role models stand.
        self._model: ModelSettings = {"model": model, "base_url": base_url, "models": {}}
        self._settings: Settings = {**settings, **self._model}
        self._client = Context(**self._settings).client
        self.destination = destination(
            model if isinstance(model, str) else name_of(model), base_url
        )
        self._forms = threading.Lock()
        with writing(self.runs):
            self.runs.mkdir(mode=0o700, parents=True, exist_ok=True)

    def folder(self, name: str) -> Path | None:
        """A name is looked up among the runs, and never made into a path."""
        return next((folder for folder in list_runs(self.runs) if folder.name == name), None)

    def changes_model(self, run: StoredRun) -> bool:
        return destinations_of(run.record) != [self.destination]

    def was_begun(self, run: StoredRun) -> bool:
        return not run.record.progress.plan_only or (run.folder / STUDIO / "begun").exists()

    @contextmanager
    def idle(self, folder: Path) -> Iterator[None]:
        with self.jobs.lock:
            self.jobs.require_idle(folder)
            yield

    def plan(self, brief: Brief) -> Path:
        with self.jobs.lock:
            self.jobs.require_room()
            folder = new_run(brief, self.runs, **self._settings).folder
            self._start(folder)
        return folder

    def go_on(self, folder: Path, plan: Plan | None, switch: bool) -> None:
        """With whatever the run lacks: its plan, its script, a redo, or the edits in `plan`."""
        with self.idle(folder):
            self._require_ready(folder, switch)
            if plan:
                edit_plan(folder, plan)
            self._start(folder)

    def redo(self, folder: Path, scene: int, note: str, switch: bool) -> None:
        with self.idle(folder):
            self._require_ready(folder, switch)
            begin_redo(folder, scene, note)
            self._start(folder)

    def _require_ready(self, folder: Path, switch: bool) -> None:
        self.jobs.require_room()
        if self.changes_model(open_run(folder)) and not switch:
            raise InputError("Another model last worked on this. Reload the page to see which.")

    def _start(self, folder: Path) -> None:
        run = open_run(folder)
        kind: Kind = "redo" if run.redo else "plan" if run.state == "unplanned" else "script"
        if kind == "script":
            write_whole(folder / STUDIO / "begun", b"")
        watcher, go_on = Watcher(run), write_redo if run.redo else ecscript.resume

        def work(job: Job) -> None:
            job.load(self._client.load)
            go_on(folder, on_event=watcher, stop=job.stop, **self._settings)

        self.jobs.start(folder, kind, watcher, work)

    def check(self, draft: ecscript.Script, ask_model: bool) -> ecscript.LogicReport:
        return (
            ecscript.check(draft, fill=True, **self._model) if ask_model else ecscript.check(draft)
        )

    def try_backstories(self, event: str, emotions: Sequence[str]) -> None:
        if not emotions:
            raise InputError("Choose at least one feeling.")
        event, emotions = backstories.require_event(event), emotions_named(emotions)

        def work(job: Job) -> None:
            job.load(self._client.load)
            context = Context(stop=job.stop, **self._model)
            found = backstories.Job(emotions, "ecscript", False, None, context)(event)
            found.save(self.runs / STUDIO / BACKSTORIES / f"{time.time_ns()}.json")

        self.jobs.start(BACKSTORIES, BACKSTORIES, None, work)

    def backstories(self) -> dict[str, Path]:
        """The latest first."""
        files = (self.runs / STUDIO / BACKSTORIES).glob("[0-9]*.json")
        return {file.stem: file for file in sorted(files, reverse=True)}

    def form(self, folder: Path, name: str) -> Any:
        """What was typed and not yet sent. It is kept here, since a browser's copy is by port."""
        with suppress(OSError, ValueError):
            return json.loads((folder / STUDIO / f"{name}.json").read_bytes())
        return {}

    def keep_form(self, folder: Path, name: str, fields: dict[str, Any]) -> None:
        # Half an emoji could be stored as an escape, but never sent back.
        data = json.dumps(fields, ensure_ascii=False).encode(errors="replace")
        with self._forms:
            write_whole(folder / STUDIO / f"{name}.json", data)
