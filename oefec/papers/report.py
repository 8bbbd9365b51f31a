"""The report: one HTML page that needs no other file, and each table as CSV, JSON and LaTeX."""

import base64
import io
import platform
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from html import escape
from pathlib import Path

from oefec._base.counting import uncounted
from oefec._base.data import read_data
from oefec._base.files import PathLike, as_path, check_target, make_folder, refusal, write_together
from oefec._base.listing import bounded
from oefec._base.machine import cpu_name
from oefec.papers.cell import VERDICTS
from oefec.papers.index import PAPERS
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
_STYLE = """
body { font: 15px/1.45 system-ui, sans-serif; color: #1b1b1b; background: #fff;
       max-width: 1200px; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; border-bottom: 1px solid #bbb }
section { overflow-x: auto; margin: 2em 0 }
section p, figcaption { font-size: 13px; color: #444; position: sticky; left: 0 }
table { border-collapse: collapse; font-size: 13px; font-variant-numeric: tabular-nums }
caption { text-align: left; font-weight: 600; font-size: 15px; white-space: nowrap }
th, td { padding: 2px 8px; white-space: nowrap; border-bottom: 1px solid #e4e4e4 }
th, td { text-align: right } th[colspan] { text-align: center }
th:first-child { text-align: left; position: sticky; left: 0; background: #fff }
th[colspan], section td:nth-child(3n + 2) { border-left: 1px solid #bbb }
figure { margin: 1em 0 } img { max-width: 100% }
.match { color: #146c2e } .timing { color: #666 } .erratum { background: #fff1c2 }
.open { background: #ecdcff } .mismatch { background: #b3261e; color: #fff }
"""


class _MissingTableError(Exception):
    pass


def write_report(tables: Iterable[Table], folder: PathLike, *, overwrite: bool = False) -> Path:
    """Writes these tables of `reproduce` into the folder, with the plots that they allow, in place
    of an earlier report. Other files stay: one that is in the way is replaced only with
    `overwrite`. Returns the path of the page."""
    given: list[Table] = [tables] if isinstance(tables, Table) else [*bounded(tables, "tables")]
    if not all(isinstance(table, Table) and table.paper in PAPERS for table in given):
        raise TypeError("write_report takes the tables that oefec.reproduce gives")
    target = prepare_folder(folder, [(table.paper, table.number) for table in given], overwrite)
    with uncounted():
        # The page goes first, as it is what marks the tables as ours.
        contents = {target / _PAGE: "\n".join(_page(given))}
    for table in given:
        texts = {"csv": table.to_csv(), "json": table.to_json(), "tex": table.to_latex()}
        contents |= {target / f"{_anchor(table)}.{suffix}": text for suffix, text in texts.items()}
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


def _anchor(table: Table) -> str:
    return f"{table.paper}-{table.number:d}"


def _page(tables: list[Table]) -> Iterator[str]:
    from oefec._base.version import __version__

    by_paper = {paper: [table for table in tables if table.paper == paper] for paper in PAPERS}
    by_paper = {paper: own for paper, own in by_paper.items() if own}
    yield '<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">'
    yield '<meta name="viewport" content="width=device-width, initial-scale=1">'
    yield f"{_TITLE}<style>{_STYLE}</style></head><body>"
    yield "<h1>The papers' tables, regenerated</h1>"
    machine = f"{cpu_name()}, Python {platform.python_version()}"
    yield f"<p>By oefec {__version__} on {escape(machine)}. Each cell has a verdict:</p><ul>"
    yield from (f'<li><span class="{v}">{v}</span>: {VERDICTS[v]}</li>' for v in VERDICTS)
    yield '</ul><div style="overflow-x: auto"><table><tr><th>Paper</th><th>Tables</th>'
    yield "".join(f"<th>{verdict}</th>" for verdict in VERDICTS) + "</tr>"
    yield from (_summary(paper, own) for paper, own in by_paper.items())
    yield "</table></div>"
    for paper, own in by_paper.items():
        source = read_data(paper)
        yield f'<h2 id="{paper}">{escape(source["authors"])}: {escape(source["title"])}</h2>'
        yield from _figures(paper, tables)
        yield from (
            f'<section id="{_anchor(table)}">{table.sheet().as_html()}</section>' for table in own
        )
    yield "</body></html>\n"


def _summary(paper: str, tables: list[Table]) -> str:
    counts = Counter(cell.verdict for table in tables for cell in table.cells)
    links = " ".join(f'<a href="#{_anchor(table)}">{table.number}</a>' for table in tables)
    cells = "".join(
        f'<td class="{v}">{counts[v]}</td>' if counts[v] else "<td>0</td>" for v in VERDICTS
    )
    return f'<tr><th><a href="#{paper}">{paper}</a></th><td>{links}</td>{cells}</tr>'


def _figures(paper: str, tables: list[Table]) -> Iterator[str]:
    from oefec.papers.plots import PLOTS

    def look_up(name: str, number: int) -> Table:
        for table in tables:
            if (table.paper, table.number) == (name, number):
                return table
        raise _MissingTableError

    for plot in (plot for plot in PLOTS.values() if plot.paper == paper):
        try:
            figure = plot.draw(look_up)
        except _MissingTableError:
            continue
        figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None})
        source = f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
        caption = escape(plot.caption)
        yield f'<figure><img alt="{caption}" src="{source}">'
        yield f"<figcaption>{caption}</figcaption></figure>"
