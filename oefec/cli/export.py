"""`oefec export`."""

from typing import Any

import click

import oefec
from oefec.cli.common import (
    ABOUT_CURVES,
    CURVE,
    MACHINE_TYPE,
    MACHINES,
    NUMBER,
    command,
    print_json,
)
from oefec.cli.options import read_option

_OWN_OPTIONS = "folder", "machine", "ram", "overwrite", "self"


@command("export kobayashi-13 firmware --machine avr --ram 2048", more=ABOUT_CURVES)
@click.argument("curve", type=CURVE)
@click.argument("folder", type=click.Path())
@click.option("--method", default="auto", show_default=True, help="Or cyclic-window, or wnaf.")
@click.option("--option", "-o", "options", multiple=True, metavar="NAME=VALUE", help="Its options.")
@click.option("--machine", type=MACHINE_TYPE, default="cortex-m4", show_default=True, help=MACHINES)
@click.option("--ram", type=NUMBER, help="The bytes that the method's table is fitted to.")
@click.option("--overwrite", is_flag=True, help="Replace files that are not from an export too.")
def export(
    curve: oefec.EllipticCurve, options: tuple[str, ...], as_json: bool, **arguments: Any
) -> None:
    """Write k * P on CURVE into FOLDER as C99, with a self-test. It is not constant-time."""
    chosen: dict[str, Any] = dict(map(read_option, options))
    if own := [name for name in _OWN_OPTIONS if name in chosen]:
        raise click.BadParameter(f"{own[0]} is no option of a method", param_hint="-o")
    written = curve.to_c(**arguments, **chosen)
    if as_json:
        data = {"folder": str(written.folder), "machine": str(written.machine)}
        made_by = {"method": written.method, "options": dict(written.options)}
        print_json(data | made_by | {"cycles": written.cycles} | written.memory._asdict())
    else:
        click.echo(repr(written))
        click.echo("To check it there: cc -std=c99 curve.c selftest.c -o selftest && ./selftest")
