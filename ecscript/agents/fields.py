"""Reply fields that several roles share."""

from typing import Annotated, Any

from pydantic import AfterValidator

from ecscript.llm.schema import NotEmpty, Plain, hinted

Text = Annotated[str, Plain, NotEmpty]


def _cue_safe(name: str) -> str:
    if len(name) > 40 or not all(c.isalnum() or c in " .'\u2019-" for c in name):
        raise ValueError("a name is a few words, with no brackets or other marks")
    return name


Name = Annotated[Text, AfterValidator(_cue_safe)]

_LETTERS = "a-zß-öø-ÿĀ-žа-яё"


def first_name(**hints: Any) -> Any:
    return hinted(regex=f"[A-ZÀ-ÖØ-ÞĀ-žА-Я][{_LETTERS}]{{2,}}", **hints)


def phrase(description: str) -> Any:
    """A few words, without the clause that a small model would hang on them."""
    return hinted(
        description=description,
        regex=f"[A-Za-z][A-Z{_LETTERS}0-9' ,.-]*",
        cut=r"(,|(?<=\w{4})\.| (who|where|which|during|while|when|that))$",
    )


def sentences(words: int, description: str | None = None, **hints: Any) -> Any:
    """Whole sentences that run to at least about `words` words."""
    return hinted(description=description, words=words, **hints)


def statement(words: int, description: str | None = None, **hints: Any) -> Any:
    """One fact. A small model would go on to explain it, at the cost of seconds."""
    tail = r", (and|but|which|where|who|despite|making|leaving|causing|leading|forcing|feeling)$"
    return sentences(words, description, cut=tail, **hints)
