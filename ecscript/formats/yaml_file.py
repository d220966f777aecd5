"""YAML that a person wrote, as plain text, lists and mappings. Errors name the line."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Any

import yaml

from ecscript.errors import InputError

type Place = Sequence[str | int]

_Loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_MAX_NESTING = 20


class Document:
    """Keys are in lower case, except under those in `named`, where they are people's names."""

    def __init__(self, text: str, file: str, named: Sequence[str] = ()) -> None:
        self._file, self._named = file, named
        self._root = _compose(unicodedata.normalize("NFC", text).replace("\u00a0", " "), file)
        self.data = self._plain(self._root)

    def fault(self, place: Place, problem: str) -> InputError:
        line = _line(self._root, place)
        return InputError(f"{self._file}, line {line} ({_spoken(place)}): {problem}.")

    def _plain(self, node: yaml.Node, as_written: bool = False) -> Any:
        """A tag runs nothing, and a character may be called No."""
        if isinstance(node, yaml.SequenceNode):
            return [self._plain(item, as_written) for item in node.value]
        if not isinstance(node, yaml.MappingNode):
            return node.value
        mapping = {}
        for key, value in node.value:
            if (name := str(key.value) if as_written else _key(key)) in mapping:
                raise InputError(
                    f"{self._file}, line {key.start_mark.line + 1}: {name} is given twice. "
                    "A new item of a list starts with a dash."
                )
            mapping[name] = self._plain(value, name in self._named)
        return mapping


def _key(node: yaml.Node) -> str:
    return str(node.value).lower()


def _compose(text: str, file: str) -> yaml.Node:
    try:
        depth, lines = 0, text.split("\n")
        for event in yaml.parse(text, _Loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > _MAX_NESTING or isinstance(event, yaml.AliasEvent):
                line = event.start_mark.line + 1 if event.start_mark else 1
                raise InputError(f"{file}, line {line}: no aliases or deep nesting are allowed.")
            end = event.end_mark
            rest = "".join(lines[end.line : end.line + 1])[end.column :] if end else ""
            if end and isinstance(event, yaml.ScalarEvent) and re.match(r" +#\S", rest):
                raise InputError(
                    f"{file}, line {end.line + 1}: # starts a comment. Put the text in quotes."
                )
        root: yaml.Node | None = yaml.compose(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise InputError(
            f"{file}, line {line}: {error.problem}. Indent with spaces, and put quotes around "
            "text that holds a colon."
        ) from None
    except yaml.YAMLError as error:
        raise InputError(f"{file} is not plain text: {str(error).splitlines()[0]}.") from None
    if root is None:
        raise InputError(f"{file} is empty.")
    return root


def _line(node: yaml.Node, place: Place) -> int:
    for part in place:
        if isinstance(node, yaml.MappingNode):
            node = next((value for key, value in node.value if _key(key) == part), node)
        elif isinstance(node, yaml.SequenceNode) and isinstance(part, int):
            node = node.value[part]
    return int(node.start_mark.line) + 1


def _spoken(place: Place) -> str:
    spoken = "".join(f" {part + 1}" if isinstance(part, int) else f", {part}" for part in place)
    return re.sub(r"(scene|stage)s (?=\d)", r"\1 ", spoken.removeprefix(", "))
