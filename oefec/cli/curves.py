"""The commands on one curve, the catalogue, and this installation."""

import platform
from typing import Any

import click

import oefec
from oefec._base.display import Sheet
from oefec._base.machine import cpu_name
from oefec._base.pari import has_pari
from oefec._core import IS_COMPILED
from oefec._core._native import is_verify_build
from oefec.cli.common import ABOUT_CURVES, CURVE, NUMBER, command, output, print_json
from oefec.cli.options import read_option
from oefec.codecs.saving import curve_entry
from oefec.curves.catalogue import entries
from oefec.fields.text import field_name
from oefec.integers.text import maybe_number

_EXTENSIONS = {"avx2", "avx512", "ifma", "neon", "pclmul", "pmull", "adx"}
_SAMPLE_CURVES = "kobayashi-13", "kobayashi-7", "lee-4k", "ecgfp5", "p-256", "k-233"


@command("curves kobayashi-7 --as gp", more=ABOUT_CURVES)
@click.argument("curve", type=CURVE, required=False)
@click.option("--as", "system", type=click.Choice(["sage", "gp"]), help="Print CURVE as a program.")
def curves(curve: oefec.EllipticCurve | None, system: str | None, as_json: bool) -> None:
    """List the catalogue, or show CURVE. Its JSON is a std-curves file."""
    if curve is None:
        if system:
            raise click.UsageError("--as needs a CURVE")
        _list_curves(as_json)
    elif system:
        text = curve.to_sage() if system == "sage" else curve.to_gp()
        print_json({system: text}) if as_json else click.echo(text, nl=False)
    else:
        entry, orders = curve_entry(curve.engine, curve.name() or ""), curve.engine.orders
        rows = [
            ("field", curve.base_field()),
            ("equation", curve.engine.write_equation(latex=False)),
        ]
        rows += [
            (key, int(entry[key], 16) if entry[key] else "unknown") for key in ("order", "cofactor")
        ]
        rows += [
            ("generator", orders.generator and curve.generator()),
            ("kernel", curve.base_field().kernel),
        ]
        rows += [("methods", ", ".join(curve.methods()))]
        output(as_json, entry, Sheet("", ("name", entry["name"]), rows))


def _list_curves(as_json: bool) -> None:
    data = [
        {
            "name": name,
            "field": field_name(E.base_field()),
            "subgroup_bits": E.subgroup_order().bit_length(),
            "kernel": E.base_field().kernel,
            "source": entry["source"],
        }
        for name, entry in entries().items()
        for E in [oefec.curve(name)]
    ]
    rows = [[*row.values()][:-1] for row in data]
    output(as_json, data, Sheet("", ("name", "field", "bits of the prime", "kernel"), rows))


@command("info")
def info(as_json: bool) -> None:
    """Show the version, the CPU path, and the kernel that each kind of field gets."""
    fields = [oefec.curve(name).base_field() for name in _SAMPLE_CURVES]
    kernels = {field_name(F): F.kernel for F in fields}
    array_kernels = {field_name(F): F.array_kernel for F in fields}
    extensions = _EXTENSIONS & {*"-".join([*kernels.values(), *array_kernels.values()]).split("-")}
    data: dict[str, object] = {
        "version": oefec.__version__,
        "python": platform.python_version(),
        "cpu": cpu_name(),
        "build": "verify" if is_verify_build() else "compiled" if IS_COMPILED else "pure Python",
        "cpu_path": ", ".join(sorted(extensions)) or ("portable" if IS_COMPILED else "none"),
        "pari": has_pari(),
    }
    rows = [*data.items()]
    for field, kernel in kernels.items():
        for_arrays = "" if array_kernels[field] == kernel else f"; arrays {array_kernels[field]}"
        rows.append((f"kernel of {field}", kernel + for_arrays))
    data |= {"kernels": kernels, "array_kernels": array_kernels}
    output(as_json, data, Sheet("", ("oefec", ""), rows))


@command(
    "mul kobayashi-7 3^109 --method cyclic-window -o table_size=8 --count",
    more=ABOUT_CURVES,
    takes_negatives=True,
)
@click.argument("curve", type=CURVE)
@click.argument("k", type=NUMBER)
@click.option("--point", metavar="HEX", help="P as bytes; by default the generator.")
@click.option("--upstream", is_flag=True, help="Read and show the encoding of the curve's authors.")
@click.option(
    "--xy",
    nargs=2,
    metavar="X Y",
    help="P by polynomials, or by numbers whose base-p digits are their coefficients.",
)
@click.option("--method", default="auto", show_default=True)
@click.option("--option", "-o", "options", multiple=True, metavar="NAME=VALUE", help="Its options.")
@click.option("--count", is_flag=True, help="Count the operations too.")
def mul(
    curve: oefec.EllipticCurve,
    k: int,
    point: str | None,
    upstream: bool,
    xy: tuple[str, str] | None,
    method: str,
    options: tuple[str, ...],
    count: bool,
    as_json: bool,
) -> None:
    """Multiply a point P of CURVE by K."""
    if point is not None and xy:
        raise click.UsageError("give --point or --xy, not both")
    format = "upstream" if upstream else "sec1"
    if xy:
        P = curve(*(_read_element(curve.base_field(), text) for text in xy))
    else:
        P = curve.generator() if point is None else curve.from_bytes(point, format)
    chosen = dict(map(read_option, options))
    Q = P.multiply(k, method, **chosen)
    x, y = Q.xy() if Q[2] else (None, None)
    data: dict[str, Any] = {
        "x": None if x is None else x.to_integer(),
        "y": None if y is None else y.to_integer(),
        "sec1": Q.to_bytes().hex(),
        "compressed": Q.to_bytes(compressed=True).hex(),
    }
    lines = [
        f"x = {x}\ny = {y}" if Q[2] else "the point at infinity",
        f"SEC 1: {data['compressed']}",
    ]
    if upstream:
        data["upstream"] = Q.to_bytes(format=format).hex()
        lines.append(f"upstream: {data['upstream']}")
    if count:
        with oefec.count_operations() as ops:
            P.multiply(k, method, **chosen)
        data["counts"] = {level: dict(getattr(ops, level)) for level in ("curve", "field", "base")}
        lines.append(repr(ops))
    print_json(data) if as_json else click.echo("\n".join(lines))


def _read_element(field: oefec.Field, text: str) -> oefec.FieldElement:
    """A number is a `to_integer()`, as in the JSON output."""
    number = maybe_number(text)
    if number is None:
        return field(text)
    if number < -1 and field.characteristic() == 2 and field.degree() > 1:
        raise ValueError(f"in a binary field a number gives bits, so it is not negative: {text}")
    return field(number) if number < 0 else field.from_integer(number)
