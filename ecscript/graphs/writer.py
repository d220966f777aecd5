"""The scene writer's graph and the reviser's. Each makes one take of one scene."""

from typing import Any, NotRequired, TypedDict

from langgraph.graph import START, StateGraph
from langgraph.graph.state import CompiledStateGraph

from ecscript.agents import reviser, scene_writer
from ecscript.graphs.context import Context, Run, emit
from ecscript.graphs.vad import PlanState
from ecscript.story.events import TakeWritten
from ecscript.story.script import Scene
from ecscript.story.verdict import Fault


class WriterInput(PlanState):
    number: int
    take: NotRequired[int]


class ReviserInput(WriterInput):
    draft: Scene
    feedback: str
    fault: NotRequired[Fault | None]


class SceneOutput(TypedDict):
    scene: Scene


class _State(ReviserInput, SceneOutput):
    pass


WriterGraph = CompiledStateGraph[Any, Context, WriterInput, SceneOutput]
ReviserGraph = CompiledStateGraph[Any, Context, ReviserInput, SceneOutput]


def writer_graph(paper: bool = False) -> WriterGraph:
    agent = scene_writer.write_paper_scene if paper else scene_writer.write_scene

    def write(state: _State, runtime: Run) -> SceneOutput:
        client, number = runtime.context.client, state["number"]
        return _done(number, agent(client, state["brief"], state["plan"], number, state.get("take", 0)))

    graph = StateGraph(_State, Context, input_schema=WriterInput, output_schema=SceneOutput)
    return graph.add_node(write).add_edge(START, "write").compile(name="writer", checkpointer=False)


def reviser_graph() -> ReviserGraph:
    def revise(state: _State, runtime: Run) -> SceneOutput:
        scene = reviser.revise_scene(
            runtime.context.client,
            state["brief"],
            state["plan"],
            state["number"],
            state["draft"],
            state["feedback"],
            state.get("take", 0),
            state.get("fault"),
        )
        return _done(state["number"], scene)

    graph = StateGraph(_State, Context, input_schema=ReviserInput, output_schema=SceneOutput)
    graph.add_node(revise).add_edge(START, "revise")
    return graph.compile(name="reviser", checkpointer=False)


def _done(number: int, scene: Scene) -> SceneOutput:
    emit(TakeWritten(scene=number, words=scene.length))
    return {"scene": scene}
