"""What Kobayashi, Hoshino and Aoki claim in prose."""

from oefec.papers.claim import Check, Question, Tables
from oefec.papers.table import Table


def _savings(table: Table, ours: str, theirs: str, source: str) -> Check:
    columns = dict.fromkeys(cell.column for cell in table.cells)
    savings = [
        1 - float(table.cell(ours, column).value) / float(table.cell(theirs, column).value)
        for column in columns
    ]
    evidence = f"It takes {min(savings):.0%} to {max(savings):.0%} fewer additions."
    return Check("holds" if min(savings) >= 0.15 else "fails", evidence, source)


def _modelled(tables: Tables) -> Check:
    return _savings(tables(3), "Ours: total", "Lim-Hwang: total", "formula")


def _counted(tables: Tables) -> Check:
    return _savings(tables(3), "Counted: total", "Lim-Hwang: total", "run")


QUESTIONS = [
    Question(
        "Abstract", "The cyclic window saves 15% on Lim and Hwang's method.", _modelled, _counted
    )
]
