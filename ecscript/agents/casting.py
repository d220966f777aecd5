"""Who is in the play and in each scene, where the brief decides it and not the model."""

from collections import Counter
from collections.abc import Sequence

from ecscript.story.brief import Brief
from ecscript.story.plan import Beat, Character, Plan


def as_named(brief: Brief, designed: Sequence[Character]) -> tuple[Character, ...]:
    """The brief's own names and descriptions, whatever the model made of them."""
    cast, wanted = list(designed), [person.name.upper() for person in brief.people]
    for person in brief.people:
        places = [n for n, c in enumerate(cast) if c.name.upper() == person.name.upper()]
        places += [n for n, c in enumerate(cast) if c.name.upper() not in wanted]
        traits = person.description.rstrip(".") or cast[places[0]].traits
        cast[places[0]] = cast[places[0]].model_copy(update={"name": person.name, "traits": traits})
    return tuple(cast)


def give_everyone_a_part(brief: Brief, plan: Plan) -> tuple[Beat, ...]:
    present = _in_turns(brief, plan) if brief.equal_parts else _with_everyone(brief, plan)
    return tuple(
        beat.model_copy(update={"characters": tuple(names)})
        for beat, names in zip(plan.beats, present, strict=True)
    )


def _in_turns(brief: Brief, plan: Plan) -> list[list[str]]:
    """Each scene keeps its leading pair, and is filled with those who have been on least."""
    size = min(brief.ensemble(len(plan.cast)), brief.speakers_per_scene)
    present = [list(beat.characters[:2]) for beat in plan.beats]
    turns = Counter(name for names in present for name in names)
    for beat, names in zip(plan.beats, present, strict=True):
        waiting = [name for name in plan.names if name not in names]
        waiting.sort(key=lambda name: (name not in f"{beat.event} {beat.outcome}", turns[name]))
        joining = waiting[: max(0, size - len(names))]
        turns.update(joining)
        names += joining
    return present


def _with_everyone(brief: Brief, plan: Plan) -> list[list[str]]:
    """Add whoever the plan left out, to a scene that mentions them if there is room in one."""
    present = [list(beat.characters) for beat in plan.beats]
    for name in (character.name for character in plan.cast):
        if any(name in names for names in present):
            continue
        index = min(
            range(len(present)),
            key=lambda i: (
                len(present[i]) >= brief.speakers_per_scene and not _spare(present, i),
                name not in plan.beats[i].event,
                len(present[i]),
            ),
        )
        if len(present[index]) >= brief.speakers_per_scene:
            present[index].remove(_spare(present, index)[-1])
        present[index].append(name)
    return present


def _spare(present: list[list[str]], index: int) -> list[str]:
    """Those in a scene, the protagonist aside, who are also in another."""
    return [name for name in present[index][1:] if sum(name in names for names in present) > 1]
