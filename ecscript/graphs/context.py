"""What every graph needs beside its state. It travels in LangGraph's runtime context."""

import random
import threading
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import TypedDict, Unpack

from langchain_core.language_models import BaseChatModel
from langgraph.runtime import Runtime

from ecscript.agents.prompts import ROLES, check_templates
from ecscript.errors import InputError, require_known
from ecscript.llm.backends import chat_model, check_address, default_name, names_openai
from ecscript.llm.channel import Channel
from ecscript.llm.client import Client
from ecscript.llm.ledger import CallStore, Ledger
from ecscript.llm.pace import Pace
from ecscript.story.brief import Brief
from ecscript.story.telling import Style
from ecscript.tools.curves import scene_levels
from ecscript.tools.readers import reader_for
from ecscript.tools.reading import VADER, ValenceFunction
from ecscript.tools.script_check import Check

CONCURRENCY = 16
# Past this many streams, one more costs the embedded model nearly as much as it would alone.
EMBEDDED_BATCH = 10
MAX_TAKES = 16
_LIMITS = {"takes": MAX_TAKES, "concurrency": 256, "budget": 10**12}


class ModelSettings(TypedDict, total=False):
    """Every one is optional, and None means its default. docs/python.md describes them."""

    model: str | BaseChatModel | None
    base_url: str | None
    models: Mapping[str, str | BaseChatModel] | None
    prompts: Mapping[str, str] | None
    takes: int | None
    seed: int | None
    concurrency: int | None
    budget: int | None
    trace: bool | None


class Settings(ModelSettings, total=False):
    """With those that only scripts have."""

    checks: Sequence[Check] | None
    reader: str | ValenceFunction | None
    logic: bool | None
    backstory: bool | None
    style: str | None


@dataclass(init=False, repr=False, eq=False)  # LangGraph takes dataclasses as contexts
class Context:
    """Models and settings for a graph: `graph.invoke(state, context=Context(model=...))`."""

    def __init__(
        self,
        *,
        call_log: CallStore | None = None,
        stop: threading.Event | None = None,
        pace: Pace | None = None,
        **settings: Unpack[Settings],
    ) -> None:
        check_settings(settings)
        seed, base_url = settings.get("seed"), settings.get("base_url")
        self.concurrency = settings.get("concurrency") or CONCURRENCY
        if seed is None:  # calls are logged under their seed, so a log needs the same one again
            seed = 0 if call_log else random.getrandbits(31)
        default = settings.get("model") or default_name()
        by_role = settings.get("models") or {}
        if base_url and not any(map(names_openai, [default, *by_role.values()])):
            raise InputError("A base URL needs the model's name on that server: add openai:NAME.")
        self.client = Client(
            default=Channel(chat_model(default, base_url), pace),
            by_role={
                role: Channel(chat_model(model, base_url), pace) for role, model in by_role.items()
            },
            templates=settings.get("prompts") or {},
            ledger=Ledger(settings.get("budget"), self.concurrency),
            seed=seed,
            stopped=stop or threading.Event(),
        )
        if call_log:
            self.client.ledger.attach(call_log)
        self.checks = settings.get("checks") or ()
        reader = settings.get("reader")
        self.chosen_reader = reader_for(reader) if reader else None
        self.reader = self.chosen_reader or VADER
        self.logic = settings.get("logic") is not False
        self.backstory = bool(settings.get("backstory"))
        self.style = None if (style := settings.get("style")) is None else Style.checked(style)
        self.trace = bool(settings.get("trace"))
        self.given_takes = settings.get("takes")

    def takes(self, numbers: Iterable[int], brief: Brief, role: str) -> list[tuple[int, int]]:
        """The (scene, take) pairs to attempt at once.

        Unless set, there is one a scene, and the embedded model fills its batch with second takes.
        The darkest scenes get them first, since models drift toward hope.
        """
        numbers = list(numbers)
        jobs = list(product(numbers, range(self.given_takes or 1)))
        if self.given_takes is None and self.client.channel(role).batches:
            levels = scene_levels(brief.arc, brief.scenes)
            darkest = sorted(numbers, key=lambda number: levels[number - 1])
            jobs += [(number, 1) for number in darkest[: max(0, EMBEDDED_BATCH - len(jobs))]]
        return sorted(jobs)


Node = Runtime[Context]


def check_settings(settings: Settings) -> None:
    require_known("setting", settings, Settings.__annotations__)
    for name, most in _LIMITS.items():
        value = settings.get(name)
        if value is not None and not (isinstance(value, int) and 1 <= value <= most):
            raise InputError(f"{name} must be a whole number from 1 to {most:,}, not {value!r}.")
    if base_url := settings.get("base_url"):
        check_address(base_url)
    require_known("role", settings.get("models") or {}, sorted(ROLES))
    check_templates(settings.get("prompts") or {})
