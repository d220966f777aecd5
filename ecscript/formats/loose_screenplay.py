"""A screenplay with neither styles nor Fountain's spacing: typed in Word, or pasted from a PDF."""

import re
from collections.abc import Iterable, Iterator

from ecscript.formats.paragraphs import SLUG, Kind, Paragraph, assemble, is_cue, is_transition
from ecscript.story.manuscript import Manuscript

TITLE_PAGE_WORDS = 60
_FINISHED = re.compile(r"[.!?\u2026\u2014-][\"'\u201d\u2019)]?$")


def loads(title: str, lines: Iterable[str]) -> Manuscript | None:
    """None if it is no screenplay. What precedes the first heading is the title page."""
    whole = assemble(title, _typed(filter(None, map(str.strip, lines))))
    scenes = tuple(scene for scene in whole.scenes if scene.heading)
    if not any(scene.speakers for scene in scenes):
        return None
    if not whole.scenes[0].heading and whole.scenes[0].length > TITLE_PAGE_WORDS:
        return None  # prose that quotes a screenplay
    return Manuscript(title=whole.title, scenes=scenes)


def _typed(lines: Iterable[str]) -> Iterator[Paragraph]:
    kind: Kind = "action"
    pieces: list[str] = []
    for line in lines:
        new = _kind(line, after=kind)
        runs_on = kind in ("action", "speech") and pieces and not _FINISHED.search(pieces[-1][-2:])
        if not (new == "action" and runs_on) or is_transition(line) or is_transition(pieces[-1]):
            yield Paragraph(kind, " ".join(pieces))
            kind, pieces = new, []
        pieces.append(line)
    yield Paragraph(kind, " ".join(pieces))


def _kind(line: str, after: Kind) -> Kind:
    if SLUG.match(line) and line.isupper():
        return "heading"
    if line.startswith("(") and line.endswith(")") and after in ("cue", "speech"):
        return "aside"
    if after in ("cue", "aside"):
        return "speech"
    name = line.partition("(")[0].strip()
    shaped = is_cue(line) and name.isupper() and len(name) <= 40 and not _FINISHED.search(name)
    return "cue" if shaped and not is_transition(line) else "action"
