"""Who is in a text: its speakers, or in prose the names that are said to speak, think or feel."""

import re
from collections import Counter

from ecscript.story.script import Dialogue, Script
from ecscript.tools.english import FUNCTION_WORDS

_TITLE = r"(?:Mrs?|Ms|Dr)\.? |(?:Miss|Lady|Lord|Sir|Aunt|Uncle|Captain|Cap['\u2019]n) "
_NAME = rf"(?:{_TITLE})?[A-ZÀ-Þ][a-zß-ž]+(?: [A-ZÀ-Þ][a-zß-ž]+)?"
_DEEDS = (
    "said|says|asked|asks|replied|answered|cried|shouted|whispered|muttered|exclaimed|told|"
    "thought|felt|knew|saw|heard|looked|looks|smiled|laughed|sighed|nodded|wondered|wanted|"
    "walked|turned|took|sat|went|loved|hated|tried|decided"
)
_SUBJECT = re.compile(
    rf"\b(?:({_NAME}) (?:{_DEEDS})\b|(?:said|asked|replied|cried) ({_NAME})\b"
    rf"|((?={_TITLE}){_NAME}))"
)
_NOT_NAMES = FUNCTION_WORDS | set(
    "he we one no nobody everyone everybody someone somebody anyone nothing everything something "
    "all both neither each so as if now yet for at in on an my her its those these here people "
    "others only just never still later once soon after before while yes oh well perhaps".split()
)
LEAST_DEEDS = 2


def speakers(script: Script) -> list[str]:
    """In order of first speech."""
    elements = (element for scene in script.scenes for element in scene.elements)
    return list(dict.fromkeys(e.speaker for e in elements if isinstance(e, Dialogue)))


def is_staged(script: Script) -> bool:
    """As against prose."""
    slugs = (re.search(r"(?i)\b(INT|EXT)\b", scene.heading) for scene in script.scenes)
    return bool(speakers(script)) or any(slugs)


def named_in(prose: str) -> list[str]:
    """Most active first. A word that is mostly seen in lower case only opened a sentence."""
    deeds = Counter(_name("".join(groups)) for groups in _SUBJECT.findall(prose))
    uses = Counter(re.findall(r"[^\W\d]+", prose))
    names = [
        name
        for name, count in deeds.most_common()
        if name and count >= LEAST_DEEDS and not re.fullmatch(_TITLE, f"{name} ")
        if uses[last := name.split()[-1]] >= uses[last.lower()]
    ]
    # "Kiki Aru" is the "Kiki" who is already listed.
    return [n for i, n in enumerate(names) if not any(_within(n, seen) for seen in names[:i][:200])]


def mentions(name: str) -> re.Pattern[str]:
    return re.compile(rf"\b{re.escape(name)}\b")


def _name(found: str) -> str:
    return " ".join(word for word in found.split() if word.lower() not in _NOT_NAMES)


def _within(name: str, other: str) -> bool:
    return set(name.split()) < set(other.split()) or set(other.split()) < set(name.split())
