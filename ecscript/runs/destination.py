"""Where a user's text goes when a model is asked."""

from typing import Literal
from urllib.parse import urlsplit

from ecscript.llm.backends import default_name, names_openai
from ecscript.runs.record import Record
from ecscript.runs.settings import LOOPBACK
from ecscript.story.base import Frozen

Place = Literal["embedded", "loopback", "elsewhere"]


class Destination(Frozen):
    """`server` is the host of a base URL. A model that is not known to be here is `elsewhere`."""

    model: str
    place: Place
    server: str | None = None


def destination(model: str | None = None, base_url: str | None = None) -> Destination:
    """Of a model's name and base URL, as `write` takes them."""
    model = model or default_name()
    if model.startswith("local:"):
        return Destination(model=model, place="embedded")
    if not (base_url and names_openai(model)):
        return Destination(model=model, place="elsewhere")
    address = urlsplit(base_url)
    here = address.hostname in LOOPBACK
    return Destination(
        model=model, place="loopback" if here else "elsewhere", server=address.netloc
    )


def destinations_of(record: Record) -> list[Destination]:
    """Of the models that last worked on a run: its own, then any that single roles had."""
    stored = record.settings
    names = [stored.model or record.model, *(m or "unnamed" for m in stored.models.values())]
    return [destination(name, stored.base_url) for name in dict.fromkeys(names)]
