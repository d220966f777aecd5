"""Put new scenes into a writer's own file, and leave every other byte of it alone."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import NamedTuple

from ecscript.formats.paragraphs import Paragraph, assemble, cue_key
from ecscript.story.revision import ModelLine
from ecscript.story.script import Action, Dialogue, Scene

Element = Action | Dialogue


class Piece(NamedTuple):
    """A stretch of the file. If it is replaced, `remains` stays. One that is `pinned` never is."""

    text: str
    paragraphs: tuple[Paragraph, ...] = ()
    remains: str = ""
    pinned: bool = False

    @property
    def is_heading(self) -> bool:
        return any(kind == "heading" and text.strip() for kind, text in self.paragraphs)

    @property
    def elements(self) -> list[Element]:
        return [e for scene in assemble("", self.paragraphs).scenes for e in scene.elements]


@dataclass(frozen=True)
class Pieces:
    """Together they are the file.

    `write` gives the text for any new element and what `remains` with it, after the text before.
    """

    pieces: Sequence[Piece]
    write: Callable[[Element | None, str, str], str]

    def patched(self, scenes: Mapping[int, Scene]) -> tuple[str, list[ModelLine]]:
        """The file with these scenes, by number, and the lines in it that are new."""
        texts, lines = [""], list[ModelLine]()
        for number, own in self._by_scene():
            for part in _merged(own, scenes[number]) if number in scenes else own:
                if isinstance(part, Piece):
                    texts += filter(None, [part.text])
                    continue
                element, remains = part
                texts.append(self.write(element, remains or "", "".join(texts[-3:])))
                if element:
                    speaker = element.speaker if isinstance(element, Dialogue) else None
                    lines.append(ModelLine(scene=number, speaker=speaker, text=element.text))
        return "".join(texts), lines

    def _by_scene(self) -> Iterator[tuple[int, list[Piece]]]:
        """What precedes the first heading is a scene only if it has dialogue or action."""
        groups: list[list[Piece]] = [[]]
        for piece in self.pieces:
            if piece.is_heading:
                groups.append([])
            groups[-1].append(piece)
        return enumerate(groups, start=any(piece.elements for piece in groups[0]))


def _merged(
    pieces: list[Piece], scene: Scene
) -> Iterator[Piece | tuple[Element | None, str | None]]:
    """Lines that the new scene keeps stay as they were typed, and so do notes and transitions."""
    said = {i: p.elements for i, p in enumerate(pieces) if not p.is_heading and p.elements}
    keys = [(index, _key(element)) for index, elements in said.items() for element in elements]
    matcher = SequenceMatcher(
        None, [key for _, key in keys], list(map(_key, scene.elements)), autojunk=False
    )
    # Each new element takes the place of an old one, and a piece stays if all of its own do.
    placed: dict[int, list[tuple[Element, bool]]] = defaultdict(list)
    for kind, old, old_end, new, new_end in matcher.get_opcodes():
        for step in range(new_end - new):
            at = max(old + step * (old_end - old) // (new_end - new) - (kind == "insert"), 0)
            placed[keys[at][0] if keys else 0].append((scene.elements[new + step], kind == "equal"))
    for index, piece in enumerate(pieces):
        same = [element for element, equal in placed[index] if equal]
        if index in said and not piece.pinned and len(same) < len(said[index]):
            yield from zip_longest(
                (element for element, _ in placed[index]), filter(None, [piece.remains])
            )
        else:
            first = next((n for n, (_, equal) in enumerate(placed[index]) if equal), 0)
            yield from ((element, None) for element, _ in placed[index][:first])
            yield piece
            yield from ((element, None) for element, equal in placed[index][first:] if not equal)


def _key(element: Element) -> tuple[str, str]:
    return cue_key(element.speaker) if isinstance(element, Dialogue) else "", element.text
