"""The planner's graph: synopsis, stages until they fit the arc, outline, title."""

from typing import TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import planner
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import Context, Node
from ecscript.graphs.methods import staged
from ecscript.story.brief import Brief
from ecscript.story.plan import Stage, Story, Synopsis, turning_points
from ecscript.tools.plan_checks import check_stages

STAGE_ROUNDS = 3


class PlannerInput(TypedDict):
    brief: Brief


class PlannerOutput(TypedDict):
    story: Story


class _State(PlannerInput, PlannerOutput):
    synopsis: Synopsis
    stages: tuple[Stage, ...]
    faults: list[str]
    rounds: int
    outline: str
    title: str


def planner_graph(method: str = "ecscript") -> Graph[PlannerInput, PlannerOutput]:
    """The paper's method retells the stages as an outline; in ours they stand as one."""
    paper = staged(method).paper

    def synopsis(state: _State, runtime: Node) -> dict[str, object]:
        announce("Synopsis")
        return {
            "synopsis": planner.write_synopsis(runtime.context.client, state["brief"]),
            "rounds": 0,
        }

    def stages(state: _State, runtime: Node) -> dict[str, object]:
        announce("Stages")
        brief, rounds = state["brief"], state["rounds"]
        new = planner.plan_stages(
            runtime.context.client,
            brief,
            state["synopsis"],
            state["faults"] if rounds else (),
            take=rounds,
            guided=not paper,
        )
        tried = [new, state["stages"]] if rounds else [new]
        best = min(tried, key=lambda stages: check_stages(stages, brief.softened_arc).rank)
        faults = list(check_stages(new, brief.softened_arc).faults.values())
        return {"stages": best, "faults": faults, "rounds": rounds + 1}

    def after_stages(state: _State) -> str:
        return "stages" if state["faults"] and state["rounds"] < STAGE_ROUNDS else "outline"

    def outline(state: _State, runtime: Node) -> dict[str, object]:
        if not paper:
            return {"outline": turning_points(state["stages"])}
        announce("Outline")
        return {
            "outline": planner.write_outline(
                runtime.context.client, state["brief"], state["synopsis"], state["stages"]
            )
        }

    def title(state: _State, runtime: Node) -> dict[str, object]:
        announce("Title")
        told = state["outline"] if paper else state["synopsis"].text
        return {
            "title": planner.write_title(
                runtime.context.client, state["brief"], state["synopsis"], told
            )
        }

    def story(state: _State) -> PlannerOutput:
        return {"story": Story.model_validate(state, extra="ignore")}

    graph = StateGraph(_State, Context, input_schema=PlannerInput, output_schema=PlannerOutput)
    graph.add_sequence([synopsis, stages]).add_node(outline).add_node(title).add_node(story)
    graph.add_edge(START, "synopsis").add_edge("outline" if paper else "synopsis", "title")
    graph.add_conditional_edges("stages", after_stages, ["stages", "outline"])
    return compiled(graph.add_edge(["outline", "title"], "story"), "planner")
