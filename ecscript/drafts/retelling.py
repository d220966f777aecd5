"""Retell a story in a style. Event clusters need no chat model."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

from ecscript.drafts import corpora
from ecscript.drafts.editable import Editable
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import InputError, RowError
from ecscript.formats import clusters as cluster_files
from ecscript.formats import fountain, loading
from ecscript.formats.saving import kind_of, write_whole
from ecscript.story.arc import Arc
from ecscript.story.events import Event
from ecscript.story.script import Script
from ecscript.story.telling import Style, Telling
from ecscript.tools import cast, narration, style_tables, styles
from ecscript.tools.english import require_english

if TYPE_CHECKING:
    from ecscript.graphs.context import ModelSettings

MAX_SENTENCES = 2000
KINDS = ("txt", "md", "fountain", "json")


def retell(
    source: Source | File | Script | None = None,
    style: str | Iterable[str] | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    clusters: Source | File | Sequence[Sequence[str]] | None = None,
    arc: str | Sequence[float] | Arc | None = None,
    shortlist: float | None = None,
    tables: Source | None = None,
    out: str | os.PathLike[str] | None = None,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack[ModelSettings],
) -> Telling:
    """A file, a run's folder or a script; or `text`; or `sentences`; or event `clusters`."""
    chosen, narrator = Style.checked(style, arc, shortlist), _narrator(tables)
    path = None if out is None else Path(out)
    if path:
        kind_of(path, KINDS)
    if source is not None and not isinstance(source, Script):
        source = opened(source)
        if source.holds_clusters and clusters is None:
            source, clusters = None, source
    if clusters is not None:
        if (source, text, sentences) != (None, None, None):
            raise InputError(
                "Give one of a source, text=, sentences= or clusters= (lists or a path)."
            )
        events = tuple(narrator.tell(_clusters(clusters, path), chosen))
        whole = " ".join(told.text for told in events)
        return _saved(Telling(style=str(chosen), text=whole, events=events), path)
    name, script = script_of(source, text, sentences, "retell_corpus")
    with blaming(name):
        _require_narration(script)
    draft = None
    if isinstance(source, File):
        source.require_other_than(path)
        draft = Editable(source) if source.is_fountain else None
    if path:
        settings = settings | {"seed": settings.get("seed") or 0}
    teller = _Teller(chosen, narrator, on_event, settings)
    with teller.keeping_calls(path) if path else nullcontext():
        return _saved(teller(script, draft), path)


def retell_corpus(
    source: Source | File,
    style: str | Iterable[str] | None = None,
    *,
    arc: str | Sequence[float] | Arc | None = None,
    shortlist: float | None = None,
    tables: Source | None = None,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack[ModelSettings],
) -> Iterator[Telling | RowError]:
    """A telling for each row of a JSON Lines file, in order, or the error that the row met."""
    tell = _Teller(Style.checked(style, arc, shortlist), _narrator(tables), on_event, settings)
    return corpora.worked(opened(source), _require_narration, lambda rows: map(tell, rows), 1, None)


def _narrator(tables: Source | None) -> styles.Narrator:
    if tables is None:
        return styles.shipped()
    file = opened(tables)
    with blaming(file.name):
        return styles.Narrator(style_tables.loads(loading.plain_text(file.data)))


def _clusters(given: Source | File | Sequence[Sequence[str]], out: Path | None) -> list[list[str]]:
    file = None if isinstance(given, list | tuple) else opened(given)  # type: ignore[arg-type]
    if file:
        file.require_other_than(out)
    with blaming(file.name if file else "the clusters"):
        found = (
            cluster_files.loads(loading.plain_text(file.data), file.suffix)
            if file
            else cluster_files.checked(given)
        )
        require_english(" ".join(sentence for cluster in found for sentence in cluster))
    return found


def _require_narration(script: Script) -> Script:
    count = len(narration.lines(script))
    if not count:
        raise InputError("it has no prose or action lines, and dialogue is never retold")
    if count > MAX_SENTENCES:
        raise InputError(f"it has {count:,} sentences, over the limit of {MAX_SENTENCES:,}")
    return script


class _Teller:
    """The part that needs a chat model, and its slow imports."""

    def __init__(
        self,
        style: Style,
        narrator: styles.Narrator,
        on_event: Callable[[Event], object] | None,
        settings: ModelSettings,
    ) -> None:
        from ecscript.drafts.kept_calls import keeping_calls
        from ecscript.graphs.building import run_to_end
        from ecscript.graphs.context import Context
        from ecscript.graphs.narrator import narrator_graph

        context, self._style = Context(**settings), style
        self._run = partial(
            run_to_end, narrator_graph(narrator), context=context, on_event=on_event
        )
        self.keeping_calls = partial(keeping_calls, context=context, role="narrator")

    def __call__(self, script: Script, draft: Editable | None = None) -> Telling:
        done = self._run({"script": script, "style": self._style})
        told = done["script"]
        text = loading.decoded(draft.patched(told)[0]) if draft else _written(told)
        return Telling(style=str(self._style), text=text, events=done["events"], script=told)


def _saved(telling: Telling, out: Path | None) -> Telling:
    if out:
        text = json.dumps(telling.as_json()) if kind_of(out, KINDS) == "json" else telling.text
        write_whole(out, f"{text}\n".encode())
    return telling


def _written(script: Script) -> str:
    if cast.is_staged(script):
        return fountain.dumps(script)
    parts = (part for s in script.scenes for part in (s.heading, *(e.text for e in s.elements)))
    return (" " if getattr(script, "presplit", False) else "\n\n").join(filter(None, parts))
