"""The backstory paper's tables for a measured run, and our targets. Needs `.[train]`.

python -m evals.backstories.report DATA RUN
"""

import argparse
import json
from pathlib import Path

import pandas as pd
from scipy.stats import pearsonr, spearmanr

import ecscript
from ecscript.evals import intervals
from ecscript.evals.backstories import diversity, leaks
from ecscript.graphs.backstory import METHODS
from ecscript.story.backstory import EMOTIONS, likeliest
from ecscript.story.script import words
from ecscript.tools import emotion_words
from evals.backstories import second
from evals.gaps.tables import row, share

PAPERS_BEST = "plan-construct-revise"


def stories(data: Path, run: Path) -> pd.DataFrame:
    """A row a story. The paper's E, B and C are for the event, the backstory and the chain."""
    table = pd.DataFrame(
        {
            "method": result.method,
            "event": result.event,
            "ambiguity": result.ambiguity,
            "emotion": story.emotion,
            "text": " ".join(story.sentences),
            "past": story.past,
            "carried": story.carried,
            "leaks": leaks(story),
            "any feeling": emotion_words.count(story.past) > 0,
            "coherence": story.coherence,
            "E": result.alone[story.emotion],
            "B": story.trajectory[-2][story.emotion],
            "C": story.trajectory[-1][story.emotion],
            "label likelihoods": likeliest(story.trajectory[-1]),
        }
        for result in ecscript.load_backstories(run)
        for story in result.stories
    )
    table["second classifier"] = second.read(data, list(table.text))
    blind = run.with_name(f"{run.stem}_blind.csv")
    return table.merge(pd.read_csv(blind), how="left") if blind.exists() else table


def head(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def present(by_method: dict[str, pd.DataFrame], *columns: str) -> list[str]:
    """A new run has no blind labels."""
    return [column for column in columns if column in by_method[PAPERS_BEST]]


def targets(by_method: dict[str, pd.DataFrame], run: Path) -> None:
    head("Targets", "", *by_method)
    tables = by_method.values()
    row("stories", *map(len, tables))
    readers = present(by_method, "second classifier", "label likelihoods", "blind reader")
    for reader in readers:
        row(f"first by the {reader}", *(share(t[reader] == t.emotion) for t in tables))
    for column in present(by_method, "follows", "carried", "leaks", "any feeling"):
        row(column, *(share(t[column]) for t in tables))
    for column in present(by_method, "coherence", "rating"):
        row(column, *(f"{intervals.mean(t[column]):.2f}" for t in tables))
    row("words", *(f"{t.past.map(words).str.len().mean():.0f}" for t in tables))
    costs = pd.json_normalize(map(json.loads, run.read_text("utf-8").splitlines())).groupby(
        "method"
    )
    for cost in ("calls", "input_tokens", "output_tokens"):
        row(f"{cost} an event", *costs[f"usage.{cost}"].mean()[list(by_method)].round().astype(int))
    paired = by_method["ecscript"].merge(by_method[PAPERS_BEST], on=["event", "emotion"])
    for reader in readers:
        hits = (paired[f"{reader}_{side}"] == paired.emotion for side in "xy")
        print(f"Times {PAPERS_BEST}, by the {reader}: {intervals.ratio(*hits):.1f}")
    for column in present(by_method, "coherence", "rating"):
        gain = intervals.mean(paired[f"{column}_x"] - paired[f"{column}_y"])
        print(f"{column}, less that of {PAPERS_BEST}: {gain:+.2f}")


def by_emotion(by_method: dict[str, pd.DataFrame], title: str, columns: list[str], cell) -> None:
    head(title, "emotion", *columns)
    for emotion in (*EMOTIONS, "all"):
        parts = (t if emotion == "all" else t[t.emotion == emotion] for t in by_method.values())
        row(emotion, *map(cell, parts))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("run", type=Path)
    options = parser.parse_args()
    table = stories(options.data, options.run)
    by_method = {method: table[table.method == method] for method in METHODS}
    targets(by_method, options.run)
    by_emotion(by_method, "Table 4", METHODS, lambda t: f"{t.coherence.mean():.2f}")
    by_emotion(
        by_method, "Table 6", METHODS, lambda t: " / ".join(f"{t[c].mean():.2f}" for c in "EBC")
    )
    by_emotion(by_method, "Table 12", METHODS, lambda t: f"{diversity(list(t.past)):.2f}")
    for method in ("ecscript", PAPERS_BEST):
        head(f"Confusion: {method}", "intended", *(emotion[:4] for emotion in EMOTIONS))
        read = by_method[method].groupby("emotion")["second classifier"].agg(list)
        for emotion in EMOTIONS:
            row(emotion, *(read[emotion].count(other) or "" for other in EMOTIONS))
    head("Appendix K", "method", "Pearson", "Spearman")
    for method, part in by_method.items():
        both = part.groupby("event")[["ambiguity", "coherence"]].mean().to_numpy().T
        pearson, spearman = pearsonr(*both), spearmanr(*both)
        interval = "({:+.2f} to {:+.2f})".format(*pearson.confidence_interval())
        row(method, f"{pearson.statistic:+.2f} {interval}", "{:+.2f} (p {:.2f})".format(*spearman))


if __name__ == "__main__":
    main()
