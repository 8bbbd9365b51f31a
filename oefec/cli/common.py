"""What all commands share: arguments, --json, and errors without a traceback."""

import io
import sys
import warnings
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from os.path import exists, expanduser, isdir
from typing import Any

import click

from oefec._base.display import Sheet
from oefec._base.markup import json_text
from oefec._base.terminal import console
from oefec._base.version import __version__
from oefec.cli.options import read_machine, read_numbers
from oefec.codecs.named import find_name, suggestion
from oefec.curves.catalogue import curve, curve_names
from oefec.curves.curve import EllipticCurve
from oefec.curves.files import load_curve
from oefec.integers.text import read_integer
from oefec.machines.machine import PRESETS

_EXPECTED = (ValueError, TypeError, ArithmeticError, ImportError, OSError, BrokenExecutor)


@contextmanager
def plain_errors() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except _EXPECTED as error:
        raise click.ClickException(str(error)) from error


@contextmanager
def _plain_warnings() -> Iterator[None]:
    with warnings.catch_warnings(record=True) as caught:
        yield
    for warning in caught:
        click.echo(f"Warning: {warning.message}", err=True)


class Command(click.Command):
    def make_context(self, *arguments: Any, **options: Any) -> click.Context:
        with _plain_warnings():
            return super().make_context(*arguments, **options)

    def invoke(self, context: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # as standard error does
        with plain_errors():
            return super().invoke(context)


class _Parsed(click.ParamType):  # type: ignore[type-arg, unused-ignore]
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(self, value: object, param: Any, context: Any) -> object:
        try:
            return self._parse(value) if isinstance(value, str) else value
        except _EXPECTED as error:
            self.fail(str(error), param, context)


def _is_file(text: str) -> bool:
    """A pipe counts."""
    return exists(expanduser(text)) and not isdir(expanduser(text))


def _collection(text: str) -> tuple[str, str] | None:
    """The file and the name, if the text is FILE:NAME."""
    colons = (i for i, character in enumerate(text) if character == ":")
    return next(((text[:i], text[i + 1 :]) for i in colons if _is_file(text[:i])), None)


def is_curve(text: str) -> bool:
    return bool(_is_file(text) or _collection(text) or find_name(text))


def read_curve(text: str) -> EllipticCurve:
    if text in curve_names():
        return curve(text)
    if _is_file(text):
        return load_curve(text)
    if member := _collection(text):
        return load_curve(*member)
    if find_name(text):
        return curve(text)
    raise ValueError(f"{text!r} is neither a file nor a curve of `oefec curves`{suggestion(text)}")


NUMBER, CURVE = _Parsed("number", read_integer), _Parsed("curve", read_curve)
WEIGHTS = _Parsed("weights", read_numbers)
MACHINE_TYPE = _Parsed("machine", read_machine)
MACHINES = f"{', '.join(PRESETS)}, or 16:mul=8,add=1,load=3,store=4."
MACHINE = click.option("--machine", type=MACHINE_TYPE, help=f"Rank by cycles on {MACHINES}")
TIMED = click.option(
    "--timed/--untimed", default=None, help="By default, unless --machine is given."
)
ABOUT_CURVES = (
    "CURVE is a name of `oefec curves` or of a standard, a std-curves, PEM or DER file, or "
    "FILE:NAME in a collection."
)


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="oefec")
def main() -> None:
    """Elliptic-curve arithmetic over optimal extension fields."""


def command(
    example: str, name: str | None = None, more: str = "", takes_negatives: bool = False
) -> Callable[..., click.Command]:
    """A command of `oefec`. Its function takes `as_json`."""

    def register(function: Callable[..., None]) -> click.Command:
        flag = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of text.")
        epilog = f"{more}\n\n\b\nExample: oefec {example}".lstrip()
        settings = {"ignore_unknown_options": takes_negatives}  # so that -5 is an argument
        return main.command(name, cls=Command, epilog=epilog, context_settings=settings)(
            flag(function)
        )

    return register


def print_json(data: object) -> None:
    click.echo(json_text(data))


def output(as_json: bool, data: object, sheet: Sheet) -> None:
    if as_json:
        print_json(data)
    else:
        sheet.show(console())
