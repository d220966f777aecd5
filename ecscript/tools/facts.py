"""The wordings by which a sentence establishes a fact about one of the cast."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from ecscript.story.logic import Passage
from ecscript.story.script import words
from ecscript.tools.english import FUNCTION_WORDS

Kind = Literal["dead", "out", "gone", "unaware"]

# In these, @ is the character and ~ a few more words.
_FIGURE = (
    r"(?! (?:to|of (?:laughter|shame|embarrassment|boredom)|inside|a little|laughing|set|on|man|"
    r"wrong|right|serious|tired|meat|asleep|last|drunk|silent|still|calm|quiet|weight|"
    r"(?:his|her|their) sorrows?|out|in (?:paperwork|work|debt))\b)"
)
_THEN = r"@(?: \w+ly)?(?: \w+(?: [\w']+){0,6},? (?:and|then))?"
_REMAINS = r"(?:corpse|funeral|grave|coffin|headstone|ashes|(?:dead|lifeless) body)"
_DEAD = (
    rf"{_THEN} (?:dies|died|has died|drowns|drowned|passe[sd] away|bleeds (?:out|to death)|"
    r"(?:is|lies|falls|drops|slumps|was found|is found)(?: already| stone| \w+ly)? dead|"
    r"(?:is|was|has been) (?:killed|murdered|hanged|executed|buried)|flatlines|"
    rf"breathes (?:his|her|their) last|stops breathing|didn't (?:make it\W*$|survive))\b{_FIGURE}",
    rf"@'s (?:been )?dead\b{_FIGURE}",
    rf"^@ ~, (?:dead|lifeless)\b{_FIGURE}",
    rf"@'s {_REMAINS}\b(?! (?:face|voice))",
    rf"\b(?:{_REMAINS}|body|death) of @(?!')",
    r"\b(?:kills|killed|murders|murdered|buried|beheads) @(?!')",
    r"\b(?:shoots|shot|stabs|stabbed|strangles|beats) @ (?:dead|to death)\b",
    r"\b(?:sheet|shroud) (?:up )?over @'s face",
)
_OUT = (
    rf"{_THEN} (?:exits|leaves|is gone|vanishes|disappears|"
    r"(?:storms|walks|runs|goes|hurries|heads|marches|slips|drives|stalks) (?:out|off|away))"
    r"(?:(?: of)? the (?:room|house|stage|building|door)|"
    r",? (?:and|up|down|into|through|out|without|slamming) .*)?[.!]?$",
    r"@'s gone[.!]?$",
    r"^\W*Exit @\W*$",
    r"\b(?:drags?|hauls?|leads?|marches|march) @ (?:out|away|off|through the \w* ?door)",
)
_GONE = (
    r"@ (?:leaves|left|has left|sails|moves|moved|is gone|has gone)\b~ "
    r"(?:for good|forever|for ever|never to return)\b",
    r"@ (?:emigrates|emigrated|is deported|is exiled|is banished|(?:has )?left town)\b",
    r"@(?: is|'s) (?:still )?(?:abroad|overseas|at sea|out of (?:town|the country)|"
    r"in (?:prison|jail)|on (?:a cruise|holiday|vacation|tour)|away (?:until|till|for))\b",
)
_ABOUT = r"(?: about| that| of| to)?(?P<secret>[^,;]*)"
_UNAWARE = (
    r"@(?:'s| is)? (?:still )?(?:does(?:n't| not) know|has no (?:idea|clue)|knows nothing|unaware|"
    r"in the dark|(?:must|can|will) never (?:know|find out|hear)|"
    r"(?:mustn't|must not|can't|won't) (?:know|find out|hear)|"
    rf"has(?:n't| not| never) (?:heard|been told|got a clue))(?: yet)?{_ABOUT}",
    rf"^@ ~, (?:oblivious|unaware){_ABOUT}",
    rf"\b(?:don't|do not|never|haven't|won't) (?:ever )?(?:tell|told) @{_ABOUT}",
    r"\b(?:keep|keeps|hide|hides) (?P<secret>[^,;]+?) (?:a secret |secret |hidden )?from @",
)
_WORDINGS: dict[Kind, tuple[str, ...]] = {
    "dead": _DEAD, "gone": _GONE, "out": _OUT, "unaware": _UNAWARE,
}  # fmt: skip
# A sentence with one of these supposes, fears or denies, and so establishes nothing.
_UNSURE = re.compile(
    r"(?i)\?|n't\b|'ll\b|'d\b|\b(?:if|unless|when|before|until|not|never|no one|nobody|nearly|"
    r"almost|might|may|could|would|will|should|shall|wish\w*|hopes?|fears?|think\w*|thought|"
    r"believ\w+|pretend\w*|imagin\w+|dream\w*|suppose|rumou?r\w*|as though|like|tries|threat\w+|"
    r"says?|claims?|lie|lied)\b"
)
_PRONOUN = re.compile(r"(?i)(?:and |then )?s?he\b")
_TITLES = frozenset("mr mrs ms miss dr sir lady lord old young aunt uncle the".split())
_SMALL_WORDS = FUNCTION_WORDS | set(
    "anything everything nothing something yet ever all was has had her for did its been being "
    "will one out until got get how why where here say".split()
)


class Fact(NamedTuple):
    """`out` is of the room, and `gone` for good. `secret` is the words for what is not known."""

    kind: Kind
    character: str
    secret: frozenset[str] = frozenset()


def topic(text: str) -> frozenset[str]:
    """The words that say what `text` is about, cut short so that most endings fall away."""
    telling = (word.removesuffix("'s") for word in words(text) if word not in _SMALL_WORDS)
    return frozenset(re.sub(r"(ing|ed|e?s|e)$", "", word)[:6] for word in telling if len(word) > 2)


class Cast:
    """Each is known by their whole cue, and by any word of it that is theirs alone."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(set(names))
        parts = {name: set(words(name)) - _TITLES for name in self.names}
        owners = Counter(part for own in parts.values() for part in own)
        self._known = {
            part: name for name, own in parts.items() for part in own if owners[part] == 1
        } | {name.lower(): name for name in self.names}
        either = "|".join(map(re.escape, sorted(self._known, key=len, reverse=True)))
        self._name = re.compile(rf"\b(?=(?-i:[^a-z]))(?:{either})\b", re.IGNORECASE)

    def named_in(self, text: str) -> set[str]:
        return {name for found in self._name.findall(text) if (name := self._named(found))}

    def facts(self, line: Passage, previous: Passage) -> Iterator[Fact]:
        """`previous` says who "she" is in an action line, and what "it" is in a secret."""
        subjects = [(found, self._named(found[0])) for found in self._name.finditer(line.text)]
        meant = {previous.speaker} if previous.speaker else self.named_in(previous.text)
        if not line.speaker and len(meant) == 1 and (pronoun := _PRONOUN.match(line.text)):
            subjects.append((pronoun, meant.pop()))
        for found, name in subjects:
            if name and name != line.speaker:
                marked = f"{line.text[: found.start()]}\0{line.text[found.end() :]}"
                yield from self._about(name, marked, line, previous)

    def _about(self, name: str, marked: str, line: Passage, previous: Passage) -> Iterator[Fact]:
        for kind, pattern in _PATTERNS:
            if not (match := pattern.search(marked)) or (kind == "out" and line.speaker):
                continue
            if kind == "unaware":
                told = (
                    topic(self._name.sub("", text)) for text in (match["secret"], previous.text)
                )
                if "?" not in marked and (secret := next(filter(None, told), None)):
                    yield Fact(kind, name, secret)
            elif not _UNSURE.search(re.sub(r"never to|didn't (make|survive)", "", marked)):
                yield Fact(kind, name)

    def _named(self, found: str) -> str | None:
        return self._known.get(found.lower())


_PATTERNS = [
    (kind, re.compile(wording.replace("@", r"\x00").replace("~", r"[\w ,']{0,40}"), re.IGNORECASE))
    for kind, wordings in _WORDINGS.items()
    for wording in wordings
]
