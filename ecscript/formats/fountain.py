"""Fountain, the plain-text screenplay format."""

import io
import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

from screenplain import types
from screenplain.parsers.fountain import parse
from screenplain.richstring import Bold, Italic, RichString, Underline

from ecscript.formats.paragraphs import Paragraph, assemble, cue_key, extension_of, is_cue
from ecscript.formats.screenplay import (
    Screenplay,
    joined,
    line_of,
    paragraph_of,
    sides,
    sliced,
    typed,
)
from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Action, Dialogue, Scene, Script

_UNDERSCORE = "\ue7ff"  # stands in for an escaped one, which screenplain would read as emphasis
# Fountain escapes only * and _. Its other marks lose their power after this invisible character.
_BREAK = "\u200b"
_MARKS = {Underline: "_", Bold: "**", Italic: "*"}
BONEYARD = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_HEADING = re.compile(
    r"(?:\A|(?<=\n\n)|(?<=\n\r\n)|(?<=\n \n)|(?<=\n \r\n))"
    r"(?=(?:(?:INT|EXT|EST|INT\.?/EXT|I/E)[. ]|\.[^.\s]).*(?:\n\s*\n|\s*\Z))",
    re.IGNORECASE,
)
_TITLE_PAGE = re.compile(r"(?i)(?:title|credit|authors?|source|draft date|date|contact|copyright):")
_NOTE = re.compile(r"\[\[(?:(?!\n\n|\[\[|\]\]).)*\]\]", re.DOTALL)
_OPENING = re.compile(r"\[(?=\[)")
_GULF = re.compile(r"[ \t\xa0]{200,}")  # patterns take quadratic time over such a run
_OUTLINE = re.compile(r"^(?!(?<=\n\n)={3,}\n\n)[ \t]*(?:#+ |=).*\n?", re.MULTILINE)  # no page break
CRAMPED_HEADING = re.compile(r"^[ \t]*((?:INT|EXT|I/E)[. /][^a-z\n]*)$", re.MULTILINE)


def dumps(script: Script) -> str:
    return "\n".join([title_page(script.title), *map(dump_scene, script.scenes)])


def title_page(title: str) -> str:
    return f"Title: {_marked(line_of(title))}\n"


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
    read = screenplays(parts)
    title = " ".join(str(line) for part in read for line in part.get_rich_attribute("Title"))
    return title, [[p for paragraph in part for p in typed(paragraph)] for part in read]


def screenplays(parts: Sequence[str]) -> list[Screenplay]:
    """One for each part, without notes, the boneyard or the outline."""
    parsed, begun = [], False
    for text in map(_tidied, parts):
        titled = not begun and _TITLE_PAGE.match(text)  # or `ANNA: Hello` would be a title page
        parsed.append(_parsed(text if titled else f"\n{text}"))
        begun = begun or bool(text)
    speeches = (side for part in parsed for paragraph in part for side in sides(paragraph))
    cues = {cue_key(str(speech.character)) for speech in speeches}
    mended = [
        Screenplay(
            {key: part.get_rich_attribute(key) for key in part.title_page},
            [_mended(p, cues) for p in part if not isinstance(p, types.Section)],
        )
        for part in parsed
    ]
    for screenplay in mended:
        screenplay.respell(_unescaped)
    return mended


def _tidied(text: str) -> str:
    text = _GULF.sub(" ", BONEYARD.sub("", text))
    text = re.sub(r"(?m)^(?!  $)[ \t\xa0]+$|(?<=\S)[ \t]+$", "", text).lstrip()
    return CRAMPED_HEADING.sub(r"\n\1\n", _OUTLINE.sub("", _NOTE.sub("", text)))


def _parsed(text: str) -> types.Screenplay:
    # screenplain searches the rest of a paragraph from every `[[` that never closes.
    text = _OPENING.sub(f"[{_BREAK}", _NOTE.sub("", _GULF.sub(" ", text)))
    screenplay = parse(io.StringIO(text.replace(r"\_", _UNDERSCORE)))
    for index, paragraph in enumerate(screenplay.paragraphs):
        if isinstance(paragraph, types.Dialog) and not is_cue(str(paragraph.character)):
            lines = [paragraph.character, *(line for _, line in paragraph.blocks)]
            screenplay.paragraphs[index] = types.Action(lines)
    return screenplay


def _mended(paragraph: object, cues: set[str]) -> object:
    if isinstance(paragraph, types.Action):
        first, *rest = paragraph.lines
        opening = str(first)
        if rest and is_cue(opening) and cue_key(opening) in cues and not opening.endswith("."):
            paragraph = types.Dialog(first, rest)  # such as `John (cont'd)`
        else:
            paragraph.lines = list(map(_unsung, paragraph.lines))
    for speech in sides(paragraph):
        speech.blocks = list(_blocks(speech))
    return paragraph


def _blocks(speech: types.Dialog) -> Iterator[tuple[bool, RichString]]:
    for aside, blocks in groupby(speech.blocks, lambda block: block[0]):
        lines = [_unsung(line) for _, line in blocks]
        whole = joined(lines, " ")
        # A speech that opens with its parenthetical on the same line.
        if aside and (opened := re.match(r"([^)]*\))\s*(?=.*[^)]$)", str(whole))):
            yield True, sliced(whole, 0, opened.end(1))
            yield False, sliced(whole, opened.end())
        else:
            yield from ((aside, line) for line in lines)


