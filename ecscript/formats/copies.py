"""One person's copy of a script as a PDF: some opening pages, then the script with their marks."""

import io
from bisect import bisect
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import (
    BaseDocTemplate,
    Flowable,
    Frame,
    KeepInFrame,
    NextPageTemplate,
    PageBreak,
    PageTemplate,
    Paragraph,
    Spacer,
    Table,
)

from ecscript.formats import fonts
from ecscript.formats.large_type import (
    ASIDE,
    ASIDE_GAP,
    BOLD,
    BOTTOM,
    CUE,
    FIRST_PAGE,
    HEADING,
    HEIGHT,
    LEFT,
    MEASURE,
    REGULAR,
    RIGHT,
    TOP,
    WIDTH,
    Place,
    Row,
    Setting,
    width,
)

# In each file's properties, so that a later pack can tell an earlier one's files from others.
CREATOR = "ecscript reading pack"
BAR_WIDTH, BAR_LEFT = 7, LEFT - 20
HEAD, FOOT = TOP + 20, BOTTOM - 20


@dataclass(frozen=True)
class Copy:
    """`tags` go in the margin, and a line is drawn after each of `pauses` (before a heading)."""

    title: str
    version: str
    owner: str
    setting: Setting
    marked: Collection[Place]
    tags: Mapping[Place, str] = field(default_factory=dict)
    pauses: Collection[Place] = ()

    @cached_property
    def marked_pages(self) -> list[int]:
        spans = (self.setting.spans.get(place) for place in self.marked)
        return sorted({page for span in spans if span for page in range(span[0], span[1] + 1)})


def paragraph(text: str, size: float, bold: bool = False, **style: object) -> Paragraph:
    """Plain text, whatever it looks like."""
    font = BOLD if bold else REGULAR
    shape = ParagraphStyle("", fontName=font, fontSize=size, leading=1.35 * size, **style)
    return Paragraph(escape(fonts.family(fonts.SANS).printable(text), quote=False), shape)


def for_reader(copy: Copy, cast: Sequence[str]) -> bytes:
    scenes = sorted({place.scene for place in copy.marked})
    sample = Table(
        [[paragraph("Your lines are in bold, with a bar beside them, like this.", 16, bold=True)]],
        style=[
            ("LINEBEFORE", (0, 0), (0, 0), BAR_WIDTH, "black", "butt"),
            ("LEFTPADDING", (0, 0), (0, 0), 16),
        ],
        colWidths=[MEASURE],
        spaceBefore=30,
        spaceAfter=14,
    )
    guide = [
        "Slanted words say what happens, or how to say a line. You do not read them out.",
        f"You speak in scene{'s' * (len(scenes) > 1)} {_ranges(scenes)}. "
        f"Your first line is on page {next(iter(copy.marked_pages), FIRST_PAGE)}.",
        "You can pass on a line, or ask to stop, at any time.",
    ]
    cover = [
        Spacer(0, 50),
        paragraph(copy.title, 30, bold=True, spaceAfter=36),
        paragraph("You are reading", 16),
        paragraph(copy.owner, 30, bold=True),
        sample,
        *(paragraph(line, 16, spaceAfter=14) for line in guide),
        paragraph("The characters", 16, bold=True, spaceBefore=24),
        paragraph(", ".join(cast), 16),
    ]
    return dumps(copy, [KeepInFrame(MEASURE, TOP - BOTTOM, cover, mode="shrink")], "Page")


def _ranges(numbers: Sequence[int]) -> str:
    runs: list[list[int]] = []
    for number in numbers:
        if not runs or number != runs[-1][-1] + 1:
            runs.append([])
        runs[-1].append(number)
    return ", ".join(
        f"{run[0]} to {run[-1]}" if run[2:] else ", ".join(map(str, run)) for run in runs
    )


