"""Recall and false alarms of the content notes.

python -m evals.content.evaluate held-out
python -m evals.content.evaluate development     also lists other thresholds
"""

import sys

import numpy as np
from statsmodels.stats.proportion import proportion_confint

from ecscript.story.script import Action, Scene, Script
from ecscript.tools import content
from evals.content import lines


def row(name: str, hits: np.ndarray) -> str:
    low, high = proportion_confint(hits.sum(), len(hits), method="wilson")
    return f"| {name} | {len(hits)} | {hits.mean():.0%} ({low:.0%} to {high:.0%}) |"


def main() -> None:
    table = lines.split(sys.argv[1])
    scripts = [
        Script(title="", scenes=[Scene(heading="", elements=[Action(text=text)])])
        for text in table.text
    ]
    found = [{note.topic for note in notes} for notes in content.notes_of(scripts)]
    flagged, touching = np.array(list(map(bool, found))), (table.topic != "none").to_numpy()
    named = np.array([topic in topics for topic, topics in zip(table.topic, found, strict=True)])
    print("| lines | count | flagged |\n|---|---|---|")
    print(row("that touch a topic (recall)", flagged[touching]))
    print(row("the same, with the right topic named", named[touching]))
    print(row("that touch none (false alarms)", flagged[~touching]))
    for column in ("kind", "topic"):
        for value in table[column][table[column] != "none"].unique():
            print(row(value, flagged[table[column] == value]))
    if sys.argv[1] == "development":
        chance = content.chances(list(table.text)).sum(axis=1)
        for least in np.arange(0.1, 0.75, 0.05):
            recall, alarms = ((chance[rows] >= least).mean() for rows in (touching, ~touching))
            print(f"threshold {least:.2f}: recall {recall:.3f}, false alarms {alarms:.3f}")


if __name__ == "__main__":
    main()
