"""Whether a retold sentence still says what the original did, as far as its words can show."""

from collections import Counter
from collections.abc import Sequence

from ecscript.story.script import words
from ecscript.tools import sentences, tagging, vader
from ecscript.tools.structure import shipped_rules
from ecscript.tools.tagging import Token

# Each of these decides whether the action happened at all.
QUALIFIERS = ("status", "mode", "intention", "appearance", "supposition")
NEAR_MISSES = {"almost", "nearly", "hardly", "scarcely", "if", "unless", "will", "would"}
PERSONS = {
    word: forms.split()[0]
    for forms in (
        "i me my myself", "we us our ourselves", "you your yourself", "he him his himself",
        "she her herself", "they them their themselves",
    )
    for word in forms.split()
}  # fmt: skip
OPPOSITES = [
    set(pair.split("/"))
    for pair in "in/out up/down on/off to/from before/after over/under with/against".split()
]
LEAST_NOUNS = 0.5
LOADED = 0.3
MOST_GROWTH = 25


def fault(original: str, retold: str) -> str | None:
    """What `retold` changes, if anything. It may add description, or drop it."""
    old, new = tagging.tagged(original), tagging.tagged(retold)
    old_words, new_words = _forms(old), _forms(new)
    names, new_names = tagging.names_in(original), tagging.names_in(retold)
    names |= {token.word for token in old[:1] if token.tag == "NP0"}
    nouns = [token.lemma for token in old if token.tag.startswith("NN")]
    verbs = [token.lemma for token in old if token.tag.startswith("VV")]
    new_nouns = {token.lemma for token in new if token.tag.startswith("NN")}
    deeds = {token.lemma for token in new if token.tag in ("VVD", "VVZ", "VVB")}
    states = [t.lemma for t in old if t.tag.startswith("AJ") and not verbs]
    loaded = {t.lemma for t in old if abs(vader.lexicon().get(t.word, 0)) >= LOADED}
    lost, gained = old_words - new_words, new_words - old_words
    faults = {
        "is not one sentence": len(sentences.split(retold)) != 1
        or len(words(retold)) > len(words(original)) + MOST_GROWTH,
        "changes a name": names & lost or new_names & gained,
        "changes a number": _numbers(old) != _numbers(new),
        "changes who is meant": (_persons(new) - _persons(old) and (_persons(old) or not names))
        or (any(t.tag == "PNP" and t.word in lost for t in old) and new_nouns & gained),
        "drops what happens": {*verbs, *states, *loaded} & lost,
        "drops what it is about": sum(noun in lost for noun in nouns) > LEAST_NOUNS * len(nouns)
        or {*nouns[-1:]} & lost,
        "adds a happening": deeds & gained,
        "changes whether it happens": _qualifiers(original) != _qualifiers(retold)
        or NEAR_MISSES & (lost | gained),
        "turns it round": any(pair & lost and pair & gained for pair in OPPOSITES)
        or not _in_order(old, new),
    }
    return next((name for name, found in faults.items() if found), None)


def _forms(tokens: Sequence[Token]) -> set[str]:
    return {form for token in tokens for form in token[:2]}


def _numbers(tokens: Sequence[Token]) -> list[str]:
    return sorted(t.word for t in tokens if t.tag == "CRD" or any(map(str.isdigit, t.word)))


def _persons(tokens: Sequence[Token]) -> set[str]:
    return {PERSONS[token.word] for token in tokens if token.word in PERSONS}


def _qualifiers(sentence: str) -> Counter[str]:
    return Counter(s.feature for s in shipped_rules().spans(sentence) if s.feature in QUALIFIERS)


def _in_order(old: Sequence[Token], new: Sequence[Token]) -> bool:
    """Whether the doer still comes before the deed, and whoever it is done to after it."""
    verb = next((i for i, token in enumerate(old) if token.tag.startswith("V")), None)
    if verb is None:
        return True
    doer, done_to = (
        [t.word for t in part if t.tag.startswith(("NN", "NP0", "PNP"))]
        for part in (old[:verb], old[verb:])
    )
    order = [token.word for token in new]
    pair = [*doer[-1:], *done_to[:1]]
    if len(pair) < 2 or not set(pair) <= set(order):
        return True
    return order.index(pair[0]) <= len(order) - 1 - order[::-1].index(pair[1])
