"""The tables of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient Exponentiation
over GF(p^m)"."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from oefec._base.counting import count_operations
from oefec.arithmetic.powers import alternating, root_exponent
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.fields.text import write_modulus
from oefec.integers.text import write_prime
from oefec.papers.base_points_timings import ALGORITHMS, OEFS, PAPER, TIMED_TABLES
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge, judge_text

_COMPOSITE = "2^21 - 1 is composite; A = 0x7FFFFFFC and the 217 bits are those of 2^31 - 1."


def _products(work: Callable[[], object]) -> int:
    """Lee counts those with omega too."""
    with count_operations() as ops:
        work()
    return ops.base.mul + ops.base.mul_omega


def _digits(t: int, m: int, ones: int) -> list[int]:
    """m digits of t bits that have this many ones in all, at the top of the last and else lowest.
    With about half the bits set, each digit stays below an OEF's p."""
    digits = [0] * (m - 1) + [1 << t - 1]
    for place in range(ones - 1):
        digits[place % m] |= 1 << place // m
    return digits


def _mean_products(field: Field, method: str) -> Fraction:
    """On an exponent of m t bits, half of them ones: for odd m t, the mean of the two nearest."""
    p, m, a = field.characteristic(), field.degree(), field.random_element(0)
    t = p.bit_length()
    radix = p if method == "frobenius" else 2**t
    exponents = (
        sum(digit * radix**i for i, digit in enumerate(_digits(t, m, ones)))
        for ones in (m * t // 2, (m * t + 1) // 2)
    )
    return Fraction(sum(_products(partial(a.pow, e, method)) for e in exponents), 2)


def table_1() -> Table:
    printed, cells, real = PrintedTable(PAPER, 1), [], []
    for number, name in OEFS.items():
        field = curve(name).base_field()
        a, m, t = field.random_element(0), field.degree(), field.characteristic().bit_length()
        values = {row: _mean_products(field, ALGORITHMS[row]) for row in ("Alg. 1", "Alg. 5")}
        values["Alg. 6"] = Fraction(_products(partial(alternating, a, 2**t - 1, 2**t - 1)))
        for row, value in values.items():
            figure = printed.formula(row, "multiplications", m=m, t=t)
            cells.append(judge(row, number, figure, value if value % 1 else int(value)))
        u = root_exponent(field, "Algorithm 6")
        real.append(str(_products(partial(a.pow, u, "frobenius-fixed"))))
    return printed.regenerated(
        cells,
        "The printed formulas, with the bits of p for log2 p, beside counted runs under the "
        "paper's assumptions: half of the exponent's bits are ones for Algorithms 1 and 5, and "
        "all of those of e0 and e1 for Algorithm 6.",
        f"On the true exponent u, Algorithm 6 takes {', '.join(real)}.",
        column_prefix="OEF ",
    )


def _found_again(name: str) -> EllipticCurve:
    """The order of a curve over GF(p) is counted; that of another is verified."""
    known = curve(name)
    field = GF(known.base_field().characteristic(), modulus=known.base_field().modulus())
    prime = None if known.engine.facts.is_countable else known.subgroup_order()
    return EllipticCurve(field, known.a_invariants(), subgroup_order=prime)


def table_2() -> Table:
    printed, cells = PrintedTable(PAPER, 2), []
    for row in printed.rows:
        E = _found_again(f"lee-{row.lower()}")
        field = E.base_field()
        p = write_prime(field.characteristic(), "2^%d")
        erratum, note = ("2^31 - 1", _COMPOSITE) if row[0] == "4" else ("", "")
        cells.append(judge_text(row, "p", printed[row, "p"], p, erratum=erratum, note=note))
        modulus = 4 if field.order() % 4 == 3 else 8
        for column, text in (
            ("f(x)", write_modulus(field)),
            ("p^m", f"{field.order() % modulus} mod {modulus}"),
        ):
            cells.append(judge_text(row, column, printed[row, column], text))
        for column, value in ("Order (bits)", E.subgroup_order().bit_length()), ("h", E.cofactor()):
            cells.append(judge(row, column, printed[row, column], value))
    note = (
        "The points of the K curves are counted. The orders of the R curves are verified on "
        "points of the curve and its twist."
    )
    return printed.regenerated(cells, note, row_heading="Curve")


TABLES = {1: table_1, 2: table_2, **TIMED_TABLES}
