"""What the terminal shows of a telling, a text's structure, and a study of the predictor."""

import json
import sys
from collections.abc import Sequence
from itertools import groupby
from typing import TYPE_CHECKING

from ecscript.cli.terminal import console, plain, print_table
from ecscript.story.structure import EVALUATIONS, TRANSFORMATIONS, Structure
from ecscript.story.telling import Telling

if TYPE_CHECKING:
    from ecscript.evals.predictor_study import Result


def show_telling(telling: Telling, as_json: bool) -> None:
    if as_json:
        print(json.dumps(telling.as_json()))
        return
    print(*map(plain, telling.text.splitlines()), sep="\n")
    if telling.script:
        changed = sum(event.text != event.original for event in telling.events)
        dropped = sum(len(event.dropped) for event in telling.events)
        print(
            f"{changed} of {len(telling.events)} sentences retold. "
            f"Alternatives dropped for changing the facts: {dropped}.",
            file=sys.stderr,
        )


def show_structure(found: Structure, as_json: bool) -> None:
    if as_json:
        print(json.dumps(found.as_json()))
        return
    screen = console()
    screen.print(plain(found.title), style="bold")
    screen.print(*found.summary, sep="\n")
    features = (
        (name, str(count), f"{found.rates[name]:.2f}") for name, count in found.counts.items()
    )
    print_table(screen, ("Feature", "count", "per 100 words"), features)
    if len(found.scenes) > 1:
        scenes = (
            (
                f"{scene.number}. {scene.heading}",
                str(scene.words),
                *(
                    f"{sum(scene.rates[f] for f in kind):.1f}"
                    for kind in (TRANSFORMATIONS, EVALUATIONS)
                ),
                f"{scene.inner_life:.1f}",
            )
            for scene in found.scenes
        )
        columns = ("Scene (rates per 100 words)", "words", "transformations", "evaluations")
        print_table(screen, (*columns, "inner life"), scenes)


def show_study(results: Sequence[Result], as_json: bool) -> None:
    if as_json:
        print(json.dumps({"results": [result.model_dump() for result in results]}))
        return
    screen = console()
    screen.print("Precision, recall, accuracy and F1 over 10 folds, then F1 on a 20% test part.")
    for (task, texts), group in groupby(results, lambda result: (result.task, result.texts)):
        rows = []
        for result in group:
            folds = result.cross_validated
            figures = (f"{x:.2f}" for x in (folds.precision, folds.recall, folds.accuracy))
            f1 = "{:.2f} ({:.2f} to {:.2f})".format(folds.f1, *folds.f1_interval)
            rows.append((result.model, *figures, f1, f"{result.held_out.f1:.2f}"))
        print_table(screen, (f"{task}, {texts:,} texts", "P", "R", "A", "F1 (95%)", "80/20"), rows)
