"""What the graph builders share."""

import contextvars
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, aclosing, closing, nullcontext
from typing import Any, Literal, cast

from langchain_core.runnables import Runnable
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.config import get_stream_writer
from langgraph.graph import StateGraph
from langgraph.graph.state import CompiledStateGraph
from langgraph.runtime import get_runtime
from langgraph.typing import InputT, OutputT
from langsmith import tracing_context

from ecscript.errors import EcscriptError, InputError
from ecscript.graphs.context import Context
from ecscript.story.events import Event, StepStarted

Graph = CompiledStateGraph[Any, Context, InputT, OutputT]
Checkpointer = BaseCheckpointSaver[Any]
# A stand-in for a role's graph: anything LangGraph takes as a node.
Role = Runnable[Any, Any] | Callable[..., Any]


def emit(event: Event) -> None:
    get_stream_writer()(event)


def announce(step: str) -> None:
    emit(StepStarted(step=step))


def compiled(
    graph: StateGraph[Any, Context, Any, Any],
    name: str,
    checkpointer: Checkpointer | Literal[False] | None = None,
) -> Graph[Any, Any]:
    built = graph.compile(checkpointer, name=name)
    built.__class__ = _PrivateGraph  # `compile` offers no other way to choose the class
    return built


def run_to_end(
    graph: Graph[Any, Any], state: Any, context: Context, on_event: Callable[[Event], object] | None
) -> Any:
    def work() -> Any:
        chunks: Any = graph.stream(
            state, context=context, stream_mode=["custom", "values"], subgraphs=True
        )
        for inside, mode, chunk in chunks:
            if mode == "values" and not inside:
                final = chunk
            elif mode == "custom" and on_event:
                on_event(chunk)
        return final

    # On its own thread, so that Ctrl-C lands here and can stop new calls from starting.
    with ThreadPoolExecutor(1) as pool:
        try:
            return pool.submit(contextvars.copy_context().run, work).result()
        except BaseException as error:
            context.client.stopped.set()
            if isinstance(error, EcscriptError):
                error.__notes__ = []  # LangGraph's, which name its tasks
            raise


class _PrivateGraph(CompiledStateGraph[Any, Context, Any, Any]):
    """Runs with a default context, and untraced whatever the environment says, unless asked.

    Every way of running a graph goes through `stream` or `astream`. Tracing is switched off only
    while the graph works, not while the caller handles what it yields.
    """

    def stream(self, *args: Any, context: Any = None, **options: Any) -> Iterator[Any]:
        context = _context(context)
        chunks = cast(Any, super().stream(*args, context=context, **options))
        with closing(chunks):
            while True:
                with _privacy(context):
                    chunk = next(chunks, _END)
                if chunk is _END:
                    return
                yield chunk

    async def astream(self, *args: Any, context: Any = None, **options: Any) -> AsyncIterator[Any]:
        context = _context(context)
        chunks = cast(Any, super().astream(*args, context=context, **options))
        async with aclosing(chunks):
            while True:
                with _privacy(context):
                    chunk = await anext(chunks, _END)
                if chunk is _END:
                    return
                yield chunk


_END = object()


def _context(given: object) -> Context:
    if given is None:
        try:
            given = getattr(get_runtime(), "context", None)  # the enclosing graph's
        except RuntimeError, KeyError:
            given = None
    if given is not None and not isinstance(given, Context):
        raise InputError("ecscript's graphs need an ecscript.Context as their context.")
    return given or Context()


def _privacy(context: Context) -> AbstractContextManager[object]:
    return nullcontext() if context.trace else tracing_context(enabled=False)
