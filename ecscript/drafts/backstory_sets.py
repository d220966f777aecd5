"""From a file of events to a data set of backstories, a JSON line an event, that can be resumed."""

import codecs
import json
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from pydantic import ValidationError

from ecscript.drafts.backstories import Job, OnEvent, require_event
from ecscript.drafts.kept_calls import keeping_calls
from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError, ReplyError, RowError
from ecscript.formats import corpus, loading, table
from ecscript.formats.saving import kind_of, locked, writing
from ecscript.graphs.context import Context, ModelSettings
from ecscript.story.backstory import Backstories
from ecscript.story.events import StepStarted

_OPENING = b'{"method": '  # of every line, by which one that a kill cut short is known


class _Row(NamedTuple):
    line: int
    id: Any
    event: str


def backstory_set(
    source: Source | File,
    out: str | os.PathLike[str] | None = None,
    emotions: str | Iterable[str] | None = None,
    *,
    method: str = "ecscript",
    measure: bool = False,
    on_event: OnEvent | None = None,
    **settings: Unpack[ModelSettings],
) -> Iterator[Backstories | RowError]:
    """Each event's stories, once they are in `out`. Those that it already holds are not redone."""
    file, path = opened(source), None if out is None else Path(out)
    if path:
        kind_of(path, ["jsonl"])
    with blaming(file.name):
        rows = _events(file)
    job = Job(emotions, method, measure, on_event, Context(**settings))
    seed = settings.get("seed") or 0  # logged calls are found by it, so it is never random

    def written(row: _Row) -> Backstories:
        return job(row.event).model_copy(update={"id": row.id})

    def results() -> Iterator[Backstories | RowError]:
        with locked(path.with_name(f".{path.name}.lock"), path) if path else nullcontext():
            done, seen = _finished(path, job) if path else {}, Counter[str]()
            if done and on_event:
                count = sum(map(len, done.values()))
                on_event(StepStarted(step=f"Events already in {path}: {count:,}"))
            for row in rows:
                job.context.client.seed = seed + seen[row.event]  # a repeat gets new stories
                seen[row.event] += 1
                try:
                    if earlier := done.get(row.event):
                        yield earlier.pop(0)
                    elif path:
                        require_event(row.event)  # before the log, which a refusal would leave
                        yield _added(path, partial(written, row), job.context)
                    else:
                        yield written(row)
                except (InputError, ReplyError) as error:
                    yield RowError(f"Line {row.line} of {file.name}: {error}", row.id)

    return results()


def load_backstories(source: Source | File) -> list[Backstories]:
    """A data set, or a result saved as .json."""
    file = opened(source)
    with blaming(file.name):
        return _parsed(loading.decoded(file.data).split("\n"))


def _events(file: File) -> list[_Row]:
    text = loading.plain_text(file.data)
    if file.is_corpus:
        rows = [_Row(row.line, row.id, row.text) for row in corpus.rows(text)]
    elif file.suffix == ".csv":
        cells = table.rows(text, ["text"])
        rows = [_Row(n, row.get("id"), row["text"]) for n, row in cells.items()]
    else:
        rows = [_Row(n, None, line) for n, line in enumerate(text.split("\n"), 1) if line.strip()]
    return [row._replace(event=row.event.strip()) for row in rows]


def _parsed(lines: Iterable[str | bytes]) -> list[Backstories]:
    found = []
    for number, line in enumerate(lines, 1):
        try:
            if line.strip():
                found.append(Backstories.model_validate_json(line, extra="ignore"))
        except ValidationError:
            raise InputError(f"line {number} is not an event's backstories") from None
    return found


def _finished(out: Path, job: Job) -> dict[str, list[Backstories]]:
    with writing(out):
        data = out.read_bytes() if out.exists() else b""
    *lines, last = data.removeprefix(codecs.BOM_UTF8).split(b"\n")
    with blaming(str(out)):
        try:
            results, cut_short = _parsed([*lines, last]), False
        except InputError:
            if not last or not _OPENING.startswith(last[: len(_OPENING)]):
                raise
            results, cut_short = _parsed(lines), True
    done: dict[str, list[Backstories]] = {}
    for result in results:
        made_with = (result.method, result.emotions, result.alone is not None)
        if made_with != (job.method, set(job.emotions), job.measure):
            raise InputError(
                f"{out} was made with another method, emotions or --measure. Use the same, or "
                "another file."
            )
        done.setdefault(result.event, []).append(result)
    if last:
        with writing(out), out.open("ab") as file:
            file.truncate(len(data) - len(last)) if cut_short else file.write(b"\n")
    return done


def _added(out: Path, write: Callable[[], Backstories], context: Context) -> Backstories:
    with keeping_calls(out, context, "backstory"):
        result = write()
        with writing(out), out.open("ab") as file:
            file.write(f"{json.dumps(result.as_json())}\n".encode())
            file.flush()
            os.fsync(file.fileno())
    return result
