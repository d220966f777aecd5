"""The baselines' graphs. Each goes from a brief to a measured script in one go."""

from collections.abc import Callable

from langgraph.graph import START, StateGraph

from ecscript.agents import planner, scene_planner
from ecscript.agents.baselines import agents_room, dramatron, plan_and_write
from ecscript.graphs.building import Checkpointer, Graph, announce, compiled, emit
from ecscript.graphs.context import Context, Node
from ecscript.graphs.drafting import Draft
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.guarding import guarded
from ecscript.graphs.planner import PlannerInput, planner_graph
from ecscript.story.brief import Brief
from ecscript.story.events import Measured
from ecscript.story.plan import Beat, Plan, Sketch, Stage, Story, Synopsis
from ecscript.story.script import Dialogue, Scene, Script
from ecscript.tools.script_check import ScriptCheck

type Written = tuple[Sketch, tuple[Scene, ...]]


class _State(PlannerInput, Draft):
    pass


def baseline_graph(method: str, checkpointer: Checkpointer | None) -> Graph[PlannerInput, Draft]:
    def write(state: _State, runtime: Node) -> Draft:
        brief, context = state["brief"], runtime.context
        sketch, scenes = _WRITERS[method](brief, context)
        plan = _plan_as_written(brief, sketch, scenes)
        script = Script(title=sketch.title, scenes=scenes)
        script, cuts = guarded(brief, plan, script, range(1, len(scenes) + 1))
        check = ScriptCheck(brief, plan, context.reader, context.checks)
        verdict = check.verdict(script.scenes).with_misses(cuts)
        emit(Measured(verdict=verdict))
        return {"plan": plan, "script": script, "verdict": verdict}

    graph = StateGraph(_State, Context, input_schema=PlannerInput, output_schema=Draft)
    return compiled(graph.add_node(write).add_edge(START, "write"), method, checkpointer)


def _s1(brief: Brief, context: Context) -> Written:
    story = planner_graph("paper").invoke({"brief": brief})["story"]
    cast = plan_and_write.speaking_parts(context.client, brief, story)
    sketch = Sketch(title=story.title, outline=story.outline, cast=cast)
    announce("Script")
    return sketch, plan_and_write.write_script(context.client, brief, sketch)


def _plan_and_write(brief: Brief, context: Context) -> Written:
    announce("Outline")
    sketch = plan_and_write.outline(context.client, brief)
    announce("Script")
    return sketch, plan_and_write.write_script(context.client, brief, sketch)


def _dramatron(brief: Brief, context: Context) -> Written:
    announce("Title, characters and scene list")
    client = context.client
    sketch, listed = dramatron.sketch(client, brief)
    places = list(dict.fromkeys(scene.setting for scene in listed))
    announce("Places")
    described = _each(
        len(places), lambda n: dramatron.describe(client, brief, places[n - 1]), context
    )
    announce("Scenes")

    def scene(number: int) -> Scene:
        place = described[places.index(listed[number - 1].setting)]
        return dramatron.write_scene(client, brief, sketch, listed, number, place)

    return sketch, tuple(_each(brief.scenes, scene, context))


def _each[T](count: int, attempt: Callable[[int], T], context: Context) -> list[T]:
    jobs = [(number, 0) for number in range(1, count + 1)]
    done, failures = concurrently(lambda number, _: attempt(number), jobs, context.concurrency)
    for failure in failures.values():
        raise failure
    return [result for _, result in done]


def _agents_room(brief: Brief, context: Context) -> Written:
    announce("Conflict, characters, setting and plot")
    sketch, pad = agents_room.plan(context.client, brief)
    scenes: tuple[Scene, ...] = ()
    for part, numbers in agents_room.parts(brief.scenes).items():
        announce(part.capitalize())
        new, pad = agents_room.write_part(context.client, brief, sketch, pad, part, numbers)
        scenes += new
    return sketch, scenes


_WRITERS: dict[str, Callable[[Brief, Context], Written]] = {
    "s1": _s1,
    "plan-and-write": _plan_and_write,
    "dramatron": _dramatron,
    "agents-room": _agents_room,
}


def _plan_as_written(brief: Brief, sketch: Sketch, scenes: tuple[Scene, ...]) -> Plan:
    """So that the run can be reported on and edited. Its stages are the arc's, with no events."""
    legs = brief.arc.legs
    stages = tuple(
        Stage(
            emotion_stage=leg.direction,
            narrative_stage=planner.narrative_stage(index, len(legs)),
            emotion=planner.emotions_near(leg.end)[0],
            event="",
            conflict="",
        )
        for index, leg in enumerate(legs)
    )
    beats = tuple(
        Beat(
            stage=scene_planner.stage_of(brief, number),
            setting=scene.heading,
            characters=tuple(
                dict.fromkeys(e.speaker for e in scene.elements if isinstance(e, Dialogue))
            ),
            conflict="",
            event=scene.elements[0].text,
        )
        for number, scene in enumerate(scenes, 1)
    )
    synopsis = Synopsis(protagonist=sketch.names[0], text=brief.premise)
    story = Story(title=sketch.title, synopsis=synopsis, stages=stages, outline=sketch.outline)
    return Plan(story=story, cast=sketch.cast, beats=beats)
