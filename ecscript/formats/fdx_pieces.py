"""A Final Draft file cut into its paragraphs, to be patched. Its XML is never rebuilt."""

import re
from itertools import pairwise
from xml.etree.ElementTree import Element as Node
from xml.parsers import expat
from xml.sax.saxutils import escape, quoteattr

from ecscript.formats import fdx
from ecscript.formats.patching import Element, Piece, Pieces
from ecscript.story.script import Dialogue


def cut(text: str) -> Pieces:
    root = fdx.parsed(text)  # first, since it refuses entities
    lead = len(text) - len(text.lstrip("\ufeff \t\r\n"))
    data = text[lead:].encode()
    marks = _marks(data)
    nodes = iter(root.iterfind("Content/*"))
    pieces = [Piece(text[:lead])]
    tops = [index for index, (_, depth, _) in enumerate(marks) if depth <= 3]
    for first, last in pairwise(tops):
        own = [
            (name, data[start:end].decode())
            for (start, _, name), (end, _, _) in pairwise(marks[first : last + 1])
        ]
        is_element = marks[first][1] == 3 and own[0][0] != "#"
        piece = _piece(next(nodes), own) if is_element else Piece(own[0][1])
        if piece.paragraphs and piece.paragraphs[0].kind in ("aside", "speech"):
            piece = _joined(pieces.pop(), piece) if _is_speech(pieces[-1]) else piece
        pieces.append(piece)
    indent = found[1] if (found := re.search(r"<Content>(\s*)<", text)) else ""
    revisions = root.find("Revisions[@RevisionMode='Yes']")
    mark = "" if revisions is None else f" RevisionID={quoteattr(revisions.get('ActiveSet', '1'))}"
    inner = indent and f"{indent}  "

    def write(element: Element | None, remains: str, _before: str) -> str:
        typed = _typed(element) if element else [("Action", "")]
        return "".join(
            f'<Paragraph Type="{kind}">{inner}{remains * (n == len(typed))}'
            f"<Text{mark}>{escape(text)}</Text>{indent}</Paragraph>{indent}"
            for n, (kind, text) in enumerate(typed, 1)
        )

    return Pieces(pieces, write)


def _marks(data: bytes) -> list[tuple[int, int, str]]:
    """The place, depth and name of what starts and ends the script's paragraphs and their parts."""
    parser, path, marks = expat.ParserCreate("utf-8"), list[str](), [(0, 0, "")]

    def note(depth: int, name: str) -> None:
        if path[1:2] == ["Content"] and depth <= 4:
            marks.append((parser.CurrentByteIndex, depth, name))

    def start(name: str, _attributes: object) -> None:
        path.append(name)
        note(len(path), name)

    def end(_name: str) -> None:
        if len(path) in (2, 3):
            note(4 if len(path) == 3 else 2, "/")
        path.pop()

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.CommentHandler = lambda _text: note(len(path) + 1, "#")
    parser.Parse(data, True)
    return [*marks, (len(data), 0, "")]


def _piece(node: Node, parts: list[tuple[str, str]]) -> Piece:
    """A replaced paragraph's notes and unknown elements pass to the one in its place."""
    typed = tuple(fdx.typed(node)) if node.tag == "Paragraph" else ()
    remains = "".join(text for name, text in parts[1:-1] if name != "Text")
    dual = node.find("DualDialogue") is not None
    return Piece("".join(text for _, text in parts), typed, remains, pinned=dual)


def _is_speech(piece: Piece) -> bool:
    return bool(piece.paragraphs) and piece.paragraphs[0].kind == "cue"


def _joined(first: Piece, second: Piece) -> Piece:
    return Piece(
        first.text + second.text,
        first.paragraphs + second.paragraphs,
        first.remains + second.remains,
        first.pinned or second.pinned,
    )


def _typed(element: Element) -> list[tuple[str, str]]:
    if not isinstance(element, Dialogue):
        return [("Action", element.text)]
    aside = [("Parenthetical", f"({element.parenthetical})")] if element.parenthetical else []
    return [("Character", element.cue), *aside, ("Dialogue", element.text)]
