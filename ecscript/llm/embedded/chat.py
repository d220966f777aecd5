"""The embedded runtime as a LangChain chat model."""

import json
import random
import threading
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import Any, ClassVar

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, convert_to_openai_messages
from langchain_core.outputs import ChatGeneration, ChatResult

from ecscript.errors import StoppedError
from ecscript.llm.embedded.engine import Completion, Engine, Request
from ecscript.llm.embedded.form import Blank, CutOffError, Form, expected_tokens
from ecscript.llm.schema import Critic
from ecscript.story.script import defused

DEFAULT_SOURCE = "HuggingFaceTB/SmolLM2-1.7B-Instruct"

_loading = threading.Lock()


@dataclass(frozen=True)
class FormTask:
    """A schema with the hints of `ecscript.llm.schema`, to fill until done or `stopped`."""

    schema: dict[str, Any]
    critic: Critic | None
    stopped: threading.Event


@cache
def _engine(source: str) -> Engine:
    from ecscript.llm.embedded.weights import model_path  # slow, and hosted runs never need it

    return Engine(model_path(source))


class EmbeddedChatModel(BaseChatModel):
    """Runs a GGUF model in this process. Calls made at the same time are decoded together.

    A call takes `seed`, `temperature`, `top_p`, and either OpenAI's `response_format` or `form`,
    a `FormTask`. With either, the reply is JSON that fits the schema.
    """

    source: str = DEFAULT_SOURCE
    temperature: float = 0.7
    top_p: float = 0.95
    max_tokens: int = 1024
    batches: ClassVar[bool] = True

    @property
    def _llm_type(self) -> str:
        return "ecscript-embedded"

    def load(self) -> Engine:
        """Download and load the model now, not at the first call."""
        with _loading:
            return _engine(self.source)

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **options: Any,
    ) -> ChatResult:
        engine = self.load()
        turns = convert_to_openai_messages(messages)
        prompt = engine.chat_prompt(
            [{"role": t["role"], "content": defused(t["content"])} for t in turns]
        )
        request = Request(
            prompt=prompt,
            max_tokens=options.get("max_tokens", self.max_tokens),
            temperature=options.get("temperature", self.temperature),
            top_p=options.get("top_p", self.top_p),
            seed=options.get("seed", random.getrandbits(31)),
        )
        read = engine.count_tokens(prompt)
        if "form" in options:
            with engine.room_for(read + expected_tokens(options["form"].schema)):
                reply, wrote = _fill(engine, request, options["form"])
        else:
            reply = _write(engine, request, options.get("response_format"), stop or [])
            wrote = engine.count_tokens(reply.text)
        message = AIMessage(
            reply.text,
            response_metadata={
                "finish_reason": "length" if reply.cut_off else "stop",
                "model_name": f"{self.source}@{engine.version}",
            },
            usage_metadata={
                "input_tokens": read,
                "output_tokens": wrote,
                "total_tokens": read + wrote,
            },
        )
        return ChatResult(generations=[ChatGeneration(message=message)])


def _write(
    engine: Engine, request: Request, response_format: dict[str, Any] | None, stops: list[str]
) -> Completion:
    if response_format:
        schema = json.dumps(response_format["json_schema"]["schema"])
        request = replace(request, constraint={"json_schema": schema})
    reply = engine.complete(replace(request, enough=lambda text: any(s in text for s in stops)))
    ends = [reply.text.index(stop) for stop in stops if stop in reply.text]
    return replace(reply, text=reply.text[: min(ends, default=None)])


def _fill(engine: Engine, request: Request, task: FormTask) -> tuple[Completion, int]:
    """The filled form as JSON, and its tokens as the model saw it, with those of rejected draws."""
    next_seed = partial(random.Random(request.seed).getrandbits, 31)
    begun = False

    def complete(blank: Blank) -> str | None:
        nonlocal begun
        if task.stopped.is_set():
            raise StoppedError("The run was stopped.")
        part = replace(
            request,
            prompt=request.prompt + blank.after,
            constraint={"regex": blank.regex},
            enough=blank.enough,
            max_tokens=blank.max_tokens,
            temperature=task.schema.get("x-heat") or request.temperature,
            repetition_penalty=blank.repetition_penalty,
            seed=next_seed(),
            continues=begun,
        )
        begun = True
        reply = engine.complete(part)
        return None if reply.cut_off else reply.text

    form = Form(complete, task.critic)
    try:
        reply = Completion(json.dumps(form.fill(task.schema)), cut_off=False)
    except CutOffError:
        reply = Completion("", cut_off=True)
    return reply, engine.count_tokens(" ".join([form.written, *form.rejected]))
