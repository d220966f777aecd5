"""Read the emotional arc of a script, a book or a corpus. No language model is needed."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby
from typing import TypedDict, Unpack

from ecscript.drafts.sources import File, Source, blaming, english, opened
from ecscript.errors import InputError, RowError, require_known
from ecscript.formats import corpus, loading
from ecscript.story.arc import Arc
from ecscript.story.reading import ArcReading
from ecscript.story.script import Script
from ecscript.tools import analysis
from ecscript.tools.labmt import HALF_RANGE, LENS, LabmtReader
from ecscript.tools.readers import reader_for
from ecscript.tools.reading import Advance, Reader, ValenceFunction

LEAST_WINDOW = 10
# A corpus is read this much at a time: enough to batch well, and to show results as they come.
CORPUS_CHARACTERS = 200_000


class Options(TypedDict, total=False):
    """Every one is optional, and None means its default. docs/reading.md describes them."""

    target: str | Sequence[float] | Arc | None
    reader: str | ValenceFunction | None
    window: int | None
    lens: float | None
    on_progress: Callable[[int, int], object] | None


def read_arc(
    source: Source | File | Script | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    **options: Unpack[Options],
) -> ArcReading:
    """The arc of a file, a run's folder or a script; or of `text`; or of `sentences` as given."""
    job = _Job(options)
    if sum(given is not None for given in (source, text, sentences)) != 1:
        raise InputError("Give one of a source, text= or sentences=.")
    if isinstance(sentences, str) or not isinstance(text, str | None):
        raise InputError("text= takes a string, and sentences= a list of them.")
    if source is None or isinstance(source, Script):
        name = "the text"
        with blaming(name):
            script = english(
                source or (text or "" if sentences is None else corpus.given(sentences))
            )
    else:
        file = opened(source)
        if file.is_corpus:
            raise InputError(f"{file.name} is a corpus. Use read_corpus.")
        name, script = file.name, file.script()
    whole = analysis.Text(script)
    with blaming(name):
        job.require_room(whole)
    (alone,) = analysis.rated([whole], job.reader, job.counter(len(whole.sentences)))
    return analysis.analyse(whole, alone, job.reader, job.target, job.window)


def read_corpus(
    source: Source | File, **options: Unpack[Options]
) -> Iterator[ArcReading | RowError]:
    """A reading for each row of a JSON Lines file, in order, or the error that the row met."""
    job, file = _Job(options), opened(source)
    with blaming(file.name):
        rows = list(corpus.rows(loading.decoded(file.data)))
        if not rows:
            raise InputError("it is empty")
    return _read_rows(job, file.name, rows)


def _read_rows(job: "_Job", name: str, rows: list[corpus.Row]) -> Iterator[ArcReading | RowError]:
    def prepared(row: corpus.Row) -> analysis.Text | RowError:
        try:
            with blaming(f"line {row.line} of {name}"):
                if row.content is None:
                    raise InputError(
                        'it needs "text" (a string) or "sentences" (a list of strings)'
                    )
                return job.require_room(analysis.Text(english(row.content)))
        except InputError as error:
            return RowError(str(error), row.id)

    advance = job.counter(len(rows))
    reached = accumulate(row.characters for row in rows)
    for _, group in groupby(rows, lambda _row: next(reached) // CORPUS_CHARACTERS):
        batch = [(row, prepared(row)) for row in group]
        texts = [text for _, text in batch if isinstance(text, analysis.Text)]
        ratings = iter(analysis.rated(texts, job.reader))
        for row, text in batch:
            if isinstance(text, RowError):
                yield text
            else:
                reading = analysis.analyse(text, next(ratings), job.reader, job.target, job.window)
                yield reading.model_copy(update={"id": row.id})
            advance(1)


class _Job:
    """The options, checked before any file is read."""

    def __init__(self, options: Options) -> None:
        require_known("option", options, Options.__annotations__)
        target = options.get("target")
        self.target = None if target is None else Arc.checked(target)
        self.reader = _reader(options.get("reader") or "neural", options.get("lens"))
        self.window = options.get("window")
        if self.window is not None and not (
            isinstance(self.window, int) and self.window >= LEAST_WINDOW
        ):
            raise InputError(f"A window is at least {LEAST_WINDOW} words, not {self.window!r}.")
        self._on_progress = options.get("on_progress")

    def require_room(self, text: analysis.Text) -> analysis.Text:
        if self.window and self.window >= (words := text.lengths.sum()):
            raise InputError(f"it has {words:,} words, too few for a window of {self.window:,}")
        return text

    def counter(self, total: int) -> Advance:
        done = 0

        def advance(count: int) -> None:
            nonlocal done
            done += count
            if self._on_progress:
                self._on_progress(done, total)

        return advance


def _reader(choice: str | ValenceFunction, lens: float | None) -> Reader:
    if choice == "labmt":
        if lens is not None and not 0 <= lens < HALF_RANGE:
            raise InputError(f"A lens is at least 0 and under {HALF_RANGE:g}, not {lens:g}.")
        return LabmtReader(LENS if lens is None else lens)
    if lens is not None:
        raise InputError("A lens is for labMT's words. Add --reader labmt.")
    return reader_for(choice, also="labmt")