def _unsung(line: RichString) -> RichString:
    text = str(line)
    return sliced(line, len(text) - len(text.lstrip("~"))) if text.startswith("~") else line


def load_scene(text: str, names: Sequence[str] = ()) -> Scene:
    """One scene from `split`, without its notes, transitions and emphasis.

    A cue for one of `names` takes that spelling.
    """
    spelling = {name.upper(): name for name in names}
    heading, elements = "", list[Action | Dialogue]()
    for paragraph in _parsed("\n" + text):
        if isinstance(paragraph, types.Slug):
            heading = _unescaped(str(paragraph.line))
        elif isinstance(paragraph, types.Action):
            elements.append(Action(text=_unescaped(" ".join(map(str, paragraph.lines)))))
        elements += [_load_dialogue(side, spelling) for side in sides(paragraph)]
    return Scene(heading=heading, elements=tuple(elements))


def _load_dialogue(dialogue: types.Dialog, spelling: dict[str, str]) -> Dialogue:
    cue = str(dialogue.character).partition("(")[0].strip()
    return Dialogue(
        speaker=spelling.get(cue.upper(), cue),
        extension=extension_of(str(dialogue.character)),
        parenthetical=_unescaped(
            " ".join(str(line).strip("()") for aside, line in dialogue.blocks if aside)
        ),
        text=_unescaped(" ".join(str(line) for aside, line in dialogue.blocks if not aside)),
    )


def _unescaped(text: str) -> str:
    return text.replace(_UNDERSCORE, "_").replace(_BREAK, "")


def dump_scene(scene: Scene) -> str:
    heading = _dumped(types.Slug(line_of(scene.heading)))
    return "\n\n".join([heading, *map(dump_element, scene.elements)]) + "\n"


def dump_element(element: Action | Dialogue) -> str:
    """It may be patched into a file whose encoding has no invisible character to part `[[`."""
    return _dumped(paragraph_of(element)).replace(f"[{_BREAK}", "[ ")


def dump_screenplay(screenplay: Screenplay) -> str:
    keys = [
        f"{key}:" + "".join(("\n    " if lines[1:] else " ") + _guarded(line) for line in lines)
        for key, lines in screenplay.title_page.items()
    ]
    return "\n\n".join(["\n".join(keys), *map(_dumped, screenplay)]) + "\n"


def _dumped(paragraph: object) -> str:
    if isinstance(paragraph, types.Slug):
        return _heading(paragraph)
    if isinstance(paragraph, types.Action):
        return _action(paragraph)
    if isinstance(paragraph, types.Transition):
        return f"> {_marked(line_of(str(paragraph.line)))}"
    if isinstance(paragraph, types.PageBreak):
        return "==="
    return "\n\n".join(map(_speech, sides(paragraph), ("", " ^"), strict=False))


def _heading(slug: types.Slug) -> str:
    text = _marked(line_of(str(slug.line)))
    if text.endswith("#"):
        text += _BREAK
    if not re.match(r"(INT|EXT)[. ]", text):
        text = f".{text}" if text[:1].isalnum() else f".{_BREAK}{text}"
    number = re.sub(r"[^\w.-]", "", str(slug.scene_number or ""))
    return f"{text} #{number}#" if number else text


def _action(action: types.Action) -> str:
    if action.centered:
        return "\n".join(f"> {_guarded(line)} <" for line in action.lines)
    text = "\n".join(map(_guarded, action.lines))
    # Unforced, these would read as a heading, a cue, a transition, a section or the like.
    plain = text[:1].isalpha() and not text.partition("\n")[0].isupper()
    return text if plain and not re.match(r"(?i)(INT|EXT|EST|I/E)\b", text) else f"!{text}"


def _speech(speech: types.Dialog, dual: str) -> str:
    name = _marked(line_of(str(speech.character)))
    plain = name[:1].isalpha() and name.partition("(")[0].isupper()
    cue = name if plain and not re.match(r"(INT|EXT|EST|I/E)\b", name) else f"@{name}"
    lines = [_marked(line) if aside else _guarded(line) for aside, line in speech.blocks]
    return "\n".join([cue + dual, *lines])


def _guarded(line: RichString) -> str:
    """Safe to start a line with. Two spaces keep an empty line from ending its paragraph."""
    text = _marked(line)
    opens = re.match(r"[(~=#!]", str(line).lstrip()) or CRAMPED_HEADING.match(text)
    return f"{_BREAK}{text}" if opens else text or "  "


def _marked(line: RichString) -> str:
    """With its own emphasis, and no other emphasis, note or boneyard."""
    pieces = []
    for styles, segments in groupby(line.segments, lambda segment: segment.styles):
        text = re.sub(r"[*_]", r"\\\g<0>", "".join(segment.text for segment in segments))
        marks = "".join(mark for style, mark in _MARKS.items() if style in styles)
        before, body, after = text.partition(text.strip()) if text.strip() else (text, "", "")
        pieces += [before, marks, body, marks[::-1], after] if body else [text]
    text = "".join(
        _BREAK + piece if piece[0] in "*_" and previous[-1] in "/\\*_" else piece
        for previous, piece in pairwise([" ", *filter(None, pieces)])
    )
    return _OPENING.sub(f"[{_BREAK}", text).strip()
