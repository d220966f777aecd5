"""Bytes to text."""

import math

from charset_normalizer import from_bytes

from ecscript.errors import InputError

MAX_BYTES = 5_000_000
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def require_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} is over the limit of {limit // 10**6} MB.")


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252. A byte order mark is kept, for files that are written back."""
    require_size(len(data), name, limit)
    return data.decode(encoding_of(data, name))


def encoding_of(data: bytes, name: str = "it") -> str:
    """One in which the text, with its byte order mark, turns back into the same bytes."""
    # By this order, not by how tidy each reading looks: odd but valid UTF-8 is still UTF-8.
    readings = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    found = min(readings, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if found is None:
        raise InputError(f"{name} is not text. Save it as UTF-8.")
    order = "_be" if data.startswith(b"\xfe") else "_le"
    return found.encoding + order * (found.encoding == "utf_16")
