"""A Fountain or FDX draft, opened so that a patched copy can be made of it."""

import re
from pathlib import Path

from ecscript.drafts.sources import File
from ecscript.errors import InputError
from ecscript.formats import fdx_pieces, fountain_pieces, loading, text
from ecscript.formats.paragraphs import assemble
from ecscript.story.revision import ModelLine
from ecscript.story.script import Script

_FOUNTAIN = (*loading.FOUNTAIN, ".txt")


class Editable:
    def __init__(self, file: File) -> None:
        self.script = file.script()
        refusal = InputError(f"Only Fountain and FDX can be revised. Save {file.name} as one.")
        if file.data.startswith(b"PK\x03\x04"):
            raise refusal
        self._encoding = text.encoding_of(file.data)
        content = file.data.decode(self._encoding)
        self.is_fdx = loading.is_fdx(content.removeprefix("\ufeff"), file.suffix)
        if self.is_fdx and (declared := re.search(r"""^[^>]*encoding=["']([\w-]+)""", content)):
            self._encoding = self._encoding if "utf" in declared[1].lower() else "cp1252"
        self._pieces = (fdx_pieces if self.is_fdx else fountain_pieces).cut(content)
        found = assemble("", (p for piece in self._pieces.pieces for p in piece.paragraphs))
        if [s.text for s in found.scenes] != [s.text for s in self.script.scenes]:
            raise refusal

    def require_same_kind(self, out: Path) -> None:
        if out.suffix.lower() not in (suffixes := (".fdx",) if self.is_fdx else _FOUNTAIN):
            raise InputError(f"The copy keeps the draft's format. End {out} in {suffixes[0]}.")

    def patched(self, script: Script) -> tuple[bytes, list[ModelLine]]:
        pairs = enumerate(zip(self.script.scenes, script.scenes, strict=True), 1)
        content, lines = self._pieces.patched({n: new for n, (old, new) in pairs if new != old})
        unknown = "xmlcharrefreplace" if self.is_fdx else "replace"
        return content.encode(self._encoding, unknown), lines
