"""The readers that may steer a writer, by name. labMT is not one."""

from ecscript.errors import InputError
from ecscript.tools.neural import NeuralReader
from ecscript.tools.reading import VADER, Reader, ValenceFunction, ValenceReader

NEURAL = NeuralReader()


def reader_for(choice: str | ValenceFunction, also: str = "") -> Reader:
    """`also` is another name that the caller accepts, for the error."""
    if callable(choice):
        return ValenceReader(choice)
    named = {reader.name: reader for reader in (NEURAL, VADER)}
    if choice not in named:
        raise InputError(
            f"Unknown reader {choice!r}. Use {', '.join(filter(None, [*named, also]))}."
        )
    return named[choice]
