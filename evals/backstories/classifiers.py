"""Each way of reading an emotion, on crowd-enVENT's held-out events. Needs `.[train]`.

python -m evals.backstories.classifiers DATA
"""

import argparse
from pathlib import Path

import pandas as pd

from ecscript.evals import intervals
from ecscript.story.backstory import likeliest
from ecscript.tools import evoked, label_likelihood
from evals.backstories import envent, second
from evals.gaps.tables import row, share

LIKELIHOOD_EVENTS_EACH = 20  # they are slow


def report(name: str, gold: pd.Series, given: list[str]) -> None:
    macro_f1 = f"{intervals.macro_f1(gold, given):.2f}"
    row(name, f"{len(gold):,}", macro_f1, share(gold == given))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    events = envent.events(data, held_out=True)
    row("reader", "events", "macro F1", "right")
    row(*["---"] * 4)
    report("the classifier", events.emotion, list(map(likeliest, evoked.chances(events.text))))
    report("the second classifier", events.emotion, second.read(data, list(events.text)))
    few = events.groupby("emotion").sample(LIKELIHOOD_EVENTS_EACH, random_state=0)
    report(
        "label likelihoods", few.emotion, list(map(likeliest, label_likelihood.chances(few.text)))
    )
    people = pd.read_csv(data / "crowd_envent/readers.csv").groupby("text_id").head(1)
    report("a person", people.emotion, list(people.annotator_emotion))


if __name__ == "__main__":
    main()
