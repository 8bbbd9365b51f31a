"""A regenerated table as CSV, JSON and LaTeX."""

import json
from dataclasses import asdict, astuple

from oefec._base.display import Sheet
from oefec._base.markup import latex
from oefec.papers.display import HEADINGS, Layout
from oefec.papers.table import Cell, Table

_LATEX_WIDTH = 105  # characters of a small font across a page


def as_csv(table: Table) -> str:
    return Sheet("", [*Cell.__dataclass_fields__], [*map(astuple, table.cells)]).as_csv()


def as_json(table: Table) -> str:
    return json.dumps({"format": "oefec-table", "version": 2, **asdict(table)}, indent=2) + "\n"


def as_latex(table: Table) -> str:
    """Needs no package. A long table is cut, since a tabular cannot cross a page."""
    layout = Layout(table)
    parts = [rf"\noindent\textbf{{{latex(layout.title)}}}", r"{\scriptsize"]
    for block in layout.blocks(_LATEX_WIDTH):
        spans = (rf"\multicolumn{{3}}{{c}}{{{latex(layout.heading(c))}}}" for c in block)
        head = [
            rf"\noindent\begin{{tabular}}{{l{'rrl' * len(block)}}}\hline",
            " & ".join(["", *spans]) + r" \\",
            " & ".join([latex(table.row_heading), *HEADINGS * len(block)]) + r" \\ \hline",
        ]
        lines = [
            " & ".join(map(latex, [str(row), *(t for c in block for t in layout.texts(row, c))]))
            + r" \\"
            for row in layout.rows
        ]
        for start in range(0, len(lines), 40):
            parts.append("\n".join([*head, *lines[start : start + 40], r"\hline\end{tabular}"]))
    notes = (rf"\noindent {latex(note)}" for note in layout.footer())
    return "\n\n".join([*parts, *notes, "}"]) + "\n"
