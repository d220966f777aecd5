"""The whole pipeline, from a brief to a measured script."""

from typing import Any

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ecscript.graphs.context import Context
from ecscript.graphs.designer import designer_graph
from ecscript.graphs.drafting import Draft, drafting_graph, paper_drafting_graph
from ecscript.graphs.planner import PlannerInput, PlannerOutput, planner_graph
from ecscript.graphs.vad import vad_graph


class _State(PlannerInput, PlannerOutput, Draft):
    pass


def script_graph(paper: bool = False) -> CompiledStateGraph[Any, Context, PlannerInput, Draft]:
    """ecscript's method, or with `paper`, EC-Script's Algorithm 1."""
    graph = StateGraph(_State, Context, input_schema=PlannerInput, output_schema=Draft)
    graph.add_sequence(
        [
            ("planner", planner_graph(paper)),
            ("designer", designer_graph(paper)),
            ("vad_controller", vad_graph(paper)),
            ("drafting", paper_drafting_graph() if paper else drafting_graph()),
        ]
    )
    return graph.add_edge(START, "planner").compile(name="script")
