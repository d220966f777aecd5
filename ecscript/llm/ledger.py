"""The account of a run's calls: what was paid for, what it cost, and what may still be spent."""

import threading
from collections import defaultdict
from collections.abc import Callable
from typing import Literal, Protocol

from ecscript.errors import BudgetError
from ecscript.story.base import Frozen
from ecscript.story.usage import Usage


class Call(Frozen):
    """`label` says which call of the run this is: its step, take and attempt."""

    label: str
    text: str
    ending: Literal["complete", "cut off", "refused"]
    input_tokens: int
    output_tokens: int
    model: str = ""  # the version that answered, where it says

    @property
    def role(self) -> str:
        return self.label.partition(".")[0]

    @property
    def usage(self) -> Usage:
        return Usage(calls=1, input_tokens=self.input_tokens, output_tokens=self.output_tokens)


class CallStore(Protocol):
    def load(self) -> dict[str, Call]: ...

    def save(self, key: str, call: Call) -> None: ...


class Ledger:
    def __init__(self, budget: int | None, concurrency: int) -> None:
        self._store: CallStore | None = None
        self._budget = budget
        self._concurrency = concurrency
        self._changed = threading.Condition()
        self._in_flight = self._spent = self._dearest = 0
        self._paid: dict[str, Call] = {}
        self.usage: dict[str, Usage] = defaultdict(Usage)
        self.answered: dict[str, Call] = {}  # unlike `usage`, only what was asked for
        self.replayed = False

    def attach(self, store: CallStore) -> None:
        """Keep every call in `store` from now on, and never pay again for one that it holds."""
        self._store, self._paid = store, store.load()
        for call in self._paid.values():
            self._count(call)

    def call(self, key: str, send: Callable[[], Call]) -> Call:
        """The stored reply to `key`, or else a new one, within the limits."""
        if key in self._paid:
            self.replayed |= key not in self.answered
            return self.answered.setdefault(key, self._paid[key])
        with self._changed:
            self._changed.wait_for(self._has_room)
            if self._budget is not None and self._spent >= self._budget:
                raise BudgetError(
                    f"The budget of {self._budget:,} tokens is spent ({self._spent:,} used). "
                    "Raise it with --budget to go on."
                )
            self._in_flight += 1
        try:
            call = send()
            with self._changed:
                self._count(call)
                self.answered[key] = call
            if self._store:
                self._store.save(key, call)
                self._paid[key] = call
            return call
        finally:
            with self._changed:
                self._in_flight -= 1
                self._changed.notify_all()

    def _has_room(self) -> bool:
        """Near the budget, calls go one at a time, so that it is overrun by one call at most."""
        committed = self._spent + 2 * self._in_flight * self._dearest
        affordable = self._budget is None or committed < self._budget
        return self._in_flight == 0 or (affordable and self._in_flight < self._concurrency)

    def _count(self, call: Call) -> None:
        self.usage[call.role] += call.usage
        self._spent += call.usage.tokens
        self._dearest = max(self._dearest, call.usage.tokens)