def dumps(copy: Copy, opening: Sequence[Flowable], numbered_as: str) -> bytes:
    def margins(canvas: Canvas, document: BaseDocTemplate) -> None:
        _margins(canvas, copy, f"{numbered_as} {document.page}", "")

    frame = partial(Frame, leftPadding=0, rightPadding=0, topPadding=0, bottomPadding=0)
    saved = io.BytesIO()
    document = BaseDocTemplate(
        saved,
        pagesize=(WIDTH, HEIGHT),
        pageTemplates=[
            PageTemplate("opening", frame(LEFT, BOTTOM, MEASURE, TOP - BOTTOM), margins),
            PageTemplate("script", frame(0, 0, WIDTH, HEIGHT)),
        ],
        title=f"{copy.title}: {copy.owner}",
        author="",
        subject="",
        creator=CREATOR,
        initialFontName=REGULAR,
    )
    pages = (_Page(copy, number) for number in range(FIRST_PAGE, copy.setting.last_page + 1))
    document.build([*opening, NextPageTemplate("script"), PageBreak(), *pages])
    return saved.getvalue()


class _Page(Flowable):  # type: ignore[misc]
    def __init__(self, copy: Copy, number: int) -> None:
        super().__init__()
        self.copy, self.number = copy, number
        self.width, self.height = WIDTH, HEIGHT

    def draw(self) -> None:
        copy, canvas, top = self.copy, self.canv, TOP
        later = copy.marked_pages[bisect(copy.marked_pages, self.number) :][:1]
        hint = f"Your next line is on page {later[0]}" if later else ""
        rows = copy.setting.pages[self.number - FIRST_PAGE]
        if rows[-1].place in copy.marked and copy.setting.spans[rows[-1].place][1] > self.number:
            hint = "You go on over the page"
        _margins(canvas, copy, f"Page {self.number} of {copy.setting.last_page}", hint)
        for before, row, after in zip([None, *rows], rows, [*rows[1:], None], strict=False):
            first, last = (other is None or other.place != row.place for other in (before, after))
            top -= row.height
            _row(canvas, row, top, row.place in copy.marked)
            if first and row.place in copy.tags:
                _tag(canvas, copy.tags[row.place], top + 6)
            if row.style is HEADING and last:
                canvas.line(LEFT, top, RIGHT, top)
            if row.place in copy.pauses:
                if row.style is HEADING and first:
                    _pause(canvas, top + row.style.leading + 5)
                elif (
                    row.style is not HEADING
                    and last
                    and copy.setting.spans[row.place][1] == self.number
                ):
                    _pause(canvas, top - 5)


def _row(canvas: Canvas, row: Row, bottom: float, marked: bool) -> None:
    style, base = row.style, bottom + 5
    if marked:  # a little tall, so that no seam shows between rows
        canvas.rect(BAR_LEFT, bottom - 0.5, BAR_WIDTH, style.leading + 0.5, stroke=0, fill=1)
    if marked and style is CUE:
        reach = LEFT - BAR_LEFT + width(row.text, CUE) + 7
        canvas.rect(BAR_LEFT, bottom, reach, style.leading, stroke=0, fill=1)
        canvas.setFillGray(1)
    canvas.setFont(style.marked if marked else style.font, style.size)
    canvas.drawString(LEFT, base, row.text)
    canvas.setFillGray(0)
    if row.aside:
        canvas.setFont(ASIDE.font, ASIDE.size)
        canvas.drawString(LEFT + width(row.text, CUE) + ASIDE_GAP, base, row.aside)


def _tag(canvas: Canvas, text: str, base: float) -> None:
    canvas.setFont(BOLD, 8)
    canvas.drawString(RIGHT + 8, base, text)
    canvas.rect(RIGHT + 5, base - 3.5, stringWidth(text, BOLD, 8) + 6, 13)


def _pause(canvas: Canvas, level: float) -> None:
    canvas.setDash(4, 3)
    canvas.line(LEFT, level, RIGHT + 5, level)
    canvas.setDash()
    _tag(canvas, "pause", level - 3)


def _margins(canvas: Canvas, copy: Copy, page: str, hint: str) -> None:
    canvas.setFont(REGULAR, 12)
    canvas.drawRightString(RIGHT, HEAD, page)
    canvas.drawRightString(RIGHT, FOOT, hint)
    _shortened(canvas, copy.owner, "", BOLD, 12, HEAD, 340)
    _shortened(canvas, copy.title, f", version {copy.version}", REGULAR, 9, FOOT, 255)


def _shortened(
    canvas: Canvas, text: str, ending: str, font: str, size: int, base: float, room: int
) -> None:
    text = fonts.family(fonts.SANS).printable(text[:200])
    while stringWidth(text + ending, font, size) > room:
        text = text[:-2] + "\u2026"
    canvas.setFont(font, size)
    canvas.drawString(LEFT, base, text + ending)
