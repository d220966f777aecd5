"""Fill a JSON schema as a plain-text form, a blank at a time.

A small model writes `JACK (wearily): Not again.` better than it writes JSON, and text that
is given to it costs far less than text it must decode. So the labels are supplied, and only the
blanks are generated, each under a regular expression. A poor sentence is redrawn on the spot,
before anything is built on it. `ecscript.llm.schema` describes the hints.
"""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from string import Formatter
from typing import Any

from ecscript.llm.schema import Critic
from ecscript.story.script import is_near_copy, words

Schema = dict[str, Any]

ATTEMPTS = 3
# Beside a critic's objections, which are about 1 each.
BROKEN = 10.0

# Anything but markup, double quotes and emoji. The grammar compiler can negate only ASCII.
_LETTERS = "[A-Za-z0-9!$%&'+,.;?@\u00a1-\u052f\u1e00-\u1eff\u2013\u2014\u2018\u2019\u2026\u20ac-]"
_SENTENCE_END = re.compile(
    r"(?<![.\d])(?<!\b[A-HJ-Z])(?<!\b(?:Mr|Ms|Dr|St|Jr))(?<!Mrs)(?<!Prof)[.!?]$"
)


@dataclass(frozen=True)
class Blank:
    """Text to generate `after` the form so far, fitting `regex`, until there is `enough`."""

    after: str
    regex: str
    enough: Callable[[str], bool]
    max_tokens: int
    repetition_penalty: float


# Gives a blank's text, or None if it ran past its tokens.
type Complete = Callable[[Blank], str | None]


class CutOffError(Exception):
    """A blank ran on at every attempt."""


