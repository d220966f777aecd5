"""Time every feature through each interface, on a small input and one ten times larger. For Linux.

python -m evals.speed.run BOOK [FEATURE ...]      BOOK has 20,000 words or more
python -m evals.speed.run BOOK start-up

A stand-in server answers at once, so these are the times of ecscript's own work.
"""

import argparse
import multiprocessing
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import chdir, contextmanager
from functools import partial
from pathlib import Path

import httpx

from ecscript.evals import intervals
from ecscript.testing.server import serving
from evals.speed import inputs
from evals.speed.features import FEATURES, PLAY, Feature
from evals.speed.memory import peak

ECSCRIPT = [sys.executable, "-m", "ecscript"]
READY = "import ecscript; ecscript.EmbeddedChatModel().load()"
Timing = tuple[float, float]  # seconds, and peak megabytes


def each_size(folder: Path, run: Callable[[int], Timing], warm_up: bool = True) -> list[Timing]:
    found = []
    for name, size in list(inputs.SIZES.items())[not warm_up :]:
        with chdir(folder / name):
            shutil.rmtree("out", ignore_errors=True)
            found.append(run(size))
    return found[-2:]


def timed(work: Callable[[], object], process: int | str = "self") -> Timing:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began, peak(process)


def from_python(name: str, folder: Path, url: str) -> list[Timing]:
    model = {"model": "openai:stand-in", "base_url": url, "seed": 1}
    return each_size(folder, lambda size: timed(partial(FEATURES[name].python, size, model)))


def command(line: list[str]) -> Timing:
    began = time.perf_counter()
    with tempfile.TemporaryFile() as errors:
        process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=errors)
        _, status, usage = os.wait4(process.pid, 0)
        errors.seek(0)
        assert status == 0, errors.read().decode()
    return time.perf_counter() - began, usage.ru_maxrss / 1000


@contextmanager
def studio(folder: Path, url: str) -> Iterator[tuple[httpx.Client, int]]:
    options = ["--runs", folder / "runs", "--port", "0", "--model", "openai:stand-in"]
    line = [*ECSCRIPT, "studio", "--no-browser", *options, "--base-url", url]
    with subprocess.Popen(line, stdout=subprocess.PIPE, text=True) as process:
        try:
            origin, token = process.stdout.readline().split()[-1].split("/?token=")
            with httpx.Client(
                base_url=f"{origin}/api/",
                headers={"Authorization": f"Bearer {token}"},
                event_hooks={"response": [httpx.Response.raise_for_status]},
                timeout=600,
                trust_env=False,
            ) as page:
                yield page, process.pid
        finally:
            process.terminate()


def timings(name: str, feature: Feature, folder: Path, url: str) -> dict[str, list[Timing]]:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
        found = {"Python": fresh.submit(from_python, name, folder, url).result()}
    found["CLI"] = each_size(
        folder, lambda size: command([*ECSCRIPT, *feature.arguments(size, url)]), warm_up=False
    )
    if act := feature.studio:
        with studio(folder, url) as (page, pid):
            found["studio"] = each_size(folder, lambda size: timed(partial(act, size, page), pid))
    return found


def start_up(folder: Path) -> None:
    short = str(folder / "small" / PLAY)
    print("| command | seconds | times bare Python's start | peak MB |\n|---|---|---|---|")
    bare = [command([sys.executable, "-c", ""])[0] for _ in range(5)]
    for name, line in {
        "`--help`": [*ECSCRIPT, "--help"],
        "`arc --reader vader`": [*ECSCRIPT, "arc", short, "--reader", "vader"],
        "the embedded model, ready": [sys.executable, "-c", READY],
    }.items():
        command(line)  # so that its files are cached
        seconds, peaks = zip(*(command(line) for _ in bare), strict=True)
        ratio = intervals.ratio(seconds, bare).value
        print(f"| {name} | {intervals.mean(seconds):.2f} | {ratio:.0f} | {max(peaks):,.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("features", nargs="*", default=[*FEATURES, "start-up"])
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, serving() as server:
        inputs.write(options.book, folder := Path(scratch))
        print("| feature | through | small, s | large, s | ratio | small, MB | large, MB |")
        print("|---" * 7 + "|")
        for name in (name for name in options.features if name != "start-up"):
            for way, (small, large) in timings(name, FEATURES[name], folder, server.url).items():
                times = f"{small[0]:.2f} | {large[0]:.2f} | {large[0] / small[0]:.1f}"
                print(
                    f"| {name} | {way} | {times} | {small[1]:,.0f} | {large[1]:,.0f} |", flush=True
                )
            server.exchanges.clear()
        if "start-up" in options.features:
            start_up(folder)


if __name__ == "__main__":
    main()
