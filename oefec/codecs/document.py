"""A JSON file whose every value knows its place, so that an error can name it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

from oefec.integers.text import read_integer

_MAX_DEPTH = 50
_WHOLE_FLOAT = re.compile(r"-?[0-9]{1,15}\.0+")  # too short to have been rounded


class FormatError(ValueError):
    """Its message has the place already."""


class _Bare(str):
    """A number without quotation marks."""


class _Object(dict[str, Any]):
    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.ambiguous = {key for key, value in pairs if value != self[key]}


class Node:
    """Bare numbers are kept as their text, and so are never rounded."""

    def __init__(self, value: Any, source: str, place: str = "") -> None:
        self.value, self.source, self.place = value, source, place

    def fail(self, cause: str) -> NoReturn:
        raise FormatError(f"{self.source}{f', at {self.place}' * bool(self.place)}: {cause}")

    @contextmanager
    def checking(self) -> Iterator[None]:
        """Gives this place to the errors of the block."""
        try:
            yield
        except FormatError:
            raise
        except (ValueError, ZeroDivisionError) as error:
            self.fail(str(error))

    def _expect(self, kind: type, description: str) -> Any:
        if not isinstance(self.value, kind):
            self.fail(f"expected {description}, not {json.dumps(self.value)[:40]}")
        return self.value

    def get(self, key: str) -> Node | None:
        """None also for null and for empty text, by which the format says "unknown"."""
        members = self._expect(_Object, "an object, in { }")
        if key in members.ambiguous:
            self.fail(f'"{key}" is given twice, with different values')
        value = members.get(key)
        if value is None or (isinstance(value, str) and not value.strip()):
            return None
        return self.at(key, value)

    def at(self, key: str, value: Any = None) -> Node:
        return Node(value, self.source, f"{self.place}.{key}".lstrip("."))

    def others(self, *keys: str) -> dict[str, Any]:
        """The members but these, as `json.loads` gives them."""
        members = self._expect(_Object, "an object, in { }")
        return {key: self._plain(value, 0) for key, value in members.items() if key not in keys}

    def _plain(self, value: Any, depth: int) -> Any:
        if depth > _MAX_DEPTH:
            self.fail("the brackets are nested too deeply")
        if isinstance(value, dict):
            return {key: self._plain(item, depth + 1) for key, item in value.items()}
        if isinstance(value, list):
            return [self._plain(item, depth + 1) for item in value]
        if isinstance(value, _Bare):
            with suppress(ValueError):  # an integer too long for Python stays text
                return json.loads(value)
            return str(value)
        return value

    def __getitem__(self, key: str) -> Node:
        return self.get(key) or self.fail(f'"{key}" is missing or empty')

    def items(self) -> list[Node]:
        values = self._expect(list, "a list, in [ ]")
        return [Node(value, self.source, f"{self.place}[{i}]") for i, value in enumerate(values)]

    def text(self) -> str:
        return str(self._expect(str, "text"))

    def choice(self, *names: str) -> str:
        by_key = {name.casefold(): name for name in names}
        found = by_key.get(re.sub(r"[\s_-]", "", self.text()).casefold())
        return found or self.fail(f"{self.value[:40]!r} is not one of {', '.join(names)}")

    def number(self) -> int:
        text = self._expect(str, "a number").strip()
        with self.checking():
            return read_integer(text.partition(".")[0] if _WHOLE_FLOAT.fullmatch(text) else text)


def parse_document(data: bytes, source: str) -> Node:
    try:
        value = json.loads(
            data,
            parse_int=_Bare,
            parse_float=_Bare,
            parse_constant=_Bare,
            object_pairs_hook=_Object,
        )
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise FormatError(
            f"{source}, line {line}: the text is not valid {error.encoding}; save the file as UTF-8"
        ) from error
    except json.JSONDecodeError as error:
        found = error.doc[error.pos : error.pos + 20]
        raise FormatError(
            f"{source}, line {error.lineno}, column {error.colno}: this is not JSON "
            f"({error.msg}, at {repr(found) if found else 'the end of the file'})"
        ) from error
    except RecursionError:
        raise FormatError(f"{source}: the brackets are nested too deeply") from None
    return Node(value, source)
