"""The character designer's graph: the cast, then the scenes, checked against the arc."""

from typing import TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import casting, character_designer, scene_planner
from ecscript.errors import ReplyError
from ecscript.graphs import plan_logic
from ecscript.graphs.backstory import BackstoryInput, backstory_graph
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import Context, Node
from ecscript.graphs.fan_out import concurrently
from ecscript.graphs.methods import staged
from ecscript.story.backstory import MAX_EVENT_CHARACTERS, NEAREST
from ecscript.story.brief import Brief
from ecscript.story.plan import Beat, Plan, Story
from ecscript.story.verdict import scenes_named
from ecscript.tools import plan_checks


class DesignerInput(TypedDict):
    brief: Brief
    story: Story


class DesignerOutput(TypedDict):
    plan: Plan


class _State(DesignerInput, DesignerOutput):
    pass


def designer_graph(method: str = "ecscript") -> Graph[DesignerInput, DesignerOutput]:
    """The paper's method has profiles and unchecked scenes; ours, beats mended where they miss."""
    paper = staged(method).paper

    def characters(state: _State, runtime: Node) -> DesignerOutput:
        announce("Characters")
        story = state["story"]
        cast = character_designer.design_characters(runtime.context.client, state["brief"], story)
        return {"plan": Plan(story=story, cast=cast, beats=())}

    def profiles(state: _State, runtime: Node) -> DesignerOutput:
        announce("Profiles")
        plan = state["plan"]
        cast = character_designer.write_profiles(runtime.context.client, state["brief"], plan)
        return {"plan": plan.model_copy(update={"cast": cast})}

    def scenes(state: _State, runtime: Node) -> DesignerOutput:
        announce("Scene plan")
        brief, plan = state["brief"], state["plan"]
        plan_all = scene_planner.plan_scenes if paper else scene_planner.plan_beats
        plan = plan.model_copy(update={"beats": plan_all(runtime.context.client, brief, plan)})
        beats = casting.give_everyone_a_part(brief, plan)
        return {"plan": plan.model_copy(update={"beats": beats})}

    graph = StateGraph(_State, Context, input_schema=DesignerInput, output_schema=DesignerOutput)
    graph.add_edge(START, "characters")
    if paper:
        graph.add_sequence([characters, profiles, scenes, give_a_past])
    else:
        checks = [check_beats] if staged(method).checks_beats else []
        graph.add_sequence([characters, scenes, *checks, check_logic, give_a_past])
    return compiled(graph, "designer")


def check_beats(state: _State, runtime: Node) -> DesignerOutput:
    """Each beat that misses gets new events to choose from, and keeps its own if none is better."""
    brief, plan, context = state["brief"], state["plan"], runtime.context

    def check(candidate: Plan) -> plan_checks.PlanCheck:
        return plan_checks.check_beats(
            candidate.beats, brief.softened_arc, plan.names, context.reader
        )

    def new_beat(number: int, take: int) -> Beat:
        return scene_planner.replan_beat(context.client, brief, plan, number, faults[number], take)

    if faults := check(plan).faults:
        announce(f"New events for {scenes_named(faults)}")
    best = plan
    beats, _ = concurrently(new_beat, context.takes(faults, brief, "planner"), context.concurrency)
    for number, beat in beats:
        best = min(best, best.with_beat(number, beat), key=lambda candidate: check(candidate).rank)
    return {"plan": best}


def check_logic(state: _State, runtime: Node) -> DesignerOutput:
    plan, context = state["plan"], runtime.context
    return {"plan": plan_logic.checked(state["brief"], plan, context) if context.logic else plan}


def give_a_past(state: _State, runtime: Node) -> DesignerOutput:
    """One that makes the main turning point carry the emotion planned for its stage."""
    plan = state["plan"]
    if not runtime.context.backstory:
        return {"plan": plan}
    beat, (hero, *others) = plan.beats[plan.turning_point(state["brief"].arc) - 1], plan.cast
    request: BackstoryInput = {
        "event": beat.event[:MAX_EVENT_CHARACTERS],
        "emotions": [NEAREST[plan.story.stages[beat.stage - 1].emotion]],
        "teller": f"You are {character_designer.sketch(hero)}",
    }
    try:
        (story,) = backstory_graph().invoke(request)["stories"]
    except ReplyError:  # a sound plan is not failed for want of a past
        announce(f"No usable backstory: {hero.name} goes without")
        return {"plan": plan}
    hero = hero.model_copy(update={"past": story.past})
    return {"plan": plan.model_copy(update={"cast": (hero, *others)})}
