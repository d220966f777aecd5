"""Build the narrator's tables from a folder of fiction."""

import gzip
import os
from collections.abc import Iterator
from pathlib import Path

from ecscript.drafts import corpora
from ecscript.drafts.corpora import OnProgress
from ecscript.drafts.sources import blaming, opened
from ecscript.errors import InputError
from ecscript.formats import loading
from ecscript.formats.saving import kind_of, write_whole
from ecscript.tools import style_tables, vader

SUFFIXES = (".txt", ".md", ".docx", ".fountain", ".fdx")


def build_style_tables(
    folder: str | os.PathLike[str],
    out: str | os.PathLike[str],
    *,
    lexicon: str | os.PathLike[str] | None = None,
    on_progress: OnProgress | None = None,
) -> int:
    """Write the tables to `out`, and give the number of words. `lexicon` is a SentiWordNet file."""
    kind_of(out, ["tsv"])
    paths = sorted(
        path
        for path in Path(folder).rglob("[!.~]*")  # not hidden files, or Word's locks
        if path.suffix.lower() in SUFFIXES and path.is_file()
    )
    if not paths:
        raise InputError(f"{folder} is not a folder with {', '.join(SUFFIXES)} files in it.")
    if lexicon and Path(lexicon).resolve() == Path(out).resolve():
        raise InputError(f"That would overwrite {lexicon}. Choose another name.")
    seed = _sentiwordnet(Path(lexicon)) if lexicon else vader.lexicon()
    advance = corpora.counter(on_progress, len(paths))

    def texts() -> Iterator[str]:
        for path in paths:
            yield opened(path).script().text
            advance(1)

    tables = style_tables.build(texts(), seed)
    write_whole(Path(out), tables.dumps().encode())
    return len(tables.uses)


def _sentiwordnet(path: Path) -> dict[str, float]:
    try:
        with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as stream:
            data = stream.read(loading.MAX_FILE_BYTES + 1)
    except (OSError, EOFError) as error:
        raise InputError(f"Cannot read {path}: {getattr(error, 'strerror', 0) or error}.") from None
    with blaming(str(path)):
        return style_tables.sentiwordnet(loading.plain_text(data))
