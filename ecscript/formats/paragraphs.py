"""From typed paragraphs, whatever file they came out of, to a manuscript."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Literal, NamedTuple

from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Action, Dialogue, Scene

Kind = Literal["heading", "action", "cue", "aside", "speech"]

# The names that Final Draft and screenplay templates for Word give their paragraphs.
STYLES: dict[str, Kind] = {
    "scene heading": "heading", "slugline": "heading", "action": "action", "general": "action",
    "character": "cue", "parenthetical": "aside", "dialogue": "speech", "dialog": "speech",
    "lyrics": "speech",
}  # fmt: skip
SLUG = re.compile(r"(?:\d+[A-Z]?\.? +)?(?:INT|EXT|EST|I/E)[. /]")

_TRANSITION = re.compile(
    r"[(\[]?(?:[A-Z ]{1,30} TO(?::| BLACK| WHITE)|(?i:fade (?:in|out|to black)|cut to|the end|"
    r"end of (?:act|scene|play|episode)[\w ]{0,9}|black ?out|curtain|continued|more|finis))"
    r"[.:]?[)\]]?"
)
_EXTENSION = re.compile(r"\s*(?:\(.*|\^|\b(?:V\.O|O\.[SC])\.?|\bCONT['\u2019]D\.?)\s*$", re.I)
_MARK = re.compile(r"\(([^()]*)\)|\b(V\.O\.?|O\.[SC]\.?)")


class Paragraph(NamedTuple):
    kind: Kind
    text: str


def is_transition(text: str) -> bool:
    return bool(_TRANSITION.fullmatch(text))


def is_cue(line: str) -> bool:
    """A name and its extensions alone. `MARA (30s) runs in` is action."""
    return bool(re.fullmatch(r"[^(]+(?:\([^()]*\)\s*)*(?:CONT['\u2019]D|\^)?", line.strip()))


def cue_key(cue: str) -> str:
    """The same for `MRS. LEE`, `Mrs Lee (V.O.)` and `MRS. LEE CONT'D`."""
    return _name(cue).casefold().replace(".", "").replace("\u2019", "'")


def _name(cue: str) -> str:
    return " ".join(_EXTENSION.sub("", cue[:200].strip()).strip("@:. ").split())


def extension_of(cue: str) -> str:
    """Such as V.O. That a speech is continued says nothing about it."""
    marks = _MARK.findall(cue[:200].upper())
    return " ".join(m for pair in marks if (m := "".join(pair).strip()) and "CONT" not in m)


def assemble(title: str, paragraphs: Iterable[Paragraph], transitions: bool = False) -> Manuscript:
    """Each speaker takes their commonest spelling. Transitions are dropped unless asked for."""
    tidy = [Paragraph(kind, " ".join(text.split())) for kind, text in paragraphs]
    tidy = [
        p
        for p in tidy
        if p.text and (transitions or p.kind != "action" or not is_transition(p.text))
    ]
    spellings = defaultdict[str, Counter[str]](Counter)
    for cue in (text for kind, text in tidy if kind == "cue"):
        spellings[cue_key(cue)][_name(cue)] += 1
    scenes: list[tuple[str, list[Action | Dialogue]]] = [("", [])]
    speaker = extension = aside = ""
    for kind, text in tidy:
        if kind == "heading":
            scenes.append((text, []))
            speaker = ""
        elif kind == "cue":
            speaker, aside = spellings[cue_key(text)].most_common(1)[0][0], ""
            extension = extension_of(text)
        elif kind == "aside":
            aside = re.sub(r"^[(\[]|[)\]]$", "", text).strip()
        elif kind == "speech" and speaker:
            scenes[-1][1].append(
                Dialogue(speaker=speaker, extension=extension, parenthetical=aside, text=text)
            )
            aside = ""
        else:
            scenes[-1][1].append(Action(text=text))
    return Manuscript(
        title=" ".join(title.split()),
        scenes=tuple(Scene(heading=h, elements=tuple(e)) for h, e in scenes if h or e),
    )
