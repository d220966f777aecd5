"""Final Draft's XML to and from a screenplay, with its title page and emphasis."""

import io
import re
from collections.abc import Iterable
from xml.etree.ElementTree import Element, SubElement, tostring

from screenplain import types
from screenplain.export.fdx import style_names, to_fdx
from screenplain.richstring import RichString, Segment

from ecscript.formats import fdx
from ecscript.formats.paragraphs import STYLES
from ecscript.formats.screenplay import Screenplay, joined, line_of, sides, sliced, turns

# Blank lines above the title, and between the credits and the small print.
TITLE_PAGE_GAP = 16


def loads(text: str) -> Screenplay:
    root = fdx.parsed(text)
    title_page: dict[str, list[RichString]] = {}
    for paragraph in root.iterfind("TitlePage/Content/Paragraph"):
        if lines := _lines(paragraph):
            key = "Credit" if paragraph.get("Alignment") == "Center" else "Contact"
            title_page.setdefault(key if title_page else "Title", []).extend(lines)
    return Screenplay(title_page, _paragraphs(root.iterfind("Content/Paragraph")))


def _paragraphs(elements: Iterable[Element]) -> list[object]:
    """Kinds that Fountain lacks, such as a shot, become action."""
    found: list[object] = []
    cue = None
    for element in elements:
        name, lines = element.get("Type", "action").lower(), _lines(element)
        kind = STYLES.get(name)
        if element.get("StartsNewPage") == "Yes" and found:
            found.append(types.PageBreak())
        if together := _paragraphs(element.findall("DualDialogue/Paragraph")):
            paired = [type(side) for side in together] == [types.Dialog] * 2
            found += [types.DualDialog(*together)] if paired else together
        elif not lines:
            continue
        elif kind == "heading":
            number = element.get("Number")
            found.append(types.Slug(joined(lines, " "), line_of(number) if number else None))
            cue = None
        elif kind == "cue":
            found.append(types.Dialog(cue := joined(lines, " ")))
        elif kind in ("aside", "speech") and cue:
            if not isinstance(found[-1], types.Dialog):  # the speech goes on after some action
                found.append(types.Dialog(cue))
            lines = [_bracketed(joined(lines, " "))] if kind == "aside" else lines
            sides(found[-1])[0].blocks += [(kind == "aside", line) for line in lines]
        elif name == "transition":
            found.append(types.Transition(joined(lines, " ")))
        else:
            found.append(types.Action(lines, centered=element.get("Alignment") == "Center"))
    return found


def _lines(paragraph: Element) -> list[RichString]:
    whole = RichString(
        *(
            Segment(
                run.text, [s for s, name in style_names.items() if name in run.get("Style", "")]
            )
            for run in paragraph.iterfind("Text")
            if run.text
        )
    )
    lines = re.finditer(r"\S(?:[^\n\r\x85\u2028\u2029]*\S)?", str(whole))
    return [sliced(whole, *line.span()) for line in lines]


def _bracketed(line: RichString) -> RichString:
    if line.startswith("(") and line.endswith(")"):
        return line
    return line_of(f"({str(line).strip('()[]')})")


def dumps(screenplay: Screenplay) -> bytes:
    """screenplain writes the paragraphs, but no title page, scene numbers or page breaks."""
    body = io.StringIO()
    to_fdx(map(_whole_speeches, screenplay), body)
    root = fdx.parsed(body.getvalue())
    written = root.iterfind("Content/Paragraph")
    new_page = False
    for paragraph in screenplay:
        if not isinstance(paragraph, types.PageBreak):
            element = next(written)
            if new_page:
                element.set("StartsNewPage", "Yes")
            if number := getattr(paragraph, "scene_number", None):
                element.set("Number", str(number))
            for _ in turns(paragraph) if isinstance(paragraph, types.Dialog) else ():
                next(written)
        new_page = isinstance(paragraph, types.PageBreak)
    _title_page(SubElement(SubElement(root, "TitlePage"), "Content"), screenplay)
    return bytes(tostring(root, encoding="UTF-8", xml_declaration=True))


def _whole_speeches(paragraph: object) -> object:
    """Otherwise each line of a speech would be a paragraph of its own."""
    speeches = []
    for side in sides(paragraph):
        speeches.append(types.Dialog(side.character))
        speeches[-1].blocks = turns(side)
    return types.DualDialog(*speeches) if speeches[1:] else next(iter(speeches), paragraph)


def _title_page(content: Element, screenplay: Screenplay) -> None:
    blank = RichString()
    gap = [blank] * TITLE_PAGE_GAP
    centred = [*gap, screenplay.title, blank, *screenplay.credits, *gap]
    for alignment, lines in (("Center", centred), ("Left", screenplay.small_print)):
        for line in lines:
            paragraph = SubElement(content, "Paragraph", Alignment=alignment)
            for segment in line.segments:
                style = "+".join(style_names[style] for style in segment.get_ordered_styles())
                SubElement(paragraph, "Text", Style=style).text = segment.text
