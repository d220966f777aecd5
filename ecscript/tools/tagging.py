"""Lemmas and parts of speech, by the Hanover Tagger (Wartena 2019). Its tags are CLAWS 5."""

import re
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files
from typing import Any, NamedTuple

# The tagger takes quadratic time over a word that it does not know.
LONGEST_WORD = 24

_STEMS = "do|does|did|is|was|were|are|has|have|had|could|would|should|must|need|ca|wo"
_TOKEN = re.compile(
    rf"(?i)\b(?:{_STEMS})(?=nt\b)|\bcan(?=not\b)|\w+?(?=n['\u2019]t\b)|n['\u2019]t\b"
    r"|['\u2019](?:s|d|m|ll|re|ve)\b|\w+(?:-\w+)*|\.\.\.|\S"
)
_NAME = re.compile(r"(?<=[\w,;] )[A-ZÀ-Þ]\w+")


class Token(NamedTuple):
    """`word` and `lemma` are in lower case."""

    word: str
    lemma: str
    tag: str
    start: int
    end: int


def tagged(sentence: str) -> list[Token]:
    found = list(_TOKEN.finditer(sentence))
    shouted = sentence.isupper()  # capitals would make every word a name
    spelled = [_spelled(match[0], shouted) for match in found]
    tags = _tagger().tag_sent(spelled, taglevel=0) if spelled else []
    return [
        Token(word.lower(), _lemma(word.lower(), tag), tag, *match.span())
        for word, tag, match in zip(spelled, tags, found, strict=True)
    ]


def alone(word: str) -> tuple[str, str]:
    """The likeliest lemma and tag out of context, which is many times quicker to find."""
    word = word[:LONGEST_WORD]
    tag = next((tag for tag, _ in _tagger().tag_word(word, cutoff=0)), "UNC")
    return _lemma(word, tag), tag


def tags() -> Iterable[str]:
    return map(str, _tagger().tag2int)


def names_in(sentence: str) -> set[str]:
    """In lower case: the capitalised words after the first."""
    return {name.lower() for name in _NAME.findall(sentence)}


@lru_cache(maxsize=50_000)
def _spelled(word: str, shouted: bool) -> str:
    word = word[:LONGEST_WORD].replace("\u2019", "'")
    word = word.lower() if shouted or word.isupper() else word
    return {"i": "I", "nt": "n't"}.get(word, word)


@lru_cache(maxsize=50_000)
def _lemma(word: str, tag: str) -> str:
    """Pronouns keep their case, which tells a subject from an object."""
    inflected = word.isalpha() and tag.startswith(("V", "NN", "AJ"))
    return str(_tagger().analyze(word, tag)[0]).lower() if inflected else word


@cache
def _tagger() -> Any:
    from HanTa.HanoverTagger import HanoverTagger

    # Given a bare name, it would unpickle any such file in the working folder.
    tagger = HanoverTagger(str(files("HanTa") / "morphmodel_en.pgz"))
    tagger._tag_word = lru_cache(maxsize=50_000)(tagger._tag_word)  # half its time, if repeated
    return tagger
