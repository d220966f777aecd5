"""Work that takes minutes. It runs on its own thread, whether or not a page is open."""

import threading
import time
from collections.abc import Callable
from typing import Literal

from ecscript.errors import InputError, StoppedError
from ecscript.runs.watching import Watcher
from ecscript.studio import wording

MAX_AT_ONCE = 4
SECONDS_TO_STOP = 10

Kind = Literal["plan", "script", "redo", "backstories"]


class Job:
    def __init__(self, kind: Kind, watcher: Watcher | None, work: Callable[[Job], object]) -> None:
        self.kind, self.watcher = kind, watcher
        self.stop = threading.Event()
        self.loading = False
        self.problem: wording.Problem | None = None
        self._began = time.monotonic()
        self._thread = threading.Thread(target=self._run, args=[work], daemon=True)
        self._thread.start()

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    @property
    def seconds(self) -> int:
        return int(time.monotonic() - self._began)

    def join(self, seconds: float) -> None:
        self._thread.join(seconds)

    def load(self, load: Callable[[], object]) -> None:
        """A download cannot be interrupted, so a job that is stopped leaves it to go on alone."""
        failures: list[Exception] = []

        def attempt() -> None:
            try:
                load()
            except Exception as error:
                failures.append(error)

        self.loading = True
        loader = threading.Thread(target=attempt, daemon=True)
        loader.start()
        while loader.is_alive():
            if self.stop.is_set():
                raise StoppedError("The run was stopped.")
            loader.join(0.1)
        self.loading = False
        if failures:
            raise failures[0]

    def _run(self, work: Callable[[Job], object]) -> None:
        try:
            work(self)
        except Exception as error:
            if type(error) is not StoppedError:  # a spent budget is one too, and must be told
                self.problem = wording.problem(error)


class Jobs:
    """The latest job under each key. Hold `lock` to change what a job might start on."""

    def __init__(self) -> None:
        self.lock = threading.RLock()
        self._latest: dict[object, Job] = {}

    def running(self, key: object) -> Job | None:
        job = self._latest.get(key)
        return job if job and job.running else None

    def problem(self, key: object) -> wording.Problem | None:
        job = self._latest.get(key)
        return job.problem if job else None

    def require_idle(self, key: object) -> None:
        """What is done next also puts the last job's failure in the past."""
        if self.running(key):
            raise InputError("The model is still working on this. Wait for it, or stop it.")
        self._latest.pop(key, None)

    def require_room(self) -> None:
        if sum(job.running for job in self._latest.values()) >= MAX_AT_ONCE:
            raise InputError(f"The model is busy with {MAX_AT_ONCE} things. Wait for one to end.")

    def start(
        self, key: object, kind: Kind, watcher: Watcher | None, work: Callable[[Job], object]
    ) -> None:
        with self.lock:
            self.require_idle(key)
            self.require_room()
            self._latest[key] = Job(kind, watcher, work)

    def stop(self, key: object) -> None:
        if job := self.running(key):
            job.stop.set()

    def stop_all(self) -> None:
        jobs = list(self._latest.values())
        for job in jobs:
            job.stop.set()
        for job in jobs:
            job.join(SECONDS_TO_STOP)
