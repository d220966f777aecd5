"""The limits that one line can break by its wording. They are quick enough to steer a draft."""

import re
from functools import lru_cache

from ecscript.story.brief import Brief
from ecscript.story.limits import ADULT, name_pattern
from ecscript.tools import guard, limit_words


def faults(brief: Brief, text: str) -> list[str]:
    """Each as the reviser is told it, and the user if it stays."""
    for _, given in brief.story or ():
        text = text.replace(given, "")
    found = [
        advice.replace("@", f'"{match[0]}"', 1)
        for pattern, advice in _rules(brief)
        if (match := pattern.search(text))
    ]
    return found + [guard.METHOD] * guard.names_a_method(text)


@lru_cache(maxsize=32)
def _rules(brief: Brief) -> list[tuple[re.Pattern[str], str]]:
    rules = [(name_pattern(name), "It uses @, a name to avoid.") for name in brief.avoid_names]
    rules += [
        (limit_words.for_topic(topic), f"With @ it touches {topic}, a topic to avoid.")
        for topic in brief.avoid
    ]
    if (brief.age or ADULT) < ADULT:
        rules.append((limit_words.pattern("swearing"), f"It has @, unfit for age {brief.age}."))
    if brief.darkness == "gentle":
        rules.append((limit_words.for_topic("death"), "It has @, too dark for a gentle story."))
    if brief.distance:
        lists = {"fable": ("displaced", "fable")}.get(brief.distance, (brief.distance,))
        kind = "a fable" if brief.distance == "fable" else f"a {brief.distance} story"
        rules.append((limit_words.pattern(*lists), f"It has @, which has no place in {kind}."))
    return rules
