"""C as text: literals, comments that nothing can escape from, and rendering."""

from __future__ import annotations

import re
import textwrap
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TYPE_CHECKING

from oefec._base.markup import templates

if TYPE_CHECKING:
    from jinja2 import Environment

_WIDTH, _LONGEST_NAME = 100, 60
_COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
_DEFINITION = re.compile(r"^(?:static|INLINE|OUTLINE) [\w ]+ (\w+)(?:[(\[]| =)", re.MULTILINE)


def harmless(name: str) -> str:
    """A user's name, with nothing that could end a comment, join lines or form a trigraph."""
    return re.sub(r"[^A-Za-z0-9 .,+^()=-]", "_", name[:_LONGEST_NAME])


def braced(items: Iterable[object]) -> str:
    """C has no empty initialiser."""
    return "{" + (", ".join(map(str, items)) or "0") + "}"


def _bytes(data: bytes) -> str:
    return braced(f"{byte:#04x}" for byte in data)


def _little_endian(number: int) -> str:
    return _bytes(number.to_bytes(-(-number.bit_length() // 8), "little"))


def _as_digits(digits: Iterable[int], size: int) -> str:
    return _bytes(b"".join(digit.to_bytes(size, "little", signed=True) for digit in digits))


def _wrapped(text: str, first: str, others: str, width: int = _WIDTH) -> str:
    return textwrap.fill(
        text, width, initial_indent=first, subsequent_indent=others, break_on_hyphens=False
    )


def _fill(code: str, indent: int = 0) -> str:
    return _wrapped(code, " " * indent, " " * (indent + 1 if indent else 4))


def _comment(paragraphs: Iterable[str]) -> str:
    return "\n *\n".join(_wrapped(paragraph, " * ", " * ") for paragraph in paragraphs)


@cache
def _environment() -> Environment:
    """Nothing is escaped here, so what a user wrote must have passed through `harmless`."""
    environment = templates().overlay(autoescape=False, keep_trailing_newline=True)
    environment.filters = environment.filters | {
        "as_digits": _as_digits,
        "comment": _comment,
        "fill": _fill,
        "from_hex": lambda text: _bytes(bytes.fromhex(text)),
        "little_endian": _little_endian,
        "whole_comment": lambda text: _wrapped(text, "/* ", " * ", _WIDTH - 3) + " */",
    }
    return environment


def render(name: str, context: Mapping[str, object]) -> str:
    return _environment().get_template(f"c/{name}.j2").render(context)


def without_unused(source: str) -> str:
    """Drops each static function and constant that nothing refers to, with its comment. The
    templates can then offer all that some curve needs, and no compiler warns of the rest."""
    paragraphs = re.split(r"\n\n(?=\S)", source)
    codes = [_COMMENT.sub("", paragraph) for paragraph in paragraphs]
    words = [{*re.findall(r"\w+", code)} for code in codes]
    mentions = Counter(word for some in words for word in some)
    kept = []
    # A definition comes before its uses, so one pass from the end finds all that are unused.
    for paragraph, code, some in reversed([*zip(paragraphs, codes, words, strict=True)]):
        if (defined := _DEFINITION.search(code)) and mentions[defined[1]] == 1:
            mentions.subtract(some)
        else:
            kept.append(paragraph)
    return "\n\n".join(reversed(kept))
