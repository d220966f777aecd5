"""The word lists behind a brief's limits, as patterns."""

import re
from functools import cache
from importlib.resources import files
from typing import Any

import yaml

from ecscript.story.content import Topic
from ecscript.story.script import words
from ecscript.tools.english import FUNCTION_WORDS

_FILLER = FUNCTION_WORDS | set("a an of in on at to or no being anything mention mentions".split())


def pattern(*names: str) -> re.Pattern[str]:
    return _compiled(" ".join(_lists()[name] for name in names))


def for_topic(topic: str) -> re.Pattern[str]:
    """All the words of `topic` in one line, with any ending; or a word that is listed under it."""
    own = [word for word in words(topic) if word not in _FILLER] or words(topic)
    stems = set(map(_stem, own))
    related = [
        listed
        for heads, listed in _lists()["topics"].items()
        if stems & set(map(_stem, heads.split()))
    ]
    forms = [rf"\b{re.escape(stem)}{_ENDINGS}\b" for stem in sorted(stems)]
    # Whichever comes first is matched, with the rest of the line holding the others.
    either = [
        form + "".join(f"(?=.*{other})" for other in forms if other != form) for form in forms
    ]
    either += [_compiled(listed).pattern for listed in related]
    return re.compile("|".join(either) or "(?!)", re.IGNORECASE)


def content_topics(topic: str) -> set[Topic]:
    return {name for name, listed in _lists()["content"].items() if _compiled(listed).search(topic)}


_ENDINGS = "(?:e?s?|ed|ing|y|ies)"


def _stem(word: str) -> str:
    return re.sub(r"(?<=\w{3})(?:ies|ing|ed|es|[sey])$", "", word)


@cache
def _compiled(listed: str) -> re.Pattern[str]:
    either = "|".join(listed.replace("*", r"\w*").replace("_", " ") for listed in listed.split())
    return re.compile(rf"\b(?:{either})\b", re.IGNORECASE)


@cache
def _lists() -> Any:
    return yaml.safe_load(files(__package__).joinpath("limit_words.yaml").read_text("utf-8"))
