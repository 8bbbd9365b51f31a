"""What Lee claims in his abstract and conclusions."""

from collections.abc import Callable
from functools import partial

from oefec._base.counting import count_operations
from oefec.curves.catalogue import curve
from oefec.papers.base_points_timings import OEFS, PAPER
from oefec.papers.claim import Check, Question, Tables
from oefec.papers.evidence import (
    gains_at_least,
    in_every_case,
    on_both_codes,
    saves_about,
    savings_text,
    span,
    value,
)
from oefec.papers.printed import PrintedTable

_RANDOM_CURVES = "1R", "2R", "4R"
_SPEED_UP = "Alg. 1 / Alg. 6"


def _share_of_the_power(name: str) -> float:
    """Of the products in GF(p) of Algorithm 2, on an abscissa that has a point."""
    E = curve(name)
    field, x = E.base_field(), E.generator().xy()[0]
    a, b = E.a_invariants()[3:]
    with count_operations() as whole:
        z = x**2 * x + a * x + b
        z.sqrt("3-mod-4", exponentiation="square-and-multiply")
    with count_operations() as power:
        z.pow((field.order() - 3) // 4, "square-and-multiply")
    return power.base.mul / whole.base.mul


def _critical_then(_: Tables) -> Check:
    shares = [_share_of_the_power(f"lee-{row.lower()}") for row in _RANDOM_CURVES]
    evidence = f"On the curves with h = 1 the power takes {span(shares, '.0%')} of the products."
    return Check(in_every_case(share > 0.5 for share in shares), evidence, "run")


@on_both_codes
def _critical_now(tables: Tables) -> Check:
    shares = [1 - 1 / value(tables(4), row, _SPEED_UP) for row in _RANDOM_CURVES]
    evidence = f"a faster power alone saves {span(shares, '.0%')} of the time"
    return Check(in_every_case(share > 0.5 for share in shares), evidence)


def _halved_then(tables: Tables) -> Check:
    products = partial(value, tables(1))
    savings = [1 - products("Alg. 5", n) / products("Alg. 1", n) for n in OEFS]
    evidence = f"It takes {span(savings, '.0%')} fewer products in GF(p)."
    return Check(saves_about(0.5, savings), evidence, "run")


@on_both_codes
def _halved_now(tables: Tables) -> Check:
    savings = [1 - 1 / value(tables(3), n, "Alg. 1 / Alg. 5") for n in OEFS]
    return Check(saves_about(0.5, savings), f"it takes {savings_text(savings, 'time')}")


def _speed_ups(figure: Callable[[str, str], float]) -> dict[str, float]:
    return {row: figure(row, _SPEED_UP) for row in PrintedTable(PAPER, 4).rows}


def _speed_up_then(_: Tables) -> Check:
    factors = _speed_ups(PrintedTable(PAPER, 4).number)
    least = min(factors, key=factors.__getitem__)
    evidence = f"The paper's Table 4 has {span(factors.values())}, with the least on curve {least}."
    return Check(gains_at_least(1.62, [*factors.values()]), evidence, "quoted")


@on_both_codes
def _speed_up_now(tables: Tables) -> Check:
    factors = [*_speed_ups(partial(value, tables(4))).values()]
    return Check(gains_at_least(1.62, factors), f"the factor is {span(factors)}")


QUESTIONS = [
    Question(
        "Abstract",
        "Exponentiation is the critical operation in finding a base point.",
        _critical_then,
        _critical_now,
    ),
    Question(
        "Section 6",
        "Algorithm 5 takes about half the work of square-and-multiply.",
        _halved_then,
        _halved_now,
    ),
    Question(
        "Abstract, conclusions",
        "Algorithm 6 finds a base point 1.62 to 6.55 times as fast as square-and-multiply.",
        _speed_up_then,
        _speed_up_now,
    ),
]
