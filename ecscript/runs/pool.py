"""Many scripts at once. `eval` and `batch` both go through here."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Protocol

from ecscript.errors import EcscriptError

if TYPE_CHECKING:
    from ecscript.graphs.building import Checkpointer
    from ecscript.llm.pace import Pace


class WorkerError(EcscriptError):
    """A worker failed at one job."""


class ClusterError(EcscriptError):
    """No job can go on."""


@dataclass(frozen=True)
class Shared:
    """What a job is given where it runs. With a `checkpointer`, it keeps its calls there."""

    pace: Pace
    checkpointer: Checkpointer | None
    stop: threading.Event


class Switch(Protocol):
    def set(self) -> None: ...


class Switches:
    """The stop switches of the scripts that one pool has in progress."""

    def __init__(self) -> None:
        self.live: list[Switch] = []
        self.thrown = False

    def throw(self) -> None:
        self.thrown = True
        for switch in list(self.live):
            switch.set()

    @contextmanager
    def heeded(self) -> Iterator[None]:
        """For a job that runs in a thread of someone else's."""
        token = _switches.set(self)
        try:
            yield
        finally:
            _switches.reset(token)


_switches: ContextVar[Switches | None] = ContextVar("switches", default=None)


@contextmanager
def stoppable(switch: Switch) -> Iterator[None]:
    """Inside a job: have `switch` set if the pool is interrupted."""
    switches = _switches.get() or Switches()
    switches.live.append(switch)
    if switches.thrown:
        switch.set()
    try:
        yield
    finally:
        switches.live.remove(switch)


@contextmanager
def resumable() -> Iterator[None]:
    try:
        yield
    except (KeyboardInterrupt, ClusterError) as error:
        error.add_note("Finished work is kept. Run the same command to go on.")
        raise


def completed[Job, Done](
    work: Callable[[Job], Done], jobs: Iterable[Job], at_once: int
) -> Generator[Done]:
    """Each result as it comes. Jobs are drawn only as there is room, so memory stays flat."""
    waiting, switches = iter(jobs), Switches()
    running: set[Future[Done]] = set()
    with ThreadPoolExecutor(at_once, initializer=_switches.set, initargs=(switches,)) as threads:
        try:
            while running := running | {
                threads.submit(work, job) for job in islice(waiting, at_once - len(running))
            }:
                done, running = wait(running, return_when=FIRST_COMPLETED)
                for future in done:
                    yield future.result()
        finally:
            switches.throw()
