"""What a person changed in a plan, and which scenes that leaves out of date."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from difflib import SequenceMatcher
from typing import Any

from ecscript.story.brief import Brief
from ecscript.story.limits import SixParts
from ecscript.story.plan import Beat, Character, Plan, turning_points


@dataclass(frozen=True)
class PlanEdit:
    """`origins` maps a scene's number to the one it had before. `stale` scenes need writing.

    In `plan`, an event that must be planned again is blank, and a VAD that must be is None.
    """

    plan: Plan
    renames: dict[str, str]
    origins: dict[int, int]
    stale: set[int]

    def brief_for(self, brief: Brief) -> Brief:
        """The brief at this plan's size, with scenes as long as before."""
        scenes = len(self.plan.beats)
        words = round(brief.words * scenes / brief.scenes)
        return Brief.checked(**dict(brief) | self._recast(brief, scenes, words))

    def _recast(self, brief: Brief, scenes: int, words: int) -> dict[str, object]:
        """An edit to the plan outranks what the brief said of the cast."""
        size = brief.model_copy(update={"scenes": scenes, "words": words})
        people = [
            p.model_copy(update={"name": self.renames.get(p.name, p.name)}) for p in brief.people
        ]
        counted = brief.cast and len(self.plan.cast) <= size.largest_cast
        return {
            "scenes": scenes,
            "words": words,
            "cast": len(self.plan.cast) if counted else None,
            "people": [p for p in people if counted and p.name in self.plan.names],
            "facts": [renamed(fact, self.renames) for fact in brief.facts],
            "story": brief.story if scenes >= len(SixParts.model_fields) else None,
        }


def renames(old: tuple[Character, ...], new: tuple[Character, ...]) -> dict[str, str]:
    """A name that has gone, paired with a new one that has its description or else its place."""
    arrived = {i: c for i, c in enumerate(new) if c.name not in {c.name for c in old}}
    found = {}
    for place, gone in enumerate(old):
        if gone.name not in {c.name for c in new}:
            alike = (
                i for i, c in arrived.items() if c.model_copy(update={"name": gone.name}) == gone
            )
            if successor := arrived.pop(next(alike, place), None):
                found[gone.name] = successor.name
    return found


def renamed(text: str, names: Mapping[str, str]) -> str:
    """Whole names, first names and their capitalised cues. A name already changed is left."""
    forms = {new: new for new in names.values()}
    forms |= {
        old.split()[0]: new.split()[0] for old, new in names.items() if "." not in old
    } | dict(names)
    forms |= {old.upper(): new.upper() for old, new in forms.items()}
    if not forms:
        return text
    pattern = "|".join(map(re.escape, sorted(forms, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)(?:{pattern})(?!\w)", lambda match: forms[match[0]], text)


def renamed_plan(plan: Plan, names: Mapping[str, str]) -> Plan:
    def walk(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: walk(item) for key, item in value.items()}
        if isinstance(value, tuple):
            return tuple(map(walk, value))
        return renamed(value, names) if isinstance(value, str) else value

    return Plan.model_validate(walk(plan.model_dump())) if names else plan


def compare(old: Plan, new: Plan) -> PlanEdit:
    names = renames(old.cast, new.cast)
    old, new = renamed_plan(old, names), renamed_plan(new, names)
    origins = _origins(old.beats, new.beats)
    restaged, outline = _story_changes(old, new)
    recast = {character.name for character in new.cast if character not in old.cast}
    old_vads = {beat.vad for beat in old.beats}
    stale, beats = set(), []
    for number, beat in enumerate(new.beats, 1):
        before = old.beats[origins[number] - 1] if number in origins else None
        if beat == before and beat.stage in restaged:
            beat = beat.model_copy(update={"event": ""})
        if beat != before or recast & set(beat.characters):
            stale.add(number)
        if before and (beat.outcome != before.outcome or not beat.event):
            stale.add(number + 1)  # it opens on what this scene leaves true
        # A VAD that nobody touched was worked out for other people, or another place on the arc.
        moved = len(old.beats) != len(new.beats) or origins.get(number) != number
        outdated = moved or (before is not None and beat.characters != before.characters)
        if beat.vad and beat.vad not in old_vads:
            beat = beat.model_copy(update={"vad": beat.vad.model_copy(update={"pinned": True})})
        elif beat.vad and outdated and not beat.vad.pinned:
            beat = beat.model_copy(update={"vad": None})
        beats.append(beat)
    story = new.story.model_copy(update={"outline": outline})
    plan = Plan(story=story, cast=new.cast, beats=tuple(beats))
    return PlanEdit(plan, names, origins, stale - {len(beats) + 1})


def _origins(old: tuple[Beat, ...], new: tuple[Beat, ...]) -> dict[int, int]:
    """Scenes are matched by their events: in order, then moved, then edited in place."""
    matcher = SequenceMatcher(None, [b.event for b in old], [b.event for b in new], autojunk=False)
    origins = {j + k: i + k for i, j, size in matcher.get_matching_blocks() for k in range(size)}
    for j, beat in enumerate(new):
        same = (i for i, b in enumerate(old) if b.event == beat.event and i not in origins.values())
        if j not in origins and (i := next(same, None)) is not None:
            origins[j] = i
    for _, first, last, start, end in matcher.get_opcodes():
        gone = [i for i in range(first, last) if i not in origins.values()]
        for i in gone:
            candidates = [j for j in range(start, end) if j not in origins]
            if candidates:
                shared = [
                    len(set(dict(old[i]).items()) & set(dict(new[j]).items())) for j in candidates
                ]
                origins[candidates[shared.index(max(shared))]] = i
    return {j + 1: i + 1 for j, i in origins.items()}


def _story_changes(old: Plan, new: Plan) -> tuple[set[int], str]:
    """The stages whose scenes must be planned again, and the outline to plan them from."""
    before, after = old.story, new.story
    every_stage = set(range(1, len(after.stages) + 1))
    if after.outline != before.outline:
        return every_stage, after.outline
    changed = {n for n in every_stage if after.stages[n - 1] != before.stages[n - 1]}
    outline = turning_points(after.stages) if changed else after.outline
    if (after.synopsis.text, after.synopsis.premise) != (
        before.synopsis.text,
        before.synopsis.premise,
    ):
        return every_stage, f"{after.synopsis.text} {outline}"
    return changed, outline
