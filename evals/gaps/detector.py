"""Score the seam detector on held-out texts.

python -m evals.gaps.detector DATA stories   five-sentence stories, from Story Commonsense
python -m evals.gaps.detector DATA longer    tales, novels, scripts and plans
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

from ecscript.story.logic import StepKind
from ecscript.tools import seams
from evals.gaps import protocol, samples, stories
from evals.gaps.stories import Case
from evals.gaps.tables import by_position, resampled, row, share

EXCERPTS = 100


def scored(cases: list[Case], kind: StepKind = "sentence") -> list[np.ndarray]:
    return [seams.chances(odds, kind) for odds in seams.log_odds([case.steps for case in cases])]


def on_top(cases: list[Case], scores: list[np.ndarray]) -> list[bool]:
    return [score.argmax() + 1 == case.gap for case, score in zip(cases, scores, strict=True)]


def found(cases: list[Case], scores: list[np.ndarray]) -> list[bool]:
    return [s[case.gap - 1] >= seams.THRESHOLD for case, s in zip(cases, scores, strict=True)]


def auc(gapped: list[float], whole: list[float]) -> str:
    return resampled(roc_auc_score, [1] * len(gapped) + [0] * len(whole), [*gapped, *whole])


def short(data: Path) -> None:
    chance, rows = random.Random(0), samples.everyday(data, dev=False)
    told = [story["sentences"] for story in rows]
    gapped = [stories.without(story, chance.randint(1, 3)) for story in told]
    scores, whole = scored(gapped), scored([Case(story, 0) for story in told])
    four = scored([stories.excerpt(story, 4, 0, chance) for story in told])
    row("Top seam right", share(on_top(gapped, scores)))
    row("AUC, four sentences each", auc(list(map(max, scores)), list(map(max, four))))
    row("Gaps found, at the right seam", share(found(gapped, scores)))
    for name, sound in (("complete stories", whole), ("four sentences in a row", four)):
        row(f"False alarms, {name}", share([max(s) >= seams.THRESHOLD for s in sound]))
    chances = np.concatenate([*scores, *whole])
    truth = np.concatenate([*(np.arange(1, 4) == c.gap for c in gapped), np.zeros(4 * len(told))])
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 1)):
        if (within := (low <= chances) & (chances < high)).any():
            row(f"Scores {low} to {high}", within.sum(), share(truth[within]))
    papers = [stories.without(story["sentences"], protocol.removed(story)) for story in rows]
    given = [score.argmax() + 2 for score in scored(papers)]
    row("The paper's protocol", *by_position([c.gap + 1 for c in papers], given, (2, 3, 4)))


def longer(data: Path) -> None:
    def report(name: str, gapped: list[Case], whole: list[np.ndarray], kind: StepKind) -> None:
        scores, sound = scored(gapped, kind), np.concatenate(whole)
        at_gaps = [score[case.gap - 1] for case, score in zip(gapped, scores, strict=True)]
        row(
            name,
            len(gapped),
            share(on_top(gapped, scores)),
            f"{np.mean([1 / len(score) for score in scores]):.0%}",
            auc(at_gaps, list(sound)),
            share(found(gapped, scores)),
            f"{np.sum(sound >= seams.THRESHOLD)} of {len(sound)}",
        )

    size = samples.EXCERPT_SENTENCES
    for name, texts in (("Tales", samples.tales(data, False)), ("Novels", samples.novels(data))):
        whole = scored(samples.excerpts(texts, EXCERPTS // 2, size, 0))
        report(
            f"{name}, 3 sentences", samples.excerpts(texts, EXCERPTS, size, 3), whole, "sentence"
        )
    scenes = samples.tale_scenes(data, False)
    whole = scored(samples.excerpts(scenes, EXCERPTS // 2, 6, 0), "scene")
    report("Tales, a passage", samples.excerpts(scenes, EXCERPTS, 6, 1), whole, "scene")
    for name, texts in (
        ("Scripts, a scene", samples.script_scenes(False)),
        ("Plans, a beat", samples.beats(False)),
    ):
        whole = scored([Case(text, 0) for text in texts], "scene")
        report(name, samples.each_dropped(texts), whole, "scene")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parts = {"stories": short, "longer": longer}
    parser.add_argument("data", type=Path)
    parser.add_argument("part", choices=parts)
    options = parser.parse_args()
    parts[options.part](options.data)
