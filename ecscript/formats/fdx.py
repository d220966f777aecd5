"""Final Draft's XML."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from defusedxml import DefusedXmlException, ElementTree

from ecscript.errors import InputError
from ecscript.formats.paragraphs import STYLES, Paragraph, assemble
from ecscript.story.manuscript import Manuscript


def loads(text: str) -> Manuscript:
    root = parsed(text)
    titles = filter(None, map(_text, root.iterfind("TitlePage/Content/Paragraph")))
    paragraphs = (p for outer in root.iterfind("Content/Paragraph") for p in typed(outer))
    return assemble(next(titles, ""), paragraphs)


def parsed(text: str) -> Element:
    try:
        root = ElementTree.fromstring(text.lstrip("\ufeff").lstrip(), forbid_dtd=True)
    except DefusedXmlException:
        raise InputError(
            "it declares a DTD or XML entities, which Final Draft never writes. Save it again"
        ) from None
    except ElementTree.ParseError as error:
        raise InputError(f"its XML is malformed ({error}). Save it again") from None
    if root.tag != "FinalDraft":
        raise InputError("it is XML, but not a Final Draft script")
    return root


def typed(outer: Element) -> Iterator[Paragraph]:
    """Notes and scene summaries nest paragraphs too, so only dual dialogue is opened."""
    for paragraph in outer.findall("DualDialogue/Paragraph") or [outer]:
        if kind := STYLES.get(paragraph.get("Type", "action").lower()):
            yield Paragraph(kind, _text(paragraph))


def _text(paragraph: Element) -> str:
    return "".join(run.text or "" for run in paragraph.iterfind("Text")).strip()
