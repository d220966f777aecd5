"""Turn a model's name into a chat model, and say how to call each kind."""

import os
import sys
from typing import Any, cast
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel

from ecscript.errors import InputError, ModelError
from ecscript.llm.embedded.chat import EmbeddedChatModel

TEMPERATURE = 0.7
TOP_P = 0.95
TIMEOUT_SECONDS = 300
# Anthropic's default cuts long scenes short, and its newer models reject top-p beside temperature.
PROVIDER_SETTINGS: dict[str, dict[str, Any]] = {"anthropic": {"max_tokens": 8192}}


def chat_model(model: str | BaseChatModel | None, base_url: str | None = None) -> BaseChatModel:
    """`model`, else `ECSCRIPT_MODEL`, else the embedded one. Nothing is downloaded yet."""
    if isinstance(model, BaseChatModel):
        if base_url:
            raise InputError("A base URL goes with a name, openai:NAME; not with a model object.")
        return model
    name = model or os.environ.get("ECSCRIPT_MODEL") or ""
    provider, _, source = name.partition(":")
    if name and not (provider and source):
        raise InputError(
            f"Cannot read the model name {name!r}. Use provider:name or local:REPO_OR_PATH."
        )
    if base_url:
        return _compatible_server(provider, source, base_url)
    if not name:
        return EmbeddedChatModel(temperature=TEMPERATURE, top_p=TOP_P)
    if provider == "local":
        return EmbeddedChatModel(source=source, temperature=TEMPERATURE, top_p=TOP_P)
    return _hosted(provider, source)


def _compatible_server(provider: str, name: str, base_url: str) -> BaseChatModel:
    if provider != "openai":
        raise InputError("A base URL needs the model's name on that server: add openai:NAME.")
    if urlsplit(base_url).scheme not in ("http", "https"):
        raise InputError("The base URL must start with http:// or https://.")
    return _hosted(
        provider,
        name,
        base_url=base_url,
        # Given no key, the client would send this server the user's OpenAI key.
        api_key=os.environ.get("ECSCRIPT_API_KEY") or "none",
        use_responses_api=False,
    )


def _hosted(provider: str, name: str, **settings: Any) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    settings |= PROVIDER_SETTINGS.get(provider, {"top_p": TOP_P})
    try:
        # ecscript retries; the client's own retries would multiply with those.
        model = init_chat_model(
            name,
            model_provider=provider,
            temperature=TEMPERATURE,
            timeout=TIMEOUT_SECONDS,
            max_retries=0,
            **settings,
        )
    except ImportError as error:
        raise InputError(first_line(error)) from error
    except Exception as error:  # each provider raises its own type, for a missing key above all
        raise ModelError(f"Cannot set up {provider}:{name}: {first_line(error)}") from error
    return cast(BaseChatModel, model)


def first_line(error: BaseException) -> str:
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:300]


def is_embedded(model: BaseChatModel) -> bool:
    return isinstance(model, EmbeddedChatModel)


def describe(model: BaseChatModel) -> str:
    if isinstance(model, EmbeddedChatModel):
        return f"local:{model.source}"
    return str(getattr(model, "model_name", None) or getattr(model, "model", type(model).__name__))


def native_options(model: BaseChatModel, name: str, schema: dict[str, Any]) -> dict[str, Any]:
    """Call options that hold the reply to a strict schema; empty if the model has none."""
    # Importing the client is slow, and a model cannot be one of its class until it is imported.
    openai = sys.modules.get("langchain_openai")
    if openai and isinstance(model, openai.ChatOpenAI) and not model.use_responses_api:
        held = {"type": "json_schema", "json_schema": {"name": name, "strict": True, "schema": schema}}
        # As `response_format`, the client would parse the reply itself and raise on a bad one.
        return {"extra_body": {**(model.extra_body or {}), "response_format": held}}
    return {}
