"""Fit the detector's calibration and threshold, on texts that are neither trained on nor reported.

python -m evals.gaps.calibrate DATA
"""

import argparse
import random
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from ecscript.tools import seams
from evals.gaps import samples, stories
from evals.gaps.stories import Case

# Under the 10% that is promised, to allow for the size of the sample.
FALSE_ALARMS = 0.08


def fitted(cases: list[Case], odds: list[np.ndarray]) -> tuple[float, float]:
    gapped = [np.arange(1, len(case.steps)) == case.gap for case in cases]
    fit = LogisticRegression().fit(np.concatenate(odds)[:, None], np.concatenate(gapped))
    return round(float(fit.coef_[0, 0]), 2), round(float(fit.intercept_[0]), 2)


def main(data: Path) -> None:
    chance, everyday = random.Random(0), [r["sentences"] for r in samples.everyday(data, dev=True)]
    tales, scenes = samples.tales(data, dev=True), samples.tale_scenes(data, dev=True)
    scripts = [*samples.script_scenes(dev=True), *samples.beats(dev=True)]
    groups = {
        "sentence": [
            *(Case(story, 0) for story in everyday),
            *(stories.without(story, chance.randint(1, 3)) for story in everyday),
            *(case for missing in (0, 1, 3) for case in samples.excerpts(tales, 50, 4, missing)),
        ],
        "scene": [
            *(case for missing in (0, 1) for case in samples.excerpts(scenes, 80, 4, missing)),
            *(Case(script, 0) for script in scripts),
            *samples.each_dropped(scripts),
        ],
    }
    for kind, cases in groups.items():
        odds = seams.log_odds([case.steps for case in cases])
        seams.CALIBRATION[kind] = fitted(cases, odds)
        print(f"{kind}: slope and intercept {seams.CALIBRATION[kind]}")
        if kind == "sentence":
            highest = [seams.chances(story, kind).max() for story in odds[: len(everyday)]]
            print(f"threshold: {np.quantile(highest, 1 - FALSE_ALARMS):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
