"""Finished calls, kept beside the file that they are for, so that a stopped command can go on."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ecscript.errors import ReplyError
from ecscript.formats.saving import writing
from ecscript.graphs.call_log import CallLog, sqlite_checkpointer
from ecscript.graphs.context import Context
from ecscript.llm.backends import name_of


@contextmanager
def keeping_calls(out: Path, context: Context, role: str) -> Iterator[None]:
    """Write `out` inside it. Calls are found by their seed, so that must not be a random one."""
    log, usage = out.with_name(f".{out.name}.calls"), context.client.ledger.usage
    with writing(out):
        log.parent.mkdir(parents=True, exist_ok=True)
    try:
        with sqlite_checkpointer(log) as saver:
            context.client.ledger.attach(
                CallLog(saver, name_of(context.client.channel(role).model))
            )
            yield
    except BaseException as error:
        if isinstance(error, ReplyError) or not usage:
            log.unlink(missing_ok=True)  # replayed, unusable replies would fail the same way
        else:
            error.add_note("Finished calls are kept. Run the same command to go on.")
        raise
    log.unlink()
