"""Many attempts at once, from inside one node."""

from collections.abc import Callable, Iterable
from typing import TypeVar

from langchain_core.runnables.config import ContextThreadPoolExecutor

from ecscript.errors import ReplyError
from ecscript.llm.client import CONCURRENCY

T = TypeVar("T")


def concurrently(
    attempt: Callable[[int, int], T],
    jobs: Iterable[tuple[int, int]],
    failures: dict[int, ReplyError] | None = None,
) -> dict[tuple[int, int], T]:
    """Run `attempt(scene, take)` for each job. Unusable replies are left out, and put in `failures`.

    LangGraph's own fan-out would size its threads by the machine's cores, not the model's limit.
    """
    results = {}
    with ContextThreadPoolExecutor(CONCURRENCY) as pool:
        futures = {job: pool.submit(attempt, *job) for job in jobs}
        try:
            for job, future in futures.items():
                try:
                    results[job] = future.result()
                except ReplyError as error:
                    if failures is not None:
                        failures[job[0]] = error
        finally:
            pool.shutdown(cancel_futures=True)
    return results
