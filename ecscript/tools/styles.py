"""The narrator paper's measures of a sentence, and the telling that they choose from clusters."""

import math
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecscript.story.script import words
from ecscript.story.telling import Style, Told
from ecscript.tools import curves, style_tables, tagging, vader, viterbi
from ecscript.tools.style_tables import Tables

ALPHA = 12
BETA = 4
CONTENT = ("NN", "VV", "AJ", "AV0")
NEGATIONS = ("not", "no", "never", "without", "nor")
NEGATION_REACH = 3
TIE = 1e-6
# A sentence has a tone up to this share of the way from its cluster's best to its median.
IN_TONE = 2 / 3


class Measures(NamedTuple):
    """`fictionality` is the log of the paper's, which would overflow."""

    words: int
    log_probability: float
    fictionality: float
    sentiment: float
    nouns: frozenset[str]
    verbs: frozenset[str]


class _Word(NamedTuple):
    lemma: str
    tag: str
    log_probability: float
    fictionality: float
    sentiment: float | None


class Narrator:
    def __init__(self, tables: Tables) -> None:
        self._tables, self._total = tables, sum(tables.uses.values())
        self._word = lru_cache(maxsize=100_000)(self._look_up)

    def measure(self, sentence: str) -> Measures:
        """Over its content words. Names are left out, since they are rare without being vivid."""
        spoken, names = words(sentence), tagging.names_in(sentence)
        content, tones, negated_until = [], [], -1
        for place, text in enumerate(spoken):
            if text in NEGATIONS or text.endswith("n't"):
                negated_until = place + NEGATION_REACH
            elif text not in names and (word := self._word(text)):
                content.append(word)
                if word.sentiment is not None:
                    tones.append(-word.sentiment if place <= negated_until else word.sentiment)
        repeats = sum(math.lgamma(count + 1) for count in Counter(content).values())
        pulls = [ALPHA * word.fictionality for word in content] or [0]
        top = max(pulls)
        return Measures(
            words=len(spoken),
            log_probability=math.lgamma(len(content) + 1)
            - repeats
            + sum(word.log_probability for word in content),
            fictionality=top + math.log(sum(math.exp(pull - top) for pull in pulls) / len(pulls)),
            sentiment=sum(math.copysign(math.exp(BETA * abs(s)), s) for s in tones if s)
            / max(len(tones), 1),
            nouns=frozenset(word.lemma for word in content if word.tag.startswith("NN")),
            verbs=frozenset(word.lemma for word in content if word.tag.startswith("VV")),
        )

    def tell(self, clusters: Sequence[Sequence[str]], style: Style) -> list[Told]:
        """A sentence from each cluster, chosen together for the style and for their connection."""
        measured = [list(map(self.measure, cluster)) for cluster in clusters]
        levels = tone_levels(style, len(clusters))
        own = []
        for options, level in zip(measured, levels, strict=True):
            ranks = _ranks(options, level, style)
            shortlisted = ranks <= math.ceil(style.shortlist * len(options))
            own.append(np.where(shortlisted, -np.log(ranks), -np.inf))
        path = viterbi.best_path(own, (np.log(connection(*pair)) for pair in pairwise(measured)))
        return [
            Told(
                text=cluster[index],
                options=tuple(cluster),
                log_probability=round(measures[index].log_probability, 2),
                fictionality=round(measures[index].fictionality, 2),
                sentiment=round(measures[index].sentiment, 2),
            )
            for cluster, measures, index in zip(clusters, measured, path, strict=True)
        ]

    def _look_up(self, text: str) -> _Word | None:
        text = text.removesuffix("'s")
        lemma, tag = tagging.alone(text)
        if not tag.startswith(CONTENT):
            return None
        # Smoothing leaves a word's own score out, which wastes the surest evidence there is.
        listed = vader.lexicon().get(text)
        sentiment = self._tables.sentiment.get(text) if listed is None else listed
        unseen = style_tables.fictionality(0, self._total, text)
        return _Word(
            lemma,
            tag,
            math.log(style_tables.probability(text)),
            self._tables.fictionality.get(text, unseen),
            None if sentiment is None else min(max(sentiment, -1), 1),
        )


@lru_cache(maxsize=1)
def shipped() -> Narrator:
    return Narrator(style_tables.shipped())


def tone_levels(style: Style, count: int) -> Sequence[float | None]:
    """For each event, from -1 for the darkest telling to 1 for the brightest; None for any."""
    if style.arc:
        lowest = min(style.arc.points)
        return [
            2 * (y - lowest) / style.arc.span - 1 for y in curves.scene_levels(style.arc, count)
        ]
    return [1 if "positive" in style.names else -1 if "negative" in style.names else None] * count


def connection(earlier: Sequence[Measures], later: Sequence[Measures]) -> NDArray[np.float64]:
    """Of each pair. Shared nouns carry a story on, and shared verbs repeat it."""
    nouns = np.array([[len(a.nouns & b.nouns) for b in later] for a in earlier])
    verbs = np.array([[len(a.verbs & b.verbs) for b in later] for a in earlier])
    return np.asarray((nouns + 0.5) / (verbs + 0.5))


def _ranks(options: Sequence[Measures], level: float | None, style: Style) -> NDArray[np.int_]:
    """In a blend, detail ranks the sentences that have the tone, and the rest come last."""
    length, probability, fictionality, sentiment = np.array([m[:4] for m in options]).T
    detail = [-fictionality, probability] if "vivid" in style.names else []
    if "concise" in style.names:
        detail = [*(detail or [-probability]), length]
    off_tone = np.zeros(len(options))
    if level is not None:
        wanted = np.interp(level, (-1, 0, 1), np.percentile(sentiment, (0, 50, 100)))
        off_tone = np.abs(sentiment - wanted)
    if not detail:
        return _rank(off_tone)
    lacking = off_tone > np.interp(IN_TONE, (0, 1), np.percentile(off_tone, (0, 50)))
    # The greatest sum of 1/rank has the least harmonic mean. Length or rarity settles a tie.
    merits = np.array([1 / _rank(np.where(lacking, np.inf, values)) for values in detail])
    return _rank(-merits.sum(axis=0) - TIE * merits[-1])


def _rank(values: NDArray[np.float64]) -> NDArray[np.int_]:
    """The lowest is 1, and ties share a rank."""
    return np.searchsorted(np.sort(values), values) + 1
