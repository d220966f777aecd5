"""Many attempts at once, from inside one node."""

from collections.abc import Callable, Iterable

from langchain_core.runnables.config import ContextThreadPoolExecutor

from ecscript.errors import ReplyError


def concurrently[T](
    attempt: Callable[[int, int], T], jobs: Iterable[tuple[int, int]], workers: int
) -> tuple[list[tuple[int, T]], dict[int, ReplyError]]:
    """Run `attempt(scene, take)` for each job: the results in order, and the scenes that failed.

    LangGraph's `Send` sizes its threads by the machine's cores, and under `ainvoke` it cancels
    paid calls when a sibling fails. Here those in flight finish, and the rest never start.
    """
    results, failures = [], {}
    with ContextThreadPoolExecutor(workers) as pool:
        futures = [(scene, pool.submit(attempt, scene, take)) for scene, take in jobs]
        try:
            for scene, future in futures:
                try:
                    results.append((scene, future.result()))
                except ReplyError as error:
                    failures[scene] = error
        finally:
            pool.shutdown(cancel_futures=True)
    return results, failures
