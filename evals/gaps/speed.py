"""Time `ecscript check` from the command line, on a play and on prose, and at a tenth the size.

python -m evals.gaps.speed DATA
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ecscript.drafts.sources import opened
from ecscript.formats import fountain
from evals.gaps.tables import row

WORDS = (2_500, 25_000)


def timed(name: str, text: str, words: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        path.write_text(text, "utf-8")
        began = time.perf_counter()
        command = [sys.executable, "-m", "ecscript", "check", "--json", path]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0
    row(name, f"{words:,}", f"{time.perf_counter() - began:.1f}", usage.ru_maxrss // 1000)


def main(data: Path) -> None:
    play = opened(data / "books" / "the-winters-tale.txt").script()
    for script in (play.model_copy(update={"scenes": play.scenes[:2]}), play):
        timed("play.fountain", fountain.dumps(script), script.length)
    novel = opened(data / "books" / "this-world-is-taboo.txt").script().text.split(" ")
    for words in WORDS:
        timed("prose.txt", " ".join(novel[:words]), words)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    main(parser.parse_args().data)
