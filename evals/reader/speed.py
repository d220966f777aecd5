"""Time each reader on a book cut or repeated to length, in a fresh process. For Linux.

python -m evals.reader.speed BOOK [WORDS ...]
"""

import argparse
import multiprocessing
import re
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import ecscript
from ecscript.formats import gutenberg
from evals.speed.memory import peak


def measure(book: Path, words: int, reader: str) -> str:
    text = gutenberg.stripped(book.read_text("utf-8"))
    tokens = re.findall(r"\S+\s*", text)
    # A repeated sentence gains a number, so that no cache of sentences helps.
    text = "".join(
        re.sub(r"(?=[.!?])", f" {lap}", token, count=1) if (lap := index // len(tokens)) else token
        for index, token in enumerate(islice(cycle(tokens), words))
    )
    ecscript.read_arc(text="It was the start. " * 40, reader=reader)  # start-up
    started = time.perf_counter()
    reading = ecscript.read_arc(text=text, reader=reader)
    seconds = time.perf_counter() - started
    return (
        f"| {reader} | {words:,} | {seconds:.2f} "
        f"| {len(reading.lines) / seconds:,.0f} | {peak():,.0f} |"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("book", type=Path)
    parser.add_argument("words", type=int, nargs="*", default=[100_000, 1_000_000])
    parser.add_argument("--reader", action="append")
    options = parser.parse_args()
    print("| reader | words | reading, s | sentences a second | peak MB |")
    print("|---|---|---|---|---|")
    for name in options.reader or ("labmt", "vader", "neural"):
        for count in options.words:
            with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
                print(fresh.submit(measure, options.book, count, name).result(), flush=True)
