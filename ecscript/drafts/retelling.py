"""Retell a story in a style. Event clusters need no chat model."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Unpack

from ecscript.drafts import corpora
from ecscript.drafts.editable import Editable
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import InputError, RowError
from ecscript.formats import clusters as cluster_files
from ecscript.formats import fountain, loading
from ecscript.story.arc import Arc
from ecscript.story.events import Event
from ecscript.story.script import Script
from ecscript.story.telling import Style, Telling
from ecscript.tools import cast, narration, style_tables, styles
from ecscript.tools.english import require_english

if TYPE_CHECKING:
    from ecscript.graphs.context import ModelSettings

MAX_SENTENCES = 2000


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
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack["ModelSettings"],
) -> Telling:
    """A file, a run's folder or a script; or `text`; or `sentences`; or event `clusters`."""
    chosen, narrator = Style.checked(style, arc, shortlist), _narrator(tables)
    if source is not None and not isinstance(source, Script):
        source = opened(source)
        if source.holds_clusters:
            source, clusters = None, source
    if clusters is None:
        name, script = script_of(source, text, sentences, "retell_corpus")
        with blaming(name):
            _require_narration(script)
        draft = Editable(source) if isinstance(source, File) and source.is_fountain else None
        return _teller(chosen, narrator, on_event, settings)(script, draft)
    if (source, text, sentences) != (None, None, None):
        raise InputError("Give one of a source, text=, sentences= or clusters=.")
    events = tuple(narrator.tell(_clusters(clusters), chosen))
    return Telling(style=str(chosen), text=" ".join(told.text for told in events), events=events)


def retell_corpus(
    source: Source | File,
    style: str | Iterable[str] | None = None,
    *,
    arc: str | Sequence[float] | Arc | None = None,
    shortlist: float | None = None,
    tables: Source | None = None,
    on_event: Callable[[Event], object] | None = None,
    **settings: Unpack["ModelSettings"],
) -> Iterator[Telling | RowError]:
    """A telling for each row of a JSON Lines file, in order, or the error that the row met."""
    tell = _teller(Style.checked(style, arc, shortlist), _narrator(tables), on_event, settings)
    return corpora.worked(opened(source), _require_narration, lambda rows: map(tell, rows), 1, None)


def _narrator(tables: Source | None) -> styles.Narrator:
    if tables is None:
        return styles.shipped()
    file = opened(tables)
    with blaming(file.name):
        return styles.Narrator(style_tables.loads(loading.plain_text(file.data)))


def _clusters(given: Source | File | Sequence[Sequence[str]]) -> list[list[str]]:
    file = None if isinstance(given, list | tuple) else opened(given)  # type: ignore[arg-type]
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


def _teller(
    style: Style,
    narrator: styles.Narrator,
    on_event: Callable[[Event], object] | None,
    settings: "ModelSettings",
) -> Callable[..., Telling]:
    from ecscript.graphs.building import run_to_end  # slow to import
    from ecscript.graphs.context import Context
    from ecscript.graphs.narrator import narrator_graph

    graph, context = narrator_graph(narrator), Context(**settings)

    def tell(script: Script, draft: Editable | None = None) -> Telling:
        done = run_to_end(graph, {"script": script, "style": style}, context, on_event)
        told = done["script"]
        text = loading.decoded(draft.patched(told)[0]) if draft else _written(told)
        return Telling(style=str(style), text=text, events=done["events"], script=told)

    return tell


def _written(script: Script) -> str:
    if cast.is_staged(script):
        return fountain.dumps(script)
    parts = (part for s in script.scenes for part in (s.heading, *(e.text for e in s.elements)))
    return (" " if getattr(script, "presplit", False) else "\n\n").join(filter(None, parts))
