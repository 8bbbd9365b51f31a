"""Reading figures from tables, and weighing them against a claim."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cache
from statistics import fmean

from oefec.papers.cell import Label
from oefec.papers.claim import Check, Tables
from oefec.papers.table import Table

_ABOUT = 0.75  # the share of a gain that bears out "about" that gain


def value(table: Table, row: Label, column: Label) -> float:
    return float(table.cell(row, column).value)


def span(values: Iterable[float], form: str = ".2f") -> str:
    """The least and the greatest, as text."""
    ordered = sorted(values)
    return " to ".join(dict.fromkeys(format(v, form) for v in (ordered[0], ordered[-1])))


def savings_text(savings: Sequence[float], what: str, form: str = ".0%") -> str:
    """Such as "8% to 15% less time"."""
    if min(savings) >= 0:
        return f"{span(savings, form)} less {what}"
    if max(savings) <= 0:
        return f"{span((-s for s in savings), form)} more {what}"
    return f"from {-min(savings):{form}} more to {max(savings):{form}} less {what}"


def in_every_case(cases: Iterable[bool]) -> str:
    results = [*cases]
    return "holds" if all(results) else "partly" if any(results) else "fails"


def saves_about(claimed: float, savings: Sequence[float]) -> str:
    """A greater saving than the one claimed bears it out too."""
    if min(savings) > 0 and fmean(savings) >= _ABOUT * claimed:
        return "holds"
    return "partly" if max(savings) > 0 else "fails"


def gains_at_least(claimed: float, factors: Sequence[float]) -> str:
    return "holds" if min(factors) >= claimed else "partly" if max(factors) > 1 else "fails"


def on_both_codes(check: Callable[[Tables], Check]) -> Callable[[Tables], Check]:
    """Checks the times as in the paper, and then this machine's best. The evidence comes as a
    clause, and a claim that holds for only one of them holds partly."""

    def twice(tables: Tables) -> Check:
        paper, best = check(tables), check(cache(lambda number: _at_best(tables(number))))
        outcome = paper.outcome if paper.outcome == best.outcome else "partly"
        evidence = f"On code like the paper's, {paper.evidence}. At best, {best.evidence}."
        return Check(outcome, evidence, "timed")

    return twice


def _at_best(table: Table) -> Table:
    cells = (cell if cell.best is None else replace(cell, value=cell.best) for cell in table.cells)
    return replace(table, cells=tuple(cells))
