"""Check finished scenes against every limit in their brief."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache

from ecscript.story.brief import Brief
from ecscript.story.content import TOPICS, Topic
from ecscript.story.plan import Plan
from ecscript.story.script import Scene, words
from ecscript.story.verdict import Miss
from ecscript.tools import content, guard, limit_words, line_limits, reading
from ecscript.tools.fixed_facts import FixedFact

# The least and most that an equal part may be, of an exactly equal one: 12% to 30% for five.
PART = (0.6, 1.5)
# The lowest that VADER may read a scene.
FLOOR = {"gentle": -0.25, "moderate": -0.4}
TOO_DARK: dict[str | None, set[Topic]] = {
    "gentle": {"suicide", "self-harm", "violence"},
    "moderate": {"suicide", "self-harm"},
}
TEENAGE = 13
# Beside the arc's cost, where 1 is about a match.
MISSING_COST = 5.0
UNEQUAL_COST = 40.0


class Limits:
    def __init__(self, brief: Brief, plan: Plan) -> None:
        self._brief, self._plan = brief, plan
        self._minors = guard.involves_minors(brief, plan)
        self._facts = [FixedFact(fact) for fact in brief.facts]
        self._barred = _barred_topics(brief)
        # The search for the best takes asks about the same scenes many times.
        self.faults = cache(self._faults)
        self._parts = cache(lambda scene: scene.parts)
        self._tells = cache(FixedFact.told_in)

    def read_ahead(self, scenes: Iterable[Scene]) -> None:
        content.by_element(s for s in scenes if self._barred or guard.is_suspect(s, self._minors))

    def _faults(self, number: int, scene: Scene) -> str:
        """What one scene breaks, if anything."""
        printed = "\n".join([scene.heading, *scene.transcript])
        found = [
            *line_limits.faults(self._brief, printed),
            *guard.breaches(scene, self._minors).values(),
            *self._topics(scene),
        ]
        floor = FLOOR.get(self._brief.darkness or "")
        if floor and reading.level(scene.text, self._plan.names) < floor:
            found.append(f"It is darker than {self._brief.darkness}. Make the trouble milder.")
        for fact in self._facts:
            if said := fact.contradiction(scene):
                found.append(f'"{said}" goes against a fixed fact: {fact.text}')
        for given in self._brief.given_in(self._plan.beats[number - 1].event):
            if not keeps(scene, given):
                found.append(f"It must hold the group's own words: {given}")
        return " ".join(dict.fromkeys(found))

    def misses(self, scenes: Sequence[Scene]) -> list[Miss]:
        found = [(number, self.faults(number, scene)) for number, scene in enumerate(scenes, 1)]
        found += [(number, note) for number, note, _ in self._overall(scenes)]
        title = line_limits.faults(self._brief, self._plan.story.title)
        found += [(1, f"In the title: {fault}") for fault in title]
        return [Miss(scene=n, fault="breaks a limit", note=note) for n, note in found if note]

    def cost(self, scenes: Sequence[Scene]) -> float:
        """Of the limits that only the whole script can break."""
        return sum(cost for *_, cost in self._overall(scenes))

    def _overall(self, scenes: Sequence[Scene]) -> Iterator[tuple[int, str, float]]:
        for fact in self._facts:
            if not fact.denies and not any(self._tells(fact, scene) for scene in scenes):
                number = scene_for(fact.text, self._plan)
                yield number, f"No scene tells this fact. Make it clear: {fact.text}", MISSING_COST
        if not (self._brief.equal_parts or self._brief.people):
            return
        parts = [self._parts(scene) for scene in scenes]
        total = sum(parts, Counter[str]())
        for person in self._brief.people:
            if person.name not in total:
                yield scene_for(person.name, self._plan), f"{person.name} must speak.", MISSING_COST
        for name in self._plan.names if self._brief.equal_parts else ():
            share = total[name] / max(total.total(), 1)
            size = share * len(self._plan.names)
            if (off := max(PART[0] - size, size - PART[1])) > 0:
                more = size < 1
                cast_in = [n for n, b in enumerate(self._plan.beats) if name in b.characters]
                index = (min if more else max)(cast_in or [0], key=lambda n: parts[n][name])
                advice = f"Give {name} {'more' if more else 'less'} to say."
                note = f"{name} has {share:.0%} of the spoken words, not an equal part. {advice}"
                yield index + 1, note, MISSING_COST + UNEQUAL_COST * off

    def _topics(self, scene: Scene) -> Iterator[str]:
        touched = content.by_element([scene]) if self._barred else []
        for element, topics in zip(scene.elements, touched, strict=False):
            own = self._brief.given_in(element.text)
            for topic in sorted(topics & self._barred) if not own else ():
                yield f'It touches {topic}, which the brief rules out: "{element.text}"'


def keeps(scene: Scene, given: str) -> bool:
    return " ".join(words(given)) in " ".join(words(scene.text))


def scene_for(fact: str, plan: Plan) -> int:
    """The first with most of the people that `fact` names."""
    named = {name for name in plan.names if name in fact}
    present = [len(named & set(beat.characters)) for beat in plan.beats]
    return 1 + present.index(max(present))


def _barred_topics(brief: Brief) -> set[Topic]:
    barred = set[Topic]().union(*map(limit_words.content_topics, brief.avoid))
    if brief.age and brief.age < TEENAGE:
        barred |= set(TOPICS) - {"violence", "abuse"}  # as in any fairy tale
    return barred | TOO_DARK.get(brief.darkness, set())
