"""Text that stays text in HTML, CSV, JSON and LaTeX, and formulas for LaTeX."""

from __future__ import annotations

import json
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
# Labels such as "tau-NAF" and "Itoh-Tsujii" are often typed with their own letter or dash.
_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi - pi rho varsigma "
    "sigma tau upsilon varphi chi psi omega"
)
_LATEX |= {chr(n): rf"\ensuremath{{\{name}}}" for n, name in enumerate(_GREEK.split(), 0x3B1)}
_LATEX |= {"\u03bf": "o", "\u03d5": r"\ensuremath{\phi}", "\u2013": "--", "\u2014": "---"}
_FORMULA = re.compile(r"\s*[=+\-@]")
_HARMLESS = re.compile(r"[-+]?[0-9.]*(e[-+]?[0-9]+)?")
_MATHS = re.compile(
    r"(?<=[\w)])\^(?P<power>[0-9]+|w)(?![\w^])|[0-9]+-bit |[A-Za-z][A-Za-z0-9_.]*|.", re.DOTALL
)
_SIGNS = {"*": r"\,", "phi": r"\phi ", "O": r"\mathcal{O}", **{c: c for c in "0123456789.+-=(),/ "}}


class Typeset(str):
    """Plain text that has a form of its own in LaTeX."""

    latex: str

    def __new__(cls, text: str, latex: str) -> Typeset:
        self = super().__new__(cls, text)
        self.latex = latex
        return self


def maths(formula: str) -> Typeset:
    """A formula as oefec prints it, which LaTeX sets as mathematics. Any text is safe."""

    def write(token: re.Match[str]) -> str:
        if token["power"]:
            return f"^{{{token['power']}}}"
        if token[0] in _SIGNS:
            return _SIGNS[token[0]]
        if symbol := re.fullmatch("([A-Za-z])([0-9]*)", token[0]):
            return f"{symbol[1]}_{{{symbol[2]}}}" if symbol[2] else symbol[1]
        return rf"\,\textrm{{{latex(token[0])}}}"

    return Typeset(formula, f"${_MATHS.sub(write, formula) or ' '}$")


def joined(*parts: str) -> Typeset:
    return Typeset("".join(parts), "".join(map(latex, parts)))


def marked(text: str) -> Typeset:
    """For oefec's own sentences, whose formulas stand between dollar signs."""
    return joined(*(maths(part) if i % 2 else part for i, part in enumerate(text.split("$"))))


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
    """A character that would stop pdfLaTeX, and has no command, is written as its code point."""
    if isinstance(text, Typeset):
        return text.latex

    def write(c: str) -> str:
        is_known = c.isascii() or (c.isalpha() and "\xc0" <= c <= "\xff" and c not in "ÐðÞþ")
        return _LATEX.get(c, c if is_known else f"(U+{ord(c):04X})")

    return "".join(map(write, printable(text)))


def json_text(data: object) -> str:
    return json.dumps(_exact(data), indent=2)


def _exact(data: object) -> object:
    """Many readers of JSON round integers above 2^53, so those are written as text."""
    if isinstance(data, dict):
        return {key: _exact(value) for key, value in data.items()}
    if isinstance(data, list | tuple):
        return [*map(_exact, data)]
    return str(data) if isinstance(data, int) and abs(data) > 2**53 else data


def csv_field(value: object) -> object:
    """A spreadsheet runs what starts like a formula, unless an apostrophe comes first."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if _FORMULA.match(text) and not _HARMLESS.fullmatch(text) else text
