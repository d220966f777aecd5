"""How far people who labelled backstories agree with each other, and with the likelihoods."""

import math
import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

import numpy as np
from scipy.stats import spearmanr
from statsmodels.stats.inter_rater import fleiss_kappa

from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.formats import loading, table
from ecscript.story.backstory import EMOTIONS, Backstories, Chances, emotions_named
from ecscript.story.base import Frozen

# An event, and the emotion that its backstory was written for: blank if it was shown alone.
type Item = tuple[str, str]


class Agreement(Frozen):
    """A figure is None where the ratings, or the likelihoods, never vary or were not given."""

    items: int
    raters: int
    kappa: float | None
    spearman: float | None = None
    p: float | None = None


def agreement(ratings: Source | File, measured: Iterable[Backstories] = ()) -> dict[str, Agreement]:
    """For `events` shown alone and for `chains`, from a CSV of `event`, `emotion` and `rating`."""
    file, chances = opened(ratings), _likelihoods(measured)
    with blaming(file.name):
        given = _ratings(table.rows(loading.plain_text(file.data), ["event", "emotion", "rating"]))
        groups = {
            "events": {item: votes for item, votes in given.items() if not item[1]},
            "chains": {item: votes for item, votes in given.items() if item[1]},
        }
        return {name: _agreement(votes, chances) for name, votes in groups.items() if votes}


def _ratings(rows: dict[int, dict[str, str]]) -> dict[Item, Counter[str]]:
    votes: dict[Item, Counter[str]] = defaultdict(Counter)
    for number, row in rows.items():
        try:
            (rating,) = emotions_named([row["rating"].replace(",", " ")])
            prompted = row["emotion"] and emotions_named([row["emotion"]])[0]
        except InputError as error:
            raise InputError(f"in row {number}: {error}") from None
        votes[row["event"], prompted][rating] += 1
    return votes


def _likelihoods(results: Iterable[Backstories]) -> dict[Item, Chances]:
    found = {}
    for result in results:
        if not result.alone:
            raise InputError("These backstories have no likelihoods. Make them with --measure.")
        event = " ".join(result.event.split())  # as a table's cells are
        found[event, ""] = result.alone
        found |= {(event, s.emotion): s.trajectory[-1] for s in result.stories if s.trajectory}
    return found


def _agreement(votes: dict[Item, Counter[str]], chances: dict[Item, Chances]) -> Agreement:
    counts = np.array([[given[emotion] for emotion in EMOTIONS] for given in votes.values()])
    raters = Counter(given.total() for given in votes.values()).most_common(1)[0][0]
    for item, given in votes.items():
        if given.total() != raters or raters < 2:
            raise InputError(
                f"Fleiss' kappa needs the same number of ratings, two or more, for every item, but "
                f"{_shown(item)} has {given.total()} and most have {raters}"
            )
        if chances and item not in chances:
            raise InputError(f"{_shown(item)} is not among the backstories")
    figures: Sequence[float] = []
    with warnings.catch_warnings(action="ignore"):  # about figures that come out as NaN
        kappa = fleiss_kappa(counts)
        if chances:
            predicted = [chances[item][emotion] for item in votes for emotion in EMOTIONS]
            figures = spearmanr(predicted, counts.ravel())
    named = zip(("kappa", "spearman", "p"), (kappa, *figures), strict=False)
    known = {name: None if math.isnan(value) else float(value) for name, value in named}
    return Agreement(items=len(votes), raters=raters, **known)


def _shown(item: Item) -> str:
    return f"{item[0][:60]!r} ({item[1] or 'alone'})"
