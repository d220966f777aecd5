"""The embedded model's plans and scripts for six held-out premises."""

import json
from pathlib import Path
from typing import NamedTuple

from ecscript import Brief, Plan, Script
from ecscript.formats import fountain

FOLDER = Path(__file__).parent.parent / "results" / "scripts"


class Written(NamedTuple):
    brief: Brief
    plan: Plan
    script: Script


def written() -> list[Written]:
    found = []
    for path in sorted(FOLDER.glob("*.json")):
        stored = json.loads(path.read_bytes())
        plan = Plan(**stored["plan"])
        _, texts = fountain.split(path.with_suffix(".fountain").read_text("utf-8"))
        scenes = [fountain.load_scene(text, plan.names) for text in texts]
        found.append(Written(Brief(**stored["brief"]), plan, Script(title="", scenes=scenes)))
    return found
