"""The commands of scripts/."""

from pathlib import Path

import click

from oefec._base.files import check_target, write_whole
from oefec.cli.common import Command


@click.command(cls=Command)
@click.argument("names", nargs=-1)
def seeded_curves(names: tuple[str, ...]) -> None:
    """Search again for the catalogue's seeded curves, or for those of NAMES."""
    from oefec.explore.seeded import search_again

    for line in search_again(names):
        click.echo(line)


@click.command(cls=Command)
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def window_tables(path: Path) -> None:
    """Search again for the tables of data/window-tables.json, and write them to PATH."""
    from oefec.explore.shipped_tables import search_all

    write_whole(path, search_all())


@click.command(cls=Command)
@click.argument("path", type=click.Path(dir_okay=False, path_type=Path))
def pinned_means(path: Path) -> None:
    """Draw the samples of data/means.json again, and write their means to PATH."""
    from oefec.papers.pinning import pin_means

    check_target(path)
    write_whole(path, pin_means())
