"""One question to one chat model, held to its schema in whatever way that model allows."""

import json
from typing import Any, Literal

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.runnables import RunnableConfig

from ecscript.errors import EcscriptError, ModelError, StoppedError, first_line
from ecscript.llm import backends, retry, schema
from ecscript.llm.embedded.chat import EmbeddedChatModel, FormTask
from ecscript.llm.ledger import Call
from ecscript.llm.pace import Pace

SCHEMA_REQUEST = "Reply with one JSON object that fits this schema:"
LABEL = "ecscript_call"
CHARACTERS_PER_TOKEN = 4
# A small model on a server of the user's own would otherwise run on until the timeout.
LONGEST_STRING = 1200


class Channel:
    def __init__(self, model: BaseChatModel, pace: Pace | None = None) -> None:
        self.pace = pace or Pace()
        self.model = backends.under_our_policy(model)
        self.embedded = isinstance(model, EmbeddedChatModel)
        self.batches = bool(getattr(model, "batches", False))
        self._takes_schema = True

    def send(self, label: str, system: str, question: str, task: FormTask, seed: int) -> Call:
        try:
            message = retry.retrying(task.stopped, self.pace)(
                self._invoke, label, system, question, task, seed
            )
        except EcscriptError:
            raise
        except Exception as error:  # each provider raises its own types
            step = label.partition(" ")[0]
            kind = retry.UnreachedError if retry.passing(error) else ModelError
            cause = first_line(backends.without_keys(error, self.model))
            raise kind(f"The model call failed at {step}: {cause}") from error
        refusal = message.additional_kwargs.get("refusal")
        counted: Any = message.usage_metadata or {
            "input_tokens": len(question) // CHARACTERS_PER_TOKEN,
            "output_tokens": len(message.text) // CHARACTERS_PER_TOKEN,
        }
        return Call(
            label=label,
            text=(refusal or message.text).encode(errors="replace").decode(),
            ending="refused" if refusal else _ending(message),
            input_tokens=counted["input_tokens"],
            output_tokens=counted["output_tokens"],
            model=str(message.response_metadata.get("model_name") or ""),
        )

    def _invoke(
        self, label: str, system: str, question: str, task: FormTask, seed: int
    ) -> AIMessage:
        self._await_turn(task)
        config: RunnableConfig = {"metadata": {LABEL: label}}
        if self.embedded and "x-form" in task.schema:
            messages = [("system", system), ("user", question)]
            return self.model.invoke(messages, config, form=task, seed=seed)
        strict = schema.strict(task.schema)
        shape = json.dumps(strict, separators=(",", ":"), ensure_ascii=False)
        messages = [("system", f"{system} {SCHEMA_REQUEST}\n{shape}"), ("user", question)]
        served = getattr(self.model, "openai_api_base", None)
        held = schema.strict(task.schema, LONGEST_STRING) if served else strict
        options = self._native(task.schema["title"], held, seed)
        if options and self._takes_schema:
            try:
                return self.model.invoke(messages, config, **options)
            except Exception as error:
                if retry.status_of(error) not in (400, 422):
                    raise
                self._takes_schema = False  # older models and many compatible servers take none
                self._await_turn(task)
        return self.model.invoke(messages, config)

    def _await_turn(self, task: FormTask) -> None:
        self.pace.wait(task.stopped)
        if task.stopped.is_set():
            raise StoppedError("The run was stopped.")

    def _native(self, name: str, strict: dict[str, Any], seed: int) -> dict[str, Any]:
        named = {"name": name, "strict": True, "schema": strict}
        held = {"type": "json_schema", "json_schema": named}
        model: Any = self.model
        if backends.is_openai(model):
            if model._use_responses_api({}):
                return {"text": {"format": {"type": "json_schema", **named}}}
            # As `response_format`, the client would parse the reply itself, and raise on a bad one.
            return {
                "seed": seed,
                "extra_body": {**(model.extra_body or {}), "response_format": held},
            }
        if backends.is_anthropic(model):
            return {"response_format": held}
        return {"response_format": held, "seed": seed} if self.embedded else {}


def _ending(message: AIMessage) -> Literal["complete", "cut off", "refused"]:
    about = message.response_metadata
    reasons = {
        str(about.get(key)).lower() for key in ("finish_reason", "stop_reason", "done_reason")
    }
    if reasons & {"content_filter", "refusal", "safety"}:
        return "refused"
    return "cut off" if reasons & {"length", "max_tokens"} else "complete"
