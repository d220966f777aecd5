"""A screenplay as a PDF in the trade's layout."""

import io

from screenplain.export.pdf import Settings, to_pdf

from ecscript.formats import fonts
from ecscript.formats.screenplay import Screenplay


def dumps(screenplay: Screenplay) -> bytes:
    """In the first font that has the most of its characters. Those left are respelt in place."""
    text = "".join(segment.text for segment in screenplay.segments())
    saved = io.BytesIO()
    with fonts.IN_USE:
        family = fonts.family(fonts.COURIER)
        if family.lacks(text):
            families = map(fonts.family, (fonts.COURIER, fonts.MONO, fonts.SANS))
            family = min(families, key=lambda family: len(family.lacks(text)))
        family.warn_of(text)
        screenplay.respell(family.printable)
        # screenplain prints only the keys that it knows.
        title_page = {
            "Title": screenplay.get_rich_attribute("Title"),
            "Credit": screenplay.credits,
            "Contact": screenplay.small_print,
        }
        settings = Settings(font_settings=family.settings)
        to_pdf(Screenplay(title_page, screenplay.paragraphs), saved, settings=settings)
    return saved.getvalue()
