"""A script in another format."""

import os
from pathlib import Path

from ecscript.drafts.originals import Exportable, Original, original
from ecscript.errors import InputError
from ecscript.formats import fdx_screenplay, fountain
from ecscript.formats.saving import kind_of, write_whole

FORMATS = ("fountain", "fdx", "pdf", "docx", "html", "json")


def export(source: Exportable, out: str | os.PathLike[str]) -> Path:
    """Save a run, a file or a script in the format that `out` ends in. See docs/exporting.md."""
    path = Path(out)
    kind = kind_of(path, FORMATS)
    found = original(source)
    found.require_spared_by(path)
    if path.is_dir():
        raise InputError(f"{path} is a folder. Name a file.")
    write_whole(path, _dumps(found, kind))
    return path


def _dumps(found: Original, kind: str) -> bytes:
    if kind == "json":
        return found.script.model_dump_json(indent=1, include={"title", "scenes"}).encode()
    if kind == "fountain":
        whole = found.text if found.kind == kind else fountain.dump_screenplay(found.screenplay())
        return whole.encode()
    if kind == "fdx":
        same_file = found.file if found.kind == kind else None
        return same_file.data if same_file else fdx_screenplay.dumps(found.screenplay())
    # Each of the other writers is slow to import.
    if kind == "html":
        from ecscript.formats import pages

        return pages.of_screenplay(found.screenplay()).encode()
    if kind == "docx":
        from ecscript.formats import docx_screenplay

        return docx_screenplay.dumps(found.screenplay())
    from ecscript.formats import pdf_screenplay

    return pdf_screenplay.dumps(found.screenplay())
