"""The VAD controller's graph."""

from typing import TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import vad_controller
from ecscript.graphs.building import Graph, announce, compiled, emit
from ecscript.graphs.context import Context, Node
from ecscript.graphs.methods import staged
from ecscript.story.brief import Brief
from ecscript.story.events import Planned
from ecscript.story.plan import Plan


class PlanState(TypedDict):
    brief: Brief
    plan: Plan


def vad_graph(method: str = "ecscript") -> Graph[PlanState, PlanState]:
    """Gives a VAD to each scene without one: rated in turn by the model, or set by the arc."""
    rated = staged(method).rates_vad

    def rate(state: PlanState, runtime: Node) -> dict[str, object]:
        brief, plan, beats = state["brief"], state["plan"], []
        for number, beat in enumerate(plan.beats, 1):
            if rated and not beat.vad:
                announce(f"VAD for scene {number}")
                vad = vad_controller.rate_scene(runtime.context.client, brief, plan, number)
            else:
                vad = vad_controller.vad_of(brief, plan, number)
            beats.append(beat.model_copy(update={"vad": vad}))
        plan = plan.model_copy(update={"beats": tuple(beats)})
        emit(Planned(plan=plan))
        return {"plan": plan}

    return compiled(StateGraph(PlanState, Context).add_node(rate).add_edge(START, "rate"), "vad")
