"""The fonts that PDFs embed, and what is printed for a character that they lack."""

import threading
import unicodedata
import warnings
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import matplotlib
from reportlab.pdfbase import pdfmetrics
from screenplain.export.pdf import FontSettings, get_courier_prime_settings

from ecscript.formats.screenplay import code_of

COURIER, MONO, SANS = "Courier Prime", "DejaVuSansMono", "DejaVuSans"
# ReportLab's fonts are global, and read their files from a position that they share.
IN_USE = threading.RLock()


class UnprintableWarning(UserWarning):
    """A PDF shows a code in place of some characters."""


@dataclass(frozen=True)
class Family:
    settings: FontSettings
    characters: frozenset[str]

    def lacks(self, text: str) -> list[str]:
        odd = set(unicodedata.normalize("NFC", text)) - self.characters
        return sorted(c for c in odd if not c.isspace() and not _is_invisible(c))

    def printable(self, text: str) -> str:
        if self.characters.issuperset(text):
            return text
        return "".join(map(self._printed, unicodedata.normalize("NFC", text)))

    def _printed(self, character: str) -> str:
        if character in self.characters:
            return character
        if character.isspace():
            return " "
        return "" if _is_invisible(character) else code_of(character)

    def warn_of(self, text: str) -> str:
        """The warning, if the text calls for one."""
        if not (lacking := self.lacks(text)):
            return ""
        warning = (
            f"The PDF shows a code such as {code_of(lacking[0])} for {len(lacking):,} of the "
            "script's characters, which its font cannot print. Spell those words another way, "
            "or export to DOCX or HTML."
        )
        warnings.warn(warning, UnprintableWarning, stacklevel=2)
        return warning


@cache
def family(name: str) -> Family:
    """Its faces are `name`, and that with " Bold", " Italic" or " Bold Italic"."""
    settings = get_courier_prime_settings() if name == COURIER else _dejavu(name)
    faces = (pdfmetrics.getFont(name + face) for face in ("", " Bold", " Italic", " Bold Italic"))
    shared = set.intersection(*(set(font.face.charToGlyph) for font in faces))
    # ReportLab would draw Hebrew and Arabic backwards.
    drawn = (c for c in map(chr, shared) if unicodedata.bidirectional(c) not in ("R", "AL"))
    return Family(settings, frozenset(c for c in drawn if c >= " " and not _is_invisible(c)))


def _dejavu(name: str) -> FontSettings:
    stem = Path(matplotlib.get_data_path(), "fonts", "ttf", name)
    settings = FontSettings(name)
    settings.file_normal, settings.file_bold = f"{stem}.ttf", f"{stem}-Bold.ttf"
    settings.file_italic = f"{stem}-Oblique.ttf"
    settings.file_bold_italic = f"{stem}-BoldOblique.ttf"
    settings.register()
    return settings


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"
