import threading

from ecscript.llm import pace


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
