"""The report's page, which needs no other file and runs no script."""

import base64
import io
import platform
import re
from collections.abc import Iterator, Sequence

from markupsafe import Markup, escape

from oefec._base.display import Block, Sheet
from oefec._base.machine import cpu_name
from oefec._base.markup import printable, templates
from oefec._base.version import __version__
from oefec.papers.cell import SOURCES, VERDICTS
from oefec.papers.claim import OUTCOME_TONES, OUTCOMES, THEN_AND_NOW
from oefec.papers.layout import TONES
from oefec.papers.panels import draw
from oefec.papers.plots import PLOTS
from oefec.papers.sections import sections
from oefec.papers.summary import NOT_COUNTED, Paper, overall
from oefec.papers.table import Table

# In characters. The style sheet shows the widest layout of a table that the window has room for.
_ROOMS = {"narrow": 38, "medium": 92, "wide": 148}
_TYPOGRAPHY = {
    r"\^\(([^()]*)\)": r"<sup>\1</sup>",
    r"\^(\w+)": r"<sup>\1</sup>",
    r"\bphi\b": "\u03c6",
    r"(?<=[\d,] )us\b|(?<=\()us\b|(?<=\bin )us\b": "\u00b5s",
    r"(?<=\d)x$": "\u00d7",
    "&lt;=": "\u2264",
    r"\+-": "\u00b1",
    r"(?<=[\w>)] )-(?= )": "\u2212",
}


class _MissingTableError(Exception):
    pass


def render_page(papers: Sequence[Paper]) -> str:
    tables = [table for paper in papers for table in paper.tables]
    page = templates().get_template("report.html")
    return page.render(
        papers=papers,
        overall=overall(papers),
        version=__version__,
        machine=f"{cpu_name()}, Python {platform.python_version()}",
        figures={paper.name: [*_figures(paper.name, tables)] for paper in papers},
        sections=sections,
        layouts=_layouts,
        typeset=_typeset,
        tones=TONES | OUTCOME_TONES,
        then_and_now=THEN_AND_NOW,
        legends={
            "A claim's outcome": OUTCOMES,
            "A cell's verdict": {**VERDICTS, "not counted": NOT_COUNTED},
            "The source of our value": SOURCES,
        },
    )


def _typeset(text: object) -> Markup:
    """Escaped first, so that the only tags are those of powers."""
    html = str(escape(printable(str(text))))
    for pattern, replacement in _TYPOGRAPHY.items():
        html = re.sub(pattern, replacement, html)
    return Markup(html)


def _layouts(sheet: Sheet) -> Iterator[tuple[str, list[Block]]]:
    """Each different way to cut it into blocks, with the names of the rooms that it serves."""
    found: dict[tuple[int, ...], tuple[list[str], list[Block]]] = {}
    for name, room in _ROOMS.items():
        blocks = sheet.blocks(room)
        found.setdefault(tuple(len(b.columns) for b in blocks), ([], blocks))[0].append(name)
    return ((" ".join(names), blocks) for names, blocks in found.values())


def _figures(paper: str, tables: Sequence[Table]) -> Iterator[tuple[str, str, str]]:
    """The title, caption and image of each panel that the tables allow. Each is an image of its
    own, so that a phone can show them one under another."""

    def look_up(name: str, number: int) -> Table:
        for table in tables:
            if (table.paper, table.number) == (name, number):
                return table
        raise _MissingTableError

    for panel in (panel for plot in PLOTS.values() for panel in plot if panel.paper == paper):
        try:
            figure = draw([panel], look_up)
        except _MissingTableError:
            continue
        figure.savefig(image := io.BytesIO(), format="svg", metadata={"Date": None})
        source = f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
        yield panel.title, panel.caption, source
