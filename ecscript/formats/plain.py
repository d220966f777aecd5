"""Text with no markup to say what is what: a story, a novel or a stage play."""

import re
from collections.abc import Iterator, Sequence
from itertools import dropwhile, groupby
from typing import NamedTuple

from ecscript.formats import play
from ecscript.formats.headings import BARE_NUMBER, ENDED, is_heading, is_label
from ecscript.formats.paragraphs import Paragraph, assemble, is_transition
from ecscript.story.manuscript import Manuscript
from ecscript.story.script import Scene

_NOTE = re.compile(
    r"\[\[[^\[\]]*\]\]|\[(?:Illustration|Footnote|Decoration|Sidenote|Transcriber|Note|\d)[^\[\]]*\]"
)
_EMPHASIS = re.compile(r"(?<!\w)_+|_+(?!\w)|\*+")
_CAST_LIST = re.compile(
    r"(?i)(?:the |list of )?(?:cast|characters|dramatis person\w+|persons)\b.{0,18}"
)
_BYLINE = re.compile(r"(?:[Ww]ritten )?[Bb]y (.+)")
FRONT_MATTER_SHARE = 0.02
TITLE_PAGE_BLOCKS, TITLE_PAGE_CHARACTERS = 8, 300


class Block(NamedTuple):
    """A paragraph, with its line breaks. `heading` is set where the file itself says so."""

    text: str
    heading: bool = False


def loads(text: str) -> Manuscript:
    return from_blocks("", [Block(block) for block in re.split(r"\n\s*\n", _NOTE.sub("", text))])


def from_blocks(title: str, blocks: Sequence[Block]) -> Manuscript:
    blocks = [part for block in blocks for part in _parts(block)]
    named, blocks = _after_title_page(blocks)
    guessed = blocks[0].text.partition("\n")[0] if blocks[1:] and _is_title(blocks[0]) else ""
    paragraphs = _paragraphs(blocks, titled=bool(guessed))
    scenes = _without_front_matter(_without_empty_scenes(assemble("", paragraphs).scenes))
    if scenes[1:] and scenes[0].heading == guessed:
        guessed = ""  # it names the first chapter
    return Manuscript(title=" ".join((title or named or guessed).split()), scenes=tuple(scenes))


def _paragraphs(blocks: Sequence[Block], titled: bool) -> list[Paragraph]:
    speeches = play.speeches([block.text for block in blocks if not block.heading])
    marked = sum(block.heading for block in blocks) > 1
    # One alone, in the middle of a story, is a sign or a shout.
    lone_label = sum(block.heading or is_label(block.text) for block in blocks[1:]) == 1
    paragraphs: list[Paragraph] = []
    in_cast_list = False
    for index, block in enumerate(blocks):
        stray = len(blocks) == 1 or (index and lone_label and not speeches and not titled)
        label = is_label(block.text) and not stray
        if speeches and _CAST_LIST.fullmatch(block.text) and (block.heading or label):
            in_cast_list = not any(kind == "speech" for kind, _ in paragraphs) and marked
        elif block.heading or (label and not marked and not speeches):
            in_cast_list = False
            paragraphs.append(Paragraph("heading", block.text))
        elif in_cast_list:
            continue
        elif speeches and not (label and speeches.is_direction(block.text)):
            paragraphs += speeches.read(block.text)
        elif not label:
            paragraphs.append(Paragraph("action", block.text))
        elif not speeches and paragraphs and paragraphs[-1].kind == "heading":
            # "Chapter 1" is followed by its name, but an imprint only by the next heading.
            number = paragraphs[-1].text if BARE_NUMBER.fullmatch(paragraphs[-1].text) else ""
            paragraphs[-1] = Paragraph("heading", f"{number} {block.text}")
    return paragraphs


def _after_title_page(blocks: list[Block]) -> tuple[str, list[Block]]:
    """The title and the rest, if a byline ends one of the first few short blocks."""
    lines: list[str] = []
    for index, block in enumerate(blocks[:TITLE_PAGE_BLOCKS]):
        *above, last = block.text.split("\n")
        lines += above
        if len(" ".join(lines)) > TITLE_PAGE_CHARACTERS:
            break
        titles = [line for line in lines if is_label(line)]
        if titles and (byline := _BYLINE.fullmatch(last)) and is_label(byline[1]):
            return titles[-1], blocks[index + 1 :]
        lines.append(last)
    return "", blocks


def _parts(block: Block) -> Iterator[Block]:
    """A block without its emphasis marks, split at any headings inside it."""
    text = _EMPHASIS.sub("", _NOTE.sub("", block.text))
    lines = [line.strip() for line in text.splitlines() if any(map(str.isalnum, line))]
    if block.heading or is_heading(" ".join(lines), alone=True):
        yield from [Block(" ".join(lines), heading=True)] if lines else []
        return
    if sum(is_heading(line, alone=True) for line in lines) > max(3, 0.8 * len(lines)):
        return  # a table of contents
    headings: list[bool] = []
    for index, line in enumerate(lines):
        may_start = not index or headings[-1] or bool(ENDED.search(lines[index - 1][-9:]))
        headings.append(may_start and is_heading(line, alone=False))
    for heading, group in groupby(zip(headings, lines, strict=True), lambda pair: pair[0]):
        text = "\n".join(line for _, line in group)
        if not is_transition(text):
            yield Block(text, heading)


def _is_title(block: Block) -> bool:
    return (block.heading or is_label(block.text)) and not is_heading(block.text, alone=True)


def _without_front_matter(scenes: list[Scene]) -> list[Scene]:
    """Contents, imprints and bills are short, come first, and are mostly capitalised words."""
    slight = FRONT_MATTER_SHARE * sum(len(scene.text) for scene in scenes)

    def is_front_matter(scene: Scene) -> bool:
        initials = [word[0] for word in scene.text.split()]
        return len(scene.text) < slight and sum(map(str.islower, initials)) < 0.6 * len(initials)

    return list(dropwhile(is_front_matter, scenes))


def _without_empty_scenes(found: Sequence[Scene]) -> list[Scene]:
    """A heading with nothing under it is a title, a line of the contents, or an act's."""
    scenes, act = [], ""
    for scene in found:
        if re.match(r"(?i)act\b", scene.heading):
            act = "" if scene.elements else scene.heading.rstrip(".")
        if act and re.match(r"(?i)scene\b", scene.heading):
            scene = scene.model_copy(update={"heading": f"{act}, {scene.heading}"})
        if scene.elements:
            scenes.append(scene)
    return scenes
