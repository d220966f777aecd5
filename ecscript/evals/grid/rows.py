"""An experiment's folder: a row and a file for each script."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

from pydantic import ValidationError

from ecscript.drafts.sources import opened
from ecscript.errors import InputError
from ecscript.evals.grid.measures import Measures
from ecscript.formats import fountain, loading
from ecscript.formats.saving import write_whole
from ecscript.story.base import Frozen, explain
from ecscript.story.brief import Brief
from ecscript.story.script import Script
from ecscript.story.usage import Usage

FORMAT = 1
ROWS = "rows.jsonl"


class Conditions(Frozen):
    """What every script of one experiment shares."""

    words: int
    scenes: int
    seed: int
    takes: int | None


class Versions(Frozen):
    """`prompts` is a digest of the templates that the method has to choose from."""

    ecscript: str
    prompts: str
    model: str


class Row(Frozen):
    """A failed script has an `error` and no `measures`. With `retry`, the model was not reached.

    `seconds` is None if any call was replayed. `alone` says that no other script was in progress.
    """

    format: int = FORMAT
    model: str
    method: str
    premise: str
    theme: str
    brief: Brief
    conditions: Conditions
    versions: Versions
    error: str | None = None
    retry: bool = False
    measures: Measures | None = None
    roles: dict[str, Usage]
    seconds: float | None
    alone: bool

    @property
    def key(self) -> tuple[str, str, str]:
        return self.model, self.method, self.premise

    @property
    def usage(self) -> Usage:
        return sum(self.roles.values(), Usage())


def slug(name: str) -> str:
    return re.sub(r"[^\w.]+", "-", name).strip("-.")


class Results:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.rows: dict[tuple[str, str, str], Row] = {}
        if (folder / ROWS).exists():
            self.rows = {row.key: row for row in _parsed(folder / ROWS)}

    def add(self, row: Row, script: Script | None) -> None:
        if script:
            write_whole(self.script_path(row), fountain.dumps(script).encode())
        self.rows[row.key] = row
        lines = (row.model_dump_json() + "\n" for _, row in sorted(self.rows.items()))
        write_whole(self.folder / ROWS, "".join(lines).encode())

    @property
    def finished(self) -> list[Row]:
        return [row for _, row in sorted(self.rows.items()) if row.measures]

    def script_path(self, row: Row) -> Path:
        name = f"{slug(row.method)}/{slug(row.premise)}.fountain"
        return self.folder / "scripts" / slug(row.model) / name

    def script(self, row: Row) -> Script:
        return loading.from_bytes(opened(self.script_path(row)).data, ".fountain")


def _parsed(path: Path) -> Iterable[Row]:
    for number, line in enumerate(loading.plain_text(opened(path).data).split("\n"), 1):
        if not line.strip():
            continue
        try:
            data = json.loads(line)
            if (found := data["format"]) != FORMAT:
                raise InputError(f"{path} has format {found!r}, not {FORMAT}. Upgrade ecscript.")
            yield Row.model_validate(data)
        except InputError:
            raise
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else "it is not a row"
            raise InputError(f"{path} is damaged at line {number}: {cause}.") from None
