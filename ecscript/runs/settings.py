"""Settings on their way into a run's record, and back out of it."""

import os
import random
import uuid
from typing import Any, cast
from urllib.parse import urlsplit

from ecscript.errors import InputError
from ecscript.graphs.context import Settings
from ecscript.graphs.script import Roles
from ecscript.llm.backends import default_name, names_openai
from ecscript.runs.record import Progress, Record, StoredSettings
from ecscript.story.brief import Brief
from ecscript.story.telling import Style

LOOPBACK = ("localhost", "127.0.0.1", "::1")


def pinned(settings: Settings) -> Settings:
    """With the defaults that could change before a resume made explicit."""
    seed = settings.get("seed")
    return settings | {
        "model": settings.get("model") or default_name(),
        "seed": random.getrandbits(31) if seed is None else seed,
    }


def to_store(settings: Settings, roles: Roles, checkpointer: object) -> StoredSettings:
    def name(choice: object) -> str | None:
        return choice if isinstance(choice, str) else None

    return StoredSettings(
        model=name(settings["model"]),
        models={role: name(model) for role, model in (settings.get("models") or {}).items()},
        base_url=settings.get("base_url"),
        prompts=dict(settings.get("prompts") or {}),
        reader=name(settings.get("reader")),
        logic=settings.get("logic") is not False,
        backstory=bool(settings.get("backstory")),
        style=",".join(Style.checked(style).names) if (style := settings.get("style")) else None,
        takes=settings.get("takes"),
        seed=settings["seed"] or 0,
        concurrency=settings.get("concurrency"),
        budget=settings.get("budget"),
        in_code=tuple(
            key for key, value in _in_code(settings, roles, checkpointer).items() if value
        ),
    )


def new_record(
    brief: Brief, method: str, model: str, settings: StoredSettings, plan_only: bool = False
) -> Record:
    progress = Progress(run_id=uuid.uuid4().hex, plan_only=plan_only)
    return Record(method=method, model=model, brief=brief, settings=settings, progress=progress)


def restored(
    stored: StoredSettings, given: Settings, roles: Roles | None, checkpointer: object
) -> Settings:
    """The stored settings under those given now. What was code must be given again."""
    now = {key: value for key, value in given.items() if value is not None}
    before = stored.model_dump(exclude={"in_code"})
    chosen: dict[str, Any] = before | now
    if not any(map(names_openai, [chosen["model"], *chosen["models"].values()])):
        before["base_url"] = None  # the run has moved to another provider
    objects = [*stored.in_code, *["model"] * (stored.model is None)]
    objects += ["models"] * (None in stored.models.values())
    passed = now | _in_code(given, roles, checkpointer)
    if missing := [key for key in objects if passed.get(key) is None]:
        raise InputError(
            f"This run was given {' and '.join(missing)} in Python, which a folder cannot hold. "
            "Pass the same again, to ecscript.resume or ecscript.batch."
        )
    address = before["base_url"]
    # The folder may be someone else's, and so may the address in it.
    distant = address and "base_url" not in now and urlsplit(address).hostname not in LOOPBACK
    if distant and os.environ.get("ECSCRIPT_API_KEY"):
        raise InputError(f"Resuming would send your key to {address}. Confirm it with --base-url.")
    return cast(Settings, before | now)


def _in_code(settings: Settings, roles: Roles | None, checkpointer: object) -> dict[str, object]:
    reader = settings.get("reader")
    code = {"checks": settings.get("checks"), "reader": reader if callable(reader) else None}
    return {**code, "roles": roles, "checkpointer": checkpointer}
