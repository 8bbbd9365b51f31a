"""The report's folder: the page, and each table as CSV, JSON and LaTeX."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from oefec._base.counting import uncounted
from oefec._base.files import PathLike, as_path, check_target, make_folder, refusal, write_together
from oefec._base.listing import bounded
from oefec.papers.index import PAPERS
from oefec.papers.summary import Paper, summarise
from oefec.papers.table import Table

_PAGE = "report.html"
_TITLE = "<title>oefec: the papers' tables</title>"
_TABLE_FILE = re.compile(
    rf"(?P<paper>{'|'.join(PAPERS)})-(?P<number>\d+)\.(?P<suffix>csv|json|tex)"
)
_OPENINGS = {
    "csv": "row,column,printed,value,verdict,note,decimals,unit,printed_ratio,ratio,baseline",
    "json": '{\n  "format": "oefec-table",',
    "tex": r"\noindent\textbf{%(paper)s, Table %(number)s:",
}


def write_report(tables: Iterable[Table], folder: PathLike, *, overwrite: bool = False) -> Path:
    """Writes an HTML report on regenerated tables, and returns the path of the page.

    The page also has the claims and the plots that these tables allow. Each table is written beside
    it as CSV, JSON and LaTeX. An earlier report in the folder is replaced, and other files stay.

    Args:
        tables: Tables from `reproduce`.
        folder: The folder, which is made if it does not exist.
        overwrite: Whether to replace a file that has a name which the report needs, but is not part
            of an earlier report.

    >>> import oefec
    >>> import tempfile
    >>> table = oefec.reproduce("direct-doubling", 1)
    >>> with tempfile.TemporaryDirectory() as folder:
    ...     oefec.write_report([table], folder).name
    'report.html'
    """
    given: list[Table] = [tables] if isinstance(tables, Table) else [*bounded(tables, "tables")]
    if not all(isinstance(table, Table) and table.paper in PAPERS for table in given):
        raise TypeError("write_report takes the tables that oefec.reproduce gives")
    prepare_folder(folder, [(table.paper, table.number) for table in given], overwrite)
    return write_papers(summarise(given), folder, overwrite)


def write_papers(papers: Sequence[Paper], folder: PathLike, overwrite: bool) -> Path:
    from oefec.papers.page import render_page  # it loads Matplotlib

    tables = [table for paper in papers for table in paper.tables]
    target = prepare_folder(folder, [(table.paper, table.number) for table in tables], overwrite)
    with uncounted():
        # The page goes first, as it is what marks the tables as ours.
        contents = {target / _PAGE: render_page(papers)}
    for table in tables:
        texts = {"csv": table.to_csv(), "json": table.to_json(), "tex": table.to_latex()}
        stem = f"{table.paper}-{table.number:d}"
        contents |= {target / f"{stem}.{suffix}": text for suffix, text in texts.items()}
    stale = _earlier_report(target) - contents.keys()
    write_together(contents)
    for path in stale:
        path.unlink(missing_ok=True)
    return target / _PAGE


def prepare_folder(folder: PathLike, tables: Iterable[tuple[str, int]], overwrite: bool) -> Path:
    """Refuses now what a report of these tables, given by paper and number, would refuse later."""
    target = make_folder(as_path(folder, "the report's folder"))
    names = [f"{paper}-{number:d}.{suffix}" for paper, number in tables for suffix in _OPENINGS]
    ours = _earlier_report(target)
    for path in (target / name for name in [_PAGE, *names]):
        if check_target(path) and path not in ours and not overwrite:
            raise refusal(path, "is no part of a report of oefec")
    return target


def _earlier_report(folder: Path) -> set[Path]:
    """Known by name and content. The page's own list would miss the tables of still earlier runs,
    which oefec used to leave."""
    if _TITLE not in _opening(folder / _PAGE):
        return set()
    return {folder / _PAGE} | {
        path
        for path in folder.iterdir()
        if (match := _TABLE_FILE.fullmatch(path.name))
        and _opening(path).startswith(_OPENINGS[match["suffix"]] % match.groupdict())
    }


def _opening(path: Path) -> str:
    if not path.is_file():
        return ""
    with path.open(encoding="utf-8", errors="replace") as file:
        return file.read(1000)
