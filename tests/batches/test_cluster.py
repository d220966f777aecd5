"""A real Postgres server, and a real Dask cluster of two worker processes."""

import os
import sys
import threading
import time
from importlib.util import find_spec
from pathlib import Path

import pytest

import ecscript
from ecscript import Experiment, InputError, StorageError
from ecscript.testing.server import serving
from tests.batches.common import batch, ctrl_c_at, files, paid, results, row
from tests.helpers import served_by

if not os.environ.get("CI") and not all(map(find_spec, ["distributed", "psycopg"])):
    pytest.skip("needs the cluster and postgres extras", allow_module_level=True)

import psycopg

from ecscript.runs.database import Database
from ecscript.testing.cluster import dask_cluster, postgres, postgres_programs

KEY = "sk-only-the-workers-have-this"


@pytest.fixture(scope="module")
def url():
    if not (programs := postgres_programs()):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("needs PostgreSQL")
    with postgres(programs) as found:
        yield found


def kept_calls(url):
    with psycopg.connect(url) as connection:
        keys = connection.execute("SELECT task_id FROM checkpoint_writes").fetchall()
    return {int(key[:7], 16) for (key,) in keys}  # each call's seed


def test_a_database_that_refuses_is_explained_without_the_password(url):
    wrong = url.replace("ecscript:", "ecscript:wrong-")
    with pytest.raises(StorageError, match="authentication failed") as raised:
        batch([row("key")], model="openai:x", checkpoints=wrong)
    assert "wrong-" not in str(raised.value)


def test_a_job_is_claimed_by_one_worker_at_a_time(url):
    database, stopped = Database(url, "x", None), threading.Event()
    stopped.set()
    with (
        database.claimed("job", stopped),
        database.claimed("other", stopped),
        pytest.raises(ecscript.EcscriptError, match="stopped"),  # it had to wait
    ):
        database.claimed("job", stopped).__enter__()


@pytest.mark.parametrize("job", ["a", "b", "c", "d"])  # their hashes have either sign
def test_a_frozen_worker_loses_its_claim(url, monkeypatch, job):
    monkeypatch.setattr("ecscript.runs.database.SILENT_SECONDS", 0)
    monkeypatch.setattr("ecscript.runs.database.POLL_SECONDS", 0.01)
    database, stop = Database(url, "x", None), threading.Event()
    database.set_up()
    with (
        database.claimed(job, stop) as frozen,
        database.claimed("other", stop) as other,
        database.claimed(job, stop),
    ):
        other.pace.wait(stop)
        with pytest.raises(StorageError):
            frozen.pace.wait(stop)


def test_threads_can_keep_their_calls_in_postgres(url, monkeypatch):
    monkeypatch.setenv("ECSCRIPT_CHECKPOINTS", url)
    held = []
    with serving(lambda _exchange: held.append(len(kept_calls(url)))) as server:
        batch([row("key")], **served_by(server))
    assert max(held) > 0 == len(kept_calls(url))


def test_on_a_cluster(url, monkeypatch, subtests):
    """One test, since workers are slow to start and parallel tests would each start their own."""

    def without_local_models(patch=setattr):
        from ecscript.tools import content, likelihood, shuffle

        patch(content, "load", lambda: None)
        patch(content, "topics", lambda texts, *_: [[] for _ in texts])
        patch(likelihood, "scorer", lambda _source: None)
        patch(shuffle, "coherence", lambda _scenes, sampled: 0.5)

    without_local_models(monkeypatch.setattr)
    with dask_cluster() as cluster:
        cluster.add(2, threads=2, environment={"ECSCRIPT_API_KEY": KEY})
        on = {"scheduler": cluster.address, "checkpoints": url}
        cluster.client.run(without_local_models)
        with subtests.test("a missing key"):
            a_missing_key(on, monkeypatch)
        for check in (the_pace, ctrl_c, an_experiment):
            with subtests.test(check.__name__):
                check(on)
        sampling = cluster.client.run(
            lambda dask_worker: dask_worker.periodic_callbacks["profile"].is_running()
        )
        assert set(sampling.values()) == {sys.version_info >= (3, 12)}
        a_killed_worker(on, cluster.workers[0])


