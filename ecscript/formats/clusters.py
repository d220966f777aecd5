"""Event clusters: for each event of a story in turn, several sentences that tell it."""

import json
import re

from ecscript.errors import InputError
from ecscript.formats import corpus

MAX_SENTENCES = 100_000
MAX_OPTIONS = 200
MAX_CHARACTERS = 2000


def loads(text: str, suffix: str) -> list[list[str]]:
    """A JSON list of lists, JSON Lines with `sentences`, or lines with a blank between events."""
    if suffix in (".jsonl", ".ndjson"):
        return checked([row.text.split("\n") for row in corpus.rows(text)])
    if suffix != ".json" and not re.match(r"\s*\[\s*\[", text):
        return checked([group.split("\n") for group in re.split(r"\n\s*\n", text.strip())])
    try:
        found = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError(f"it is not JSON ({str(error)[:80]})") from None
    return checked(found.get("events", found.get("clusters")) if isinstance(found, dict) else found)


def checked(clusters: object) -> list[list[str]]:
    if not isinstance(clusters, list | tuple) or not clusters:
        raise InputError("it needs a list of events, each a list of sentences")
    found = []
    for number, cluster in enumerate(clusters, 1):
        if not isinstance(cluster, list | tuple) or not all(isinstance(s, str) for s in cluster):
            raise InputError(f"event {number} is not a list of sentences")
        options = [" ".join(text.split()) for text in cluster if any(map(str.isalnum, text))]
        if not options:
            raise InputError(
                f"event {number} is an empty cluster; give it a sentence, or remove it"
            )
        if len(options) > MAX_OPTIONS or max(map(len, options)) > MAX_CHARACTERS:
            raise InputError(
                f"event {number} is over the limit of {MAX_OPTIONS} sentences, each of "
                f"{MAX_CHARACTERS:,} characters"
            )
        found.append(options)
    if sum(map(len, found)) > MAX_SENTENCES:
        raise InputError(f"it is over the limit of {MAX_SENTENCES:,} sentences")
    return found
