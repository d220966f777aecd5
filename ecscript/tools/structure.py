"""Find narrative transformations and evaluations by rule. evals/structure/ measures the rules."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise
from typing import Annotated

import yaml
from pydantic import BeforeValidator, Field, ValidationError

from ecscript.errors import InputError, first_line, require_known
from ecscript.story.base import Frozen, explain
from ecscript.story.structure import FEATURES, MarkedLine, SceneTally, Span, Structure
from ecscript.tools import patterns, tagging
from ecscript.tools.analysis import Text
from ecscript.tools.patterns import Pattern
from ecscript.tools.reading import Advance

_OneOrMore = Annotated[list[str], BeforeValidator(lambda x: [x] if isinstance(x, str) else x)]


class _Feature(Frozen):
    match: _OneOrMore = Field(default_factory=list)
    unless: _OneOrMore = Field(default_factory=list)


class _RuleFile(Frozen):
    lists: dict[str, _OneOrMore] = Field(default_factory=dict)
    features: dict[str, _Feature] = Field(default_factory=dict)


class Rules:
    """The shipped rules, and those in `extra`, whose lists and patterns add to them."""

    def __init__(self, extra: str = "") -> None:
        shipped = files(__package__).joinpath("structure_rules.yaml").read_text("utf-8")
        sources = [_read(text) for text in (shipped, extra) if text]
        lists: dict[str, list[str]] = defaultdict(list)
        for name, listed in (item for source in sources for item in source.lists.items()):
            if f"@{name}" not in shipped + extra:
                raise InputError(f"no pattern uses @{name}; the lists are {', '.join(lists)}")
            lists[name] += " ".join(listed).replace(",", " ").split()
        self._patterns: list[tuple[str, Pattern]] = []
        self._exceptions: dict[str, list[Pattern]] = defaultdict(list)
        for feature, rules in (item for source in sources for item in source.features.items()):
            require_known("feature", [feature], FEATURES)
            self._patterns += [(feature, patterns.parse(text, lists)) for text in rules.match]
            self._exceptions[feature] += [patterns.parse(text, lists) for text in rules.unless]
        self._opened_by = lru_cache(maxsize=50_000)(self._patterns_opened_by)

    def spans(self, sentence: str) -> Iterator[Span]:
        """In order. Two spans of one feature never overlap."""
        tokens, reached = tagging.tagged(sentence), dict.fromkeys(FEATURES, 0)
        for place, token in enumerate(tokens):
            for feature, pattern in self._opened_by(*token[:3]):
                if place < reached[feature] or not (end := pattern.cue_end(tokens, place)):
                    continue
                if not any(other.cue_end(tokens, place) for other in self._exceptions[feature]):
                    reached[feature] = end
                    # Either half of "can't" is marked as the whole word.
                    first = tokens[max(place - (token.word == "n't"), 0)].start
                    last = tokens[end - (end == len(tokens) or tokens[end].word != "n't")].end
                    yield Span(feature=feature, start=first, end=last, text=sentence[first:last])

    def _patterns_opened_by(self, word: str, lemma: str, tag: str) -> list[tuple[str, Pattern]]:
        token = tagging.Token(word, lemma, tag, 0, 0)
        return [entry for entry in self._patterns if entry[1].cue[0].fits(token)]


@cache
def shipped_rules() -> Rules:
    return Rules()


def analyse(text: Text, rules: Rules, advance: Advance = lambda _count: None) -> Structure:
    headings, cuts = text.sections()
    lines: list[MarkedLine] = []
    scenes = []
    for number, (heading, (start, end)) in enumerate(zip(headings, pairwise(cuts), strict=True), 1):
        for index in range(start, end):
            sentence = " ".join(text.sentences[index].split())
            lines.append(
                MarkedLine(
                    text=sentence,
                    scene=number,
                    speaker=text.said_by[index],
                    spans=tuple(rules.spans(sentence)),
                    element=text.elements[index],
                )
            )
            advance(1)
        words = int(text.lengths[start:end].sum())
        scenes.append(SceneTally.of(_spans(lines[start:]), words, number=number, heading=heading))
    total = int(text.lengths.sum())
    return Structure.of(_spans(lines), total, title=text.script.title, scenes=scenes, lines=lines)


def _spans(lines: Sequence[MarkedLine]) -> Iterator[Span]:
    return (span for line in lines for span in line.spans)


def _read(text: str) -> _RuleFile:
    try:
        # This loader gives only text, so "no" stays a word.
        return _RuleFile.model_validate(yaml.load(text, yaml.BaseLoader))
    except ValidationError as error:
        raise InputError(
            f"{explain(error)}. It takes lists, and features with match and unless"
        ) from None
    except (yaml.YAMLError, RecursionError) as error:
        mark = getattr(error, "problem_mark", None)
        place = f"line {mark.line + 1}" if mark else first_line(error)
        raise InputError(f"it is not YAML ({place}); put each pattern in quotes") from None
