"""Run a function on a Dask worker, as if it ran in the calling thread."""

import threading
import traceback
import uuid
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from functools import cache, partial
from typing import Any

import cloudpickle  # type: ignore[import-untyped]
import distributed
from distributed.utils import silence_logging_cmgr

from ecscript.errors import EcscriptError, InputError, first_line
from ecscript.runs import pool

CONNECT_SECONDS = 10
FIRST_WORKER_SECONDS = 60

_preparing = threading.Lock()


class Cluster:
    """Each worker runs `prepare` before its first job, also one that joins later."""

    def __init__(self, address: str, prepare: Callable[[], object]) -> None:
        self._address, self._name = address, uuid.uuid4().hex
        self._prepare = cloudpickle.dumps(prepare)
        self._told_to_stop = False
        dask: Any = distributed  # few of its functions have types
        try:
            self._client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise InputError(
                f"No Dask scheduler answers at {address}: {first_line(error)}. Check --scheduler."
            ) from None

    def ready(self) -> int:
        """Prepare every worker now, and count their threads."""
        try:
            self._client.wait_for_workers(1, timeout=FIRST_WORKER_SECONDS)
        except TimeoutError:
            raise InputError(
                f"The cluster has no workers. Start one with: dask worker {self._address}"
            ) from None
        threads = self._client.nthreads()
        checks = {
            worker: self._submit(bool, workers=[worker], allow_other_workers=True)
            for worker in threads
        }
        for worker, future in checks.items():
            try:
                self._outcome(future)
            except EcscriptError as error:
                error.add_note(f"That was on the worker {worker}, which uses its own environment.")
                raise
        return int(sum(threads.values()))

    def call[Done](self, work: Callable[[], Done]) -> Done:
        """If its worker dies, Dask runs it again on another."""
        with pool.stoppable(self):
            done: Done = self._outcome(self._submit(work))
        return done

    def set(self) -> None:
        """As a stop switch: stop our jobs on every worker."""
        if self._told_to_stop:
            return
        self._told_to_stop = True
        with suppress(Exception):  # the scheduler may be what failed
            if self._client.run(partial(_stop, self._name), on_error="ignore"):
                return
        self.close()  # no worker will answer, so nothing else would end the wait

    def close(self) -> None:
        with silence_logging_cmgr("critical"):  # it logs a traceback if the scheduler has gone
            self._client.close()

    def _submit(self, work: Callable[[], object], **where: object) -> Any:
        # As bytes, a job is neither imported by the scheduler nor searched for Dask's own keys.
        job = partial(_on_worker, self._name, self._prepare, cloudpickle.dumps(work))
        if self._client.status != "running":
            raise self._gone()
        return self._client.submit(job, key=f"ecscript-{uuid.uuid4().hex}", **where)

    def _outcome(self, future: Any) -> Any:
        try:
            done, error = future.result()
        except distributed.KilledWorker:
            raise pool.WorkerError(
                "Each worker that took this script died. Check their memory and their logs."
            ) from None
        except CancelledError, OSError, RuntimeError:
            raise self._gone() from None
        finally:
            future.release()
        if error:
            raise error
        return done

    def _gone(self) -> pool.ClusterError:
        return pool.ClusterError(f"The scheduler at {self._address} stopped answering.")


def _on_worker(name: str, prepare: bytes, work: bytes) -> tuple[Any, EcscriptError | None]:
    """Errors are returned, since Dask would log a failed job with its arguments."""
    try:
        with _preparing:
            _prepared(name, prepare)
        with _switches(name).heeded():
            return cloudpickle.loads(work)(), None
    except EcscriptError as error:
        return None, type(error)(str(error))  # its cause may not survive pickling
    except Exception as error:
        traceback.print_exc()
        return None, pool.WorkerError(f"{type(error).__name__} on a worker: {first_line(error)}.")


@cache
def _prepared(_name: str, prepare: bytes) -> None:
    cloudpickle.loads(prepare)()


@cache
def _switches(_name: str) -> pool.Switches:
    return pool.Switches()


def _stop(name: str) -> None:
    _switches(name).throw()
