"""Fountain, the plain-text screenplay format."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from screenplain import types
from screenplain.parsers.fountain import parse

from ecscript.formats.paragraphs import Paragraph, assemble, cue_key, extension_of, is_cue
from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Action, Dialogue, Scene, Script

_UNDERSCORE = "\ue7ff"  # stands in for an escaped one, which screenplain would read as emphasis
BONEYARD = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_HEADING = re.compile(
    r"(?:\A|(?<=\n\n)|(?<=\n\r\n)|(?<=\n \n)|(?<=\n \r\n))"
    r"(?=(?:(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|\.[^.\s]).*(?:\n\s*\n|\s*\Z))",
    re.IGNORECASE,
)
_TITLE_PAGE = re.compile(r"(?i)(?:title|credit|authors?|source|draft date|date|contact|copyright):")
_NOTE = re.compile(r"\[\[(?:(?!\n\n|\[\[|\]\]).)*\]\]", re.DOTALL)
_OUTLINE = re.compile(r"^[ \t]*(?:#+ |=).*\n?", re.MULTILINE)
CRAMPED_HEADING = re.compile(r"^[ \t]*((?:INT|EXT|I/E)[. /][^a-z\n]*)$", re.MULTILINE)


def dumps(script: Script) -> str:
    return "\n".join([title_page(script.title), *map(dump_scene, script.scenes)])


def title_page(title: str) -> str:
    return f"Title: {_literal(title)}\n"


def split(text: str) -> tuple[str, list[str]]:
    """What precedes the first scene, and each scene's own text. Together they are `text`."""
    visible = BONEYARD.sub(lambda hidden: "x" * len(hidden[0]), text)
    cuts = [0, *(heading.start() for heading in _HEADING.finditer(visible)), len(text)]
    opening, *scenes = (text[start:end] for start, end in pairwise(cuts))
    return opening, scenes


def loads(text: str) -> Manuscript:
    """A writer's own file, forgiving what people and their editors do to the format."""
    title, (paragraphs,) = read([text])
    return assemble(title, paragraphs)


def read(parts: Sequence[str]) -> tuple[str, list[list[Paragraph]]]:
    """The title of a file that was cut between paragraphs, and the paragraphs of each part."""
    screenplays, begun = [], False
    for text in map(_tidied, parts):
        titled = not begun and _TITLE_PAGE.match(text)  # or `ANNA: Hello` would be a title page
        screenplays.append(_parsed(text if titled else f"\n{text}"))
        begun = begun or bool(text)
    title = " ".join(str(line) for s in screenplays for line in s.get_rich_attribute("Title"))
    speeches = (side for s in screenplays for paragraph in s for side in _sides(paragraph))
    cues = {cue_key(str(speech.character)) for speech in speeches}
    return _unescaped(title), [
        [Paragraph(kind, _unescaped(t)) for paragraph in s for kind, t in _typed(paragraph, cues)]
        for s in screenplays
    ]


def _tidied(text: str) -> str:
    text = re.sub(r"(?m)^(?!  $)[ \t\xa0]+$|(?<=\S)[ \t]+$", "", BONEYARD.sub("", text)).lstrip()
    return CRAMPED_HEADING.sub(r"\n\1\n", _OUTLINE.sub("", _NOTE.sub("", text)))


def _parsed(text: str) -> types.Screenplay:
    screenplay = parse(io.StringIO(text.replace(r"\_", _UNDERSCORE)))
    for index, paragraph in enumerate(screenplay.paragraphs):
        if isinstance(paragraph, types.Dialog) and not is_cue(str(paragraph.character)):
            lines = [paragraph.character, *(line for _, line in paragraph.blocks)]
            screenplay.paragraphs[index] = types.Action(lines)
    return screenplay


