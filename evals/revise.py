"""Revise three held-out scripts toward a neighbouring arc, and measure them as the paper would.

python evals/revise.py evals/results/scripts runs/revised
"""

import argparse
import time
from pathlib import Path

import ecscript
from ecscript.evals import intervals
from ecscript.evals.adherence import adherence
from ecscript.story.arc import Arc

NEIGHBOURS = {"icarus": "rags-to-riches", "man-in-a-hole": "tragedy", "cinderella": "icarus"}


def main(scripts: Path, out: Path, model: str | None) -> None:
    distances = []
    for written, wanted in NEIGHBOURS.items():
        name, began = f"{written}.fountain", time.perf_counter()
        done = ecscript.revise(scripts / name, wanted, out=out / name, model=model, seed=1)
        readings = (done.before, done.after)
        before, after = (adherence(r.script.text, Arc.parse(wanted)).dtw for r in readings)
        distances.append((after, before))
        print(
            f"| {written} to {wanted} | {before:.1f} to {after:.1f} | {after / before:.2f} "
            f"| {done.before.target.dtw:.1f} to {done.after.target.dtw:.1f} "
            f"| {len(done.changed)} of {len(done.before.scenes)} "
            f"| {time.perf_counter() - began:.0f} |",
            flush=True,
        )
    print(f"DTW after, of before: {intervals.ratio(*zip(*distances, strict=True)):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scripts", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--model")
    main(**vars(parser.parse_args()))
