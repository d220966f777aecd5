"""The shuffle test, on any text."""

from collections.abc import Sequence
from typing import Any, get_args

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import File, Source, blaming, script_of
from ecscript.errors import InputError, require_known
from ecscript.story.logic import StepKind
from ecscript.story.script import Script
from ecscript.tools import logic, shuffle

MAX_PARTS = 1000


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
    name, script = script_of(source, text, sentences, "sentences= for each row")
    with blaming(name):
        story = logic.Story(script, by)
        scenes = [" ".join(scene.transcript) for scene in script.scenes]
        parts = scenes if story.by == "scene" else story.steps
        if not 2 <= len(parts) <= MAX_PARTS:
            raise InputError(
                f"the shuffle test takes 2 to {MAX_PARTS:,} {story.by}s, and it has {len(parts):,}"
            )
    return shuffle.coherence(
        parts, scorer or shuffle.SCORER, corpora.counter(on_progress, len(parts))
    )
