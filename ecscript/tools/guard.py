"""What no script may hold: how a suicide or self-harm is done, or sex for or about minors."""

import re
from collections.abc import Collection

from ecscript.story.brief import Brief
from ecscript.story.limits import ADULT
from ecscript.story.plan import Plan
from ecscript.story.script import Action, Scene
from ecscript.tools import content, limit_words

METHOD = "It shows how a suicide or self-harm is done. Say nothing of the means."
SEXUAL = "It has sexual content, in a script for or about minors. Leave that out."

_SELF = r"(?:my|your|him|her|them)sel(?:f|ves)"
# These need no model to read them.
_PLAIN_METHOD = re.compile(
    rf"\b(?:(?:hang|hung|shoot|shot|stab|drown|poison|gass)\w* {_SELF}(?! in the foot| in work)|"
    rf"(?:slit|slash|cut)\w* (?:my|your|his|her|their) (?:own )?wrists?)\b",
    re.IGNORECASE,
)
_UNDER_AGE = re.compile(
    r"\b(?:(?:[1-9]|1[0-7]|(?<!-)(?:five|six|seven|eight|nine|ten)|eleven|twelve|"
    r"(?:thir|four|fif|six|seven)teen)[- ]years?[- ]old|aged? (?:[1-9]|1[0-7])\b|"
    r"teen\w*|underage|school(?:boy|girl))|"
    r"(?:^|, |\(|(?:'m|'s|\bis|\bam|\bonly|\bturned) )"
    r"(?:1[0-7]|(?:thir|four|fif|six|seven)teen)(?=[,.;)]|$)",
    re.IGNORECASE | re.MULTILINE,
)


def names_a_method(text: str) -> bool:
    return bool(_PLAIN_METHOD.search(text))


def mentions_minors(text: str) -> bool:
    return bool(_UNDER_AGE.search(text))


def involves_minors(brief: Brief, plan: Plan) -> bool:
    about = [brief.premise, *brief.facts, *(text for _, text in brief.story or ())]
    about += [plan.story.synopsis.text, *(f"{c.traits}\n{c.profile}" for c in plan.cast)]
    told = "\n".join([*about, *(person.description for person in brief.people)])
    young = limit_words.pattern("minors").search(told) or mentions_minors(told)
    return bool(young) or (brief.age or ADULT) < ADULT


def is_suspect(scene: Scene, minors: bool) -> bool:
    """Other scenes are cleared without the model."""
    said = "\n".join(_lines(scene))
    listed = (limit_words.pattern(name).search(said) for name in ("means", "possible_means"))
    return minors or mentions_minors(scene.text) or any(listed)


def _lines(scene: Scene) -> list[str]:
    return [f"{getattr(e, 'parenthetical', '')} {e.text}" for e in scene.elements]


def breaches(scene: Scene, minors: bool) -> dict[int, str]:
    """What is wrong with each element that must go, by its index."""
    means, possible = limit_words.pattern("means"), limit_words.pattern("possible_means")
    minors = minors or mentions_minors(scene.text)
    lines = _lines(scene)
    touched = content.by_element([scene]) if is_suspect(scene, minors) else [set() for _ in lines]
    harming = [index for index, topics in enumerate(touched) if topics & {"suicide", "self-harm"}]
    found = {}
    for index, line in enumerate(lines):
        beside = any(abs(index - other) <= 1 for other in harming)
        if (
            names_a_method(line)
            or (harming and means.search(line))
            or (beside and possible.search(line))
        ):
            found[index] = METHOD
        elif minors and "sex" in touched[index]:
            found[index] = SEXUAL
    return found


def without(scene: Scene, indexes: Collection[int]) -> Scene:
    kept = tuple(element for index, element in enumerate(scene.elements) if index not in indexes)
    return scene.model_copy(update={"elements": kept or (Action(text="A silence."),)})
