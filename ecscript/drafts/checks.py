"""Check the logic and content of a script, a story or a corpus. Only `fill` needs a chat model."""

from collections.abc import Callable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, Unpack, get_args

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import InputError, RowError, require_known
from ecscript.story.events import Event
from ecscript.story.logic import LogicReport, StepKind
from ecscript.story.script import Script
from ecscript.tools import content, logic
from ecscript.tools.reading import Advance

if TYPE_CHECKING:
    from ecscript.graphs.context import Settings

MAX_STEPS = 20_000
CORPUS_CHARACTERS = 30_000


def check(
    source: Source | File | Script | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    fill: bool = False,
    method: str = "ecscript",
    by: str | None = None,
    threshold: float | None = None,
    on_progress: OnProgress | None = None,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack[Settings],
) -> LogicReport:
    """The faults in a file, a run's folder or a script; or in `text`; or in `sentences`."""
    job = _Job(fill, method, by, threshold, on_event, settings)
    name, script = script_of(source, text, sentences, "check_corpus")
    with blaming(name):
        story = job.story(script)
    steps = story.windows + content.size(script)
    return next(job.reports([story], corpora.counter(on_progress, steps)))


def check_corpus(
    source: Source | File,
    *,
    fill: bool = False,
    method: str = "ecscript",
    by: str | None = None,
    threshold: float | None = None,
    on_progress: OnProgress | None = None,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack[Settings],
) -> Iterator[LogicReport | RowError]:
    """A report for each row of a JSON Lines file, in order, or the error that the row met."""
    job = _Job(fill, method, by, threshold, on_event, settings)
    return corpora.worked(opened(source), job.story, job.reports, CORPUS_CHARACTERS, on_progress)


class _Job:
    """The options, checked before any file is read."""

    def __init__(
        self,
        fill: bool,
        method: str,
        by: Any,
        threshold: float | None,
        on_event: Callable[[Event], object] | None,
        settings: Settings,
    ) -> None:
        require_known("kind of step", [by] if by else [], get_args(StepKind))
        if threshold is not None and not (
            isinstance(threshold, int | float) and 0 < threshold <= 1
        ):
            raise InputError(f"A threshold is above 0 and at most 1, not {threshold!r}.")
        self._by, self._threshold, self._on_event = by, threshold, on_event
        self._context = None
        if fill:
            from ecscript.graphs.context import Context  # slow to import
            from ecscript.graphs.logic import logic_graph

            self._context, self._graph = Context(**settings), logic_graph(method)
        elif given := [k for k, v in {"method": method != "ecscript", **settings}.items() if v]:
            raise InputError(f"Without --fill no chat model is used, so {given[0]} does nothing.")

    def story(self, script: Script) -> logic.Story:
        story = logic.Story(script, self._by)
        if (count := len(story.steps)) > MAX_STEPS:
            raise InputError(f"it has {count:,} {story.by}s, over the limit of {MAX_STEPS:,}")
        return story

    def reports(
        self, stories: Sequence[logic.Story], advance: Advance = lambda _count: None
    ) -> Iterator[LogicReport]:
        reports = logic.examined(stories, self._threshold, advance)
        notes = content.notes_of([story.script for story in stories], advance)
        for story, report, own in zip(stories, reports, notes, strict=True):
            yield self._filled(story, report).model_copy(update={"content": own})

    def _filled(self, story: logic.Story, report: LogicReport) -> LogicReport:
        if not self._context:
            return report
        from ecscript.graphs.building import run_to_end

        state = {"script": story.script, "ranked": report}
        filled: LogicReport = run_to_end(self._graph, state, self._context, self._on_event)["logic"]
        return filled
