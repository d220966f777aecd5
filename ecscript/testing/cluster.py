"""A real Postgres server and real Dask worker processes, on loopback, for as long as a block."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import distributed

START_SECONDS = 120


def postgres_programs() -> Path | None:
    """Debian keeps them off the path."""
    found = shutil.which("initdb") or max(
        Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=""
    )
    return Path(found).parent if found else None


@contextmanager
def postgres(programs: Path) -> Iterator[str]:
    """The URL, with its password, of a new server in a temporary folder."""
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    password, port = secrets.token_hex(8), _free_port()
    with tempfile.TemporaryDirectory() as folder:

        def run(program: str, *arguments: str) -> None:
            command = [str(programs / program), "-D", "data", *arguments]
            subprocess.run(command, cwd=folder, user=user, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(password)
        if user:
            shutil.chown(folder, user)
            shutil.chown(Path(folder, "password"), user)
        run("initdb", "-U", "ecscript", "-A", "scram-sha-256", "--pwfile=password", "--no-sync")
        run("pg_ctl", "start", "-l", "log", "-o", f"-h 127.0.0.1 -p {port} -k {folder}")
        try:
            yield f"postgresql://ecscript:{password}@127.0.0.1:{port}/postgres"
        finally:
            run("pg_ctl", "stop", "-m", "immediate")


class LoopbackCluster:
    """Each worker has a folder of its own, and no nanny to bring it back."""

    def __init__(self, stack: ExitStack) -> None:
        dask: Any = distributed  # few of its functions have types
        scheduler = dask.LocalCluster(
            n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0"
        )
        self.address: str = stack.enter_context(scheduler).scheduler_address
        self.client = stack.enter_context(dask.Client(self.address, set_as_default=False))
        self.workers: list[subprocess.Popen[bytes]] = []
        self._stack = stack

    def add(self, count: int, threads: int, environment: Mapping[str, str] = {}) -> None:
        for _ in range(count):
            folder = self._stack.enter_context(tempfile.TemporaryDirectory())
            options = f"--nthreads {threads} --host 127.0.0.1 --dashboard-address 127.0.0.1:0"
            options += " --no-nanny --no-dashboard --memory-limit 0"
            worker = subprocess.Popen(
                [sys.executable, "-m", "dask", "worker", self.address, *options.split()],
                cwd=folder,
                env={**os.environ, "TMPDIR": folder, "DASK_LOGGING__DISTRIBUTED": "error"}
                | dict(environment),
            )
            self._stack.callback(worker.wait)
            self._stack.callback(worker.kill)
            self.workers.append(worker)
        alive = sum(worker.poll() is None for worker in self.workers)
        self.client.wait_for_workers(alive, timeout=START_SECONDS)


@contextmanager
def dask_cluster() -> Iterator[LoopbackCluster]:
    with ExitStack() as stack:
        yield LoopbackCluster(stack)


def _free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])
