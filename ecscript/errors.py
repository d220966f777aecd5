"""The errors ecscript raises on purpose. Each message names the cause and the next step."""

from collections.abc import Collection, Iterable


class EcscriptError(Exception):
    """Base of all the others."""


class InputError(EcscriptError, ValueError):
    """The brief, a setting or a file cannot be used as given."""


class RowError(InputError):
    """One row of a corpus cannot be read. `id` is the row's own."""

    def __init__(self, message: str, id: object = None) -> None:
        super().__init__(message)
        self.id = id


class ModelError(EcscriptError):
    """The model could not be loaded or reached."""


class ReplyError(ModelError):
    """The model answered, but no attempt was usable."""


class RefusalError(ReplyError):
    """The model declined to write what was asked."""


class StorageError(EcscriptError):
    """A run's files could not be read or written."""


class StoppedError(EcscriptError):
    """The run was told to stop before it finished."""


class BudgetError(StoppedError):
    """The token budget is spent."""


def first_line(error: BaseException) -> str:
    """Another library's error, short enough to quote."""
    return next(iter(str(error).strip().splitlines()), type(error).__name__)[:300].rstrip(".")


def require_known(kind: str, given: Iterable[str], known: Collection[str]) -> None:
    if unknown := sorted(set(given) - set(known)):
        raise InputError(f"Unknown {kind} {unknown[0]!r}. Use {', '.join(known)}.")
