"""`oefec bench`."""

import click

from oefec._base.terminal import console
from oefec.benchmark.report import SECTIONS, machine, run_sections
from oefec.cli.common import command, print_json


@command("bench multiply many --rounds 21", more=f"Sections: {', '.join(SECTIONS)}.")
@click.argument("sections", nargs=-1, type=click.Choice(list(SECTIONS)), metavar="[SECTION]...")
@click.option("--rounds", type=click.IntRange(min=2), default=9, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
def bench(sections: tuple[str, ...], rounds: int, seed: int, as_json: bool) -> None:
    """Time oefec from Python beside its peers, in the same run. All sections take some minutes."""
    results = run_sections(sections, rounds, seed)
    if as_json:
        print_json({"machine": machine(), "sections": [data for data, _ in results]})
        return
    click.echo(machine())
    for _, sheet in results:
        sheet.show(console())
