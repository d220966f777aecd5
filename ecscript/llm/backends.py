"""Turn a model's name into a chat model."""

import os
import sys
from typing import Any, cast
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel

from ecscript.errors import InputError, first_line
from ecscript.llm.embedded.chat import DEFAULT_SOURCE, EmbeddedChatModel

TEMPERATURE = 0.7
TOP_P = 0.95
TIMEOUT_SECONDS = 300
# Anthropic's default cuts long scenes short, and its newer models reject top-p beside temperature.
PROVIDER_SETTINGS: dict[str, dict[str, Any]] = {"anthropic": {"max_tokens": 8192}}


def default_name() -> str:
    return os.environ.get("ECSCRIPT_MODEL") or f"local:{DEFAULT_SOURCE}"


def names_openai(model: object) -> bool:
    return isinstance(model, str) and model.startswith("openai:")


def chat_model(model: str | BaseChatModel, base_url: str | None = None) -> BaseChatModel:
    """With a base URL, an `openai:` name means that server. Nothing is downloaded yet."""
    if isinstance(model, BaseChatModel):
        return model
    provider, _, name = str(model).partition(":")
    if not (isinstance(model, str) and provider and name):
        raise InputError(
            f"Cannot use {str(model)[:60]!r} as a model. Use provider:name or local:REPO_OR_PATH."
        )
    if base_url and names_openai(model):
        return _compatible_server(name, base_url)
    if provider == "local":
        return EmbeddedChatModel(source=name, temperature=TEMPERATURE, top_p=TOP_P)
    return _hosted(provider, name)


def _compatible_server(name: str, base_url: str) -> BaseChatModel:
    address = urlsplit(base_url)
    if address.username or address.query:
        raise InputError("The base URL is stored with the run. Put its key in ECSCRIPT_API_KEY.")
    if address.scheme not in ("http", "https"):
        raise InputError("The base URL must start with http:// or https://.")
    return _hosted(
        "openai",
        name,
        base_url=base_url,
        # Given no key, the client would send this server the user's OpenAI key.
        api_key=os.environ.get("ECSCRIPT_API_KEY") or "none",
        use_responses_api=False,  # a name with "codex" in it would switch
    )


def _hosted(provider: str, name: str, **settings: Any) -> BaseChatModel:
    from langchain.chat_models import init_chat_model

    settings |= PROVIDER_SETTINGS.get(provider, {"top_p": TOP_P})
    try:
        model = init_chat_model(
            name,
            model_provider=provider,
            temperature=TEMPERATURE,
            timeout=TIMEOUT_SECONDS,
            max_retries=0,
            **settings,
        )
    except ImportError as error:
        raise InputError(f"{first_line(error)}.") from error
    except Exception as error:  # each provider raises its own type, for a missing key above all
        raise InputError(f"Cannot set up {provider}:{name}: {first_line(error)}.") from error
    return cast(BaseChatModel, model)


def is_openai(model: BaseChatModel) -> bool:
    return _is(model, "langchain_openai", "ChatOpenAI", "AzureChatOpenAI")


def is_anthropic(model: BaseChatModel) -> bool:
    return _is(model, "langchain_anthropic", "ChatAnthropic")


def _is(model: BaseChatModel, package: str, *classes: str) -> bool:
    """`isinstance`, without the slow import of a package that the model cannot be from."""
    module = sys.modules.get(package)
    return module is not None and isinstance(model, tuple(getattr(module, c) for c in classes))


def under_our_policy(model: BaseChatModel) -> BaseChatModel:
    """A copy with a timeout, and without the retries that would multiply with ours.

    It has no cache either, which would answer every take and retry with the same reply.
    """
    ours: Any = model.model_copy(update={"cache": False})
    if is_openai(ours) and ours.root_client:
        timeout = ours.request_timeout or TIMEOUT_SECONDS
        ours.root_client = ours.root_client.with_options(max_retries=0, timeout=timeout)
        ours.client = ours.root_client.chat.completions
    elif is_anthropic(ours):
        timeout = ours.default_request_timeout or TIMEOUT_SECONDS
        vars(ours)["_client"] = ours._client.with_options(max_retries=0, timeout=timeout)
    return cast(BaseChatModel, ours)


def name_of(model: BaseChatModel) -> str:
    """For people to read; `chat_model` cannot rebuild every model from it."""
    if isinstance(model, EmbeddedChatModel):
        return f"local:{model.source}"
    return str(getattr(model, "model_name", None) or getattr(model, "model", type(model).__name__))
