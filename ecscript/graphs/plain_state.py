"""Checkpoint a graph's state as plain data under fixed tags, not under the names of classes."""

import copy
from typing import Any

from langgraph.checkpoint.serde.base import SerializerProtocol
from pydantic import BaseModel

from ecscript.graphs.building import Checkpointer
from ecscript.graphs.drafting import Take
from ecscript.story.brief import Brief
from ecscript.story.plan import Plan, Stage, Story, Synopsis
from ecscript.story.script import Scene, Script
from ecscript.story.verdict import Miss, Verdict

_KEY = "ecscript/1"
_KINDS: dict[str, type[BaseModel]] = {
    "brief": Brief, "synopsis": Synopsis, "stage": Stage, "story": Story, "plan": Plan,
    "scene": Scene, "take": Take, "script": Script, "miss": Miss, "verdict": Verdict,
}  # fmt: skip
_TAGS = {kind: tag for tag, kind in _KINDS.items()}


def storing_plain_data(checkpointer: Checkpointer) -> Checkpointer:
    """The same storage, with ecscript's models tagged on the way in and rebuilt on the way out."""
    view = copy.copy(checkpointer)
    view.serde = _Tagging(checkpointer.serde)
    return view


class _Tagging:
    def __init__(self, inner: SerializerProtocol) -> None:
        self._inner = inner

    def dumps_typed(self, obj: Any) -> tuple[str, bytes]:
        return self._inner.dumps_typed(_converted(obj))

    def loads_typed(self, data: tuple[str, bytes]) -> Any:
        return _converted(self._inner.loads_typed(data))


def _converted(value: Any) -> Any:
    """Models to tagged data, or tagged data to models."""
    if tag := _TAGS.get(type(value)):
        return {_KEY: tag, "data": value.model_dump(mode="json")}
    if type(value) is dict:
        if _KEY in value:
            return _KINDS[value[_KEY]].model_validate(value["data"])
        return {key: _converted(item) for key, item in value.items()}
    return type(value)(map(_converted, value)) if type(value) in (list, tuple) else value
