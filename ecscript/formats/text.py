"""Bytes to text."""

from charset_normalizer import from_bytes

from ecscript.errors import InputError

MAX_BYTES = 5_000_000


def require_size(size: int, name: str, limit: int) -> None:
    if size > limit:
        raise InputError(f"{name} is over the limit of {limit // 10**6} MB.")


def decode(data: bytes, name: str, limit: int = MAX_BYTES) -> str:
    """UTF-8, UTF-16 or Windows-1252. A byte order mark is kept, for files that are written back."""
    require_size(len(data), name, limit)
    found = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1).best()
    if found is None:
        raise InputError(f"{name} is not text. Save it as UTF-8.")
    return "\ufeff" * found.bom + str(found)
