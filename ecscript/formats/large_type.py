"""A script set in large type. It is set once, so every copy has the same lines on each page."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from reportlab.lib.pagesizes import A4
from reportlab.pdfbase.pdfmetrics import stringWidth

from ecscript.formats import fonts
from ecscript.story.script import Action, Dialogue, Script

REGULAR, BOLD, ITALIC = fonts.SANS, f"{fonts.SANS} Bold", f"{fonts.SANS} Italic"
BOLD_ITALIC = f"{fonts.SANS} Bold Italic"
# In points. Letter is 50 shorter than A4, so nothing comes within 66 of the top or bottom.
WIDTH, HEIGHT = A4
LEFT, RIGHT, TOP, BOTTOM = 66, WIDTH - 72, HEIGHT - 98, 90
MEASURE: float = RIGHT - LEFT
FIRST_PAGE = 2  # after the cover
# A speech of up to this many rows is never divided between pages.
WHOLE_ROWS = 10
ASIDE_GAP = 14


class Style(NamedTuple):
    """Rows are measured in the `marked` font, which is the wider, so they fit in either."""

    font: str
    marked: str
    size: int
    leading: int
    above: int = 0


HEADING = Style(BOLD, BOLD, 16, 22, above=24)
DIRECTION = Style(ITALIC, BOLD_ITALIC, 16, 21, above=12)
CUE = Style(REGULAR, BOLD, 14, 20, above=10)
ASIDE = Style(ITALIC, ITALIC, 14, 20)
SPEECH = Style(REGULAR, BOLD, 16, 21)


class Place(NamedTuple):
    """A scene, from 1, and an index into its elements. Its heading is -1."""

    scene: int
    element: int = -1


class Row(NamedTuple):
    """`aside` is a parenthetical that fits beside its cue."""

    place: Place
    style: Style
    text: str
    above: int = 0
    aside: str = ""

    @property
    def height(self) -> int:
        return self.above + self.style.leading


@dataclass(frozen=True)
class Setting:
    """`spans` has the first and last page of each heading and element."""

    pages: list[list[Row]]
    spans: dict[Place, tuple[int, int]]

    @property
    def last_page(self) -> int:
        return FIRST_PAGE + len(self.pages) - 1


def set_in_type(script: Script) -> Setting:
    pages: list[list[Row]] = [[]]
    room = TOP - BOTTOM
    for rows in _passages(script):
        body = sum(row.style in (SPEECH, DIRECTION) for row in rows)
        together = rows if body <= WHOLE_ROWS else rows[: len(rows) - body + 2]
        if pages[-1] and sum(row.height for row in together) > room:
            pages.append([])
            room = TOP - BOTTOM
        cue = next((row for row in rows if row.style is CUE), None)
        for row in rows:
            if row.height > room:
                pages.append([_continued(cue)] if cue and row.style is SPEECH else [])
                room = TOP - BOTTOM - sum(row.height for row in pages[-1])
            pages[-1].append(row if pages[-1] else row._replace(above=0))
            room -= pages[-1][-1].height
    spans: dict[Place, tuple[int, int]] = {}
    for number, page in enumerate(pages, FIRST_PAGE):
        for row in page:
            spans[row.place] = (spans.get(row.place, (number,))[0], number)
    return Setting(pages, spans)


def _continued(cue: Row) -> Row:
    return cue._replace(above=0, aside="(continued)" * _fits_beside(cue.text, "(continued)"))


def _passages(script: Script) -> Iterator[list[Row]]:
    """Each element's rows. A heading goes with the first."""
    for number, scene in enumerate(script.scenes, 1):
        heading = f"Scene {number}. {scene.heading}" if scene.heading else f"Scene {number}"
        rows = _rows(Place(number), HEADING, heading)
        for index, element in enumerate(scene.elements):
            yield rows + _element(Place(number, index), element)
            rows = []
        if rows:
            yield rows


def _element(place: Place, element: Action | Dialogue) -> list[Row]:
    if isinstance(element, Action):
        return _rows(place, DIRECTION, element.text)
    cue = _rows(place, CUE, element.cue)
    aside = _rows(place, ASIDE, f"({element.parenthetical})") if element.parenthetical else []
    if cue and len(aside) == 1 and _fits_beside(cue[-1].text, aside[0].text):
        cue[-1] = cue[-1]._replace(aside=aside.pop().text)
    return [*cue, *aside, *_rows(place, SPEECH, element.text)]


def _fits_beside(cue: str, aside: str) -> bool:
    return width(cue, CUE) + ASIDE_GAP + width(aside, ASIDE) <= MEASURE


def _rows(place: Place, style: Style, text: str) -> list[Row]:
    lines: list[str] = []
    used = 0.0
    for word in _words(fonts.family(fonts.SANS).printable(text), style):
        used += width(f" {word}", style)
        if lines and used <= MEASURE:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
            used = width(word, style)
    return [Row(place, style, line, 0 if n else style.above) for n, line in enumerate(lines)]


def _words(text: str, style: Style) -> Iterator[str]:
    """One that is longer than a row comes in pieces."""
    for word in text.split():
        start, used = 0, 0.0
        for index, letter in enumerate(word if width(word, style) > MEASURE else ""):
            used += width(letter, style)
            if used > MEASURE:
                yield word[start:index]
                start, used = index, width(letter, style)
        yield word[start:]


@lru_cache(maxsize=4096)
def width(text: str, style: Style) -> float:
    return float(stringWidth(text, style.marked, style.size))
