"""The character designer's graph: the cast, then the scenes, checked against the arc."""

from itertools import product
from typing import Any, TypedDict

from langgraph.graph import END, START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ecscript.agents import character_designer, scene_planner
from ecscript.graphs.context import Context, Run, announce
from ecscript.graphs.fan_out import concurrently
from ecscript.story.brief import Brief
from ecscript.story.plan import Beat, Plan, Story
from ecscript.tools.plan_checks import PlanCheck, check_beats

BEAT_ROUNDS = 1


class DesignerInput(TypedDict):
    brief: Brief
    story: Story


class DesignerOutput(TypedDict):
    plan: Plan


class _State(DesignerInput, DesignerOutput):
    rounds: int


def designer_graph(
    paper: bool = False,
) -> CompiledStateGraph[Any, Context, DesignerInput, DesignerOutput]:
    """With `paper`: profiles, and scenes unchecked. Otherwise beats, mended where they miss."""

    def characters(state: _State, runtime: Run) -> dict[str, object]:
        announce("Characters")
        story = state["story"]
        cast = character_designer.design_characters(runtime.context.client, state["brief"], story)
        return {"plan": Plan(story=story, cast=cast, beats=()), "rounds": 0}

    def profiles(state: _State, runtime: Run) -> DesignerOutput:
        announce("Profiles")
        plan = state["plan"]
        cast = character_designer.write_profiles(runtime.context.client, state["brief"], plan.cast)
        return {"plan": plan.model_copy(update={"cast": cast})}

    def scenes(state: _State, runtime: Run) -> DesignerOutput:
        announce("Scene plan")
        brief, plan = state["brief"], state["plan"]
        plan_all = scene_planner.plan_scenes if paper else scene_planner.plan_beats
        plan = plan.model_copy(update={"beats": plan_all(runtime.context.client, brief, plan)})
        beats = scene_planner.give_everyone_a_scene(brief, plan)
        return {"plan": plan.model_copy(update={"beats": beats})}

    graph = StateGraph(_State, Context, input_schema=DesignerInput, output_schema=DesignerOutput)
    graph.add_edge(START, "characters")
    if paper:
        graph.add_sequence([characters, profiles, scenes])
    else:
        graph.add_sequence([characters, scenes]).add_node("mend_beats", _mend_beats)
        for node in ("scenes", "mend_beats"):
            graph.add_conditional_edges(node, _after_beats, ["mend_beats", END])
    return graph.compile(name="designer")


def _check(brief: Brief, plan: Plan) -> PlanCheck:
    return check_beats(plan.beats, brief.arc, plan.names)


def _after_beats(state: _State) -> str:
    mend = state["rounds"] < BEAT_ROUNDS and _check(state["brief"], state["plan"]).faults
    return "mend_beats" if mend else END


def _mend_beats(state: _State, runtime: Run) -> dict[str, object]:
    brief, plan, context = state["brief"], state["plan"], runtime.context
    faults = _check(brief, plan).faults
    announce(f"New events for scenes {', '.join(map(str, faults))}")

    def new_beat(number: int, take: int) -> Beat:
        take += state["rounds"] * context.takes
        return scene_planner.replan_beat(context.client, brief, plan, number, faults[number], take)

    best = plan
    for (number, _), beat in concurrently(new_beat, product(faults, range(context.takes))).items():
        best = min(best, best.with_beat(number, beat), key=lambda p: _check(brief, p).rank)
    return {"plan": best, "rounds": state["rounds"] + 1}
