"""Turn a model's name into a chat model."""

import os
import sys
from typing import Any, cast
from urllib.parse import urlsplit

from langchain_core.language_models import BaseChatModel
from pydantic import SecretStr

from ecscript.errors import InputError, first_line
from ecscript.llm.embedded.chat import DEFAULT_SOURCE, EmbeddedChatModel

TEMPERATURE = 0.7
TOP_P = 0.95
TIMEOUT_SECONDS = 300
SHORTEST_KEY = 8
# Anthropic's default cuts long scenes short, and its newer models reject top-p beside temperature.
PROVIDER_SETTINGS: dict[str, dict[str, Any]] = {"anthropic": {"max_tokens": 8192}}


def default_name() -> str:
    return os.environ.get("ECSCRIPT_MODEL") or f"local:{DEFAULT_SOURCE}"


def names_openai(model: object) -> bool:
    return isinstance(model, str) and model.startswith("openai:")


def provider_of(model: object, base_url: str | None) -> str:
    """Whose rate limit a model's requests count against."""
    if base_url and names_openai(model):
        return base_url.rstrip("/")
    return model.partition(":")[0] if isinstance(model, str) else type(model).__name__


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


def check_address(base_url: str) -> None:
    try:
        address = urlsplit(base_url)
    except ValueError:
        raise InputError("The base URL is not an address. Check its brackets.") from None
    if address.username or address.query:
        raise InputError("The base URL is stored with the run. Put its key in ECSCRIPT_API_KEY.")
    if address.scheme not in ("http", "https"):
        raise InputError("The base URL must start with http:// or https://.")


def _compatible_server(name: str, base_url: str) -> BaseChatModel:
    check_address(base_url)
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


def without_keys(error: Exception, model: BaseChatModel) -> Exception:
    """A server may quote the key that it rejects, and errors are saved in results."""
    text = str(error)
    for value in vars(model).values():
        if isinstance(value, SecretStr) and len(value) >= SHORTEST_KEY:
            text = text.replace(value.get_secret_value(), "(the key)")
    return error if text == str(error) else Exception(text)


def name_of(model: BaseChatModel) -> str:
    """For people to read; `chat_model` cannot rebuild every model from it."""
    if isinstance(model, EmbeddedChatModel):
        return f"local:{model.source}"
    return str(getattr(model, "model_name", None) or getattr(model, "model", type(model).__name__))
