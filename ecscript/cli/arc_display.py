"""What the terminal shows of a reading."""

import json
import sys
import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from rich.console import Console
from tqdm import tqdm

from ecscript.cli.terminal import chart, console, plain, print_table
from ecscript.errors import InputError, RowError
from ecscript.story.reading import DIMENSIONS, ArcReading, Feeling

MOST_CHARACTERS = 10


class Result(Protocol):
    @property
    def id(self) -> Any: ...

    @property
    def summary(self) -> Sequence[str]: ...

    def as_json(self) -> dict[str, Any]: ...


@contextmanager
def progress_bar(unit: str) -> Iterator[Callable[[int, int], None]]:
    """It shows only if the work takes a while, and seldom redraws where there is no terminal."""
    logged = not sys.stderr.isatty()
    pause = 5 if logged else 0.1
    with tqdm(desc="Reading", unit=f" {unit}", delay=1, mininterval=pause, leave=logged) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield show


def show(reading: ArcReading, as_json: bool) -> None:
    if as_json:
        print(json.dumps(reading.as_json()))
        return
    screen = console()
    kind = "script" if any(line.speaker for line in reading.lines) else "prose (no speakers found)"
    screen.print(plain(reading.title), style="bold")
    screen.print(f"{reading.words:,} words of {kind}, read by {reading.reader}.")
    if reading.nearest is None:
        screen.print(*reading.summary)
        _table(screen, "Sentence", [(line.text, line, "") for line in reading.lines])
        return
    target = {"target": reading.target.curve} if reading.target else {}
    screen.print(chart(target | {"measured": reading.curve}, screen))
    screen.print(
        f"Drawn to full height; valence runs from {reading.low:+.2f} to {reading.high:+.2f}."
    )
    screen.print(*reading.summary, sep="\n", style="bold")
    _landmarks(screen, reading)
    strays = {miss.scene: miss.fault for miss in reading.target.strays} if reading.target else {}
    scenes = [(f"{s.number}. {s.heading}", s, strays.get(s.number, "")) for s in reading.scenes]
    _table(screen, "Scene", scenes)
    people = [
        (name, person, person.shape or "no clear shape" if person.curve else "")
        for name, person in reading.characters.items()
    ]
    _table(screen, "Character", people[:MOST_CHARACTERS])


def show_corpus(results: Iterable[Result | RowError], as_json: bool) -> None:
    """A line a row. Rows that could not be read keep their place, and fail the command."""
    errors = []
    for number, result in enumerate(results, 1):
        if isinstance(result, RowError):
            errors.append(result)
            line = (
                json.dumps({"id": result.id, "error": str(result)})
                if as_json
                else f"{number}: {result}"
            )
        elif as_json:
            line = json.dumps(result.as_json())
        else:
            line = plain(
                f"{number if result.id is None else result.id}: {' '.join(result.summary)}"
            )
        tqdm.write(line)
    if errors:
        others = f" {len(errors) - 1:,} more could not be read." if errors[1:] else ""
        raise InputError(f"{errors[0]}{others}")


def _landmarks(screen: Console, reading: ArcReading) -> None:
    for mark in reading.landmarks:
        flat = f"Flat from {mark.start:.0%} to {mark.end:.0%}"
        screen.print(
            "\n" + (flat if mark.kind == "flat" else f"{mark.kind.title()} at {mark.start:.0%}")
        )
        for line in (reading.lines[index] for index in mark.lines):
            place = ", ".join(filter(None, [f"scene {line.scene}", line.speaker]))
            quoted = plain(f"{place}: {line.text}")
            screen.print(
                "  " + textwrap.shorten(quoted, max(40, screen.width - 2), placeholder="...")
            )


def _table(screen: Console, title: str, rows: Sequence[tuple[str, Feeling, str]]) -> None:
    if not rows:
        return
    read = [d for d in DIMENSIONS if any(getattr(feeling, d) is not None for _, feeling, _ in rows)]

    def figures(feeling: Feeling) -> list[str]:
        return ["" if (x := getattr(feeling, d)) is None else f"{x:+z.2f}" for d in read]

    cells = ((label, *figures(feeling), remark) for label, feeling, remark in rows)
    print_table(screen, (title, *read, ""), cells)
