"""The structure paper's study on crowd-enVENT: pleasantness for valence, intensity for arousal.

python -m evals.structure.envent DATA
"""

import argparse
from itertools import groupby
from pathlib import Path

import ecscript
from evals.gaps.tables import row

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    results = ecscript.compare_predictors(
        parser.parse_args().data / "crowd_envent/events.csv",
        text="hidden_emo_text",
        valence="pleasantness",
        arousal="intensity",
    )
    tasks = dict.fromkeys(f"{result.task} ({result.texts:,})" for result in results)
    row("model", *tasks)
    row(*["---"] * (len(tasks) + 1))
    for model, group in groupby(sorted(results, key=lambda r: r.model), lambda r: r.model):
        cells = ((r.cross_validated, r.held_out.f1) for r in group)
        row(
            model,
            *(
                "{:.2f} ({:.2f} to {:.2f}); {:.2f}".format(cv.f1, *cv.f1_interval, f1)
                for cv, f1 in cells
            ),
        )
