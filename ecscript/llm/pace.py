"""When the next request may go to a provider."""

import threading
import time


class Pace:
    """Spaces requests evenly, and holds them all back when one is told to wait."""

    def __init__(self, per_minute: int | None = None) -> None:
        self._interval = 60 / per_minute if per_minute else 0
        self._queue = threading.Lock()
        self._changing = threading.Lock()
        self._next = 0.0

    def wait(self, stopped: threading.Event) -> None:
        """No turn is booked ahead, so a hold also stops those who were already waiting."""
        with self._queue:
            while not stopped.is_set() and (seconds := self._take_turn()) > 0:
                stopped.wait(seconds)

    def hold(self, seconds: float) -> None:
        with self._changing:
            self._next = max(self._next, time.monotonic() + seconds)

    def _take_turn(self) -> float:
        """Zero if it was taken, or else the seconds until the next one."""
        with self._changing:
            if (now := time.monotonic()) < self._next:
                return self._next - now
            self._next = now + self._interval
            return 0
