"""Text that stays text in a terminal, in CSV and in LaTeX."""

import re
import sys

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
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def terminal_encoding() -> str:
    return getattr(sys.stdout, "encoding", None) or "utf-8"


def for_terminal(text: str, encoding: str | None = None) -> str:
    """Printable, with escapes for what standard output, or that encoding, cannot take."""
    encoding = encoding or terminal_encoding()
    return printable(text).encode(encoding, "backslashreplace").decode(encoding)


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
