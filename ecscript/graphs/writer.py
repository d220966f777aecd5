"""The scene writer's graph and the reviser's. Each makes one take of one scene."""

from functools import partial
from typing import Any, NotRequired, TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import reviser, scene_writer
from ecscript.graphs.building import Graph, Role, compiled
from ecscript.graphs.context import Context, Node
from ecscript.graphs.methods import staged
from ecscript.graphs.vad import PlanState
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


def writer_graph(method: str = "ecscript") -> Graph[WriterInput, SceneOutput]:
    steps = staged(method)
    prompt = scene_writer.PAPER_SCENE if steps.rates_vad else scene_writer.UNRATED_SCENE
    by_the_paper = partial(scene_writer.write_paper_scene, prompt=prompt)
    agent = by_the_paper if steps.paper else scene_writer.write_scene

    def write(state: _State, runtime: Node) -> SceneOutput:
        brief, plan, number = state["brief"], state["plan"], state["number"]
        return {"scene": agent(runtime.context.client, brief, plan, number, state.get("take", 0))}

    return scene_graph("writer", WriterInput, write)


def reviser_graph() -> Graph[ReviserInput, SceneOutput]:
    def revise(state: _State, runtime: Node) -> SceneOutput:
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
        return {"scene": scene}

    return scene_graph("reviser", ReviserInput, revise)


def scene_graph(name: str, input_schema: Any, role: Role) -> Graph[Any, SceneOutput]:
    """Many run at once inside one node, where their checkpoints could not be told apart."""
    graph = StateGraph(_State, Context, input_schema=input_schema, output_schema=SceneOutput)
    graph.add_node(name, role, input_schema=_State).add_edge(START, name)
    return compiled(graph, name, checkpointer=False)
