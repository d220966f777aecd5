"""run.json: what a run was asked, what came of it, and what resuming it needs."""

from typing import Any

from pydantic import ConfigDict, Field

from ecscript.story.base import Frozen
from ecscript.story.brief import Brief
from ecscript.story.content import ContentNote
from ecscript.story.plan import Plan
from ecscript.story.reading import Feeling
from ecscript.story.usage import Usage
from ecscript.story.verdict import Verdict

FORMAT = 1


class StoredSettings(Frozen):
    """`model`, `models` and `reader` are None where they were objects, to be given again."""

    model_config = ConfigDict(str_strip_whitespace=False)

    model: str | None
    models: dict[str, str | None]
    base_url: str | None
    prompts: dict[str, str]
    reader: str | None
    logic: bool
    backstory: bool = False
    style: str | None = None
    takes: int | None
    seed: int
    concurrency: int | None
    budget: int | None
    in_code: tuple[str, ...]


class PendingFile(Frozen):
    """A file still to be written, provided that it still has the digest `replaces`."""

    model_config = ConfigDict(str_strip_whitespace=False)

    text: str
    replaces: str | None


class Progress(Frozen):
    """`plan` and `scenes` are as ecscript last wrote them, so that edits can be told apart."""

    model_config = ConfigDict(str_strip_whitespace=False)

    run_id: str
    plan_only: bool = False
    patience: int = 1
    plan: Plan | None = None
    scenes: tuple[str, ...] = ()
    pending: dict[str, PendingFile] = Field(default_factory=dict)


class Record(Frozen):
    format: int = FORMAT
    matched: bool | None = None
    words: int = 0
    calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0
    seconds: float = 0
    roles: dict[str, Usage] = Field(default_factory=dict)
    method: str
    model: str
    brief: Brief
    verdict: Verdict | None = None
    delivered: Feeling | None = None
    content: tuple[ContentNote, ...] | None = None
    settings: StoredSettings
    progress: Progress

    def updated(self, **fields: Any) -> Record:
        return self.model_copy(update=fields)

    def advanced(self, **fields: Any) -> Record:
        return self.updated(progress=self.progress.model_copy(update=fields))
