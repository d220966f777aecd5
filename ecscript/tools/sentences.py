"""Text as the readers take it: plain punctuation, a sentence at a time, with no cast names."""

import re
import textwrap
from collections.abc import Callable, Iterable
from functools import lru_cache, partial

from ecscript.tools.english import FUNCTION_WORDS

# VADER takes quadratic time, and saturates, on a long run of words.
MAX_CHARACTERS = 500
# A name that no word list scores, and that keeps a sentence grammatical.
STAND_IN = "Rowan"

_PLAIN = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u201c\u201d\u201e", '"')
    | {"\u2026": "...", "\u200b": ""}
)
_DASH = re.compile(r" ?(?:[\u2013\u2014]+|--+) ?")
_BREAK = re.compile(
    r"(?=[.!?])(?<![.!?])(?<!\b[A-HJ-Z])(?<!\b(?:Mr|Ms|Dr|St|Jr|vs))(?<!\b(?:Mrs|Rev))(?<!\bProf)"
    r"""([.!?]++["')\]]*+ (?=["'(\[]*[^\sa-z.])|(?<!\.[a-z])(?<!\betc)\. (?=[a-z]))"""
)


def split(text: str) -> list[str]:
    """Every line ends a sentence too. What has no letter or digit is left out."""
    sentences = []
    for line in text.splitlines():
        for sentence in _BREAK.sub("\\1\n", " ".join(line.split()).translate(_PLAIN)).splitlines():
            long = len(sentence) > MAX_CHARACTERS
            parts = textwrap.wrap(sentence, MAX_CHARACTERS, break_on_hyphens=False) if long else []
            sentences += parts or [sentence.strip()]
    return [sentence for sentence in sentences if any(map(str.isalnum, sentence))]


def for_reading(sentences: Iterable[str], names: Iterable[str] = ()) -> list[str]:
    """`names` are hidden, or a character called Hope would brighten every scene she is in."""
    hide = _hider(frozenset(names))
    return [hide(_DASH.sub(" - ", " ".join(s.split()).translate(_PLAIN))) for s in sentences]


@lru_cache(maxsize=64)
def _hider(names: frozenset[str]) -> Callable[[str], str]:
    parts = {part for name in names for part in re.findall(r"[^\W\d]{2,}", name.casefold())}
    parts -= FUNCTION_WORDS | {"mr", "mrs", "ms", "dr"}
    # "Don" is a name, but "Don't" is not.
    capitalised = re.compile(r"\b[^\W\da-z_]\w+\b(?!'t\b)")
    return partial(
        capitalised.sub, lambda word: STAND_IN if word[0].casefold() in parts else word[0]
    )
