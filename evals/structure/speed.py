"""Time the structure rules beside the tagger alone, and the narrator's choice from clusters.

python -m evals.structure.speed DATA
"""

import argparse
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ecscript
from ecscript.drafts.sources import opened
from ecscript.tools import tagging
from ecscript.tools.analysis import Text
from evals.gaps import stories
from evals.gaps.tables import row

BOOKS = ("a-dolls-house", "the-mystery-of-the-hasty-arrow")
EVENTS, SENTENCES = 200, 20


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def command(*arguments: object) -> float:
    line = [sys.executable, "-m", "ecscript", *map(str, arguments)]
    return seconds(partial(subprocess.run, line, capture_output=True, check=True))


def forget_words() -> None:
    tagging._tagger()._tag_word.cache_clear()
    tagging._lemma.cache_clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    ecscript.read_structure(text="It is loaded now.")
    ecscript.retell(clusters=[["It is loaded now."]], style="vivid")
    row("text", "words", "words a second", "the tagger alone", "ratio", "the command, seconds")
    for book in BOOKS:
        path = data / f"books/{book}.txt"
        script = opened(path).script()
        forget_words()
        whole = seconds(partial(ecscript.read_structure, script))
        forget_words()
        alone = seconds(partial(list, map(tagging.tagged, Text(script).sentences)))
        rates = (f"{script.length / spent:,.0f}" for spent in (whole, alone))
        row(
            book, script.length, *rates, f"{alone / whole:.2f}", f"{command('structure', path):.1f}"
        )
    row("events", "first time, seconds", "again", "the command")
    pool = [sentence for story in stories.rocstories(data, dev=False) for sentence in story]
    for count in (EVENTS, 10 * EVENTS):
        clusters = [random.Random(n).sample(pool, SENTENCES) for n in range(count)]
        forget_words()
        choose = partial(ecscript.retell, clusters=clusters, style="vivid,positive")
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "clusters.txt")
            file.write_text("\n\n".join(map("\n".join, clusters)), "utf-8")
            spent = command("retell", file, "--clusters", "--style", "vivid,positive")
        row(count, *(f"{x:.2f}" for x in (seconds(choose), seconds(choose), spent)))


if __name__ == "__main__":
    main()
