"""Find the reply in what a model sent."""

import json
import re
from collections.abc import Iterator

from pydantic import BaseModel, ValidationError

from ecscript.story.base import explain

_THINK = r"(?:think|thinking|reasoning)"
_REASONING = re.compile(rf"<{_THINK}>.*?(?:</{_THINK}>|\Z)", re.DOTALL | re.IGNORECASE)
_REASONING_END = re.compile(rf"</{_THINK}>", re.IGNORECASE)
_OBJECT_START = re.compile(r'\{\s*"')
_WILL_NOT = r"I(?: can(?:no|['’])t| won['’]t| will not| must decline|(?: am|['’]m) (?:un|not )able)"
_REFUSAL = re.compile(
    rf"\bas an (?:ai )?(?:language model|ai assistant)\b|\b{_WILL_NOT} (?:\w+ ){{0,4}}?"
    r"(?:(?:this|that|such) (?:request|prompt)|(?:this|that|such|explicit) content"
    r"|(?:assist|comply) with th(?:is|at)\W*$|(?:write|generate) (?:this|that|such an?) scene)",
    re.IGNORECASE,
)
_DECLINING = re.compile(
    rf"\W*(?:(?:I(?: am|['’]m) )?sorry|I apologi[sz]e|unfortunately)?[\s,.]*(?:but )?{_WILL_NOT}",
    re.IGNORECASE,
)


class UnusableError(ValueError):
    """Why a reply cannot be used, in words that the model can act on."""


class RefusedError(UnusableError):
    """The reply is a refusal."""


def sounds_like_refusal(text: str) -> bool:
    """An assistant declining a request, as opposed to a character saying "I can't"."""
    return bool(_REFUSAL.search(text))


def parse[R: BaseModel](text: str, reply: type[R]) -> R:
    """The last JSON object outside any reasoning that fits `reply`."""
    answer = _REASONING_END.split(_REASONING.sub("", text))[-1]
    faults: dict[int, str] = {}
    for candidate in reversed(list(_objects(answer))):
        try:
            return reply.model_validate(candidate)
        except ValidationError as error:
            faults[len(str(candidate))] = explain(error)
    if faults:
        raise UnusableError(faults[max(faults)])  # the longest object is the likeliest attempt
    if _DECLINING.match(answer) or sounds_like_refusal(answer):
        raise RefusedError(" ".join(answer.split())[:200])
    raise UnusableError("it held no complete JSON object")


def _objects(text: str) -> Iterator[object]:
    decoder, position = json.JSONDecoder(strict=False), 0
    while start := _OBJECT_START.search(text, position):
        try:
            found, position = decoder.raw_decode(text, start.start())
            yield found
        except json.JSONDecodeError as error:
            position = max(error.pos, start.end() - 1)
        except ValueError, RecursionError:
            return
