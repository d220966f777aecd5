"""A script as a group reads it aloud: who reads which lines, and on which pages."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from screenplain import types

from ecscript.formats import large_type
from ecscript.formats.large_type import Place
from ecscript.formats.paragraphs import Paragraph, assemble, cue_key, is_transition
from ecscript.formats.screenplay import Screenplay, typed
from ecscript.story.script import Action, Dialogue, Script

_CHORUS = ("all", "both", "everyone", "everybody", "together", "all together")
_AND = re.compile(r"\s+and\s+|[&/,+]", re.IGNORECASE)


class Rehearsal:
    """`lines` has the places of each reader's speeches, the readers in order of first speech."""

    def __init__(self, screenplay: Screenplay) -> None:
        self.script = _staged(screenplay)
        self.setting = large_type.set_in_type(self.script)
        self.elements = {
            Place(number, index): element
            for number, scene in enumerate(self.script.scenes, 1)
            for index, element in enumerate(scene.elements)
        }
        self.speeches = {p: e for p, e in self.elements.items() if isinstance(e, Dialogue)}
        self.directions = {p for p, e in self.elements.items() if isinstance(e, Action)}
        self.lines = self._lines()

    def _lines(self) -> dict[str, set[Place]]:
        """`ANN AND BEN` is a line for each of them, and `ALL` for each who speaks in the scene."""
        cues = {cue_key(speech.speaker): speech.speaker for speech in self.speeches.values()}
        people = {key: [cue] for key, cue in cues.items() if key not in _CHORUS}
        for key, (cue,) in people.items():
            named = [cues.get(cue_key(name), "") for name in _AND.split(cue)]
            people[key] = named if all(named) else [cue]
        present = defaultdict[int, set[str]](set)
        for place, speech in self.speeches.items():
            present[place.scene].update(people.get(cue_key(speech.speaker), ()))
        lines = {name: set[Place]() for names in people.values() for name in names}
        for place, speech in self.speeches.items():
            names = people.get(cue_key(speech.speaker)) or present[place.scene] or list(lines)
            for name in names or [speech.speaker]:
                lines.setdefault(name, set()).add(place)
        return lines

    def places_in(self, scene: int) -> list[Place]:
        """The heading's, then each element's."""
        return [Place(scene, n) for n in range(-1, len(self.script.scenes[scene - 1].elements))]

    def pages(self, places: Iterable[Place]) -> str:
        """Such as `page 4` or `pages 4 to 6`."""
        numbers = [number for place in places for number in self.setting.spans.get(place, ())]
        first, last = min(numbers), max(numbers)
        return f"page {first}" if first == last else f"pages {first} to {last}"


def _staged(screenplay: Screenplay) -> Script:
    scenes = assemble("", _spelt_out(screenplay), transitions=True).scenes
    if scenes[1:] and not scenes[0].heading and all(map(is_transition, scenes[0].text.split("\n"))):
        scenes = scenes[1:]  # FADE IN: is no scene
    return Script(title=" ".join(str(screenplay.title).split()), scenes=scenes)


def _spelt_out(screenplay: Screenplay) -> Iterator[Paragraph]:
    """What `Script` would drop, and a reader needs, is put as directions."""
    for paragraph in screenplay:
        if isinstance(paragraph, types.Transition):
            yield Paragraph("action", str(paragraph.line))
        elif isinstance(paragraph, types.DualDialog):
            yield Paragraph("action", "The next two speak at the same time.")
        speaker = ""
        for this, following in pairwise([*typed(paragraph), Paragraph("action", "")]):
            speaker = this.text if this.kind == "cue" else speaker
            wordless = this.kind == "aside" and following.kind != "speech"
            yield Paragraph("action", f"{speaker} {this.text}") if wordless else this
