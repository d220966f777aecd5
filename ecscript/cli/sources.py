"""The file that a command reads, and the ones that it may write."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ecscript.errors import InputError

if TYPE_CHECKING:
    from ecscript.drafts.sources import File


def source_of(argument: str) -> "File":
    from ecscript.drafts.sources import opened  # slow to import

    return opened(sys.stdin.buffer if argument == "-" else argument)


def require_other(source: "File", outs: Sequence[Path], one_text: bool = False) -> None:
    """`one_text` says that the source is no corpus, even if it is JSON Lines."""
    if any(path.resolve() == Path(source.name).resolve() for path in outs):
        raise InputError(f"--out would overwrite {source.name}. Choose another name.")
    if outs and source.is_corpus and not one_text:
        raise InputError("--out saves one text. For a corpus, use --json > FILE.")
