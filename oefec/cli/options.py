"""A method's options and a machine, as they are written on the command line."""

from ast import literal_eval
from typing import Any

import click

from oefec.integers.text import maybe_number
from oefec.machines.machine import Machine


def read_option(text: str, hint: str = "-o") -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not equals or name in ("k", "method"):
        raise click.BadParameter(
            f"write it as NAME=VALUE, such as w=4, not {text!r}", param_hint=hint
        )
    return name.strip().replace("-", "_"), _read_value(value.strip(), hint)


def _read_value(text: str, hint: str) -> object:
    """A number, a word, or a Python literal such as [4, 3], which is parsed and not run."""
    if text[:1].isalpha() and text != "None":
        return text
    if not {*text} & {*",['\""} and (number := maybe_number(text)) is not None:
        return number
    try:
        return literal_eval(text)
    except (ValueError, TypeError, SyntaxError, MemoryError, RecursionError) as error:
        raise click.BadParameter(
            f"a value is a number, a word or a list such as [4,3], not {text!r}", param_hint=hint
        ) from error


def read_numbers(text: str) -> dict[str, float]:
    """From NAME=NUMBER,NAME=NUMBER."""
    try:
        pairs = [item.split("=") for item in text.split(",")]
        return {name.strip(): float(number) for name, number in pairs}
    except ValueError:
        raise ValueError(f"write it as NAME=NUMBER,NAME=NUMBER, not {text!r}") from None


def read_machine(text: str) -> Machine:
    """A preset or a word size, and after a colon the cycles that differ."""
    name, _, rest = text.partition(":")
    cycles: dict[str, Any] = read_numbers(rest) if rest else {}
    return Machine(int(name) if name.isdecimal() else name, **cycles)
