"""The facilitator's PDF: her sheet, then the script with the readers' page numbers."""

import io
from collections.abc import Sequence
from dataclasses import dataclass

from reportlab.platypus import CondPageBreak, Flowable, Image, KeepTogether, Table

from ecscript.formats import copies, picture
from ecscript.formats.copies import Copy, paragraph
from ecscript.formats.large_type import MEASURE, REGULAR
from ecscript.story.reading import ArcReading

SIZE = 10
# A section with a longer table than this may run over the end of a page.
WHOLE_ROWS = 6
CHART_INCHES = (7.2, 2.3)


@dataclass(frozen=True)
class Grid:
    """`columns` has each one's name, and its share of the width."""

    columns: dict[str, float]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Listing:
    items: Sequence[str]
    numbered: bool = False


@dataclass(frozen=True)
class Box:
    """What must not be missed. The first line is in bold."""

    lines: Sequence[str]


Block = str | Grid | Listing | Box | ArcReading


def dumps(copy: Copy, sections: dict[str, list[Block]]) -> bytes:
    """`sections` are by heading, and the one with none goes straight under the title."""
    story = [paragraph(copy.title[:300], 20, bold=True, spaceAfter=4)]
    for heading, blocks in sections.items():
        section = [flowable for block in blocks for flowable in _set(block)]
        if heading:
            section.insert(0, paragraph(heading, 13, bold=True, spaceBefore=12, spaceAfter=4))
        rows = sum(len(block.rows) for block in blocks if isinstance(block, Grid))
        story += [KeepTogether(section)] if rows <= WHOLE_ROWS else [CondPageBreak(150), *section]
    return copies.dumps(copy, story, "Sheet")


def _set(block: Block) -> list[Flowable]:
    if isinstance(block, str):
        return [paragraph(block, SIZE, spaceAfter=5)]
    if isinstance(block, ArcReading):
        chart = io.BytesIO(picture.for_print(block, CHART_INCHES))
        return [Image(chart, MEASURE, MEASURE * CHART_INCHES[1] / CHART_INCHES[0])]
    if isinstance(block, Listing):
        return [
            paragraph(
                item,
                SIZE,
                leftIndent=18,
                spaceAfter=4,
                bulletFontName=REGULAR,
                bulletText=f"{number}." if block.numbered else "\u2022",
            )
            for number, item in enumerate(block.items, 1)
        ]
    if isinstance(block, Box):
        cells = [[paragraph(line, SIZE, bold=not n)] for n, line in enumerate(block.lines)]
        return [_table(cells, [1], [("BOX", (0, 0), (-1, -1), 1.5, "black")], repeated=0)]
    cells = [[paragraph(name, SIZE - 1, bold=True) for name in block.columns]]
    cells += [[paragraph(text, SIZE - 0.5) for text in row] for row in block.rows]
    style = [("LINEBELOW", (0, 0), (-1, -1), 0.4, "grey"), ("LEFTPADDING", (0, 0), (0, -1), 0)]
    return [_table(cells, list(block.columns.values()), style, repeated=1)]


def _table(
    cells: list[list[Flowable]], shares: Sequence[float], style: Sequence[object], repeated: int
) -> Table:
    return Table(
        cells,
        [share * MEASURE for share in shares],
        style=[("VALIGN", (0, 0), (-1, -1), "TOP"), ("FONT", (0, 0), (-1, -1), REGULAR), *style],
        repeatRows=repeated,
        spaceBefore=3,
        spaceAfter=7,
    )
