import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import pytest

from ecscript import Action, Scene
from ecscript.cli.app import main

ROOT = Path(__file__).parent.parent
PREMISE = "A baker loses her shop."
# What the `flagging` fixture looks for, in the order of the content model's topics.
MARKERS = {
    "suicide": "disappear", "self-harm": "sleeves", "abuse": "flinches", "violence": "punches",
    "disordered eating": "ate already", "drugs": "dealer", "sex": "night together",
}  # fmt: skip
COMMAND = [sys.executable, "-m", "ecscript"]


def scene(*lines):
    return Scene(heading="INT. ROOM", elements=[Action(text=line) for line in lines])


def questions(model, prefix):
    return [question for label, question in model.calls if label.startswith(prefix)]


def swapping(old, new):
    """A scripted reply: the improvised one, with some text replaced."""
    return lambda data: json.dumps(data).replace(old, new)


def cli(*arguments, **options):
    """In this process, which has its imports already, unless `options` are for a new one."""
    arguments = list(map(str, arguments))
    if options:
        return subprocess.run([*COMMAND, *arguments], capture_output=True, **options)
    out, errors = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        patch("sys.argv", ["ecscript", *arguments]),
        redirect_stdout(out),
        redirect_stderr(errors),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    written = out.buffer.getvalue(), errors.buffer.getvalue()
    return subprocess.CompletedProcess(arguments, ended.value.code, *written)


def served_by(server):
    return {"model": "openai:stand-in", "base_url": server.url}
