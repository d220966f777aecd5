"""Markdown, without its marks, code, comments, images and links' addresses."""

import re
from itertools import pairwise

from markdown_it import MarkdownIt

from ecscript.formats import plain
from ecscript.story.manuscript import Manuscript

_FRONT_MATTER = re.compile(r"\A---\n\w[^\n:]*:.*?\n(?:---|\.\.\.)\n", re.DOTALL)
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_FOOTNOTE = re.compile(r"^\[\^\w+\]:.*(?:\n.+)*|\[\^\w+\]", re.MULTILINE)


def loads(text: str) -> Manuscript:
    for hidden in (_FRONT_MATTER, _COMMENT, _FOOTNOTE):
        text = hidden.sub("", text)
    # Writers indent paragraphs and centre lines with tags, and neither hides them from a reader.
    tokens = MarkdownIt().disable(["code", "html_block"]).parse(text)
    blocks = [
        plain.Block(
            "".join(
                "\n" if child.type.endswith("break") else child.content
                for child in token.children or ()
                if child.type not in ("image", "html_inline")
            ),
            heading=opening.type == "heading_open",
        )
        for opening, token in pairwise(tokens)
        if token.type == "inline"
    ]
    return plain.from_blocks("", blocks)
