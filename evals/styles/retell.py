"""Retell twelve stories in each style on the embedded model, and compare the tellings.

python -m evals.styles.retell DATA OUT
"""

import argparse
import json
from pathlib import Path

import numpy as np

import ecscript
from ecscript.evals import intervals
from ecscript.story.script import words
from ecscript.story.telling import STYLES, Telling
from evals.gaps import stories
from evals.gaps.tables import row, share

STORIES = 12


def told(story: list[str], style: str, path: Path) -> Telling:
    if not path.exists():
        telling = ecscript.retell(sentences=story, style=style, seed=1)
        path.write_text(telling.model_dump_json(), "utf-8")
    return Telling.model_validate(json.loads(path.read_bytes()))


def valence(telling: Telling) -> float:
    return float(np.mean(ecscript.read_arc(sentences=telling.sentences).valence))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="a folder for the tellings; those in it are kept")
    options = parser.parse_args()
    options.out.mkdir(parents=True, exist_ok=True)
    chosen = stories.rocstories(options.data, dev=True)[-STORIES:]
    by_style = {
        style: [
            told(story, style, options.out / f"{style}-{n}.json") for n, story in enumerate(chosen)
        ]
        for style in STYLES
    }
    measures = {
        "words": lambda telling: len(words(telling.text)),
        "log-probability": lambda telling: sum(event.log_probability for event in telling.events),
        "valence": valence,
        "sentences changed": lambda telling: sum(e.text != e.original for e in telling.events),
    }
    found = {
        style: {name: np.array(list(map(measure, tellings))) for name, measure in measures.items()}
        for style, tellings in by_style.items()
    }
    row("style", *measures, "alternatives dropped")
    row(*["---"] * 6)
    for style, tellings in by_style.items():
        events = [event for telling in tellings for event in telling.events]
        dropped = [
            x for e in events for x in [True] * len(e.dropped) + [False] * len(e.options[1:])
        ]
        means = (intervals.mean(values) for values in found[style].values())
        row(style, *map(format, means, (".0f", ".0f", "+.2f", ".1f"), strict=True), share(dropped))
    vivid, concise = found["vivid"], found["concise"]
    brighter = found["positive"]["valence"] > found["negative"]["valence"]
    fuller = (vivid["words"] > concise["words"]) & (
        vivid["log-probability"] < concise["log-probability"]
    )
    in_order = [
        [event.original for event in telling.events] == list(story)
        for tellings in by_style.values()
        for telling, story in zip(tellings, chosen, strict=True)
    ]
    print(f"positive above negative: {brighter.sum()} of {STORIES}, {share(brighter)}")
    print(
        f"vivid longer and less probable than concise: {fuller.sum()} of {STORIES}, {share(fuller)}"
    )
    print(f"one sentence for each event, in order: {sum(in_order)} of {len(in_order)}")


if __name__ == "__main__":
    main()
