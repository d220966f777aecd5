"""The one policy for calls that fail in transit."""

import threading
import time
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import partial

from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    wait_exponential_jitter,
)

from ecscript.errors import ModelError
from ecscript.llm.pace import Pace

ATTEMPTS = 5
LONGEST_WAIT_SECONDS = 120

_backoff = wait_exponential_jitter(multiplier=0.5, max=20, jitter=0.5)


class UnreachedError(ModelError):
    """Every attempt failed in a way that may pass."""


def retrying(stopped: threading.Event, pace: Pace) -> Retrying:
    def sleep(seconds: float) -> None:
        stopped.wait(seconds)

    return Retrying(
        retry=retry_if_exception(passing),
        stop=stop_after_attempt(ATTEMPTS),
        wait=partial(_wait, pace),
        sleep=sleep,
        reraise=True,
    )


def status_of(error: BaseException) -> int | None:
    status = getattr(error, "status_code", None) or getattr(
        getattr(error, "response", None), "status_code", None
    )
    return status if isinstance(status, int) else None


def passing(error: BaseException) -> bool:
    """A bad key, a bad request or a spent quota will fail the same way again."""
    if "insufficient_quota" in str(error):
        return False
    if (status := status_of(error)) is not None:
        return status in (408, 409, 429) or status >= 500
    # Providers share no exception types, but they do name them alike.
    return any(
        word in kind.__name__ for kind in type(error).__mro__ for word in ("Timeout", "Connect")
    )


def _wait(pace: Pace, state: RetryCallState) -> float:
    error = state.outcome.exception() if state.outcome else None
    asked = getattr(getattr(error, "response", None), "headers", {}).get("retry-after", "")
    with suppress(ValueError):
        seconds = (
            float(asked)
            if asked[:1].isdigit()
            else parsedate_to_datetime(asked).timestamp() - time.time()
        )
        pace.hold(seconds := min(max(seconds, 0), LONGEST_WAIT_SECONDS))
        return seconds
    return _backoff(state)
