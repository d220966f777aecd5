"""Write each premise by both methods in one run, and compare them by the paper's measure.

python evals/compare_methods.py evals/premises/held_out.json runs/comparison
"""

import argparse
import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import ecscript
from ecscript.evals import intervals
from ecscript.evals.adherence import adherence
from ecscript.tools import emotion_words

METHODS = ("ecscript", "paper")
WORDS = 900
SEED = 1


def measure(premise: str, arc: str, method: str, folder: Path, model: str | None) -> dict[str, Any]:
    run = ecscript.write(
        premise, arc, out=folder, words=WORDS, method=method, model=model, seed=SEED
    )
    assert run.script is not None
    costs = {"model", "matched", "words", "calls", "input_tokens", "output_tokens", "seconds"}
    return {
        "arc": arc,
        "method": method,
        **asdict(adherence(run.script.text, run.record.brief.arc)),
        "emotion_words": emotion_words.per_thousand(run.script.text),
        **run.record.model_dump(include=costs),
    }


def table(rows: list[dict[str, Any]]) -> str:
    ours, theirs = ([row for row in rows if row["method"] == method] for method in METHODS)
    measures = {
        "DTW": lambda row: row["dtw"],
        "r": lambda row: row["r"],
        "Seconds per 1,000 words": lambda row: 1000 * row["seconds"] / row["words"],
        "Emotion words per 1,000": lambda row: row["emotion_words"],
    }
    lines = ["| measure | ecscript | paper | ratio |", "|---|---|---|---|"]
    for name, of in measures.items():
        first, second = list(map(of, ours)), list(map(of, theirs))
        digits = ".2f" if name == "r" else ".1f"
        ratio = "" if name == "r" else f"{intervals.ratio(first, second):.2f}"
        means = (f"{intervals.mean(values):{digits}}" for values in (first, second))
        lines.append(f"| {name} | {' | '.join(means)} | {ratio} |")
    right = (
        f"{sum(r['nearest_shape'] == r['arc'] for r in g)} of {len(g)}" for g in (ours, theirs)
    )
    return "\n".join([*lines, f"| Right nearest shape | {' | '.join(right)} | |"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("premises", type=Path, help="a JSON object of premises by arc")
    parser.add_argument("out", type=Path, help="for the runs and rows.jsonl; rows in it are kept")
    parser.add_argument("--model")
    options = parser.parse_args()
    record = options.out / "rows.jsonl"
    rows = list(map(json.loads, record.read_bytes().splitlines())) if record.exists() else []
    for arc, premise in json.loads(options.premises.read_bytes()).items():
        for method in METHODS:
            if not any((row["arc"], row["method"]) == (arc, method) for row in rows):
                folder = options.out / f"{arc}-{method}"
                rows.append(measure(premise, arc, method, folder, options.model))
                with record.open("a", encoding="utf-8") as file:
                    print(json.dumps(rows[-1]), file=file)
    print(table(rows))


if __name__ == "__main__":
    main()