def _typed(paragraph: object, cues: set[str]) -> Iterator[Paragraph]:
    if isinstance(paragraph, types.Slug):
        yield Paragraph("heading", str(paragraph.line))
    elif isinstance(paragraph, types.Action):
        first, *rest = paragraph.lines
        opening = str(first)
        if rest and is_cue(opening) and cue_key(opening) in cues and not opening.endswith("."):
            paragraph = types.Dialog(first, rest)  # such as `John (cont'd)`
        else:
            yield Paragraph("action", " ".join(str(line).lstrip("~") for line in paragraph.lines))
    for speech in _sides(paragraph):
        yield Paragraph("cue", str(speech.character))
        for aside, lines in groupby(speech.blocks, lambda block: block[0]):
            text = " ".join(str(line).lstrip("~") for _, line in lines)
            # A speech that opens with its parenthetical on the same line.
            if aside and not text.endswith(")") and ")" in text:
                manner, _, text = text.partition(")")
                yield Paragraph("aside", manner)
                aside = False
            yield Paragraph("aside" if aside else "speech", text)


def _sides(paragraph: object) -> list[types.Dialog]:
    if isinstance(paragraph, types.DualDialog):
        return [paragraph.left, paragraph.right]
    return [paragraph] if isinstance(paragraph, types.Dialog) else []


def load_scene(text: str, names: Sequence[str] = ()) -> Scene:
    """One scene from `split`, without its notes, transitions and emphasis.

    A cue for one of `names` takes that spelling.
    """
    spelling = {name.upper(): name for name in names}
    heading, elements = "", list[Action | Dialogue]()
    for paragraph in _parsed("\n" + text):
        if isinstance(paragraph, types.Slug):
            heading = str(paragraph.line)
        elif isinstance(paragraph, types.Action):
            elements.append(Action(text=_unescaped(" ".join(map(str, paragraph.lines)))))
        elements += [_load_dialogue(side, spelling) for side in _sides(paragraph)]
    return Scene(heading=heading, elements=tuple(elements))


def _load_dialogue(dialogue: types.Dialog, spelling: dict[str, str]) -> Dialogue:
    cue = str(dialogue.character).partition("(")[0].strip()
    return Dialogue(
        speaker=spelling.get(cue.upper(), cue),
        extension=extension_of(str(dialogue.character)),
        parenthetical=" ".join(str(line).strip("()") for aside, line in dialogue.blocks if aside),
        text=_unescaped(" ".join(str(line) for aside, line in dialogue.blocks if not aside)),
    )


def _unescaped(text: str) -> str:
    return text.replace(_UNDERSCORE, "_").replace("\u200b", "")


def dump_scene(scene: Scene) -> str:
    return "\n\n".join([_heading(scene.heading), *map(dump_element, scene.elements)]) + "\n"


def _heading(heading: str) -> str:
    text = _literal(heading).replace("#", "No. ").lstrip(". ")
    return text if re.match(r"(INT|EXT)[. ]", text) else f".{text}"


def dump_element(element: Action | Dialogue) -> str:
    text = _literal(element.text)
    if isinstance(element, Action):
        # Unforced, these would read as a heading, a transition, a section or the like.
        plain = text[:1].isalpha() and not text.isupper()
        return text if plain and not re.match(r"(?i)(INT|EXT|EST|I/E)\b", text) else f"!{text}"
    return "\n".join([_cue(element), *_parenthetical(element), _speech(text)])


def _cue(dialogue: Dialogue) -> str:
    name = _literal(dialogue.cue).upper()
    plain = name[:1].isalpha() and name.isupper() and not re.match(r"(INT|EXT|EST)\b", name)
    return name if plain else f"@{name}"


def _parenthetical(dialogue: Dialogue) -> list[str]:
    return [f"({_literal(dialogue.parenthetical)})"] if dialogue.parenthetical else []


def _speech(text: str) -> str:
    """A line that opens with a bracket would read as a parenthetical, and with ~ as a lyric."""
    return f"\u200b{text}" if text.startswith(("(", "~")) else text


def _literal(text: str) -> str:
    """One line, in which no emphasis, note or boneyard can open."""
    text = " ".join(text.split()).replace("*", r"\*").replace("_", r"\_")
    return re.sub(r"\[(?=\[)", "[ ", text)
