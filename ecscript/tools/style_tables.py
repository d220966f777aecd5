"""What a body of fiction says of each word: its smoothed sentiment, and how fictional it is."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import wordfreq

from ecscript.errors import InputError

REACH = 50
SPREAD = 32
LEAST_USES = 3
# A word that is seldom in lower case is a name.
LEAST_LOWER_CASE = 0.2
# Counts are floored by adding this to both sides, so that one use of a rare word proves nothing.
FLOOR = 5
HEADER = "word\tuses\tsentiment\tfictionality"

_WORD = re.compile(r"[^\W\d_]+(?:['-][^\W\d_]+)*")


@dataclass(frozen=True)
class Tables:
    """`uses` are counts in the fiction."""

    uses: dict[str, int]
    sentiment: dict[str, float]
    fictionality: dict[str, float]

    def dumps(self) -> str:
        rows = (
            f"{word}\t{count}\t{self.sentiment[word]:z.2f}\t{self.fictionality[word]:.2f}"
            for word, count in sorted(self.uses.items())
        )
        return "\n".join([HEADER, *rows, ""])


def loads(text: str) -> Tables:
    header, *lines = text.strip().split("\n")
    try:
        listed, *columns = zip(*(line.split("\t") for line in lines), strict=True)
        uses, sentiment, fictionality = np.array(columns, dtype=float)
        if header == HEADER and np.isfinite([uses, sentiment, fictionality]).all():
            by_column = (uses.astype(int), sentiment, fictionality)
            return Tables(*(dict(zip(listed, c.tolist(), strict=True)) for c in by_column))
    except ValueError:
        pass
    raise InputError("it is not a file made by ecscript style-tables")


@cache
def shipped() -> Tables:
    return loads(files(__package__).joinpath("style_tables.tsv").read_text("utf-8"))


def probability(word: str) -> float:
    """In English at large."""
    return float(wordfreq.get_frequency_dict("en").get(word, 1e-8))


def fictionality(uses: int, total: int, word: str) -> float:
    return (uses + FLOOR) / (total * probability(word) + FLOOR)


def build(texts: Iterable[str], seed: Mapping[str, float]) -> Tables:
    """Only one text is held at a time. `seed` is a sentiment lexicon."""
    kernel = np.exp(-(np.arange(-REACH, REACH + 1) ** 2) / SPREAD)
    kernel[REACH] = 0  # a word has no say in its own score
    uses, lower_case = Counter[str](), Counter[str]()
    sums: dict[str, float] = defaultdict(float)
    for text in texts:
        places: dict[str, int] = {}
        found = _WORD.finditer(text.replace("\u2019", "'"))
        ids = np.fromiter((places.setdefault(word[0], len(places)) for word in found), int)
        if len(ids) < 2:
            continue
        scores = np.array([seed.get(form.lower(), 0.0) for form in places])[ids]
        weighted, weights = (
            np.convolve(series, kernel)[REACH:-REACH] for series in (scores, np.ones(len(ids)))
        )
        around = np.bincount(ids, weighted / weights)
        for form, count, total in zip(places, np.bincount(ids).tolist(), around, strict=True):
            uses[form.lower()] += count
            lower_case[form.lower()] += count * form.islower()
            sums[form.lower()] += total
    kept = [w for w, n in uses.items() if n >= LEAST_USES and lower_case[w] >= LEAST_LOWER_CASE * n]
    means = np.array([sums[word] / uses[word] for word in kept])
    low, high = np.percentile(means, [1, 99]) if kept else (0, 0)
    if low == high:
        raise InputError("There is too little text, or none of its words is in the lexicon.")
    scaled, total_uses = 2 * (means - low) / (high - low) - 1, uses.total()
    return Tables(
        uses={word: uses[word] for word in kept},
        sentiment=dict(zip(kept, scaled.tolist(), strict=True)),
        fictionality={word: fictionality(uses[word], total_uses, word) for word in kept},
    )


def sentiwordnet(text: str) -> dict[str, float]:
    """Each word's positive less negative score: the mean of its senses, weighted by 1/rank."""
    senses = defaultdict(list)
    for line in text.split("\n"):
        if entry := re.match(r"[anvrs]\t\d+\t(\d\.?\d*)\t(\d\.?\d*)\t([^\t]+)", line):
            for word, rank in re.findall(r"(\S+)#([1-9]\d*)", entry[3]):
                senses[word].append((float(entry[1]) - float(entry[2]), 1 / int(rank)))
    if not senses:
        raise InputError("it is not a SentiWordNet file")
    return {
        word: sum(score * weight for score, weight in scored) / sum(w for _, w in scored)
        for word, scored in senses.items()
    }
