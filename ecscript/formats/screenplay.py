"""A script with what `Script` leaves out: a title page, transitions, dual dialogue and emphasis.

The paragraphs are screenplain's, so that its writers can take them.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby

from screenplain import types
from screenplain.richstring import RichString, Segment, plain

from ecscript.formats.paragraphs import Paragraph
from ecscript.story.script import Action, Dialogue, Script

# What XML forbids, other control characters, and the code points that stand in for emphasis.
_UNWRITABLE = re.compile(
    r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ue700-\ue706\ue7ff\ufffe\uffff]"
)
_CENTRED_KEYS = ("Credit", "Author", "Authors", "Source")


@dataclass
class Screenplay:
    """`title_page` has Fountain's keys."""

    title_page: dict[str, list[RichString]]
    paragraphs: list[object]

    def __iter__(self) -> Iterator[object]:
        return iter(self.paragraphs)

    def get_rich_attribute(self, key: str) -> list[RichString]:
        return self.title_page.get(key, [])

    @property
    def title(self) -> RichString:
        return joined(self.get_rich_attribute("Title"))

    @property
    def credits(self) -> list[RichString]:
        return [line for key in _CENTRED_KEYS for line in self.get_rich_attribute(key)]

    @property
    def small_print(self) -> list[RichString]:
        """The rest of the title page."""
        keys = (key for key in self.title_page if key not in ("Title", *_CENTRED_KEYS))
        return [line for key in keys for line in self.title_page[key]]

    def segments(self) -> Iterator[Segment]:
        lines = [line for value in self.title_page.values() for line in value]
        for paragraph in self:
            lines += getattr(paragraph, "lines", ())
            lines += filter(None, [getattr(paragraph, "scene_number", None)])
            for speech in sides(paragraph):
                lines += [speech.character, *(line for _, line in speech.blocks)]
        return (segment for line in lines for segment in line.segments)

    def respell(self, spelling: Callable[[str], str]) -> None:
        for segment in self.segments():
            segment.text = spelling(segment.text)


def of_script(script: Script) -> Screenplay:
    """Headings and cues take capitals. Only the first scene can do without a heading."""
    paragraphs: list[object] = []
    for number, scene in enumerate(script.scenes, 1):
        if scene.heading or number > 1:
            paragraphs.append(types.Slug(line_of(scene.heading.upper() or f"SCENE {number}")))
        paragraphs += [paragraph_of(element) for element in scene.elements if element.text]
    return Screenplay({"Title": [line_of(script.title)]}, paragraphs)


def paragraph_of(element: Action | Dialogue) -> object:
    if isinstance(element, Action):
        return types.Action([line_of(element.text)])
    speech = types.Dialog(line_of(element.cue.upper()))
    if element.parenthetical:
        speech.blocks.append((True, line_of(f"({element.parenthetical})")))
    speech.blocks.append((False, line_of(element.text)))
    return speech


def line_of(text: str) -> RichString:
    return plain(writable(" ".join(text.split())))


def writable(text: str) -> str:
    return _UNWRITABLE.sub(lambda found: code_of(found[0]), text)


def code_of(character: str) -> str:
    """What stands for a character that a file or a font cannot hold."""
    return f"[U+{ord(character):04X}]"


def sides(paragraph: object) -> list[types.Dialog]:
    if isinstance(paragraph, types.DualDialog):
        return [paragraph.left, paragraph.right]
    return [paragraph] if isinstance(paragraph, types.Dialog) else []


def turns(speech: types.Dialog) -> list[tuple[bool, RichString]]:
    """Each parenthetical (True), and the lines between them as one."""
    groups = groupby(speech.blocks, lambda block: block[0])
    return [(aside, joined(line for _, line in lines)) for aside, lines in groups]


def joined(lines: Iterable[RichString], between: str = "\n") -> RichString:
    segments = [s for line in lines for s in (Segment(between, ()), *line.segments)]
    return RichString(*segments[1:])


def sliced(line: RichString, start: int, end: int | None = None) -> RichString:
    end = len(str(line)) if end is None else end
    segments, at = [], 0
    for segment in line.segments:
        if text := segment.text[max(start - at, 0) : max(end - at, 0)]:
            segments.append(Segment(text, segment.styles))
        at += len(segment.text)
    return RichString(*segments)


def typed(paragraph: object) -> Iterator[Paragraph]:
    """As plain text, for `assemble`."""
    if isinstance(paragraph, types.Slug):
        yield Paragraph("heading", str(paragraph.line))
    elif isinstance(paragraph, types.Action):
        yield Paragraph("action", " ".join(map(str, paragraph.lines)))
    for speech in sides(paragraph):
        yield Paragraph("cue", str(speech.character))
        for aside, text in turns(speech):
            yield Paragraph("aside" if aside else "speech", str(text).replace("\n", " "))
