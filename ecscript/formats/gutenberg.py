"""Project Gutenberg's boilerplate."""

import re

_START = re.compile(
    r"^\*{3} ?START OF TH(?:E|IS) PROJECT GUTENBERG[^*]{0,400}\*{3}"
    r"|^\*END\*? ?THE SMALL PRINT.*(?:\n.+)*",
    re.MULTILINE | re.IGNORECASE,
)
_END = re.compile(r"^(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.M | re.IGNORECASE)
_CREDIT = re.compile(
    r"\s*(?:produced by|transcribed from|transcriber's note)|.*(?:\be-?text\b|gutenberg|pgdp)",
    re.IGNORECASE | re.DOTALL,
)
_PARAGRAPHS_OF_CREDITS = 8
_ERRATA = re.compile(r"^[ \t|_*]*transcriber['\u2019]?s notes?\b", re.MULTILINE | re.IGNORECASE)
_ERRATA_SHARE = 0.05


def stripped(text: str) -> str:
    """The book alone: no licence, header, or volunteers' credits and errata."""
    if start := _START.search(text):
        *opening, rest = re.split(r"\n\s*\n", text[start.end() :], maxsplit=_PARAGRAPHS_OF_CREDITS)
        kept = [p for p in opening if _END.search(p) or not _CREDIT.match(p)]
        text = "\n\n".join([*kept, rest])
    if end := _END.search(text):
        text = text[: end.start()]
    errata = _ERRATA.search(text, int(len(text) * (1 - _ERRATA_SHARE)))
    return text[: errata.start()] if errata else text
