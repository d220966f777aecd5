"""The reading pack: a large-type copy for each reader, and one for the facilitator."""

import io
import os
import re
import zipfile
import zlib
from pathlib import Path

from ecscript.drafts.exporting import FORMATS
from ecscript.drafts.facilitating import Facilitation
from ecscript.drafts.originals import Exportable, original
from ecscript.drafts.rehearsal import Rehearsal
from ecscript.errors import InputError
from ecscript.formats import copies, facilitator_sheet, fonts
from ecscript.formats.copies import Copy
from ecscript.formats.saving import write_whole, writing

FACILITATOR = "facilitator.pdf"
MAX_PAGES = 20_000
_OURS = re.compile(rf"reader-\d+(?:-.+)?\.pdf|{re.escape(FACILITATOR)}")


def reading_pack(source: Exportable, out: str | os.PathLike[str]) -> list[Path]:
    """The readers' PDFs and then the facilitator's, in the folder `out`; or that .zip alone.

    An earlier pack in the folder is replaced. See docs/exporting.md.
    """
    path = Path(out)
    zipped = path.suffix.lower() == ".zip"
    if not (zipped or path.is_dir()) and (path.exists() or path.suffix.lower()[1:] in FORMATS):
        raise InputError(f"A pack is several files, so {path} will not do. Name a folder or .zip.")
    found = original(source)
    found.require_spared_by(path)
    screenplay = found.screenplay()
    with fonts.IN_USE:
        rehearsal = Rehearsal(screenplay)
    _require_printable(rehearsal)
    files = _printed(rehearsal, Facilitation(rehearsal, found.run_folder))
    if not zipped:
        return _replace(path, files)
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as entries:
        for name, data in files.items():
            entries.writestr(name, data)
    write_whole(path, archive.getvalue())
    return [path]


def _require_printable(rehearsal: Rehearsal) -> None:
    if not rehearsal.lines:
        raise InputError("No speaking parts were found, so there is no pack. Export it as a PDF.")
    if (pages := (len(rehearsal.lines) + 1) * rehearsal.setting.last_page) > MAX_PAGES:
        raise InputError(
            f"The pack would have {pages:,} pages, over the limit of {MAX_PAGES:,}. "
            "Make one for a few scenes at a time."
        )


def _printed(rehearsal: Rehearsal, facilitation: Facilitation) -> dict[str, bytes]:
    script, setting = rehearsal.script, rehearsal.setting
    # On every page, so that copies printed from different drafts can be told apart.
    version = f"{zlib.crc32(script.model_dump_json().encode()) % 10_000:04}"
    text = "".join(f"{s.heading}{''.join(s.transcript)}" for s in script.scenes)
    asides = "".join(speech.parenthetical for speech in rehearsal.speeches.values())
    files, cast = {}, list(rehearsal.lines)
    with fonts.IN_USE:
        warning = fonts.family(fonts.SANS).warn_of(script.title + text + asides)
        for number, (name, places) in enumerate(rehearsal.lines.items(), 1):
            copy = Copy(script.title, version, name, setting, places)
            files[_file_name(number, name)] = copies.for_reader(copy, cast)
        marks = (rehearsal.directions, facilitation.tags, facilitation.pauses)
        copy = Copy(script.title, version, "Facilitator only", setting, *marks)
        files[FACILITATOR] = facilitator_sheet.dumps(copy, facilitation.sections(warning))
    return files


def _file_name(number: int, name: str) -> str:
    """The number alone keeps it distinct."""
    return "-".join([f"reader-{number:02}", *re.findall(r"[^\W_]+", name.lower()[:40])]) + ".pdf"


def _replace(folder: Path, files: dict[str, bytes]) -> list[Path]:
    """The old files go first, so that a failure cannot leave two packs mixed."""
    with writing(folder):
        earlier = [path for path in folder.glob("*.pdf") if _is_ours(path)]
        paths = [folder / name for name in files]
        for path in paths:
            if path.exists() and not _is_ours(path):
                raise InputError(f"{path} is not from a pack. Move it, or name another folder.")
        for path in earlier:
            path.unlink()
    for path in paths:
        write_whole(path, files[path.name])
    return paths


def _is_ours(path: Path) -> bool:
    named = _OURS.fullmatch(path.name) and path.is_file()
    return bool(named) and copies.CREATOR.encode() in path.read_bytes()
