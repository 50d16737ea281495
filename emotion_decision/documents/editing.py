"""Changes values in a YAML file's text. Dumping it anew would lose comments and layout."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.nodes import MappingNode, ScalarNode

from emotion_decision.documents.files import read_map
from emotion_decision.documents.replacing import replacing
from emotion_decision.errors import InputError

_PLAIN_WORD = re.compile(r"(?!(true|false|null)$)[a-z_]\w*", re.ASCII | re.IGNORECASE)


class Draft:
    """Give it a file that is known to be a map."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.data, _ = read_map(path, "")
        try:
            text = path.read_bytes().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{path}: save it as UTF-8 first") from None
        self._newline = "\r\n" if "\r\n" in text else "\n"
        self._text = text.replace("\r\n", "\n").removesuffix("\n") + "\n"

    def put(self, key: Sequence[str], value: Any) -> None:
        node, parent = YAML(typ="safe", pure=True).compose(self._text), self.data
        for part in key[:-1]:
            parent[part] = parent.get(part) or {}
            parent = parent[part]
        parent[key[-1]] = value

        for depth, part in enumerate(key):
            entry = next((pair for pair in node.value if pair[0].value == part), None)
            if entry is None:
                self._add(node, key[depth:], value)
                return
            name, node = entry
            if not isinstance(node, MappingNode) or depth == len(key) - 1:
                colon = self._text.index(":", name.end_mark.index) + 1
                indent = name.start_mark.column + 2
                is_section = depth == 0 and len(key) > 1
                new = (
                    _line(key[1:], value, indent)
                    if is_section
                    else f" {_flow(key[depth + 1 :], value)}"
                )
                self._splice(colon, max(colon, _end(entry)), new)
                return

    def save(self) -> None:
        try:
            with replacing(self._path) as draft:
                draft.write_text(self._text, encoding="utf-8", newline=self._newline)
                if not self._says_what_was_meant(draft):
                    raise InputError(f"{self._path}: cannot be edited safely; does it use anchors?")
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}") from None

    def _says_what_was_meant(self, draft: Path) -> bool:
        try:
            return read_map(draft, "")[0] == self.data
        except InputError:
            return False

    def _add(self, mapping: Any, key: Sequence[str], value: Any) -> None:
        if not mapping.flow_style:
            line_end = self._text.index("\n", _end(mapping) - 1)
            self._splice(line_end, line_end, _line(key, value, mapping.start_mark.column))
            return
        at = _end(mapping.value[-1]) if mapping.value else mapping.start_mark.index + 1
        self._splice(at, at, ", " * bool(mapping.value) + _flow(key, value)[1:-1])

    def _splice(self, start: int, end: int, new: str) -> None:
        self._text = self._text[:start] + new + self._text[end:]


def _end(part: Any) -> int:
    """Return where a value, or a key with its value, ends.

    The parser's own mark for a block, or for a missing value, lies after the next comments.
    """
    if isinstance(part, tuple):
        name, value = part
        return _end(name) + 1 if value.value == "" and not value.style else _end(value)
    is_block = not isinstance(part, ScalarNode) and not part.flow_style
    return _end(part.value[-1]) if is_block else int(part.end_mark.index)


def _line(key: Sequence[str], value: Any, indent: int) -> str:
    """A new section is a block, with an entry to a line."""
    opens_a_section = indent == 0 and len(key) > 1
    rest = _line(key[1:], value, 2) if opens_a_section else f" {_flow(key[1:], value)}"
    return f"\n{' ' * indent}{_flow((), key[0])}:{rest}"


def _flow(key: Sequence[str], value: Any) -> str:
    if key:
        return f"{{{_flow((), key[0])}: {_flow(key[1:], value)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_flow((), item) for item in value)}]"
    is_plain = isinstance(value, str) and _PLAIN_WORD.fullmatch(value)
    return value if is_plain else json.dumps(value, ensure_ascii=False)
