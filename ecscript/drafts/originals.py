"""What is to be exported, as it stands now, and the files that an export must leave alone."""

import os
from dataclasses import dataclass
from pathlib import Path

from pydantic import ValidationError

from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.formats import fdx_screenplay, fountain, loading, screenplay
from ecscript.formats.screenplay import Screenplay
from ecscript.runs import names
from ecscript.runs.result import Run
from ecscript.story.script import Script

MAX_WORDS = 300_000
_RUN_FILES = (names.RECORD, names.PLAN, names.SCRIPT, names.REPORT, names.CHECKPOINTS, names.REDO)

Exportable = Source | File | Script | Run


@dataclass(frozen=True)
class Original:
    """`kind` is fountain or fdx where `file` is one, and so holds more than `script` does."""

    script: Script
    file: File | None = None
    kind: str | None = None

    @property
    def run_folder(self) -> Path | None:
        path = Path(self.file.name if self.file else "")
        return path.parent if path.name == names.SCRIPT and _is_run(path.parent) else None

    @property
    def text(self) -> str:
        return loading.normalised(loading.decoded(self.file.data)) if self.file else ""

    def screenplay(self) -> Screenplay:
        if self.kind == "fountain":
            (whole,) = fountain.screenplays([self.text])
        elif self.kind == "fdx":
            whole = fdx_screenplay.loads(self.text)
        else:
            whole = screenplay.of_script(self.script)
        if not str(whole.title).strip():
            whole.title_page.pop("Title", None)
            title = screenplay.line_of(self.script.title or "Untitled")
            whole.title_page = {"Title": [title]} | whole.title_page
        # A line of no-break spaces, as pasted from the web, would never wrap.
        whole.respell(lambda text: screenplay.writable(text).replace("\u00a0", " "))
        return whole

    def require_spared_by(self, out: Path) -> None:
        source = self.file.name if self.file else ""
        if os.path.exists(source) and out.exists() and out.samefile(source):  # noqa: PTH110
            raise InputError(f"{out} is the script itself. Choose another name.")
        for path in (out.parent.resolve() / out.name, out.resolve()):
            own = path.name.lower() in _RUN_FILES and _is_run(path.parent)
            kept = (
                p for p in (path, *path.parents) if p.name.lower() in (names.VERSIONS, names.STUDIO)
            )
            if own or any(_is_run(folder.parent) for folder in kept):
                raise InputError(f"{out} belongs to a run. Choose another name.")


def original(source: Exportable) -> Original:
    """A run is read from its folder, since its script may have been edited since."""
    if isinstance(source, Run):
        moved = not (source.folder / names.SCRIPT).is_file()
        source = source.script if moved and source.script else source.folder
    if (
        isinstance(source, str | os.PathLike)
        and _is_run(folder := Path(source))
        and not (folder / names.SCRIPT).is_file()
    ):
        raise InputError(f"{folder} has no script yet. Finish it with `ecscript resume`.")
    found = Original(source) if isinstance(source, Script) else _read(opened(source))
    name = found.file.name if found.file else "The script"
    if not found.script.text.strip():
        raise InputError(f"{name} has no dialogue, action or prose to export.")
    if found.script.length > MAX_WORDS:
        raise InputError(f"{name} is over the limit of {MAX_WORDS:,} words. Split it.")
    return found


def _read(file: File) -> Original:
    """In any language, since nothing is measured."""
    with blaming(file.name):
        script = (
            _from_json(file)
            if file.suffix == ".json" or file.is_corpus
            else loading.from_bytes(file.data, file.suffix)
        )
    titled = script.model_copy(update={"title": script.title or Path(file.name).stem})
    return Original(titled, file, _kind(file, script))


def _from_json(file: File) -> Script:
    try:
        return Script.model_validate_json(loading.decoded(file.data))
    except ValidationError:
        raise InputError("it is not one script's JSON. Name a script or a run's folder") from None


def _kind(file: File, script: Script) -> str | None:
    if file.data.startswith(b"PK\x03\x04"):
        return None
    text = loading.decoded(file.data)
    if loading.is_fdx(text, file.suffix):
        return "fdx"
    # A .txt file, or a stream, may be Fountain too.
    if file.is_fountain or (script.parts and fountain.loads(loading.normalised(text)) == script):
        return "fountain"
    return None


def _is_run(folder: Path) -> bool:
    return os.path.isfile(folder / names.RECORD)  # noqa: PTH113 - Path's raises for a long name
