"""Which lines of unmarked text are headings or labels."""

import re

from ecscript.formats.paragraphs import SLUG

_COUNT = (
    "one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|[a-z]+teen|"
    "(?:twen|thir|for|fif)ty(?:[ -][a-z]+)?"
)
_ORDINAL = "first|second|third|fourth|fifth|last"
_UNIT = "chapter|act|scene|part|book|letter|stave|episode"
# These are headings even in the middle of a block.
_NAMED = re.compile(
    rf"(?:(?:{_UNIT}) (?:\d+|[ivxlc]+|{_COUNT}|the \w+)|(?:the )?(?:{_ORDINAL}) (?:{_UNIT})|"
    r"(?:the )?(?:prologue|epilogue))\s*(?:$|(?P<more>[.:,\u2013\u2014-].*))",
    re.IGNORECASE,
)
_NUMBERED = re.compile(r"(?:\d{1,3}|[IVXLC]+)(?:\.?|[.:)] +(?P<name>.+))")
BARE_NUMBER = re.compile(rf"(?i:(?:{_UNIT}) [\w-]+|\d+)[.:]?|[IVXLC]+\.?")
ENDED = re.compile(r"[.!?\u2026,;:\u2014-][\"'\u201d\u2019)\]]*$|[)\]]$")
_UNCAPITALISED = set("a an and as at but by de for from in into of on or the to von with".split())
MAX_HEADING_CHARACTERS = 80


def is_heading(text: str, alone: bool) -> bool:
    if len(text) > (2 if alone else 1) * MAX_HEADING_CHARACTERS:
        return False
    if text[:1].isupper() and (named := _NAMED.match(text)):
        # "Part one, she said, was done." is a sentence; "Scene I. A public place." is not.
        return not (named["more"] or "").startswith(",") or is_label(text)
    if numbered := alone and _NUMBERED.fullmatch(text):
        return not numbered["name"] or is_label(numbered["name"])
    return bool(SLUG.match(text)) and text.isupper()


def is_label(text: str) -> bool:
    """Short, capitalised and no sentence: a title, a chapter's name, a signature."""
    if len(text) > MAX_HEADING_CHARACTERS or (ENDED.search(text) and not text.isupper()):
        return False
    if text.isupper():
        return not re.search(r"[!?][\"'\u201d\u2019]?$", text)
    found = re.findall(r"[^\W\d][\w'\u2019-]*", text)
    return all(word[0].isupper() or word in _UNCAPITALISED for word in found)
