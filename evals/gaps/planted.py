"""Plant faults in the held-out plans and scripts, and see what the writer's logic check does.

python -m evals.gaps.planted DATA evals/results/planted.jsonl
"""

import argparse
import json
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

from langgraph.func import entrypoint

import ecscript
from ecscript import Action, Context
from ecscript.graphs import plan_logic
from ecscript.graphs.script_logic import ScriptLogic, Version
from ecscript.tools import cast, logic
from evals.gaps import samples, scripts, stories
from evals.gaps.scripts import Written

OUTLINES = 30
DEATHS = ("{} dies.", "{} collapses and dies.", "A falling beam kills {}.")


def outlined(like: Written, story: list[str]) -> Written:
    """A person's five sentences as a plan, on an arc so level that it asks nothing of them."""
    hero = like.plan.cast[0].model_copy(update={"name": story[0].split()[0]})
    common = {"outcome": "", "characters": (hero.name,)}
    beats = tuple(like.plan.beats[0].model_copy(update=common | {"event": line}) for line in story)
    plan = like.plan.model_copy(update={"cast": (hero,), "beats": beats})
    return Written(ecscript.Brief(premise=story[0], arc=[0, 0.2], scenes=5), plan, like.script)


def dropped(sound: Written, index: int) -> tuple[Written, int]:
    brief, plan, script = sound
    at = 1 + index % (brief.scenes - 2)
    words = brief.words - brief.scene_words
    return Written(
        brief.model_copy(update={"scenes": brief.scenes - 1, "words": words}),
        plan.model_copy(update={"beats": plan.beats[:at] + plan.beats[at + 1 :]}),
        script.model_copy(update={"scenes": script.scenes[:at] + script.scenes[at + 1 :]}),
    ), at + 1


def killed(sound: Written, index: int, stage: str) -> tuple[Written, int]:
    """Someone other than the protagonist, in the last scene but one that they are in."""
    brief, plan, script = sound
    scenes = {
        name: [n for n, beat in enumerate(plan.beats, 1) if name in beat.characters]
        for name in plan.names[1:]
    }
    name = max(scenes, key=lambda name: len(scenes[name]))
    death, (number, later) = DEATHS[index % len(DEATHS)].format(name), scenes[name][-2:]
    if stage == "plan":
        plan = plan.with_beat(number, plan.beats[number - 1].model_copy(update={"outcome": death}))
    else:
        scene = script.scenes[number - 1]
        elements = (*scene.elements, Action(text=death))
        script = script.with_scene(number, scene.model_copy(update={"elements": elements}))
    return Written(brief, plan, script), later


def trial(context: Context, sound: Written, index: int, stage: str, fault: str) -> dict:
    plant = {"dropped": dropped, "dead": lambda *both: killed(*both, stage)}.get(fault)
    (brief, plan, script), at = plant(sound, index) if plant else (sound, None)

    def write(plan: ecscript.Plan, number: int, take: int, **revision: object) -> ecscript.Scene:
        graph = ecscript.reviser_graph() if revision else ecscript.writer_graph()
        state = {"brief": brief, "plan": plan, "number": number, "take": take, **revision}
        return graph.invoke(state, context=context)["scene"]

    if stage != "script":
        before, after = (logic.Planned(p) for p in (plan, plan_logic.checked(brief, plan, context)))
    else:
        free = range(1, brief.scenes + 1)
        version, _ = ScriptLogic(brief, context, write, free, False).checked(Version(plan, script))
        before, after = logic.Story(script), logic.Story(version.script)
    first, last = (
        [f.scene for f in (report.contradictions if fault == "dead" else report.gaps)]
        for report in logic.examined([before, after])
    )
    pairs = enumerate(zip(before.script.scenes, after.script.scenes, strict=True), 1)
    changed = [number for number, (old, new) in pairs if old != new]
    mended = at in first and at not in last
    return {"found": at in first, "mended": mended, "alarms": len(first), "changed": changed}


def main(data: Path, out: Path, model: str | None) -> None:
    context, done = Context(model=model, seed=0), stories.rows(out) if out.exists() else []
    written = scripts.written()
    told = (row["sentences"] for row in samples.everyday(data, dev=False))
    named = [story for story in told if story[0].split()[0] in cast.named_in(" ".join(story))]
    outlines = [outlined(written[0], story) for story in named[:OUTLINES]]
    sound = {"plan": written, "script": written, "outline": outlines}

    @entrypoint()  # the checks report their progress to the graph that they run in
    def record(job: tuple[int, str, str]) -> None:
        index, stage, fault = job
        about = {"index": index, "stage": stage, "fault": fault}
        if not any(about.items() <= row.items() for row in done):
            row = about | trial(context, sound[stage][index], index, stage, fault)
            with out.open("a", encoding="utf-8") as file:
                print(json.dumps(row, ensure_ascii=False), file=file)

    kinds = [
        kind for kind in product(sound, ("dead", "dropped", "none")) if kind != ("outline", "dead")
    ]
    with ThreadPoolExecutor(6) as pool:
        list(
            pool.map(
                record.invoke, [(i, *kind) for kind in kinds for i in range(len(sound[kind[0]]))]
            )
        )
    for stage, fault in kinds:
        rows = [r for r in stories.rows(out) if (r["stage"], r["fault"]) == (stage, fault)]
        counts = (
            sum(bool(r[key]) for r in rows) for key in ("found", "mended", "alarms", "changed")
        )
        print("|", " | ".join(map(str, (stage, fault, len(rows), *counts))), "|")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("out", type=Path, help="a row a trial; rows in it are kept")
    parser.add_argument("--model")
    main(**vars(parser.parse_args()))
