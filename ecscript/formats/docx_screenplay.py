"""A screenplay as a Word document, in the styles that screenplay templates use."""

import io
from collections.abc import Iterator
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH as ALIGN
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Inches, Pt
from screenplain import types
from screenplain.richstring import Bold, Italic, RichString, Underline

from ecscript.formats.screenplay import Screenplay, joined, sides, turns

# Indents from the left and right in inches, and the space above in points.
_STYLES = {
    "Title": (0, 0, 200), "Subtitle": (0, 0, 12), "Scene Heading": (0, 0, 24),
    "Action": (0, 0, 12), "Character": (2, 0, 12), "Parenthetical": (1.5, 2, 0),
    "Dialogue": (1, 1.5, 0), "Transition": (0, 0, 12),
}  # fmt: skip
_KEPT_WITH_NEXT = ("Scene Heading", "Character", "Parenthetical")
_ALIGNED = {"Title": ALIGN.CENTER, "Subtitle": ALIGN.CENTER, "Transition": ALIGN.RIGHT}


def dumps(screenplay: Screenplay) -> bytes:
    document = _blank(str(screenplay.title))
    end = document.add_paragraph()  # adding before it takes constant time; appending does not
    _add(end, "Title", screenplay.title)
    for line in screenplay.credits:
        _add(end, "Subtitle", line)
    if screenplay.small_print:
        small_print = _add(end, "Subtitle", joined(screenplay.small_print))
        small_print.alignment, small_print.paragraph_format.space_before = ALIGN.LEFT, Pt(160)
    new_page = True
    for paragraph in screenplay:
        if isinstance(paragraph, types.DualDialog):
            added = _side_by_side(document, end, paragraph)
        else:
            added = [_add(end, style, text) for style, text in _styled(paragraph)]
        if getattr(paragraph, "centered", False):
            added[0].alignment = ALIGN.CENTER
        if added and new_page:
            added[0].paragraph_format.page_break_before = True
        new_page = not added
    saved = io.BytesIO()
    document.save(saved)
    return saved.getvalue()


def _blank(title: str) -> Any:
    document: Any = docx.Document()
    about = document.core_properties
    about.title, about.author, about.comments = title[:255], "", ""
    normal = document.styles["Normal"]
    normal.font.name, normal.font.size = "Courier New", Pt(12)
    normal.paragraph_format.space_after, normal.paragraph_format.line_spacing = 0, 1
    for name, (left, right, above) in _STYLES.items():
        if name in document.styles:
            document.styles[name].delete()
        style = document.styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH, name.endswith("itle"))
        style.base_style, style.quick_style = normal, True
        style.font.bold = name in ("Title", "Scene Heading")
        shape = style.paragraph_format
        shape.left_indent, shape.right_indent = Inches(left), Inches(right)
        shape.space_before, shape.alignment = Pt(above), _ALIGNED.get(name)
        shape.keep_with_next = name in _KEPT_WITH_NEXT
    document.styles["Title"].font.size = Pt(24)
    (section,) = document.sections
    section.left_margin, section.right_margin = Inches(1.5), Inches(1)
    section.different_first_page_header_footer = True
    (header,) = section.header.paragraphs
    header.alignment = ALIGN.RIGHT
    header._p.append(OxmlElement("w:fldSimple", {qn("w:instr"): "PAGE"}))
    return document


def _styled(paragraph: object) -> Iterator[tuple[str, RichString]]:
    names = {types.Slug: "Scene Heading", types.Action: "Action", types.Transition: "Transition"}
    if lines := getattr(paragraph, "lines", None):
        yield names[type(paragraph)], joined(lines)
    for speech in sides(paragraph):
        yield "Character", speech.character
        for aside, text in turns(speech):
            yield "Parenthetical" if aside else "Dialogue", text


def _add(before: Any, style: str, text: RichString) -> Any:
    paragraph = before.insert_paragraph_before()
    paragraph._p.style = style.replace(" ", "")  # by name, python-docx searches every style
    for segment in text.segments:
        run = paragraph.add_run(segment.text)
        for emphasis in {Bold, Italic, Underline} & segment.styles:
            setattr(run, emphasis.name(), True)
    return paragraph


def _side_by_side(document: Any, before: Any, dual: types.DualDialog) -> list[Any]:
    table = document.add_table(rows=1, cols=2)
    before._p.addprevious(table._tbl)
    added = []
    for cell, speech in zip(table.rows[0].cells, sides(dual), strict=True):
        (empty,) = cell.paragraphs
        for style, text in _styled(speech):
            added.append(_add(empty, style, text))
            shape = added[-1].paragraph_format
            shape.left_indent, shape.right_indent = Inches(_STYLES[style][0] - 1), 0
        cell._tc.remove(empty._p)
    return added
