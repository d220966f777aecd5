import threading

import ecscript
from ecscript.llm import pace
from ecscript.testing.server import serving
from tests.helpers import served_by


class Clock(threading.Event):
    """A stop switch whose waits pass at once, on a clock of its own."""

    now = 100.0
    meanwhile = None

    def monotonic(self):
        return self.now

    def wait(self, seconds):
        if self.meanwhile:
            self.meanwhile = self.meanwhile()
        self.now += seconds


def test_turns_are_even_and_a_hold_stops_one_who_is_waiting(monkeypatch):
    monkeypatch.setattr(pace, "time", clock := Clock())
    limit, turns = pace.Pace(per_minute=30), []
    for turn in range(5):
        clock.meanwhile = (lambda: limit.hold(9)) if turn == 3 else None
        limit.wait(clock)
        turns.append(clock.now - 100)
    assert turns == [0, 2, 4, 13, 15]
    clock.set()
    limit.wait(clock)
    assert clock.now == 115


def test_every_request_takes_a_turn_and_a_retry_after_holds_the_pace(brief):
    class Watched(pace.Pace):
        def wait(self, _stopped):
            seen.append("turn")

        def hold(self, seconds):
            seen.append(seconds)

    def intercept(exchange):
        exchange.status = next(statuses, 200)
        exchange.reply_headers = {"Retry-After": "0.01"}

    seen, statuses = [], iter([429, 400])
    with serving(intercept) as server:
        context = ecscript.Context(pace=Watched(), logic=False, **served_by(server))
        ecscript.planning_graph().invoke({"brief": brief}, context=context)
    assert seen == ["turn", 0.01, *["turn"] * (len(server.exchanges) - 1)]
