import csv
import itertools
import signal
import threading
from pathlib import Path

import ecscript

QUICK = {"logic": False, "reader": "vader"}


def row(thing, **cells):
    return {"premise": f"A {thing} is lost.", "arc": "tragedy", "scenes": 2, "words": 120} | cells


def batch(rows, out="out", **options):
    return ecscript.batch(rows, out, **QUICK | {"seed": 1} | options)


def results(out="out"):
    with Path(out, "results.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def files(folder):
    return {path: path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}


def ctrl_c_at(request):
    numbers = itertools.count(1)

    def interrupt(_exchange):
        if next(numbers) == request:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    return interrupt


def paid(server):
    """A request's seed says which call of which run it is."""
    return [(e.body["seed"], e.question) for e in server.exchanges if e.status == 200]
