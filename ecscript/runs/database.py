"""Postgres, for what workers on several machines share: finished calls, and a provider's pace."""

import re
import threading
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict
from psycopg.rows import DictRow, dict_row

from ecscript.errors import InputError, StoppedError, StorageError, first_line
from ecscript.graphs.building import Checkpointer
from ecscript.graphs.call_log import CallLog, postgres_checkpointer
from ecscript.llm.backends import TIMEOUT_SECONDS
from ecscript.llm.pace import Pace
from ecscript.runs.pool import Shared

CONNECT_SECONDS = 10
POLL_SECONDS = 0.5
# A worker that is silent for longer than any call can take has frozen, or lost power.
SILENT_SECONDS = TIMEOUT_SECONDS + 30

# Every time is the server's, so the workers' clocks need not agree.
_NOW = "extract(epoch FROM clock_timestamp())::float8"
_PACE = "CREATE UNLOGGED TABLE IF NOT EXISTS ecscript_pace (provider text PRIMARY KEY, next float8)"
_MOVE = f"""INSERT INTO ecscript_pace AS pace VALUES (%s, {_NOW} + %s) ON CONFLICT (provider)
    DO UPDATE SET next = greatest(pace.next, excluded.next)"""
_TAKE_TURN = f"{_MOVE} WHERE pace.next <= {_NOW} RETURNING true"
_LEFT = f"SELECT next - {_NOW} FROM ecscript_pace WHERE provider = %s"
_CLAIM = "SELECT pg_try_advisory_lock(hashtextextended(%s, 0))"
_EVICT = """SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND datname = current_database()
    AND classid::bigint << 32 | objid::bigint = hashtextextended(%s, 0)
    AND state_change < clock_timestamp() - make_interval(secs => %s)"""
_ROOM = """SELECT current_setting('max_connections')::int - count(datid)::int
    - current_setting('superuser_reserved_connections')::int FROM pg_stat_activity"""


class _Session:
    def __init__(self, connection: psycopg.Connection[DictRow]) -> None:
        self._connection = connection
        self.checkpointer = postgres_checkpointer(connection)

    def ask(self, query: str, *values: object) -> Any:
        """The first value of the answer, if it has one."""
        with _explained(), self.checkpointer.lock:  # it uses the connection from other threads
            cursor = self._connection.execute(query, values)
            row = cursor.fetchone() if cursor.description else None
        return row and next(iter(row.values()))


@dataclass(frozen=True)
class Database:
    """Connections are opened for one job each, so a restart of the server costs only those jobs."""

    url: str = field(repr=False)
    provider: str
    per_minute: int | None

    def __post_init__(self) -> None:
        # The library's own complaints quote the part that it could not read: often the password.
        try:
            usable = re.fullmatch(r"postgres(ql)?://([^@/]*@)?[^@]*", self.url)
            conninfo_to_dict(self.url)
        except psycopg.Error:
            usable = None
        if not usable:
            raise InputError(
                "The checkpoints' address must be like postgresql://USER:PASSWORD@HOST/DATABASE, "
                "with any @, / or % in the password written as %40, %2F or %25."
            )

    def set_up(self) -> int:
        """Make the tables, and say how many more connections the server will take."""
        with self._session() as session:
            session.checkpointer.setup()
            session.ask(_PACE)
            return max(1, int(session.ask(_ROOM)))

    @contextmanager
    def claimed(self, job: str, stop: threading.Event) -> Iterator[Shared]:
        """Waits for any worker that is still on this job, as one is after its driver was killed."""
        with self._session() as session:
            while not session.ask(_CLAIM, job):
                session.ask(_EVICT, job, SILENT_SECONDS)
                if stop.wait(POLL_SECONDS):
                    raise StoppedError("The run was stopped.")
            pace = _SharedPace(session, self.provider, self.per_minute)
            yield Shared(pace, session.checkpointer, stop)

    def exchange(self, local: Checkpointer, logs: Mapping[str, str]) -> None:
        """Give each side the calls that only the other has. `logs` maps local names to ours."""
        with self._session() as session:
            for theirs, ours in logs.items():
                CallLog(local, theirs).exchange(CallLog(session.checkpointer, ours))

    def forget(self, logs: Iterable[str]) -> None:
        with self._session() as session:
            session.checkpointer.prune(list(map(CallLog.thread, logs)), strategy="delete")

    @contextmanager
    def _session(self) -> Iterator[_Session]:
        with (
            _explained(),
            psycopg.connect(
                self.url, autocommit=True, row_factory=dict_row, connect_timeout=CONNECT_SECONDS
            ) as connection,
        ):
            yield _Session(connection)


class _SharedPace(Pace):
    def __init__(self, session: _Session, provider: str, per_minute: int | None) -> None:
        super().__init__(per_minute)
        self._session, self._provider, self._queue = session, provider, _queue_for(provider)

    def hold(self, seconds: float) -> None:
        self._session.ask(_MOVE, self._provider, seconds)

    def _take_turn(self) -> float:
        if self._session.ask(_TAKE_TURN, self._provider, self._interval):
            return 0
        return max(float(self._session.ask(_LEFT, self._provider)), 0.001)


@cache
def _queue_for(_provider: str) -> threading.Lock:
    """One thread in each process asks the server for a turn, however many are waiting."""
    return threading.Lock()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except psycopg.Error as error:
        raise StorageError(
            f"Cannot use the checkpoints' database: {first_line(error)}. Check --checkpoints."
        ) from None
