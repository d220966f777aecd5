"""The shuffle test, on any text."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, get_args

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import InputError, RowError, require_known
from ecscript.story.base import Frozen
from ecscript.story.logic import StepKind
from ecscript.story.script import Script
from ecscript.tools import logic, shuffle

MAX_PARTS = 1000


class Coherence(Frozen):
    id: Any = None
    coherence: float

    @property
    def summary(self) -> list[str]:
        return [f"Coherence {self.coherence:.2f}: the share of shuffles that it beats."]

    def as_json(self) -> dict[str, Any]:
        return self.model_dump(mode="json")


def coherence(
    source: Source | File | Script | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    by: Any = None,
    scorer: str | None = None,
    on_progress: OnProgress | None = None,
) -> float:
    """The share of shuffles of its scenes or sentences that a language model finds less likely."""
    require_known("kind of step", [by] if by else [], get_args(StepKind))
    name, script = script_of(source, text, sentences, "coherence_of_corpus")
    with blaming(name):
        parts = _parts(script, by)
    advance = corpora.counter(on_progress, len(parts))
    return shuffle.coherence(parts, scorer or shuffle.SCORER, advance)


def coherence_of_corpus(
    source: Source | File,
    *,
    by: Any = None,
    scorer: str | None = None,
    on_progress: OnProgress | None = None,
) -> Iterator[Coherence | RowError]:
    """For each row of a JSON Lines file, in order, or the error that the row met."""
    require_known("kind of step", [by] if by else [], get_args(StepKind))

    def work(texts: Sequence[list[str]]) -> Iterator[Coherence]:
        return (Coherence(coherence=shuffle.coherence(t, scorer or shuffle.SCORER)) for t in texts)

    return corpora.worked(opened(source), partial(_parts, by=by), work, 1, on_progress)


def _parts(script: Script, by: StepKind | None) -> list[str]:
    story = logic.Story(script, by)
    parts = [" ".join(s.transcript) for s in script.scenes] if story.by == "scene" else story.steps
    if not 2 <= len(parts) <= MAX_PARTS:
        raise InputError(
            f"the shuffle test takes 2 to {MAX_PARTS:,} {story.by}s, and it has {len(parts):,}"
        )
    return parts
