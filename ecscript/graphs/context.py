"""What every graph needs beside its state: the model, and the method's settings."""

from dataclasses import dataclass

from langgraph.config import get_stream_writer
from langgraph.runtime import Runtime

from ecscript.llm.client import Client
from ecscript.story.events import Event, StepStarted


@dataclass(frozen=True)
class Context:
    client: Client
    takes: int = 1


Run = Runtime[Context]


def emit(event: Event) -> None:
    get_stream_writer()(event)


def announce(step: str) -> None:
    emit(StepStarted(step=step))
