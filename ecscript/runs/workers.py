"""Where the scripts of a batch or an experiment are written: in threads here, or on a cluster."""

import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING

from ecscript.errors import InputError
from ecscript.graphs.building import Checkpointer
from ecscript.llm.backends import provider_of
from ecscript.llm.pace import Pace
from ecscript.runs import pool
from ecscript.runs.pool import Shared

if TYPE_CHECKING:
    from ecscript.runs.cluster import Cluster
    from ecscript.runs.database import Database


THREADS = 6
MAX_AT_ONCE = 1000


class Workers:
    """`models` are those that the jobs will build, at `base_url` if they are a server's."""

    def __init__(
        self,
        models: Iterable[object],
        base_url: str | None,
        *,
        scheduler: str | None,
        checkpoints: str | None,
        per_minute: int | None,
        at_once: int | None,
    ) -> None:
        models, url = list(models), checkpoints or os.environ.get("ECSCRIPT_CHECKPOINTS")
        if at_once is not None and not 1 <= at_once <= MAX_AT_ONCE:
            raise InputError(f"at-once must be from 1 to {MAX_AT_ONCE:,}, not {at_once}.")
        if per_minute is not None and not per_minute >= 1:
            raise InputError(f"per-minute must be 1 or more, not {per_minute}.")
        if scheduler and not all(isinstance(model, str) for model in models):
            raise InputError("Workers build their own models. Name each one as provider:name.")
        if scheduler and not url:
            raise InputError(
                "A cluster keeps finished calls in Postgres, so that a lost worker loses none. "
                "Add --checkpoints postgresql://USER@HOST/DATABASE, or set ECSCRIPT_CHECKPOINTS."
            )
        self.scheduler, self._asked = scheduler, at_once
        self.at_once = at_once or THREADS
        self.pace = Pace(per_minute)
        self.database: Database | None = None
        self._cluster: Cluster | None = None
        if url:
            with _extra("postgres"):
                from ecscript.runs import database
            providers = sorted({provider_of(model, base_url) for model in models})
            self.database = database.Database(url, " ".join(providers), per_minute)

    @contextmanager
    def started(self, prepare: Callable[[], object]) -> Iterator[None]:
        """`prepare` runs wherever jobs will, so that a missing key is found before any is paid."""
        room = self.database.set_up() if self.database else MAX_AT_ONCE
        if not self.scheduler:
            prepare()
            self.at_once = min(self.at_once, room)
            yield
            return
        with _extra("cluster"):
            from ecscript.runs import cluster
        with closing(cluster.Cluster(self.scheduler, prepare)) as self._cluster:
            threads = self._cluster.ready()
            self.at_once = min(self._asked or threads, room)
            yield

    def call[Done](self, job: str, work: Callable[[Shared], Done]) -> Done:
        """From a thread of `pool.completed`. `job` names it among all that use the database."""
        if not self.database:
            with pool.stoppable(stop := threading.Event()):
                return work(Shared(self.pace, None, stop))
        claiming = partial(_claiming, self.database, job, work)
        return self._cluster.call(claiming) if self._cluster else claiming()

    @contextmanager
    def lending(
        self, local: AbstractContextManager[Checkpointer], logs: Mapping[str, str]
    ) -> Iterator[None]:
        """Around a job: the database gets the calls in `local`, which gets the new ones back."""
        if not self.database:
            yield
            return
        with local as checkpointer:
            self.database.exchange(checkpointer, logs)
            try:
                yield
            finally:
                self.database.exchange(checkpointer, logs)


def _claiming[Done](database: Database, job: str, work: Callable[[Shared], Done]) -> Done:
    with pool.stoppable(stop := threading.Event()), database.claimed(job, stop) as shared:
        return work(shared)


@contextmanager
def _extra(name: str) -> Iterator[None]:
    try:
        yield
    except ImportError:
        raise InputError(f'That needs an extra. Install it: pip install ".[{name}]"') from None
