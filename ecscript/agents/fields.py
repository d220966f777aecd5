"""Reply fields that several roles share."""

import re
from typing import Annotated, Any

from ecscript.llm.schema import Critic, NotEmpty, Plain, hinted
from ecscript.story import plan

Text = Annotated[str, Plain, NotEmpty]


Name = Annotated[plan.Name, Plain]

_LETTERS = "a-zß-öø-ÿĀ-žа-яё"


_TITLES = frozenset(
    "the mrs miss sir lady lord king queen prince princess doctor professor captain chief "
    "detective inspector officer sergeant mayor mother father mom dad grandma grandpa uncle "
    "aunt old young narrator protagonist unknown none".split()
)


def first_name(**hints: Any) -> Any:
    return hinted(
        regex=f"[A-ZÀ-ÖØ-ÞĀ-žА-Я][{_LETTERS}]{{2,}}( [A-Z][a-z]*)?", cut=r"(?<=\w) .*", **hints
    )


def name_critic(about: str) -> Critic:
    """Objects to a title, or a common noun from the text `about`, put where a name should go."""
    common = _TITLES | set(re.findall(r"\b[a-z]+", about))
    return lambda field, _item, text: field in ("name", "protagonist") and text.lower() in common


def phrase(description: str) -> Any:
    """A few words, without the clause that a small model would hang on them."""
    word = f"[A-Z{_LETTERS}0-9'.-]"
    rest = f"({word}|[ ,])*"
    return hinted(
        description=description,
        # No comma straight after "A quiet", where the cut would leave no noun.
        regex=f"(An? {word}+( {rest})?|(A[A-Za-mo-z]|An[a-z]|[B-Za-z]){rest})",
        cut=r"(,|(?<=\w{4})\.| (who|where|which|during|while|when|that))$",
    )


def sentences(words: int, description: str | None = None, **hints: Any) -> Any:
    """Whole sentences that run to at least about `words` words."""
    return hinted(description=description, words=words, **hints)


def statement(words: int, description: str | None = None, **hints: Any) -> Any:
    """One fact. A small model would go on to explain it, at the cost of seconds."""
    tail = r", (and|but|which|where|who|despite|making|leaving|causing|leading|forcing|feeling)$"
    return sentences(words, description, cut=tail, **hints)
