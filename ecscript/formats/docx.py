"""Word documents. Tracked changes are read as accepted; comments and footnotes are left out."""

import io
import zipfile
from typing import Any

import docx
from docx.oxml.ns import qn

from ecscript.errors import InputError, first_line
from ecscript.formats import loose_screenplay, plain
from ecscript.formats.paragraphs import STYLES, Paragraph, assemble
from ecscript.story.manuscript import Manuscript

MAX_UNPACKED_BYTES = 150_000_000
_LEFT_OUT = ("title", "subtitle", "toc", "transition", "caption", "shot")
_UNSEEN = "ancestor::w:del or ancestor::w:moveFrom or ancestor::w:txbxContent or w:rPr/w:vanish"


def loads(data: bytes) -> Manuscript:
    document = _opened(data)
    names = {style.style_id: (style.name or "").lower() for style in document.styles}
    styled = [
        (names.get(p.style, ""), "".join(run.text for run in p.xpath(f".//w:r[not({_UNSEEN})]")))
        for p in document.element.body.iter(qn("w:p"))
    ]
    title = next((text for style, text in styled if style == "title"), "")
    styled = [(style, text) for style, text in styled if not style.startswith(_LEFT_OUT)]
    kinds = {STYLES.get(style) for style, text in styled if text}
    if "cue" in kinds or None not in kinds:
        return assemble(title, (Paragraph(STYLES.get(s, "action"), text) for s, text in styled))
    lines = (line for _, text in styled for line in text.splitlines())
    return loose_screenplay.loads(title, lines) or plain.from_blocks(
        title, [plain.Block(text, style.startswith("heading")) for style, text in styled]
    )


def _opened(data: bytes) -> Any:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(
                    f"it unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB"
                )
        document = docx.Document(io.BytesIO(data))
        iter(document.element.body)  # a damaged one can open with no body
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib, lxml and python-docx each raise their own
        raise InputError(
            f"it is damaged, or not a Word document ({first_line(error)}). Save it again as DOCX"
        ) from None
    if document.element.getroottree().docinfo.doctype:
        raise InputError(
            "it declares a DTD or XML entities, which Word never writes. Save it again"
        )
    return document
