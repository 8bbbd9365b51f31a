"""The tables of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)".
Those of counts are here, and those of times in `field_arithmetic_timings`."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from itertools import count
from math import log2
from random import Random

from oefec._base.counting import OperationCounts, count_operations
from oefec.arithmetic.moduli import is_irreducible
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.fields.text import write_modulus
from oefec.formulas import affine
from oefec.formulas.coordinates import lim_hwang
from oefec.integers.text import write_prime
from oefec.papers.cost_model import (
    break_even,
    ladder_cost,
    signed_window_cost,
    signed_window_operations,
)
from oefec.papers.field_arithmetic_timings import CURVES, PAPER, TIMED_TABLES
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge, judge_text

_MOVED_SQUARINGS = (
    "The two squarings for a Z^4 belong to the doubling, as in section 2.2, and not to the sum."
)
_UNEXPLAINED_ADDITIONS = "The paper does not say how it counts additions where a = -3."
# Where Table 1 differs: an erratum or an open figure, and the note.
_TABLE_1: dict[tuple[str, str], tuple[str | None, str | None, str]] = {
    ("random a, doubling, projective", "S"): ("6", None, _MOVED_SQUARINGS),
    ("random a, doubling, Z1 = 1", "S"): ("6", None, _MOVED_SQUARINGS),
    ("random a, addition, Z1 = 1", "S"): ("3", None, _MOVED_SQUARINGS),
    ("a = -3, doubling, affine", "A"): (None, "7", _UNEXPLAINED_ADDITIONS),
    ("a = -3, doubling, projective", "A"): (None, "8", _UNEXPLAINED_ADDITIONS),
    ("a = -3, doubling, Z1 = 1", "A"): (None, "8", _UNEXPLAINED_ADDITIONS),
    ("Equation (1), l = 160, w = 4", "M"): ("1446", None, "The paper rounds 8.933 l to 8.93 l."),
    ("Break-even, signed window, w = 4", "I/M"): (
        None,
        "4.2",
        "That is for the operations of equation (1). One addition for four doublings gives 4.4.",
    ),
}
_SQUARING = Fraction(4, 5)


def _counted(work: Callable[[], object]) -> OperationCounts:
    with count_operations() as ops:
        work()
    return ops


def _formula_counts(E: EllipticCurve) -> dict[str, OperationCounts]:
    equation, one = E.engine.equation, E.base_field().one()
    P, Q = (E.random_point(seed).xy() for seed in range(2))
    U, V = (lim_hwang.double(equation, lim_hwang.from_affine(R, one)) for R in (P, Q))
    assert U is not None
    assert V is not None
    doubling = _counted(partial(lim_hwang.double, equation, U))
    return {
        "doubling, affine": _counted(partial(affine.add, equation, P, P)),
        "doubling, projective": doubling,
        "doubling, Z1 = 1": doubling,
        "addition, affine": _counted(partial(affine.add, equation, P, Q)),
        "addition, projective": _counted(partial(lim_hwang.add, equation, U, V)),
        "addition, Z1 = 1": _counted(partial(lim_hwang.add, equation, U, lim_hwang.from_affine(Q))),
    }


def _table_1_values() -> Iterator[tuple[str, str, Fraction | float]]:
    special = curve("lim-hwang-5")
    field = special.base_field()
    general = EllipticCurve(field, [field.random_element(0), 1])
    for name, E in ("random a", general), ("a = -3", special):
        for work, ops in _formula_counts(E).items():
            counts = ops.field.inv, ops.field.mul, ops.field.sqr
            additions = ops.field.add + ops.field.mul_const
            for column, value in zip("IMSA", (*counts, additions), strict=True):
                yield f"{name}, {work}", column, value
    for row, cost in (
        ("Equation (1), l = 160, w = 4", signed_window_cost(bits=160, w=4)),
        ("Equation (2), l = 160", ladder_cost(bits=160)),
    ):
        yield row, "I", int(cost["I"])
        yield row, "M", cost["M"] + _SQUARING * cost["S"]
    for mix, (doublings, additions_) in (
        ("doublings alone", (1, 0)),
        ("additions alone", (0, 1)),
        ("signed window, w = 4", signed_window_operations(160, 4)),
    ):
        ratio = break_even(doublings=float(doublings), additions=float(additions_))
        yield f"Break-even, {mix}", "I/M", ratio


def table_1() -> Table:
    printed, cells = PrintedTable(PAPER, 1), []
    for row, column, value in _table_1_values():
        erratum, unexplained, note = _TABLE_1.get((row, column), (None, None, ""))
        figure = printed[row, column]
        cells.append(
            judge(row, column, figure, value, erratum=erratum, unexplained=unexplained, note=note)
        )
    return printed.regenerated(
        cells,
        "Counted on lim-hwang-5, and on a curve with a random a over its field. A is sums, "
        "differences and products with a small integer, one each.",
        "The last five rows are the figures of sections 2.3 and 2.4, for a = -3 and S = 0.8 M.",
    )


def table_2() -> Table:
    printed, cells = PrintedTable(PAPER, 2), []
    for row in printed.rows:
        E = curve(CURVES[row])
        # Built again from its parameters, which proves p prime and f irreducible.
        field = GF(E.base_field().characteristic(), modulus=E.base_field().modulus())
        column = "Order (bits)"
        cells.append(judge(row, column, printed[row, column], log2(E.subgroup_order())))
        p = write_prime(field.characteristic(), "2^%d")
        cells.append(judge_text(row, "p", printed[row, "p"], p))
        if modulus := printed.get(row, "f(x)"):
            cells.append(judge_text(row, "f(x)", modulus, write_modulus(field)))
    note = "The order is log2 of the prime order of the catalogue's curve lim-hwang-n."
    return printed.regenerated(cells, note)


_DEGREES = (3, 5, 7, 11, 13)
_METHODS = {"IE": "ie", "IP": "ip", "IM": "im", "IM, binomial": "im", "BP": "bailey-paar"}
_IP_NOTE = (
    "IP takes n inversions and n^2 + 4n - 6 reductions; its loop alone updates n^2 - 1 "
    "coefficients. In Tables 7 and 9, IE and IP differ by two inversions for n = 3."
)


def _with_dense_modulus(field: Field) -> Field:
    p, n, rng = field.characteristic(), field.degree(), Random(0)
    moduli = ((*(rng.randrange(1, p) for _ in range(n)), 1) for _ in count())
    return GF(p, n, next(f for f in moduli if is_irreducible(p, f)))


def _inversion_counts(algorithm: str, field: Field) -> tuple[int, int, int]:
    a = field.random_element(0)
    base = _counted(partial(a.inverse, _METHODS[algorithm])).base
    omega = 0
    if algorithm == "BP":  # the paper pays a product and a reduction for each omega of its chain
        omega = _counted(
            partial(field.backends.counted.arithmetic.other_conjugates, tuple(a.list()))
        ).base.mul_omega
    return base.mul + omega, base.reduce + omega, base.inv


def table_6() -> Table:
    printed, cells = PrintedTable(PAPER, 6), []
    binomials = {n: curve(f"lim-hwang-{n}").base_field() for n in _DEGREES}
    dense = {n: _with_dense_modulus(field) for n, field in binomials.items()}
    for algorithm in printed.rows:
        for n, field in (dense if algorithm in ("IE", "IP", "IM") else binomials).items():
            chain = (n - 1).bit_length() + (n - 1).bit_count() - 2  # the paper's t(n)
            right = {"reductions": n**2 + 4 * n - 6, "inversions": n} if algorithm == "IP" else {}
            counts = _inversion_counts(algorithm, field)
            cells += [
                judge(
                    f"{algorithm}, n = {n}",
                    column,
                    printed.formula(algorithm, column, n=n, t=chain),
                    value,
                    erratum=str(right[column]) if column in right else None,
                    note=_IP_NOTE * (column in right),
                )
                for column, value in zip(printed.columns, counts, strict=True)
            ]
    return printed.regenerated(
        cells,
        "The printed formulas at five degrees, beside counted inversions of a dense element. IE, "
        "IP and IM have a dense modulus, and the others that of Table 2.",
        "As in the paper, products with omega are free for IM. BP pays for those in its chain of "
        "products, though not for the one in the norm.",
    )


TABLES = {1: table_1, 2: table_2, 6: table_6, **TIMED_TABLES}
