import json
import os
import signal
import subprocess
import sys
import threading

import pytest

from ecscript.testing.server import serving
from tests.helpers import COMMAND, PREMISE, cli


def writing(server, *more):
    return [
        "write",
        PREMISE,
        "--arc",
        "icarus",
        "--model",
        "openai:x",
        "--base-url",
        server.url,
        "--seed",
        "1",
        *more,
    ]


def test_help_and_import_load_no_langchain():
    script = "import ecscript.cli.app, sys; print([m for m in sys.modules if m.startswith('lang')])"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"[]"
    assert b"resume" in cli("--help").stdout


def test_json_alone_is_on_standard_output(tmp_path):
    with serving() as server:
        done = cli(*writing(server, "--json", "--out", "run"))
    result = json.loads(done.stdout)
    assert (done.returncode, result["matched"], result["calls"]) == (0, True, len(server.exchanges))
    assert b"Scene 8" in done.stderr
    record = json.loads((tmp_path / "run" / "run.json").read_text())
    assert record["format"] == 1
    assert all(
        record[key] > 0 for key in ("words", "calls", "input_tokens", "output_tokens", "seconds")
    )


def test_the_report_on_a_windows_console(tmp_path):
    def foreign(exchange):
        exchange.text = exchange.text.replace("Bram", "Łucja").replace("The ", "Ночь 🌙 ")

    windows = os.environ | {
        "PYTHONIOENCODING": "cp1252",
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    with serving(foreign) as server:
        done = cli(*writing(server, "--out", "run"), env=windows)
    assert done.returncode == 0, done.stderr
    for shown in (b"target", b"measured", b"The arc was matched", b"calls", b"script.fountain"):
        assert shown in done.stdout
    assert {"ŁUCJA", "Ночь", "🌙"} <= set(
        (tmp_path / "run" / "script.fountain").read_text("utf-8").split()
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["write", "", "--arc", "icarus"], b"empty"),
        (["write", PREMISE, "--arc", "x"], b"Unknown arc"),
        (["resume", "."], b"holds no run"),
    ],
)
def test_bad_input_is_one_line_and_status_2(arguments, cause):
    done = cli(*arguments)
    assert (done.returncode, done.stdout, done.stderr.count(b"\n")) == (2, b"", 1)
    assert cause in done.stderr


def test_a_failed_call_is_two_lines_and_status_1():
    with serving(lambda exchange: setattr(exchange, "status", 401)) as server:
        done = cli(*writing(server))
    assert done.returncode == 1
    assert done.stderr.splitlines()[-2].startswith(
        b"Error: The model call failed at planner.synopsis"
    )
    assert b"ecscript resume" in done.stderr.splitlines()[-1]


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_stopped_at_scene_7_and_resumed(write, tmp_path, stop):
    signalled = threading.Event()

    def intercept(_exchange):
        if len(server.exchanges) == 12 and not signalled.is_set():
            signalled.set()
            process.send_signal(getattr(signal, stop))

    with serving(intercept, latency=(0.05, 0)) as server:
        command = [*COMMAND, *writing(server, "--out", "run", "--concurrency", "1")]
        process = subprocess.Popen(command, stderr=subprocess.PIPE)
        assert b"Traceback" not in process.communicate()[1]
        assert process.returncode != 0
        assert cli("resume", "run").returncode == 0
    # Ctrl-C lets the call in flight finish. A kill loses that one call.
    assert len(server.exchanges) == 17 + (stop == "SIGKILL")
    clean = write("icarus", out=tmp_path / "clean").folder
    assert (tmp_path / "run" / "script.fountain").read_text() == (
        clean / "script.fountain"
    ).read_text()
