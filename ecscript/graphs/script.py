"""The graphs composed of the roles' graphs."""

from collections.abc import Callable
from typing import Any, TypedDict, Unpack

from langgraph.graph import START, StateGraph
from langgraph.types import interrupt

from ecscript.agents import scene_planner
from ecscript.errors import InputError, require_known
from ecscript.formats import plan_file
from ecscript.graphs.baselines import baseline_graph
from ecscript.graphs.building import Checkpointer, Graph, Role, announce, compiled, emit
from ecscript.graphs.context import Context, Node
from ecscript.graphs.designer import DesignerOutput, designer_graph
from ecscript.graphs.drafting import Draft, DraftingInput, drafting_graph
from ecscript.graphs.methods import BASELINES, refuse_for_baseline
from ecscript.graphs.plain_state import storing_plain_data
from ecscript.graphs.planner import PlannerInput, PlannerOutput, planner_graph
from ecscript.graphs.vad import vad_graph
from ecscript.story import edits
from ecscript.story.events import Planned


class Roles(TypedDict, total=False):
    """Stand-ins, each with the input and output of the graph that it replaces."""

    planner: Role
    designer: Role
    vad: Role
    writer: Role
    reviser: Role


class _State(PlannerOutput, DraftingInput, Draft):
    pass


def planning_graph(
    method: str = "ecscript", **roles: Unpack[Roles]
) -> Graph[PlannerInput, DesignerOutput]:
    """From a brief to a complete plan."""
    nodes = _nodes(method, roles, "planner", "designer", "vad")
    return _in_order("planning", nodes, PlannerInput, DesignerOutput)


def script_graph(
    method: str = "ecscript",
    *,
    review: bool = False,
    checkpointer: Checkpointer | None = None,
    **roles: Unpack[Roles],
) -> Graph[PlannerInput, Draft]:
    """From a brief to a measured script. With `review`, it is interrupted with the plan."""
    if checkpointer:
        checkpointer = storing_plain_data(checkpointer)
    if method in BASELINES:
        refuse_for_baseline(method, review=review, roles=roles)
        return baseline_graph(method, checkpointer)
    pause = ("review", "new_events") if review else ()
    nodes = _nodes(method, roles, "planner", "designer", *pause, "vad", "drafting")
    return _in_order("script", nodes, PlannerInput, Draft, checkpointer)


def finishing_graph(
    method: str = "ecscript", **roles: Unpack[Roles]
) -> Graph[DraftingInput, Draft]:
    """From a plan that may have been edited to a measured script."""
    nodes = _nodes(method, roles, "new_events", "vad", "drafting")
    return _in_order("finishing", nodes, DraftingInput, Draft)


def check_roles(roles: Roles) -> None:
    require_known("role", roles, Roles.__annotations__)


def _nodes(method: str, roles: Roles, *names: str) -> list[tuple[str, Any]]:
    check_roles(roles)
    build: dict[str, Callable[[], Role]] = {
        "planner": lambda: planner_graph(method),
        "designer": lambda: designer_graph(method),
        "review": lambda: _review,
        "new_events": lambda: _new_events,
        "vad": lambda: vad_graph(method),
        "drafting": lambda: drafting_graph(
            method, writer=roles.get("writer"), reviser=roles.get("reviser")
        ),
    }
    return [(name, roles.get(name) or build[name]()) for name in names]


def _in_order(
    name: str,
    nodes: list[tuple[str, Any]],
    input_schema: Any,
    output_schema: Any,
    checkpointer: Checkpointer | None = None,
) -> Graph[Any, Any]:
    graph = StateGraph(_State, Context, input_schema=input_schema, output_schema=output_schema)
    return compiled(graph.add_sequence(nodes).add_edge(START, nodes[0][0]), name, checkpointer)


def _review(state: _State) -> dict[str, object]:
    """Pause with the plan as YAML. Resume with True, or with that text edited."""
    emit(Planned(plan=state["plan"]))
    offer = {"plan": plan_file.dumps(state["plan"])}
    while (answer := interrupt(offer)) is not True:
        try:
            if not isinstance(answer, str) or "\n" not in answer:
                raise InputError("Resume with True, or with the plan's whole text.")
            edit = edits.compare(state["plan"], plan_file.loads(answer, state["plan"]))
            return {
                "plan": edit.plan,
                "brief": edit.brief_for(state["brief"]),
                "fixed_events": True,
            }
        except InputError as error:  # raised, it would be raised again at every later resume
            offer = offer | {"error": str(error)}
    return {"fixed_events": True}


def _new_events(state: _State, runtime: Node) -> DesignerOutput:
    """Plan each scene whose event an edit left blank."""
    plan = state["plan"]
    for number, beat in enumerate(state["plan"].beats, 1):
        if not beat.event:
            announce(f"A new event for scene {number}")
            new = scene_planner.replan_beat(runtime.context.client, state["brief"], plan, number)
            plan = plan.with_beat(number, new)
    return {"plan": plan}
