import json
import subprocess
import sys
from pathlib import Path

from ecscript import Action, Scene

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
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, **options)


def served_by(server):
    return {"model": "openai:stand-in", "base_url": server.url}
