"""Backstories for an event, events to give them, and the paper's measures of both."""

from collections.abc import Callable, Iterable
from itertools import accumulate
from typing import Unpack

from ecscript.drafts.sources import blaming
from ecscript.errors import InputError
from ecscript.graphs.backstory import backstory_graph
from ecscript.graphs.building import run_to_end
from ecscript.graphs.context import Context, ModelSettings
from ecscript.graphs.event_writing import events_graph
from ecscript.story.backstory import Backstories, checked_event, emotions_named
from ecscript.story.events import Event, StepStarted
from ecscript.tools import backstory_check, label_likelihood, likelihood, shuffle
from ecscript.tools.english import require_english

MAX_EVENTS = 10_000

type OnEvent = Callable[[Event], object]


class Job:
    """The options, checked before any work."""

    def __init__(
        self,
        emotions: str | Iterable[str] | None,
        method: str,
        measure: bool,
        on_event: OnEvent | None,
        context: Context,
    ) -> None:
        self.emotions, self.method, self.measure = emotions_named(emotions), method, measure
        self.context, self._graph, self._on_event = context, backstory_graph(method), on_event

    def __call__(self, event: str) -> Backstories:
        event = require_event(event)
        if self.measure:  # a failed download must not cost the stories
            likelihood.scorer(label_likelihood.SCORER)
        state = {"event": event, "emotions": self.emotions}
        written = run_to_end(self._graph, state, self.context, self._on_event)
        result = Backstories(
            method=self.method,
            event=event,
            stories=written["stories"],
            failures=written["failures"],
        )
        if self.measure and self._on_event:
            self._on_event(StepStarted(step="Measuring"))
        return measure_backstories(result) if self.measure else result


def require_event(event: str) -> str:
    event = checked_event(event)
    with blaming("the event"):
        require_english(event)
    return event


def backstory(
    event: str,
    emotions: str | Iterable[str] | None = None,
    *,
    method: str = "ecscript",
    measure: bool = False,
    on_event: OnEvent | None = None,
    **settings: Unpack[ModelSettings],
) -> Backstories:
    """For each emotion, four events that would make `event` evoke it."""
    return Job(emotions, method, measure, on_event, Context(**settings))(event)


def measure_backstories(
    result: Backstories,
    *,
    label_scorer: str = label_likelihood.SCORER,
    order_scorer: str = shuffle.SCORER,
) -> Backstories:
    """With the event's label likelihoods, and each story's trajectory and coherence."""
    prefixes = [
        prefix
        for story in result.stories
        for prefix in accumulate(story.sentences, lambda told, then: f"{told} {then}")
    ]
    readings = iter(label_likelihood.chances([result.event, *prefixes], label_scorer))
    alone = next(readings)
    stories = tuple(
        backstory_check.shuffled(story, order_scorer).model_copy(
            update={"trajectory": tuple(next(readings) for _ in story.sentences)}
        )
        for story in result.stories
    )
    return result.model_copy(update={"alone": alone, "stories": stories})


def write_events(
    count: int, *, on_event: OnEvent | None = None, **settings: Unpack[ModelSettings]
) -> list[dict[str, str]]:
    """Each has its `text`, and the `type` and `object` that it was written from."""
    if not (isinstance(count, int) and 1 <= count <= MAX_EVENTS):
        raise InputError(f"Ask for 1 to {MAX_EVENTS:,} events, not {count!r}.")
    events: list[dict[str, str]] = run_to_end(
        events_graph(), {"count": count}, Context(**settings), on_event
    )["events"]
    return events
