"""What Lim and Hwang claim. Their abstract and conclusion have no figures, so these are the ones
that the introduction and the text give for the same improvements."""

from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from random import Random

from oefec._base.stopwatch import Job, measure
from oefec.integers.primes import flint_integer
from oefec.papers.claim import Check, Question, Tables
from oefec.papers.cost_model import (
    break_even,
    ladder_cost,
    signed_window_cost,
    signed_window_operations,
)
from oefec.papers.evidence import gains_at_least, in_every_case, on_both_codes, span, value
from oefec.papers.field_arithmetic_timings import PAPER
from oefec.papers.printed import PrintedTable
from oefec.papers.table import agrees

_SQUARING, _BITS, _WIDTH = Fraction(4, 5), 160, 4
_WORD_FIELDS = [f"GF(p^{n})" for n in (3, 5, 6, 7)]  # p has about 32 or 64 bits
_FIELDS = [*_WORD_FIELDS, *(f"GF(p^{n})" for n in (10, 11, 12, 13))]
_SUBFIELD_CURVES = [f"GF(p^{n})" for n in (7, 11, 13)]
_PRIME_DEGREES = 3, 5, 7, 11, 13
_MODULUS_BITS = 1024  # as strong as a curve of 160 bits


def _inversion_then(tables: Tables) -> Check:
    inversions = [value(tables(6), f"IM, n = {n}", "inversions") for n in _PRIME_DEGREES]
    times = [PrintedTable(PAPER, number).number for number in (7, 8)]
    factors = [time(row, "IE") / time(row, "IM") for time in times for row in _WORD_FIELDS]
    evidence = (
        f"We count {span(inversions, '.0f')} inversion in GF(p), and the paper's Tables 7 and 8 "
        f"have factors of {span(factors, '.1f')}."
    )
    return Check(
        gains_at_least(2, factors) if max(inversions) == 1 else "fails", evidence, "quoted"
    )


@on_both_codes
def _inversion_now(tables: Tables) -> Check:
    factors = [1 / value(tables(7), row, "IM/IE") for row in _WORD_FIELDS]
    return Check(gains_at_least(2, factors), f"the factor is {span(factors, '.1f')}")


def _bailey_paar_then(tables: Tables) -> Check:
    def ratios(column: str) -> list[float]:
        count = partial(value, tables(6), column=column)
        return [count(f"BP, n = {n}") / count(f"IM, binomial, n = {n}") for n in _PRIME_DEGREES]

    products = ratios("multiplications")
    evidence = (
        f"For n from 3 to 13 it takes {span(products, '.1f')} times IM's products, and "
        f"{span(ratios('reductions'), '.1f')} times its reductions."
    )
    return Check(in_every_case(ratio > 1 for ratio in products), evidence, "run")


@on_both_codes
def _bailey_paar_now(tables: Tables) -> Check:
    ratios = [value(tables(7), row, "BP") / value(tables(7), row, "IM") for row in _FIELDS]
    evidence = f"it takes {span(ratios)} times IM's time"
    return Check(in_every_case(ratio > 1 for ratio in ratios), evidence)


def _projective_then(_: Tables) -> Check:
    doublings, additions = map(float, signed_window_operations(_BITS, _WIDTH))
    least, most, window = (
        break_even(doublings=d, additions=a) for d, a in ((1, 0), (0, 1), (doublings, additions))
    )
    evidence = (
        f"The counts break even between {least:.1f}M and {most:.1f}M, and at {window:.1f}M for the "
        "operations of equation (1). The paper's 4.4 comes from a preprint."
    )
    outcome = in_every_case([agrees("3.6", least), agrees("7.6", most), window <= 4.4])
    return Check(outcome, evidence, "formula")


@on_both_codes
def _projective_now(tables: Tables) -> Check:
    prices = {row: value(tables(9), row, "I/M") for row in _FIELDS}
    time = partial(value, tables(11))
    ratios = {row: time(row, "Affine kP") / time(row, "Proj. kP") for row in _FIELDS}
    evidence = (
        f"I is {span(prices.values(), '.1f')}M, and affine k P takes "
        f"{span(ratios.values(), '.1f')} times as long"
    )
    cases = (ratios[row] > 1 for row in _FIELDS if prices[row] > 4.4)
    return Check(in_every_case(cases), evidence)


def _window_over_ladder(prices: Callable[[str, str], float], row: str) -> float:
    weights = {"M": 1, "S": prices(row, "S/M"), "I": prices(row, "I/M")}
    window, ladder = (
        sum(float(count) * weights[kind] for kind, count in cost.items())
        for cost in (signed_window_cost(bits=_BITS, w=_WIDTH), ladder_cost(bits=_BITS))
    )
    return window / ladder


