"""Finished calls, kept as JSON text in any LangGraph checkpointer.

A graph's own checkpoints hold whole steps, and name the classes in them. These hold each call
the moment it ends, as plain data. A run is resumed by running it again against them.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from langchain_core.runnables import RunnableConfig
from langgraph.checkpoint.base import BaseCheckpointSaver, empty_checkpoint
from langgraph.checkpoint.sqlite import SqliteSaver

from ecscript.errors import StorageError, first_line
from ecscript.llm.ledger import Call

if TYPE_CHECKING:
    from langgraph.checkpoint.postgres import PostgresSaver


class CallLog:
    def __init__(self, checkpointer: BaseCheckpointSaver[Any], thread_id: str) -> None:
        self._saver = checkpointer
        self._config: RunnableConfig = {
            "configurable": {"thread_id": self.thread(thread_id), "checkpoint_ns": ""}
        }

    @staticmethod
    def thread(name: str) -> str:
        return f"ecscript-calls-{name}"

    def load(self) -> dict[str, Call]:
        with _storing("read"):
            found = self._saver.get_tuple(self._config)
            if found is None:
                self._config = self._saver.put(self._config, empty_checkpoint(), {}, {})
                return {}
            self._config = found.config
            return {key: Call.model_validate(call) for key, _, call in found.pending_writes or []}

    def save(self, key: str, call: Call) -> None:
        with _storing("save"):
            self._saver.put_writes(self._config, [("call", call.model_dump())], task_id=key)

    def exchange(self, other: CallLog) -> None:
        """Leave both with every call that either has."""
        ours, theirs = self.load(), other.load()
        for log, has, offered in ((self, ours, theirs), (other, theirs, ours)):
            for key in offered.keys() - has.keys():
                log.save(key, offered[key])


@contextmanager
def sqlite_checkpointer(path: Path) -> Iterator[BaseCheckpointSaver[Any]]:
    with _storing("open"):
        connection = sqlite3.connect(path, check_same_thread=False)
    with closing(connection):
        yield SqliteSaver(connection, serde=_Json())


def postgres_checkpointer(connection: Any) -> PostgresSaver:
    from langgraph.checkpoint.postgres import PostgresSaver  # an extra

    return PostgresSaver(connection, serde=_Json())


class _Json:
    """LangGraph's own serializer imports whatever class a checkpoint names."""

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return "json", json.dumps(obj).encode()

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return json.loads(data[1])


@contextmanager
def _storing(verb: str) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # each kind of checkpointer raises its own types
        raise StorageError(f"Cannot {verb} the run's checkpoints: {first_line(error)}.") from error
