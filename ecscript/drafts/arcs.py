"""Read the emotional arc of a script, a book or a corpus. No language model is needed."""

from collections.abc import Iterator, Sequence
from typing import TypedDict, Unpack

from ecscript.drafts import corpora
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import InputError, RowError, require_known
from ecscript.story.arc import Arc
from ecscript.story.reading import ArcReading
from ecscript.story.script import Script
from ecscript.tools import analysis
from ecscript.tools.labmt import HALF_RANGE, LENS, LabmtReader
from ecscript.tools.readers import reader_for
from ecscript.tools.reading import Reader, ValenceFunction

LEAST_WINDOW = 10
# A corpus is read this much at a time: enough to batch well, and to show results as they come.
CORPUS_CHARACTERS = 200_000


class Options(TypedDict, total=False):
    """Every one is optional, and None means its default. docs/reading.md describes them."""

    target: str | Sequence[float] | Arc | None
    reader: str | ValenceFunction | None
    window: int | None
    lens: float | None
    on_progress: corpora.OnProgress | None


def read_arc(
    source: Source | File | Script | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    **options: Unpack[Options],
) -> ArcReading:
    """The arc of a file, a run's folder or a script; or of `text`; or of `sentences` as given."""
    job = _Job(options)
    name, script = script_of(source, text, sentences, "read_corpus")
    whole = analysis.Text(script)
    with blaming(name):
        job.require_room(whole)
    advance = corpora.counter(job.on_progress, len(whole.sentences))
    (alone,) = analysis.rated([whole], job.reader, advance)
    return analysis.analyse(whole, alone, job.reader, job.target, job.window)


def read_corpus(
    source: Source | File, **options: Unpack[Options]
) -> Iterator[ArcReading | RowError]:
    """A reading for each row of a JSON Lines file, in order, or the error that the row met."""
    job = _Job(options)

    def prepare(script: Script) -> analysis.Text:
        return job.require_room(analysis.Text(script))

    def work(texts: Sequence[analysis.Text]) -> Iterator[ArcReading]:
        for text, alone in zip(texts, analysis.rated(texts, job.reader), strict=True):
            yield analysis.analyse(text, alone, job.reader, job.target, job.window)

    return corpora.worked(opened(source), prepare, work, CORPUS_CHARACTERS, job.on_progress)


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
        self.on_progress = options.get("on_progress")

    def require_room(self, text: analysis.Text) -> analysis.Text:
        if self.window and self.window >= (words := text.lengths.sum()):
            raise InputError(f"it has {words:,} words, too few for a window of {self.window:,}")
        return text


def _reader(choice: str | ValenceFunction, lens: float | None) -> Reader:
    if choice == "labmt":
        if lens is not None and not 0 <= lens < HALF_RANGE:
            raise InputError(f"A lens is at least 0 and under {HALF_RANGE:g}, not {lens:g}.")
        return LabmtReader(LENS if lens is None else lens)
    if lens is not None:
        raise InputError("A lens is for labMT's words. Add --reader labmt.")
    return reader_for(choice, also="labmt")
