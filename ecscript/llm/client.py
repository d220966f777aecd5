"""The one path to the model: ask, validate, ask again with the fault, and count the cost."""

import hashlib
import json
import threading
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage

from ecscript.errors import EcscriptError, ModelError, RefusalError, ReplyError, StoppedError
from ecscript.llm import backends, retry, schema
from ecscript.llm.embedded.chat import FormTask
from ecscript.llm.parsing import RefusedError, UnusableError, parse
from ecscript.story.usage import Usage

R = TypeVar("R", bound=schema.Reply)

SYSTEM = "You are a playwright."
ATTEMPTS = 3
CONCURRENCY = 16


@dataclass(frozen=True)
class Prompt:
    """`name` is `role.step`; `template` is filled by `str.format`."""

    name: str
    template: str

    @property
    def role(self) -> str:
        return self.name.partition(".")[0]


@dataclass(frozen=True)
class Flaw:
    """Something worth asking again for, though the reply would do. The least `size` is kept."""

    size: float
    feedback: str


class Client:
    def __init__(self, model: BaseChatModel, seed: int = 0) -> None:
        # LangChain's cache would answer every take and retry with the same reply.
        self.model = model.model_copy(update={"cache": False})
        self.seed = seed
        self.usage: dict[str, Usage] = defaultdict(Usage)
        self.stopped = threading.Event()
        self._slots = threading.BoundedSemaphore(CONCURRENCY)
        self._counting = threading.Lock()
        self._native = True

    def ask(
        self,
        prompt: Prompt,
        reply: type[R],
        values: Mapping[str, object],
        take: int = 0,
        flaw: Callable[[R], Flaw | None] = lambda _reply: None,
        critic: schema.Critic | None = None,
    ) -> R:
        """A valid reply. Calls that differ only in `take` get different replies."""
        question = prompt.template.format(**values)
        task = FormTask(schema.with_hints(reply), critic, self.stopped)
        flawed: list[tuple[float, R]] = []
        feedback, fault = "", UnusableError()
        for attempt in range(ATTEMPTS):
            message = self._call(prompt, question + feedback, task, (take, attempt))
            try:
                answer = _read(message, reply)
            except UnusableError as error:
                fault = error
                if not isinstance(error, RefusedError):
                    feedback = f"\n\nYour last reply could not be used: {error}. Reply again, in full."
                continue
            if (found := flaw(answer)) is None:
                return answer
            flawed.append((found.size, answer))
            feedback = f"\n\n{found.feedback}"
        if flawed:
            return min(flawed, key=lambda entry: entry[0])[1]
        if isinstance(fault, RefusedError):
            raise RefusalError(
                f"The model refused at {prompt.name}: {fault}\nChange the premise or the model."
            )
        raise ReplyError(
            f"No usable reply at {prompt.name} in {ATTEMPTS} attempts: {fault}.\n"
            "Run again, or try a stronger model."
        )

    def _call(
        self, prompt: Prompt, question: str, task: FormTask, variant: tuple[int, int]
    ) -> AIMessage:
        digest = hashlib.sha256(repr((self.seed, question, variant)).encode()).digest()
        seed = int.from_bytes(digest[:4]) >> 1
        try:
            message = retry.retrying(self.stopped)(self._send, question, task, seed)
        except EcscriptError:
            raise
        except Exception as error:  # each provider raises its own types
            raise ModelError(
                f"The call to the model failed at {prompt.name}: {backends.first_line(error)}\n"
                "Check the model's name, address and key."
            ) from error
        tokens = message.usage_metadata or {"input_tokens": 0, "output_tokens": 0}
        with self._counting:
            self.usage[prompt.role] += Usage(
                calls=1, input_tokens=tokens["input_tokens"], output_tokens=tokens["output_tokens"]
            )
        return message

    def _send(self, question: str, task: FormTask, seed: int) -> AIMessage:
        with self._slots:
            if self.stopped.is_set():
                raise StoppedError("The run was stopped.")
            if backends.is_embedded(self.model):
                messages = [("system", SYSTEM), ("user", question)]
                return self.model.invoke(messages, form=task, seed=seed)
            strict = schema.strict(task.schema)
            shape = json.dumps(strict, separators=(",", ":"), ensure_ascii=False)
            messages = [
                ("system", f"{SYSTEM} Reply with one JSON object that fits this schema:\n{shape}"),
                ("user", question),
            ]
            options = backends.native_options(self.model, task.schema["title"], strict)
            if options and self._native:
                try:
                    return self.model.invoke(messages, **options)
                except Exception as error:
                    if retry.status_of(error) not in (400, 422):
                        raise
                    self._native = False  # many compatible servers take no schema
            return self.model.invoke(messages)


def _read(message: AIMessage, reply: type[R]) -> R:
    about = message.response_metadata
    ending = str(about.get("finish_reason") or about.get("stop_reason") or about.get("done_reason"))
    refusal = message.additional_kwargs.get("refusal")
    if refusal or ending.lower() in ("content_filter", "refusal", "safety"):
        raise RefusedError(refusal or f"its reply ended with {ending!r}.")
    if ending.lower() in ("length", "max_tokens"):
        raise UnusableError("it was cut off before its end")
    return parse(message.text, reply)
