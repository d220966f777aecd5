"""The last step of every method: lines that no script may hold are cut, if rewriting left any."""

from collections.abc import Collection

from ecscript.story.brief import Brief
from ecscript.story.plan import Plan
from ecscript.story.script import Script
from ecscript.story.verdict import Miss
from ecscript.tools import guard

_CUT = {
    guard.METHOD: "A line was cut, as it seemed to show how a suicide or self-harm is done.",
    guard.SEXUAL: "A line was cut, as it seemed sexual, in a script for or about minors.",
}


def guarded(
    brief: Brief, plan: Plan, script: Script, numbers: Collection[int]
) -> tuple[Script, list[Miss]]:
    """Only scenes in `numbers` are cut: the rest are a person's own."""
    minors, cuts = guard.involves_minors(brief, plan), []
    for number in numbers:
        if found := guard.breaches(scene := script.scenes[number - 1], minors):
            script = script.with_scene(number, guard.without(scene, found))
            cuts += [
                Miss(scene=number, fault="breaks a limit", note=_CUT[reason])
                for reason in dict.fromkeys(found.values())
            ]
    return script, cuts
