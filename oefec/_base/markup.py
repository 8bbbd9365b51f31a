"""Text that stays text in HTML, in CSV and in LaTeX."""

from __future__ import annotations

import re
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Environment

_LATEX = {
    **{c: f"\\{c}" for c in "#$%&_{}"},
    **{c: f"{{{c}}}" for c in "[]*"},  # a row's \\ would take these as its argument
    "\\": r"\textbackslash{}",
    "^": r"\^{}",
    "~": r"\~{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
}
_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"[-+]?[0-9.]*(e[-+]?[0-9]+)?")


def printable(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


@cache
def templates() -> Environment:
    """The pages of oefec/templates. Whatever is put into them is escaped."""
    from jinja2 import Environment, PackageLoader, StrictUndefined

    return Environment(
        loader=PackageLoader("oefec"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )


def latex(text: str) -> str:
    """Beyond Latin-1's letters, a character is written as its code point: pdfLaTeX would stop."""

    def write(c: str) -> str:
        is_known = c.isascii() or (c.isalpha() and "\xc0" <= c <= "\xff" and c not in "ÐðÞþ")
        return _LATEX.get(c, c) if is_known else f"(U+{ord(c):04X})"

    return "".join(map(write, printable(text)))


def csv_field(value: object) -> object:
    """A spreadsheet runs what starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text
