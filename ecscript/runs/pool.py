"""Many scripts at once. `eval` and `batch` both go through here."""

import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import islice
from typing import TypeVar

Job = TypeVar("Job")
Done = TypeVar("Done")


class _Switches:
    """The stop switches of the scripts that one pool has in progress."""

    def __init__(self) -> None:
        self.live: set[threading.Event] = set()
        self.thrown = False

    def throw(self) -> None:
        self.thrown = True
        for switch in list(self.live):
            switch.set()


_switches: ContextVar[_Switches | None] = ContextVar("switches", default=None)


@contextmanager
def stoppable(switch: threading.Event) -> Iterator[None]:
    """Inside a job: have `switch` set if the pool is interrupted."""
    switches = _switches.get() or _Switches()
    switches.live.add(switch)
    if switches.thrown:
        switch.set()
    try:
        yield
    finally:
        switches.live.discard(switch)


def completed(work: Callable[[Job], Done], jobs: Iterable[Job], at_once: int) -> Generator[Done]:
    """Each result as it comes. Jobs are drawn only as there is room, so memory stays flat."""
    waiting, switches = iter(jobs), _Switches()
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
