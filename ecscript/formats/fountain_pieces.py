"""A Fountain file cut into its paragraphs, to be patched."""

import re
from itertools import pairwise

from ecscript.formats import fountain, loading
from ecscript.formats.patching import Element, Piece, Pieces

_NEWLINE = re.compile(r"\r\r?\n|\r|\n")
_LINE = re.compile(rf"([^\r\n]*)(?:{_NEWLINE.pattern}|\Z)")
_HIDDEN = "\0"


def cut(text: str) -> Pieces:
    newline = found[0] if (found := _NEWLINE.search(text)) else "\n"
    asides = re.compile(
        rf"{fountain.BONEYARD.pattern}|\[\[(?:(?!(?:{newline}){{2}}|\[\[|\]\]).)*\]\]", re.DOTALL
    )
    masked = asides.sub(lambda aside: _HIDDEN * len(aside[0]), text)
    spans = list(pairwise([*_starts(masked), len(text)]))
    _, paragraphs = fountain.read([loading.normalised(text[start:end]) for start, end in spans])
    pieces = []
    for (start, end), typed in zip(spans, paragraphs, strict=True):
        own = text[start:end]
        outline = re.findall(r"(?:^|(?<=[\r\n]))[ \t]*((?:#+ |=)[^\r\n]*)", asides.sub("", own))
        remains = "".join(aside + 2 * newline for aside in (*outline, *asides.findall(own)))
        dual = re.search(r"\^[ \t]*[\r\n]", masked[start:end])
        pieces.append(Piece(own, tuple(typed), remains, pinned=bool(dual)))

    def write(element: Element | None, remains: str, before: str) -> str:
        ending = before[len(before.rstrip()) :]
        missing = 2 - len(_NEWLINE.findall(ending)) if before.strip("\ufeff") else 0
        new = f"{fountain.dump_element(element)}\n\n" if element else ""
        return newline * missing + new.replace("\n", newline) + remains

    return Pieces(pieces, write)


def _starts(masked: str) -> list[int]:
    """Of each paragraph. A line of notes alone is one, and both sides of dual dialogue are one."""
    starts, previous, blank = {0: None}, "", True
    for match in _LINE.finditer(masked, int(masked.startswith("\ufeff"))):
        line = match[1].replace(_HIDDEN, "")
        kind = "heading" if fountain.CRAMPED_HEADING.match(line) else "text"
        if not match[1].strip() and (match[1] != "  " or blank):
            blank = True
            continue
        if not line.strip() and match[1] != "  ":
            kind = "notes"
        second_voice = previous == "text" and blank and line.rstrip().endswith("^")
        if (blank or {kind, previous} != {"text"}) and not second_voice:
            starts[match.start()] = None
        previous, blank = kind, False
    return list(starts)