class Form:
    def __init__(self, complete: Complete, critic: Critic | None = None) -> None:
        self._complete = complete
        self._critic = critic
        self.written = ""
        self.rejected: list[str] = []
        self._sentences: list[str] = []
        self._chosen: dict[str, list[str]] = {}
        self._item = self._item_start = 0

    def fill(self, schema: Schema, name: str = "", closer: str = "\n") -> Any:
        """Fill the field `name`. `closer` is the character that follows it on the form."""
        if schema.get("type") == "object":
            return self._object(schema)
        if given := self._for_item(schema.get("x-given", [None])):
            self.written += given
            return given
        if "x-choices" in schema:
            choices = self._named(schema) or self._for_item(schema["x-choices"])
            return self._choice(choices, closer, self._earlier(schema))
        if "enum" in schema:
            values, earlier = schema["enum"], self._earlier(schema)
            if "x-rounds" in schema:
                fewest = min(map(earlier.count, values))
                values = [value for value in values if earlier.count(value) == fewest]
            return self._choice(values, closer, earlier)
        if schema.get("type") == "number":
            return float(self._choice([f"{n / 10:.1f}" for n in range(11)], closer, []))
        if "x-regex" in schema:
            return self._phrase(schema, name, closer)
        return self._prose(schema, name, closer)

    def _object(self, schema: Schema) -> dict[str, Any]:
        fields = schema["properties"]
        layout = list(Formatter().parse(schema["x-form"]))
        closers = [label[:1] for label, *_ in layout[1:]] + [""]
        filled, before = {}, self._words_written()
        for (label, name, _, _), closer in zip(layout, closers, strict=True):
            self.written += label
            if name and fields[name].get("type") == "array":
                filled[name] = self._array(fields[name], name, before)
            elif name:
                filled[name] = self.fill(fields[name], name, closer or "\n")
        return filled

    def _array(self, schema: Schema, name: str, outside: int) -> list[Any]:
        """`outside` is how many words the form had before the object that holds the array."""
        items: list[Any] = []
        before = self._words_written()
        while len(items) < schema["minItems"] or (
            len(items) < schema.get("maxItems", float("inf"))
            and self._wants_more(schema, len(items), self._words_written() - before, outside)
        ):
            self._item = len(items)
            self.written += self._for_item(schema.get("x-labels", [""]))
            self._item_start = len(self.written)
            items.append(self.fill(schema["items"], name))
        return items

    def _wants_more(self, schema: Schema, count: int, written: int, outside: int) -> bool:
        if "x-until" in schema:
            # Stop at whichever item boundary is likely to be nearest.
            return bool(self._words_written() - outside + written / count / 2 < schema["x-until"])
        if count < schema["x-least"]:
            return True
        before = self.written
        self.written += schema["x-more"]
        more = self._choice(["Yes", "No"], "\n", []) == "Yes"
        self.written = before
        return more

    def _choice(self, choices: list[str], closer: str, earlier: list[str]) -> str:
        choices = (
            [choice for choice in choices if choice not in earlier]
            or [choice for choice in choices if choice != earlier[-1]]
            or choices
        )

        def fitting(text: str) -> list[str]:
            return [c for c in choices if (c + closer).startswith(text.removeprefix(" "))]

        if len(choices) > 1:
            regex = f"({'|'.join(map(_literal, choices))})"
            begun = self._generate(regex, closer, lambda text: len(fitting(text)) == 1, 64)
            choices = fitting(begun or "") or choices
        earlier.append(choices[0])
        self.written += choices[0]
        return choices[0]

    def _phrase(self, schema: Schema, name: str, closer: str) -> str:
        taken, cut = self._earlier(schema), re.compile(schema.get("x-cut", "(?!)"))

        given = schema["x-regex"]
        regex = given if isinstance(given, str) else self._for_item(given)

        def draw() -> str | None:
            text = self._generate(regex, closer, lambda t: bool(cut.search(t)), 32)
            return text and cut.sub("", text.removesuffix(closer)).strip()

        taken.append(
            self._best(
                draw, lambda text: BROKEN * (text in taken or self._criticism(name, text) > 0)
            )
        )
        return taken[-1]

    def _prose(self, schema: Schema, name: str, closer: str) -> str:
        length, cut = schema["x-words"], re.compile(schema.get("x-cut", "(?!)"))
        start = ""
        if "x-starts" in schema:
            start = self._choice(self._for_item(schema["x-starts"]), " ", []) + " "
            self.written += " "
        first = "[a-z]" if start else "[A-ZÀ-ÞĀ-ž]"
        regex = rf"{first}{_LETTERS}*( {_LETTERS}+){{{min(length // 2, 6)},}}[.!?]"

        def enough(text: str) -> bool:
            ends = _SENTENCE_END.search(text) or cut.search(text)
            return bool(ends) and len(words(start + cut.sub("", text))) >= length

        def draw() -> str | None:
            text = self._generate(
                regex, closer, enough, 2 * length + 60, schema.get("x-penalty", 1.0)
            )
            return text and cut.sub(".", text.removesuffix(closer)).strip()

        def objection(text: str) -> float:
            broken = not _SENTENCE_END.search(text) or _stutters(text) or text.isupper()
            broken = broken or any(is_near_copy(start + text, old) for old in self._sentences)
            return BROKEN * broken + self._criticism(name, start + text)

        text = start + self._best(draw, objection)
        self._sentences.append(text)
        return text

    def _best(self, draw: Callable[[], str | None], objection: Callable[[str], float]) -> str:
        """Write down the first draw that meets no objection, or else the least objectionable."""
        drawn: dict[str, float] = {}
        for attempt in range(ATTEMPTS):
            if text := draw():
                self.rejected.append(text)
                drawn[text] = objection(text)
                # More than two draws are worth their time only to replace something broken.
                if min(drawn.values()) <= 0 or (attempt and min(drawn.values()) < BROKEN):
                    break
        if not drawn:
            raise CutOffError
        best = min(drawn, key=drawn.__getitem__)
        self.rejected.remove(best)
        self.written += best
        return best

    def _generate(
        self,
        regex: str,
        closer: str,
        enough: Callable[[str], bool],
        limit: int,
        penalty: float = 1.0,
    ) -> str | None:
        # A token carries the space before its word, so the model must write that space itself.
        lead = " " if self.written.endswith(" ") else ""
        blank = Blank(
            self.written.removesuffix(" "),
            f"{lead}{regex}{_literal(closer)}",
            lambda text: enough(text) or (text.endswith(closer) and bool(text.strip())),
            limit,
            penalty,
        )
        return self._complete(blank)

    def _criticism(self, name: str, text: str) -> float:
        return self._critic(name, self._item, text) if self._critic else 0

    def _for_item(self, by_item: list[Any]) -> Any:
        return by_item[min(self._item, len(by_item) - 1)]

    def _named(self, schema: Schema) -> list[str]:
        item = self.written[self._item_start :]
        names = schema.get("x-named", [])
        return [name for name in names if re.search(rf"\b{re.escape(name)}(?![\w'\u2019])", item)]

    def _earlier(self, schema: Schema) -> list[str]:
        taken = list(schema.get("x-taken", []))
        return self._chosen.setdefault(schema["x-vary"], taken) if "x-vary" in schema else taken

    def _words_written(self) -> int:
        return sum(len(words(sentence)) for sentence in self._sentences)


def expected_tokens(schema: Schema) -> int:
    def expected_words(part: Schema) -> int:
        if part.get("type") == "array":
            return int(
                part.get("x-until") or part.get("minItems", 0) * expected_words(part["items"])
            )
        return sum(map(expected_words, part.get("properties", {}).values()))

    return 2 * max(expected_words(schema), 100)


def _literal(text: str) -> str:
    """Like `re.escape`, which also escapes spaces and so breaks the grammar compiler."""
    return re.sub(r"[.^$*+?()\[\]{}|\\]", r"\\\g<0>", text).replace("\n", r"\n")


def _stutters(text: str) -> bool:
    sentences = Counter(tuple(words(sentence)) for sentence in re.split(r"[.!?]+ ", text))
    return max(sentences.values()) > 1
