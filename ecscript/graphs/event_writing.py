"""Events to give backstories to, spread evenly over the types of occasion."""

from typing import TypedDict

from langgraph.graph import START, StateGraph

from ecscript.agents import event_writer
from ecscript.graphs.building import Graph, announce, compiled
from ecscript.graphs.context import Context, Node
from ecscript.graphs.fan_out import concurrently


class EventsInput(TypedDict):
    count: int


class EventsOutput(TypedDict):
    events: list[dict[str, str]]


class _State(EventsInput, EventsOutput):
    pass


def events_graph() -> Graph[EventsInput, EventsOutput]:
    graph = StateGraph(_State, Context, input_schema=EventsInput, output_schema=EventsOutput)
    return compiled(graph.add_node(write).add_edge(START, "write"), "events")


def write(state: _State, runtime: Node) -> EventsOutput:
    """An event that the model will not write is left out."""
    announce("Events")
    client = runtime.context.client
    subjects = event_writer.subjects(state["count"], client.seed)

    def event(index: int, _take: int) -> dict[str, str]:
        kind, thing = subjects[index]
        text = event_writer.write_event(client, kind, thing, index)
        return {"text": text, "type": kind, "object": thing}

    jobs = [(index, 0) for index in range(len(subjects))]
    written, failures = concurrently(event, jobs, runtime.context.concurrency)
    if not written:
        raise failures[0]
    return {"events": [event for _, event in written]}
