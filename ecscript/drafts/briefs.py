"""A brief from a YAML file."""

from ecscript.drafts.sources import File, Source, blaming, opened
from ecscript.errors import InputError
from ecscript.formats import loading
from ecscript.formats.text import require_size
from ecscript.formats.yaml_file import Document
from ecscript.story.brief import Brief, filled

MAX_BYTES = 1_000_000


def load_brief(source: Source | File, **changes: object) -> Brief:
    """Any of `changes` that is not None takes the place of the file's value."""
    file = opened(source)
    with blaming(file.name):
        require_size(len(file.data), "it", MAX_BYTES)
        text = loading.plain_text(file.data)
    named = ("cast", "people", "facts", "avoid", "story")
    data = Document(text, file.name, named).data
    if not isinstance(data, dict):
        raise InputError(f"{file.name} is not a brief. Write lines such as `premise: ...`.")
    fields, changes = filled(data), filled(changes)
    if changes.keys() & {"words", "minutes"}:
        fields = filled(fields | {"words": None, "minutes": None})
    if "people" in changes:
        fields.pop("cast", None)
    try:
        return Brief.checked(**fields | changes)
    except InputError as error:
        raise InputError(f"{file.name}: {error}") from None
