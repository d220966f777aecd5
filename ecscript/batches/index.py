"""batch.json: a batch's settings, and which folder is whose, however the rows move."""

import hashlib
import json
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Self

from pydantic import Field, ValidationError

from ecscript.batches.briefs import Entry
from ecscript.errors import InputError
from ecscript.formats.saving import write_whole
from ecscript.runs.record import StoredSettings
from ecscript.story.base import Frozen, explain

FORMAT = 1
INDEX, RESULTS = "batch.json", "results.csv"
NAME_CHARACTERS = 50


class Place(Frozen):
    """`asks` is a digest of the row's brief, since a run's own brief follows edits to its plan."""

    asks: str
    id: str
    seed: int


class Index(Frozen):
    format: int = FORMAT
    method: str
    settings: StoredSettings
    folders: dict[Annotated[str, Field(pattern=r"^[^./\\:]+$")], Place] = Field(
        default_factory=dict
    )

    @classmethod
    def load(cls, out: Path) -> Self | None:
        if not (out / INDEX).exists():
            if (out / RESULTS).exists():
                raise InputError(
                    f"{out} has a {RESULTS}, but no {INDEX} to say whose. Choose a new folder."
                )
            return None
        try:
            data = json.loads((out / INDEX).read_bytes())
            if (found := data["format"]) == FORMAT:
                return cls.model_validate(data)
        except (ValueError, KeyError, TypeError, RecursionError) as error:
            cause = explain(error) if isinstance(error, ValidationError) else "it is not a batch's"
            raise InputError(f"{out / INDEX} is damaged: {cause}.") from None
        raise InputError(f"{out} has format {found!r}, not {FORMAT}. Upgrade ecscript.")

    def save(self, out: Path) -> None:
        write_whole(out / INDEX, self.model_dump_json(indent=1).encode())

    def place(self, entries: Sequence[Entry], out: Path) -> dict[int, str]:
        """A folder's name for each good row: the one it had before, or else a new one."""
        asks = {entry.row: _asks(entry) for entry in entries if entry.brief}
        good = [entry for entry in entries if entry.brief]
        names: dict[int, str] = {}
        # Ids tell equal briefs apart. After that, a row whose id has changed keeps its script.
        for by_id in (True, False):
            free, taken = defaultdict(list), set(names.values())
            for name, place in reversed(self.folders.items()):
                if name not in taken:
                    free[place.asks, place.id * by_id].append(name)
            for entry in good:
                if entry.row not in names and (found := free[asks[entry.row], entry.id * by_id]):
                    names[entry.row] = name = found.pop()
                    self.folders[name] = self.folders[name].model_copy(update={"id": entry.id})
        namer = _Namer([*self.folders, *(path.name for path in out.iterdir())])
        copies = Counter(place.asks for place in self.folders.values())
        for entry in good:
            if entry.row not in names:
                copies[digest := asks[entry.row]] += 1
                drawn = int(_digest(self.settings.seed, digest, copies[digest])[:7], 16)
                seed = drawn if entry.seed is None else entry.seed
                names[entry.row] = name = namer.unused(entry)
                self.folders[name] = Place(asks=digest, id=entry.id, seed=seed)
        return names


class _Namer:
    """Names that differ even where the disk ignores letter case."""

    def __init__(self, taken: Sequence[str]) -> None:
        self._taken = {name.casefold() for name in taken}
        self._tried: Counter[str] = Counter()

    def unused(self, entry: Entry) -> str:
        premise = entry.brief.premise.lower() if entry.brief else ""
        words = re.findall(r"\w+", entry.id) or re.findall(r"\w+", premise)[:6]
        name = stem = "-".join(words)[:NAME_CHARACTERS]
        while name.casefold() in self._taken:
            self._tried[stem] += 1
            name = f"{stem}-{self._tried[stem] + 1}"
        self._taken.add(name.casefold())
        return name


def _asks(entry: Entry) -> str:
    brief = entry.brief and entry.brief.model_dump(mode="json", exclude_defaults=True)
    return _digest(brief, entry.seed)


def _digest(*values: object) -> str:
    return hashlib.sha256(json.dumps(values, sort_keys=True).encode()).hexdigest()[:24]
