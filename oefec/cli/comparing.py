"""`oefec compare`."""

import io
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

import oefec
from oefec._base.arguments import one_of
from oefec._base.files import as_path, check_target, refusal, write_whole
from oefec._base.terminal import console
from oefec.cli.common import (
    ABOUT_CURVES,
    CURVE,
    MACHINE,
    NUMBER,
    TIMED,
    WEIGHTS,
    command,
    is_curve,
    read_curve,
)
from oefec.cli.options import read_option
from oefec.explore.comparison_table import AXES
from oefec.explore.entrants import distinct, read_methods
from oefec.explore.measurement import read_columns
from oefec.methods.registry import METHODS

_PICTURES = ".png", ".pdf", ".svg"
_MORE = "--columns all adds the spread, the memory, the coordinates and more."
_ABOUT_METHODS = "METHOD is NAME, or LABEL=NAME, and after it :OPTION=VALUE for each option."


@command(
    "compare p-256 k-283 oefec-256 auto small=wnaf:w=3 --machine avr --ram 8192",
    more=f"{ABOUT_CURVES} {_ABOUT_METHODS}",
)
@click.argument("curve", type=CURVE, metavar="CURVE...")
@click.argument("more", nargs=-1, metavar="[METHOD]...")
@click.option("--weights", type=WEIGHTS, help="Of the cost; by default M=1,S=0.8,I=20.")
@MACHINE
@click.option("--ram", type=NUMBER, metavar="BYTES", help="Keep the methods that fit.")
@TIMED
@click.option("--bits", type=NUMBER, help="Of the scalars; by default those of the prime.")
@click.option("--scalars", type=NUMBER, help="By default 16, or fewer if the plans are very long.")
@click.option("--seed", type=NUMBER, default=0, show_default=True)
@click.option("--frobenius", default="auto", show_default=True, help="How every method takes phi.")
@click.option("--coordinates", multiple=True, default=["auto"], help="Once for each system.")
@click.option("--columns", metavar="NAME,NAME", help="Such as method,cost,spread,ram; or all.")
@click.option("--csv", "as_csv", is_flag=True, help="Print CSV instead of text.")
@click.option("--latex", "as_latex", is_flag=True, help="Print LaTeX instead of text.")
@click.option("--plot", metavar="FILE", help="Also draw it, as PNG, PDF or SVG.")
@click.option("--against", type=click.Choice(AXES), help="By default size, for several curves.")
@click.option("--overwrite", is_flag=True, help="Let --plot replace a file.")
def compare(
    curve: oefec.EllipticCurve,
    more: tuple[str, ...],
    columns: str | None,
    plot: str | None,
    against: str | None,
    overwrite: bool,
    as_json: bool,
    as_csv: bool,
    as_latex: bool,
    **options: Any,
) -> None:
    """Rank every method that applies to each CURVE, or those named, by cost."""
    if as_json + as_csv + as_latex > 1:
        raise click.UsageError("give only one of --json, --csv and --latex")
    if against and plot is None:
        raise click.UsageError("--against needs --plot")
    asked = None if columns is None else [name.strip() for name in columns.split(",")]
    names = None if asked is None else read_columns("all" if asked == ["all"] else asked)
    picture = None if plot is None else _free_picture(plot, overwrite)
    curves = [text for text in more if text.partition(":")[0] not in METHODS and is_curve(text)]
    methods = _read_methods([text for text in more if text not in curves])
    result = oefec.compare([curve, *map(read_curve, curves)], methods or None, **options)
    if as_json or as_csv or as_latex:
        write = result.to_json if as_json else result.to_csv if as_csv else result.to_latex
        click.echo(write(names), nl=False)
    else:
        sheet = result.sheet(names)
        sheet._replace(notes=[*sheet.notes, *[_MORE] * (names is None)]).show(console())
    if picture:
        result.plot(against).savefig(image := io.BytesIO(), format=picture.suffix[1:], dpi=200)
        write_whole(picture, image.getvalue())


def _free_picture(text: str, overwrite: bool) -> Path:
    path = as_path(text, "--plot")
    one_of(path.suffix.lower(), _PICTURES, "suffix of a plot")
    if check_target(path) and not overwrite:
        raise refusal(path, "is there already")
    return path


def _read_methods(texts: Sequence[str]) -> dict[str, Any]:
    labels, entries = [], []
    for text in texts:
        head, *options = text.split(":")
        label, _, name = head.rpartition("=")
        entries.append((name, dict(read_option(option, "METHOD") for option in options)))
        labels.append(label or read_methods(entries[-1:])[0].label)
    return dict(zip(distinct(labels), entries, strict=True))
