"""Where a script turns, where to pause in it, and what to ask about it afterwards."""

import textwrap
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, pairwise

from ecscript.drafts.rehearsal import Rehearsal
from ecscript.formats.large_type import Place
from ecscript.formats.paragraphs import cue_key
from ecscript.story.content import TOPICS, Topic
from ecscript.story.reading import ArcReading
from ecscript.story.script import words
from ecscript.tools.landmarks import TELLING_WORDS

MOST_LOWS = 3
# A smaller step between scenes, as a share of the range of them all, is not called a turn.
LEAST_TURN = 0.3
QUOTE_CHARACTERS = 110


class TalkingPoints:
    """`flagged` has the topics of each line with a content note. No such line is quoted."""

    def __init__(
        self,
        rehearsal: Rehearsal,
        reading: ArcReading | None,
        flagged: Mapping[Place, Collection[Topic]],
    ) -> None:
        self._rehearsal, self._flagged = rehearsal, flagged
        measured = reading if reading and reading.nearest and reading.high > reading.low else None
        scenes = measured.scenes if measured else ()
        self._levels = {s.number: s.valence for s in scenes if s.valence is not None}
        places = list(rehearsal.elements)
        by_place = defaultdict(list)
        for line in measured.lines if measured else ():
            by_place[places[line.element]].append(line.valence or 0)
        self._valence = {place: sum(found) / len(found) for place, found in by_place.items()}

    @property
    def lows(self) -> list[int]:
        """The lowest scene first, then others that dip under both neutral and their neighbours."""
        levels = [1.0, *self._levels.values(), 1.0]
        around = zip(self._levels, levels, levels[1:], levels[2:], strict=False)
        dips = sorted((level, n) for n, a, level, b in around if a > level <= b)
        return [n for rank, (level, n) in enumerate(dips[:MOST_LOWS]) if not rank or level < 0]

    def pauses(self) -> dict[Place, str]:
        """In order. Each comes after its place, or before it if that is a heading."""
        rehearsal, reasons = self._rehearsal, defaultdict[Place, list[str]](list)
        for rank, scene in enumerate(self.lows):
            place = rehearsal.places_in(scene)[-1]
            if len(self._levels) == 1:
                place = self._telling(scene, -1) or place
            low = "The lowest point of the script" if not rank else "A low point"
            reasons[place].append(f"{low}. Leave a silence, then ask how everyone is.")
        topics = defaultdict[int, set[Topic]](set)
        for place, found in self._flagged.items():
            topics[place.scene].update(found)
        for scene, found in sorted(topics.items()):
            first, *_, last = rehearsal.places_in(scene)
            named = ", ".join(topic for topic in TOPICS if topic in found)
            just_before = rehearsal.places_in(scene - 1)[-1] if scene > 1 else first
            reasons[just_before if just_before in reasons else first].append(
                f"Scene {scene} is flagged for {named}. Read its notes beforehand. "
                "Only if you agree with them, say so first, and let anyone sit it out."
            )
            reasons[last] = reasons[last] or ["Ask how everyone is."]
        return {place: " ".join(reasons[place]) for place in sorted(reasons)}

    def questions(self, protagonists: Collection[str]) -> list[str]:
        """They ask about the characters, so that nobody has to speak of their own life."""
        lines = self._rehearsal.lines
        parts = self._rehearsal.script.parts
        leads = set(map(cue_key, protagonists))
        lead, *others = sorted(lines, key=lambda n: (cue_key(n) not in leads, -parts.get(n, 0)))
        asked = [f"What does {lead} want at the start? What is in the way?", *self._of_turns()]
        scenes = {name: {place.scene for place in places} for name, places in lines.items()}
        shared = Counter({(a, b): len(scenes[a] & scenes[b]) for a, b in combinations(lines, 2)})
        for (one, other), _ in (+shared).most_common(1):
            asked.append(f"What do {one} and {other} need from each other? Do they get it?")
        for quiet in others[-1:]:
            asked.append(
                f"In scene {max(scenes[quiet])}, what might {quiet} be thinking but not saying?"
            )
        last = max(self._rehearsal.speeches)
        ending = "" if last in self._flagged else f"{self._quoted(last)} "
        return [
            *asked,
            f"{ending}The play ends. What happens the next day?",
            f"If you could stop the play once and say something to {lead}, where would you stop "
            "it, and what would you say?",
        ]

    def _of_turns(self) -> Iterator[str]:
        """The lowest scene, and the sharpest fall and rise, in the order of the story."""
        turns, levels = {}, sorted(self._levels.values()) or [0]
        steps = {after: b - a for (_, a), (after, b) in pairwise(self._levels.items())}
        for sign, mood, question in (
            (-1, "darker", "What has changed? Could anyone have done something differently?"),
            (1, "brighter", "What has changed, and who or what made the difference?"),
        ):
            scene = max(steps, key=lambda n: sign * steps[n], default=0)
            if sign * steps.get(scene, 0) > LEAST_TURN * (levels[-1] - levels[0]):
                quote = self._quoted(self._telling(scene, sign))
                turns[scene] = f"Things turn {mood} in scene {scene}. {quote} {question}"
        for scene in self.lows[:1]:
            place = self._telling(scene, -1)
            who = self._rehearsal.speeches[place].speaker if place else "each of them"
            turns[scene] = (
                f"Things are at their lowest in scene {scene}. {self._quoted(place)} "
                f"What is it like for {who} just then? What would help?"
            )
        return (turns[scene] for scene in sorted(turns))

    def _telling(self, scene: int, sign: int) -> Place | None:
        """The scene's brightest speech, or with a `sign` of -1 its darkest."""
        speeches = self._rehearsal.speeches
        places = [
            place
            for place in self._rehearsal.places_in(scene)
            if place in speeches and place in self._valence and place not in self._flagged
        ]

        def weight(place: Place) -> tuple[bool, float]:
            return len(words(speeches[place].text)) >= TELLING_WORDS, sign * self._valence[place]

        return max(places, key=weight, default=None)

    def _quoted(self, place: Place | None) -> str:
        if place is None:
            return ""
        speech = self._rehearsal.speeches[place]
        said = textwrap.shorten(speech.text, QUOTE_CHARACTERS, placeholder="\u2026")
        return f"On {self._rehearsal.pages([place])}, {speech.speaker} says, \u201c{said}\u201d"
