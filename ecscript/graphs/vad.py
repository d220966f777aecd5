"""The VAD controller's graph."""

from typing import Any, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ecscript.agents import vad_controller
from ecscript.graphs.context import Context, Run, announce, emit
from ecscript.story.brief import Brief
from ecscript.story.events import Planned
from ecscript.story.plan import Plan


class PlanState(TypedDict):
    brief: Brief
    plan: Plan


def vad_graph(paper: bool = False) -> CompiledStateGraph[Any, Context, PlanState, PlanState]:
    """With `paper`, the model rates each scene in turn; otherwise the arc sets the numbers."""

    def rate(state: PlanState, runtime: Run) -> dict[str, object]:
        brief, plan, vads = state["brief"], state["plan"], []
        for number in range(1, brief.scenes + 1):
            if paper:
                announce(f"VAD for scene {number}")
                vads.append(vad_controller.rate_scene(runtime.context.client, brief, plan, number))
            else:
                vads.append(vad_controller.derive_scene(brief, plan, number))
        plan = plan.model_copy(update={"vads": tuple(vads)})
        emit(Planned(plan=plan))
        return {"plan": plan}

    return StateGraph(PlanState, Context).add_node(rate).add_edge(START, "rate").compile(name="vad")
