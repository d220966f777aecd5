"""The export command. It imports its work when it runs."""

import json
import sys
import warnings
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ecscript
from ecscript.cli.options import Json


def export(
    file: Annotated[
        str,
        Argument(
            help="A run's folder; Fountain, FDX, DOCX, Markdown or text; or - for standard input."
        ),
    ],
    out: Annotated[
        Path,
        Option(
            help="Ends in .fountain, .fdx, .pdf, .docx, .html or .json. "
            "With --pack, a folder or a .zip."
        ),
    ],
    pack: Annotated[
        bool,
        Option("--pack", help="Make a large-type copy for each reader, and a facilitator's sheet."),
    ] = False,
    as_json: Json = False,
) -> None:
    """Save a script in another format, or as parts to print."""
    source = sys.stdin.buffer if file == "-" else file
    with warnings.catch_warnings(record=True) as caught:
        paths = ecscript.reading_pack(source, out) if pack else [ecscript.export(source, out)]
    cautions = [str(warning.message) for warning in caught]
    for caution in cautions:
        print(caution, file=sys.stderr)
    if as_json:
        print(json.dumps({"files": list(map(str, paths)), "warnings": cautions}))
    else:
        print(*(f"Saved {path}" for path in paths), sep="\n")
