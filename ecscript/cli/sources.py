"""The file that a command reads, and the ones that it may write."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ecscript.errors import InputError

if TYPE_CHECKING:
    from ecscript.drafts.sources import File


def source_of(argument: str) -> File:
    from ecscript.drafts.sources import opened  # slow to import

    return opened(sys.stdin.buffer if argument == "-" else argument)


def require_other(source: File, outs: Sequence[Path]) -> None:
    for path in outs:
        source.require_other_than(path)
    if outs and source.is_corpus:
        raise InputError("--out saves one text. For a corpus, use --json > FILE.")
