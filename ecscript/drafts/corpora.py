"""Work through a JSON Lines corpus a batch at a time. A bad row keeps its place."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, groupby

from pydantic import BaseModel

from ecscript.drafts.sources import File, blaming, english
from ecscript.errors import InputError, RowError
from ecscript.formats import corpus, loading
from ecscript.story.script import Script
from ecscript.tools.reading import Advance

type OnProgress = Callable[[int, int], object]


def counter(on_progress: OnProgress | None, total: int) -> Advance:
    done = 0

    def advance(count: int) -> None:
        nonlocal done
        done += count
        if on_progress:
            on_progress(done, total)

    return advance


def worked[T, R: BaseModel](
    file: File,
    prepare: Callable[[Script], T],
    work: Callable[[Sequence[T]], Iterator[R]],
    batch_characters: int,
    on_progress: OnProgress | None,
) -> Iterator[R | RowError]:
    """Each row's result with its `id`. A file that is no corpus is refused before any work."""
    with blaming(file.name):
        rows = list(corpus.rows(loading.decoded(file.data)))
        if not rows:
            raise InputError("it is empty")

    def prepared(row: corpus.Row) -> T | RowError:
        try:
            with blaming(f"line {row.line} of {file.name}"):
                if row.content is None:
                    raise InputError(
                        'it needs "text" (a string) or "sentences" (a list of strings)'
                    )
                return prepare(english(row.content))
        except InputError as error:
            return RowError(str(error), row.id)

    def results() -> Iterator[R | RowError]:
        advance = counter(on_progress, len(rows))
        reached = accumulate(row.characters for row in rows)
        for _, group in groupby(rows, lambda _row: next(reached) // batch_characters):
            batch = [(row, prepared(row)) for row in group]
            done = work([ready for _, ready in batch if not isinstance(ready, RowError)])
            for row, ready in batch:
                if isinstance(ready, RowError):
                    yield ready
                else:
                    yield next(done).model_copy(update={"id": row.id})
                advance(1)

    return results()
