"""A chat model that says what it is told to."""

import json
import os
import threading
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any, Self

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field, PrivateAttr

from ecscript.graphs.call_log import CallLog, sqlite_checkpointer
from ecscript.llm.channel import LABEL
from ecscript.runs.folder import RunFolder
from ecscript.runs.names import CHECKPOINTS
from ecscript.testing.improvise import improvise

Reply = str | dict[str, Any] | AIMessage | Exception | Callable[[dict[str, Any]], Any] | None


class ScriptedModel(BaseChatModel):
    """Answers from `replies`, and otherwise improvises valid nonsense that follows the arc.

    A key is the start of a call's label, such as `planner.title`, `writer` or `writer.scene (3,`.
    Its value is one reply for every such call, or a list to use in order. A reply is text, data,
    a message, an exception to raise, None to improvise, or a function from the improvised data to
    any of these. `calls` gathers each call's label and question.
    """

    replies: dict[str, Any] = Field(default_factory=dict)
    improvises: bool = True
    batches: bool = False  # as the embedded model does, and so is asked for second takes
    calls: list[tuple[str, str]] = Field(default_factory=list)
    _used: Counter[str] = PrivateAttr(default_factory=Counter)
    _lock: threading.Lock = PrivateAttr(default_factory=threading.Lock)

    @classmethod
    def from_recording(cls, path: str | os.PathLike[str]) -> Self:
        """Replay a file made by `record`. A call that is not in it fails."""
        return cls(**json.loads(Path(path).read_bytes()), improvises=False)

    @property
    def _llm_type(self) -> str:
        return "ecscript-scripted"

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **options: Any,
    ) -> ChatResult:
        label = run_manager.metadata.get(LABEL, "") if run_manager else ""
        system, question = messages[0].text, messages[-1].text
        reply = self._next(label, question)
        if reply is None and not self.improvises:
            raise LookupError(f"the recording has no reply for {label}")
        if reply is None:
            reply = improvise(system, question)
        elif callable(reply):
            improvised = json.loads(improvise(system, question))
            reply = improvised if (changed := reply(improvised)) is None else changed
        if isinstance(reply, Exception):
            raise reply
        if not isinstance(reply, AIMessage):
            reply = AIMessage(reply if isinstance(reply, str) else json.dumps(reply))
        return ChatResult(generations=[ChatGeneration(message=reply)])

    def _next(self, label: str, question: str) -> Reply:
        key = max((key for key in self.replies if label.startswith(key)), key=len, default="")
        with self._lock:
            self.calls.append((label, question))
            self._used[key] += 1
            scripted = self.replies.get(key)
            if isinstance(scripted, list):
                scripted = next(iter(scripted[self._used[key] - 1 :]), None)
        reply: Reply = scripted
        return reply


def record(folder: str | os.PathLike[str], path: str | os.PathLike[str]) -> None:
    """Save the replies of the run in `folder`, for `ScriptedModel.from_recording`."""
    run = RunFolder(Path(folder))
    run.require_run()
    with run.locked(), sqlite_checkpointer(run.path / CHECKPOINTS) as saver:
        stored = run.load()
        calls = CallLog(saver, stored.progress.run_id).load().values()
    replies = dict(sorted((call.label, call.text) for call in calls))
    recording = {"batches": stored.model.startswith("local:"), "replies": replies}
    Path(path).write_text(json.dumps(recording, indent=1, ensure_ascii=False) + "\n", "utf-8")
