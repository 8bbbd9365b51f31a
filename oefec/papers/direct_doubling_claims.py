"""What Adachi and Hirata claim in their summary and conclusion."""

from itertools import product
from typing import NamedTuple

from oefec.papers.claim import Check, Question, Tables
from oefec.papers.direct_doubling_timings import PAPER
from oefec.papers.evidence import (
    in_every_case,
    on_both_codes,
    saves_about,
    savings_text,
    span,
    value,
)
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, agrees

_ASSUMED_SQUARING = 0.8
_TIMED_METHODS = {"sliding-window": 4, "2^w-ary": 5}
_WIDTHS = range(2, 7)


class _Prices(NamedTuple):
    """In products."""

    squaring: float
    inversion: float


def _prices_then() -> _Prices:
    time = PrintedTable(PAPER, 3).number
    return _Prices(
        *(time(row, "P-192") / time("multiply", "P-192") for row in ("square", "invert"))
    )


def _prices_now(tables: Tables) -> _Prices:
    unit = value(tables(3), "multiply", "P-192")
    return _Prices(*(value(tables(3), row, "P-192") / unit for row in ("square", "invert")))


def _excess(table: Table, row: str, other: str, squaring: float) -> float:
    """What one row takes more than another, in products, but for inversions."""
    S, M = (value(table, row, column) - value(table, other, column) for column in "SM")
    return M + squaring * S


def _dear_inversion_then(_: Tables) -> Check:
    price = _prices_then().inversion
    return Check(in_every_case([price > 10]), f"The paper's Table 3 has {price:.0f}M.", "quoted")


@on_both_codes
def _dear_inversion_now(tables: Tables) -> Check:
    price = _prices_now(tables).inversion
    return Check(in_every_case([price > 10]), f"it takes {price:.0f}M on P-192")


def _break_even(tables: Tables, squaring: float) -> float:
    saved = value(tables(1), "Two doublings", "I") - value(tables(1), "Algorithm A", "I")
    return _excess(tables(1), "Algorithm A", "Two doublings", squaring) / saved


def _quadrupling_then(tables: Tables) -> Check:
    price = _break_even(tables, _ASSUMED_SQUARING)
    evidence = f"With S = 0.8M, the counts break even at I = {price:.1f}M."
    return Check(in_every_case([agrees("7.4", price)]), evidence, "run")


@on_both_codes
def _quadrupling_now(tables: Tables) -> Check:
    squaring, inversion = _prices_now(tables)
    price = _break_even(tables, squaring)
    evidence = f"they break even at {price:.1f}M, and I = {inversion:.0f}M"
    return Check(in_every_case([inversion > price]), evidence)


def _savings_of_b(tables: Tables, squaring: float) -> list[float]:
    rows = {str(cell.row).partition(", ")[2] for cell in tables(2).cells}
    return [_excess(tables(2), f"Sakai-Sakurai, {k}", f"Algorithm B, {k}", squaring) for k in rows]


def _run_then(tables: Tables) -> Check:
    savings = _savings_of_b(tables, _ASSUMED_SQUARING)
    evidence = f"With S = 0.8M it saves {span(savings, '.1f')}M at each k counted."
    return Check(in_every_case(agrees("0.6", saving) for saving in savings), evidence, "run")


@on_both_codes
def _run_now(tables: Tables) -> Check:
    squaring = _prices_now(tables).squaring
    savings = _savings_of_b(tables, squaring)
    outcome = saves_about(0.6, savings)
    return Check(outcome, f"it saves {span(savings, '.1f')}M, as S = {squaring:.2f}M")


def _best_case(on_first: list[float], on_second: list[float], what: str) -> Check:
    evidence = (
        f"Case 3 takes {savings_text(on_first, what)} than plain doublings, and "
        f"{savings_text(on_second, what, '.1%')} than Sakai and Sakurai's algorithm"
    )
    cases = (min(savings) > 0 for savings in zip(on_first, on_second, strict=True))
    return Check(in_every_case(cases), evidence)


def _best_case_then(tables: Tables) -> Check:
    prices = dict(zip(("Mul", "Sqr", "Inv"), (1, *_prices_then()), strict=True))

    def cost(setting: str, case: int) -> float:
        return sum(n * value(tables(6), f"{setting}, Case {case}", c) for c, n in prices.items())

    settings = [f"{method}, w = {w}" for method, w in product(_TIMED_METHODS, _WIDTHS)]
    first, second = ([1 - cost(s, 3) / cost(s, case) for s in settings] for case in (1, 2))
    check = _best_case(first, second, "work")
    return Check(check.outcome, f"At the paper's unit times, {check.evidence}.", "symbolic")


@on_both_codes
def _best_case_now(tables: Tables) -> Check:
    settings = [*product(_TIMED_METHODS.values(), _WIDTHS)]
    first, second = (
        [1 - value(tables(number), row, w) for number, w in settings] for row in ("C3/C1", "C3/C2")
    )
    return _best_case(first, second, "time")


QUESTIONS = [
    Question(
        "Summary",
        "An inversion usually costs more than 10 products.",
        _dear_inversion_then,
        _dear_inversion_now,
    ),
    Question(
        "Section 3.1",
        "Algorithm A beats two doublings if an inversion costs more than 7.4 products.",
        _quadrupling_then,
        _quadrupling_now,
    ),
    Question(
        "Section 3.2",
        "Algorithm B saves 0.6 products on Sakai and Sakurai's algorithm.",
        _run_then,
        _run_now,
    ),
    Question(
        "Summary, conclusion",
        "In affine coordinates, Algorithms A and B make k P faster than the earlier algorithms do.",
        _best_case_then,
        _best_case_now,
    ),
]
