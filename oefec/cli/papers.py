"""`oefec reproduce`."""

from dataclasses import asdict
from pathlib import Path

import click

from oefec._base.terminal import console
from oefec._core import KernelsAbsentError
from oefec.cli.common import command, print_json
from oefec.papers.index import PAPERS, select_tables
from oefec.papers.report import prepare_folder, write_papers
from oefec.papers.summary import summarise, summary_sheets


@command("reproduce cyclic-window 2", more=f"Papers: {', '.join(PAPERS)}.")
@click.argument("paper", required=False)
@click.argument("table", required=False, type=int)
@click.option(
    "--report",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Also write report.html there, and each table as CSV, JSON and LaTeX.",
)
@click.option("--overwrite", is_flag=True, help="Replace files that are in the report's way.")
def reproduce(
    paper: str | None, table: int | None, report: Path | None, overwrite: bool, as_json: bool
) -> None:
    """Regenerate the tables of every paper, of PAPER, or just its TABLE.

    Each cell shows the printed figure beside ours. A summary of the claims and the verdicts ends
    the output. Any mismatch makes the exit status 1.
    """
    try:
        makers = select_tables(paper, table)
    except ValueError as error:
        raise click.UsageError(str(error)) from error
    if report:
        prepare_folder(report, makers, overwrite)
    tables = []
    for done, ((name, number), maker) in enumerate(makers.items(), start=1):
        if len(makers) > 1 and not as_json:
            click.echo(f"[{done}/{len(makers)}] {name}, Table {number}", err=True)
        try:
            tables.append(maker())
        except KernelsAbsentError as error:
            if table is not None:
                raise
            click.echo(f"{name}, Table {number} is left out: {error}", err=True)
            continue
        if not as_json:
            tables[-1].sheet().show(console())
            click.echo()
    if as_json:
        print_json([*map(asdict, tables)])
    has_summary = table is None and not as_json
    papers = summarise(tables) if has_summary or report else []
    page = report and write_papers(papers, report, overwrite)
    for sheet in summary_sheets(papers) if has_summary else ():
        sheet.show(console())
        if sheet.notes:
            click.echo()
    if page:
        click.echo(f"The report is in {page}", err=True)
    if not all(regenerated.ok for regenerated in tables):
        raise click.ClickException("some cells are a mismatch")
