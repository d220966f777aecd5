"""The one path to the model: ask, validate, and ask again with the fault."""

import hashlib
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from pydantic import BaseModel

from ecscript.errors import RefusalError, ReplyError
from ecscript.llm import schema
from ecscript.llm.channel import Channel
from ecscript.llm.embedded.chat import EmbeddedChatModel, FormTask
from ecscript.llm.ledger import Call, Ledger
from ecscript.llm.parsing import RefusedError, UnusableError, parse

ATTEMPTS = 3


@dataclass(frozen=True)
class Prompt:
    """`name` is `role.step`; `template` is filled by `str.format`."""

    name: str
    template: str
    system: str = "You are a playwright."


@dataclass(frozen=True)
class Flaw:
    """Something worth asking again for, though the reply would do. The least `size` is kept."""

    size: float
    feedback: str


@dataclass
class Client:
    """`patience` multiplies the attempts, so that a resumed run gets past stored bad replies."""

    default: Channel
    by_role: Mapping[str, Channel]
    templates: Mapping[str, str]
    ledger: Ledger
    seed: int
    patience: int = 1
    stopped: threading.Event = field(default_factory=threading.Event)

    def channel(self, role: str) -> Channel:
        return self.by_role.get(role, self.default)

    def load(self) -> None:
        """Download and load any embedded model now, not at its first call."""
        for channel in (self.default, *self.by_role.values()):
            if isinstance(channel.model, EmbeddedChatModel):
                channel.model.load()

    def ask[R: BaseModel](
        self,
        prompt: Prompt,
        reply: type[R],
        values: Mapping[str, object],
        take: object = 0,
        flaw: Callable[[R], Flaw | None] = lambda _reply: None,
        critic: schema.Critic | None = None,
    ) -> R:
        """A valid reply. Calls that differ only in `take` get different replies."""
        question = self.templates.get(prompt.name, prompt.template).format(**values)
        task = FormTask(schema.with_hints(reply), critic, self.stopped)
        flawed: list[tuple[float, R]] = []
        feedback, fault = "", UnusableError()
        for attempt in range(ATTEMPTS * self.patience):
            if flawed and attempt >= ATTEMPTS:
                break
            call = self._call(
                f"{prompt.name} {take} #{attempt}", prompt.system, question + feedback, task
            )
            try:
                answer = _read(call, reply)
            except RefusedError as error:
                fault = error
                continue
            except UnusableError as error:
                fault = error
                feedback = f"\n\nYour last reply could not be used: {error}. Reply again, in full."
                continue
            if (found := flaw(answer)) is None:
                return answer
            flawed.append((found.size, answer))
            feedback = f"\n\n{found.feedback}"
        if flawed:
            return min(flawed, key=lambda entry: entry[0])[1]
        if isinstance(fault, RefusedError):
            raise RefusalError(f"The model refused at {prompt.name}: {fault}")
        raise ReplyError(f"The model gave no usable reply at {prompt.name}: {fault}.")

    def _call(self, label: str, system: str, question: str, task: FormTask) -> Call:
        key = hashlib.sha256(repr((self.seed, label, question)).encode()).hexdigest()
        channel = self.channel(label.partition(".")[0])
        return self.ledger.call(
            key, partial(channel.send, label, system, question, task, int(key[:7], 16))
        )


def _read[R: BaseModel](call: Call, reply: type[R]) -> R:
    if call.ending == "refused":
        raise RefusedError(" ".join(call.text.split())[:200] or "its content filter stopped it.")
    if call.ending == "cut off":
        raise UnusableError("it was cut off before its end")
    return parse(call.text, reply)
