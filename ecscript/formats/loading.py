"""Any file that a writer brings, as a manuscript. The caller names the file in errors."""

import re
import unicodedata

from ecscript.errors import InputError
from ecscript.formats import fdx, fountain, gutenberg, loose_screenplay, plain
from ecscript.formats.text import decode, require_size
from ecscript.story.manuscript import Manuscript

MAX_FILE_BYTES = 50_000_000
MAX_CHARACTERS = 15_000_000
FOUNTAIN = (".fountain", ".spmd")

_SAVE_AS = "Save it as DOCX, FDX, Fountain or plain text"
_UNREAD = {b"%PDF": "PDF", b"{\\rtf": "RTF", b"\xd0\xcf\x11\xe0": "an old or locked Word file"}
_BINARY = re.compile(r"[\x00-\x08\x0e-\x19\x1b-\x1f]")
_INVISIBLE = re.compile(r"[\ufeff\u00ad\x1a]")
_LINE_END = re.compile(r"\r\r?\n|[\r\x0b\x0c\x85\u2028\u2029]")
_SCREENPLAY = re.compile(r"\ATitle:|^[ \t\d]*(?:(?i:INT|EXT)[. ]|I/E|\.[A-Z]|@\w)", re.MULTILINE)
_MARKDOWN = re.compile(r"^#{1,6} |\]\(http", re.MULTILINE)


def from_bytes(data: bytes, suffix: str) -> Manuscript:
    _require_readable(data, _SAVE_AS)
    if data and (suffix == ".docx" or data.startswith(b"PK\x03\x04")):
        from ecscript.formats import docx  # slow to import

        return docx.loads(data)
    return from_text(decoded(data), suffix)


def plain_text(data: bytes) -> str:
    """For lists and tables, which come in no other format."""
    advice = "Save it as plain text or CSV"
    _require_readable(data, advice)
    if data.startswith(b"PK\x03\x04") or _BINARY.search(text := decoded(data)):
        raise InputError(f"it is not plain text. {advice}")
    if not text.strip():
        raise InputError("it is empty")
    return normalised(text).replace("\u00a0", " ")


def _require_readable(data: bytes, advice: str) -> None:
    require_size(len(data), "it", MAX_FILE_BYTES)
    for signature, kind in _UNREAD.items():
        if data.startswith(signature):
            raise InputError(f"it is {kind}. {advice}")


def decoded(data: bytes) -> str:
    return decode(data, "it", MAX_FILE_BYTES).removeprefix("\ufeff")


def is_fdx(text: str, suffix: str) -> bool:
    return suffix == ".fdx" or bool(re.match(r"\s*<(?:\?xml|FinalDraft|!DOCTYPE)", text))


def normalised(text: str) -> str:
    return unicodedata.normalize("NFC", _INVISIBLE.sub("", _LINE_END.sub("\n", text)))


def from_text(text: str, suffix: str = "") -> Manuscript:
    """The suffix names the format. With another suffix, or none, the text itself shows it."""
    if _BINARY.search(text):
        raise InputError(f"it is binary, not text. {_SAVE_AS}")
    if not text.strip():
        raise InputError("it is empty")
    if re.match(r"(?i)\s*<(?:!DOCTYPE )?html", text):
        raise InputError(f"it is HTML. {_SAVE_AS}")
    if is_fdx(text, suffix):
        return fdx.loads(text)
    if len(text) > MAX_CHARACTERS:
        raise InputError(f"it is over the limit of {MAX_CHARACTERS:,} characters. Split it")
    text = normalised(text)
    if suffix in FOUNTAIN:
        return fountain.loads(text)
    text = gutenberg.stripped(text)
    is_markdown = suffix in (".md", ".markdown")
    if not is_markdown and _SCREENPLAY.search(text):
        screenplay = fountain.loads(text)
        spaced = re.search(r"\n[^\S\n]*\n", text.strip())
        if spaced and any(scene.speakers and scene.heading for scene in screenplay.scenes):
            return screenplay
        if loose := loose_screenplay.loads("", text.splitlines()):
            return loose
    if is_markdown or _MARKDOWN.search(text):
        from ecscript.formats import markdown  # slow to import

        return markdown.loads(text)
    return plain.loads(text)