def _ladder_then(_: Tables) -> Check:
    def products(bits: int) -> Fraction:
        cost = signed_window_cost(bits=bits, w=_WIDTH)
        return cost["M"] + _SQUARING * cost["S"]

    slope = products(_BITS + 1) - products(_BITS)
    rounded = products(_BITS) + (round(slope, 2) - slope) * _BITS  # as the paper evaluates it
    cost = ladder_cost(bits=_BITS)
    ladder, inversions = cost["M"] + _SQUARING * cost["S"], signed_window_cost(bits=_BITS)["I"]
    evidence = (
        f"Equations (1) and (2) give {inversions}I + {float(products(_BITS)):.1f}M, or "
        f"{float(rounded):.1f}M with the paper's rounding, and {float(ladder):.1f}M. The ladder "
        f"wins if I is above {float((ladder - products(_BITS)) / inversions):.1f}M."
    )
    outcome = in_every_case([agrees("1445", rounded), agrees("1463", ladder)])
    return Check(outcome, evidence, "formula")


@on_both_codes
def _ladder_now(tables: Tables) -> Check:
    ratios = [_window_over_ladder(partial(value, tables(9)), row) for row in _FIELDS]
    evidence = f"the window costs {span(ratios)} times the ladder"
    return Check(in_every_case(ratio > 1 for ratio in ratios), evidence)


def _subfield_then(_: Tables) -> Check:
    frobenius = PrintedTable(PAPER, 13).number
    factors = [
        PrintedTable(PAPER, number).number(row, "Proj. kP")
        / (1000 * frobenius(f"{machine}, {row}", "LL-SI (P)"))
        for machine, number in (("Pentium II", 11), ("Alpha", 12))
        for row in _SUBFIELD_CURVES
    ]
    evidence = f"The paper's Tables 11 to 13 have {span(factors, '.1f')}."
    return Check(gains_at_least(2, factors), evidence, "quoted")


@on_both_codes
def _subfield_now(tables: Tables) -> Check:
    """Table 11 is in us, and Table 13 in ms."""
    factors = [
        value(tables(11), row, "Proj. kP")
        / (1000 * value(tables(13), f"Pentium II, {row}", "LL-SI (P)"))
        for row in _SUBFIELD_CURVES
    ]
    return Check(gains_at_least(2, factors), f"the factor is {span(factors, '.1f')}")


def _exponentiation_then(_: Tables) -> Check:
    return Check("untested", "The paper gives no time or size for the exponentiation.")


@cache
def _power_microseconds(exponent_bits: int) -> float:
    rng = Random(0)
    modulus = rng.getrandbits(_MODULUS_BITS) | 1 << _MODULUS_BITS - 1 | 1
    numbers = rng.randrange(modulus), rng.getrandbits(exponent_bits) | 1 << exponent_bits - 1
    base, exponent = map(flint_integer, numbers)
    wide = flint_integer(modulus)
    job = Job.in_python(lambda: [int(pow(base, exponent, wide))], 1, [pow(*numbers, modulus)])
    return 1e6 * measure({"power": job})["power"]


@on_both_codes
def _exponentiation_now(tables: Tables) -> Check:
    best = min(value(tables(11), row, "Proj. kP") for row in _FIELDS)
    full, short = (_power_microseconds(bits) / best for bits in (_MODULUS_BITS, _BITS))
    evidence = (
        f"FLINT's power of {_MODULUS_BITS} bits takes {full:.1f} times as long, or {short:.1f} "
        f"with an exponent of {_BITS} bits"
    )
    return Check(gains_at_least(5, [full]), evidence)


QUESTIONS = [
    Question(
        "Introduction",
        "IM inverts with one inversion in GF(p), 2 to 4 times as fast as Euclid's algorithm for p "
        "of about 32 or 64 bits.",
        _inversion_then,
        _inversion_now,
    ),
    Question(
        "Introduction",
        "k P is more than 5 times as fast as a modular exponentiation of like security.",
        _exponentiation_then,
        _exponentiation_now,
    ),
    Question(
        "Section 2.3",
        "Projective coordinates break even between I = 3.6M and 7.6M, and for the signed window "
        "they win if I > 4.4M.",
        _projective_then,
        _projective_now,
    ),
    Question(
        "Section 2.4",
        "For 160 bits the signed window takes 4I + 1445M and the ladder 1463M, which may be a "
        "little faster.",
        _ladder_then,
        _ladder_now,
    ),
    Question(
        "Section 3.3",
        "Bailey and Paar's inversion costs more than IM for every n.",
        _bailey_paar_then,
        _bailey_paar_now,
    ),
    Question(
        "Section 4.2",
        "Frobenius expansion on a subfield curve makes k P 2 to 3 times as fast.",
        _subfield_then,
        _subfield_now,
    ),
]
