"""The embedded model's own plans and scripts, from the comparison of methods and from tuning."""

import json
from pathlib import Path
from typing import NamedTuple

from ecscript import Brief, Plan, Scene, Script
from ecscript.formats import fountain

RESULTS = Path(__file__).parent.parent / "results"


class Written(NamedTuple):
    brief: Brief
    plan: Plan
    script: Script


def written(dev: bool) -> list[Written]:
    found = []
    for path in sorted((RESULTS / ("pools" if dev else "scripts")).glob("*.json")):
        stored = json.loads(path.read_bytes())
        plan = Plan(**stored["plan"])
        if dev:
            scenes = [Scene(**takes[0]) for takes in stored["takes"]]
        else:
            texts = fountain.split(path.with_suffix(".fountain").read_text("utf-8"))[1]
            scenes = [fountain.load_scene(text, plan.names) for text in texts]
        script = Script(title=plan.story.title, scenes=scenes)
        found.append(Written(Brief(**stored["brief"]), plan, script))
    return found