def a_missing_key(on, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "only-the-driver-has-this")
    monkeypatch.setenv("OPENAI_BASE_URL", "http://127.0.0.1:1")
    with pytest.raises(InputError, match="Cannot set up openai:x") as raised:
        batch([row("key")], "keyless", model="openai:x", **on)
    assert "on the worker" in raised.value.__notes__[0]


def the_pace(on):
    """Only lower bounds are asserted, which a slow machine cannot break."""

    def intercept(exchange):
        if exchange is next(iter(server.exchanges[8:]), None):
            exchange.status, exchange.reply_headers = 429, {"Retry-After": "1"}

    with serving(intercept) as server:
        began = time.monotonic()
        done = batch(
            [row(f"key {n}") for n in range(4)], "paced", per_minute=600, **served_by(server), **on
        )
    assert len(done.having("done")) == 4
    assert server.exchanges[-1].arrived - began >= (len(server.exchanges) - 2) * 0.1 + 0.9
    assert {e.headers["authorization"] for e in server.exchanges} == {f"Bearer {KEY}"}
    password = on["checkpoints"].split(":")[2].split("@")[0]
    for data in files("paced").values():
        assert KEY.encode() not in data and password.encode() not in data
    first, second = (Database(on["checkpoints"], "held", None) for _ in range(2))
    with first.claimed("a", threading.Event()) as one, second.claimed("b", one.stop) as other:
        one.pace.hold(60)
        assert other.pace._take_turn() > 30


def ctrl_c(on):
    rows = [row(f"map {n}") for n in range(4)]
    with serving(ctrl_c_at(10), latency=(0.1, 0)) as server:
        with pytest.raises(KeyboardInterrupt):
            batch(rows, "stopped", **served_by(server), **on)
        assert {line["status"] for line in results("stopped")} == {"waiting"}
        # The folders have the calls, so they can be finished here, with no database.
        assert sum(r.calls for r in batch(rows, "stopped").rows) == len(server.exchanges)


def an_experiment(on):
    with serving() as server:
        grid = {"models": ["openai:x"], "base_url": server.url, "count": 1, "words": 240}
        (paper,) = Experiment("grid", methods=["paper"], scenes=4, **grid).run().rows
        rows = Experiment("grid", methods=["s1-s2"], scenes=4, **grid, **on).run().rows
    assert [bool(one.measures) for one in rows] == [True, True]
    remote = [e for e in server.exchanges if KEY in e.headers["authorization"]]
    assert 0 < len(remote) == len(server.exchanges) - paper.usage.calls < rows[1].usage.calls


def a_killed_worker(on, worker):
    killed, kept = threading.Lock(), set()

    def intercept(exchange):
        place = server.exchanges.index(exchange)
        if place % 10 == 5:
            exchange.status = (429, 500)[place % 20 == 5]
        if place >= 16 and killed.acquire(blocking=False):
            kept.update(kept_calls(on["checkpoints"]))
            worker.kill()

    rows = [row(f"cup {n % 5}") for n in range(6)]
    with serving(intercept, latency=(0.05, 0)) as server:
        done = batch(rows, **served_by(server), **on)
        assert len({r.folder for r in done.having("done")}) == 6
        assert worker.poll() is not None
        again = {
            seed for seed, question in paid(server) if paid(server).count((seed, question)) > 1
        }
        assert kept and not kept & again
        assert sum(r.calls for r in done.rows) == len(set(paid(server)))
        assert not kept_calls(on["checkpoints"]) & {seed for seed, _ in paid(server)}
        here = batch(rows, "here", **served_by(server))
        for name in (f"{r.folder}/script.fountain" for r in here.rows):
            assert Path("out", name).read_bytes() == Path("here", name).read_bytes()
        run = ecscript.resume(done.folder / done.rows[0].folder, redo=1)
        assert run.record.calls > done.rows[0].calls
