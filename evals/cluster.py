"""`ecscript batch` on real Dask workers and Postgres, against a loopback model server.

python evals/cluster.py faults [--scripts 1000]   failing calls, and a worker killed midway
python evals/cluster.py scaling [--pairs 5]       two workers against one, with a slow server
"""

import argparse
import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import psutil
import psycopg

import ecscript
from ecscript.evals import intervals
from ecscript.runs.folder import RunFolder
from ecscript.testing.cluster import dask_cluster, postgres, postgres_programs
from ecscript.testing.server import Exchange, serving

FAILING = 0.1


def briefs(count: int) -> list[dict[str, object]]:
    brief = {"arc": "tragedy", "scenes": 2, "words": 60}
    return [{"id": n, "premise": f"A baker loses shop {n}."} | brief for n in range(count)]


def kept_seeds(url: str) -> set[int]:
    """A request's seed is the start of the key that its reply is kept under."""
    with psycopg.connect(url) as connection:
        keys = connection.execute("SELECT task_id FROM checkpoint_writes").fetchall()
    return {int(key[:7], 16) for (key,) in keys}


def faults(url: str, folder: Path, count: int) -> None:
    chance = random.Random(0)

    def fail(exchange: Exchange) -> None:
        if chance.random() < FAILING:
            exchange.status = chance.choice((429, 500))

    with (folder / "briefs.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, briefs(1)[0])
        writer.writeheader()
        writer.writerows(briefs(count))
    with dask_cluster() as cluster, serving(fail, latency=(0.05, 0)) as server:
        cluster.add(2, threads=8)
        options = f"batch briefs.csv --out out --scheduler {cluster.address} --seed 0 --no-logic"
        options += f" --reader vader --model openai:stand-in --base-url {server.url}"
        command = [sys.executable, "-m", "ecscript", *options.split()]
        began, memory, kept = time.monotonic(), {}, None
        environment = os.environ | {"ECSCRIPT_CHECKPOINTS": url}
        with psutil.Popen(
            command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True
        ) as driver:
            for line in driver.stderr:
                if " of " not in line:
                    print(line, end="")
                    continue
                done = int(line.split()[0].replace(",", ""))
                memory[done] = driver.memory_info().rss / 1e6
                if done >= count // 2 and kept is None:
                    cluster.workers[0].kill()
                    cluster.workers[0].wait()
                    kept, killed = kept_seeds(url), time.monotonic()
        print(f"Exit status {driver.returncode} after {time.monotonic() - began:.0f} s.")
        requests = len(server.exchanges)
        answered = [exchange for exchange in server.exchanges if exchange.status == 200]
        print(f"{requests:,} requests, of which {1 - len(answered) / requests:.1%} were failed.")
        times = Counter((exchange.body["seed"], exchange.question) for exchange in answered)
        twice = {call for call, seen in times.items() if seen > 1}
        firsts = {(e.body["seed"], e.question): e.arrived for e in reversed(answered)}
        cut = {call for call in twice if firsts[call] < killed and call[0] not in kept}
    records = [RunFolder(path.parent).peek() for path in folder.glob("out/*/script.fountain")]
    premises = Counter(record.brief.premise for record in records)
    print(
        f"Scripts: {len(records):,}. Lost: {count - len(premises)}. "
        f"Written twice: {len(records) - len(premises)}."
    )
    print(
        f"Distinct calls: {len(times):,} answered, {sum(r.calls for r in records):,} in the runs. "
        f"Asked again: {len(cut)} cut off by the kill, {len(twice - cut)} others."
    )
    marks = [min(memory, key=lambda done: abs(done - count * n / 10)) for n in (1, 3, 5, 7, 10)]
    print("Driver's memory:", ", ".join(f"{memory[done]:.1f} MB at {done:,}" for done in marks))


def scaling(url: str, folder: Path, count: int, pairs: int, threads: int, latency: float) -> None:
    with (
        dask_cluster() as one,
        dask_cluster() as two,
        serving(latency=(latency, 0)) as server,
    ):
        one.add(1, threads)
        two.add(2, threads)
        settings = {"model": "openai:stand-in", "base_url": server.url, "checkpoints": url}

        def seconds(address: str, seed: int, count: int = count) -> float:
            out, began = tempfile.mkdtemp(dir=folder), time.monotonic()
            done = ecscript.batch(
                briefs(count),
                out,
                scheduler=address,
                seed=seed,
                logic=False,
                reader="vader",
                **settings,
            )
            assert len(done.having("done")) == count
            return time.monotonic() - began

        for cluster in (one, two):  # the workers' imports and models
            seconds(cluster.address, 0, threads)
        timed = [(seconds(one.address, n), seconds(two.address, n)) for n in range(pairs)]
    slow, fast = zip(*timed, strict=True)
    print(f"One worker: {intervals.mean(slow):.1f} s. Two: {intervals.mean(fast):.1f} s.")
    print(f"Throughput, two against one: {intervals.ratio(slow, fast):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", choices=["faults", "scaling"])
    parser.add_argument("--scripts", type=int, help="Default: 1,000 for faults, 12 for scaling.")
    parser.add_argument("--threads", type=int, default=2, help="For each worker, in scaling.")
    parser.add_argument("--pairs", type=int, default=5)
    parser.add_argument("--latency", type=float, default=2, help="Seconds for each slow reply.")
    given = parser.parse_args()
    programs = postgres_programs() or sys.exit("Install PostgreSQL first.")
    with postgres(programs) as database, tempfile.TemporaryDirectory() as scratch:
        if given.part == "faults":
            faults(database, Path(scratch), given.scripts or 1000)
        else:
            scaling(
                database,
                Path(scratch),
                given.scripts or 12,
                given.pairs,
                given.threads,
                given.latency,
            )
