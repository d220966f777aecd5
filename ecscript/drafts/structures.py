"""Count a text's narrative transformations and evaluations."""

from collections.abc import Iterator, Sequence

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import File, Source, blaming, opened, script_of
from ecscript.errors import RowError
from ecscript.formats import loading
from ecscript.story.script import Script
from ecscript.story.structure import Structure
from ecscript.tools import structure
from ecscript.tools.analysis import Text


def read_structure(
    source: Source | File | Script | None = None,
    *,
    text: str | None = None,
    sentences: Sequence[str] | None = None,
    rules: Source | None = None,
    on_progress: OnProgress | None = None,
) -> Structure:
    """Of a file, a run's folder or a script; or of `text`; or of `sentences` as given."""
    known = rules_with(rules)
    whole = Text(script_of(source, text, sentences, "read_structure_corpus")[1])
    return structure.analyse(whole, known, corpora.counter(on_progress, len(whole.sentences)))


def read_structure_corpus(
    source: Source | File, *, rules: Source | None = None, on_progress: OnProgress | None = None
) -> Iterator[Structure | RowError]:
    """The structure of each row of a JSON Lines file, in order, or the error that the row met."""
    known = rules_with(rules)

    def work(texts: Sequence[Text]) -> Iterator[Structure]:
        return (structure.analyse(text, known) for text in texts)

    return corpora.worked(opened(source), Text, work, 1, on_progress)


def rules_with(extra: Source | None) -> structure.Rules:
    if extra is None:
        return structure.shipped_rules()
    file = opened(extra)
    with blaming(file.name):
        return structure.Rules(loading.plain_text(file.data))
