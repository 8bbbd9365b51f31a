"""The tables of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in GF(p^n)".
Those of counts are here, and those of times in `field_arithmetic_timings`."""

from collections.abc import Callable
from functools import partial
from itertools import count
from math import log2
from random import Random

import numpy as np
from numpy.typing import NDArray

from oefec._base.counting import OperationCounts, count_operations
from oefec.arithmetic.moduli import is_irreducible
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.fields.text import write_modulus
from oefec.formulas import affine
from oefec.formulas.coordinates.lim_hwang import LimHwang
from oefec.integers.text import write_prime
from oefec.papers.field_arithmetic_timings import CURVES, PAPER, TIMED_TABLES
from oefec.papers.printed import PrintedTable
from oefec.papers.table import Table, judge, judge_text
from oefec.plans.curve_formulas import formulas_on
from oefec.plans.law import named_law
from oefec.plans.reference import reference_group

_UNEXPLAINED_ADDITIONS = {
    "a = -3, doubling, affine": "7",
    "a = -3, doubling, projective": "8",
    "a = -3, doubling, Z1 = 1": "8",
}


def _counted(work: Callable[[], object]) -> OperationCounts:
    with count_operations() as ops:
        work()
    return ops


def _field_counts(work: Callable[..., object], *arguments: object) -> NDArray[np.int64]:
    """I, M, S and A."""
    ops = _counted(partial(work, *arguments)).field
    return np.array([ops.inv, ops.mul, ops.sqr, ops.add + ops.mul_const])


def _formula_counts(E: EllipticCurve, is_chained: bool) -> dict[str, NDArray[np.int64]]:
    equation, facts = E.engine.equation, E.engine.facts
    group, chain = (
        reference_group(facts, named_law("lim-hwang", way)) for way in ("repeated", "chained")
    )
    P, Q = (E.random_point(seed).xy() for seed in range(2))
    U, V = map(group.double, (P, Q))
    doubling, mixed = _field_counts(group.double, U), _field_counts(group.add, U, Q)
    # The paper's operand with Z1 = 1 is (x, 2y, 1) already, where the group's is (x, y).
    mixed -= _field_counts(formulas_on(facts, LimHwang).programs["widen"], Q)
    if is_chained:  # a doubling within a run, and a sum with what it costs to start the next run
        two, three = (_field_counts(chain.double, U, k) for k in (2, 3))
        doubling = three - two
        mixed += two - 2 * doubling
    return {
        "doubling, affine": _field_counts(affine.add, equation, P, P),
        "doubling, projective": doubling,
        "doubling, Z1 = 1": doubling,
        "addition, affine": _field_counts(affine.add, equation, P, Q),
        "addition, projective": _field_counts(group.add, U, V),
        "addition, Z1 = 1": mixed,
    }


def table_1() -> Table:
    printed, special, cells = PrintedTable(PAPER, 1), curve("lim-hwang-5"), []
    field = special.base_field()
    general = EllipticCurve(field, [field.random_element(0), 1])
    for name, E in ("random a", general), ("a = -3", special):
        for work, counts in _formula_counts(E, is_chained=E is general).items():
            row = f"{name}, {work}"
            for column, value in zip(printed.columns, map(int, counts), strict=True):
                ours = _UNEXPLAINED_ADDITIONS.get(row) if column == "A" else None
                note = "The paper does not say how it counts additions where a = -3." * bool(ours)
                figure = printed[row, column]
                cells.append(judge(row, column, figure, value, unexplained=ours, note=note))
    return printed.regenerated(
        cells,
        "Counted on lim-hwang-5, and on a curve with a random a over its field. A is sums, "
        "differences and products with a small integer, one each.",
        "For a random a, doublings are chained as in section 2.2, and the two squarings that start "
        "a run are charged to the sum with Z1 = 1 before it. The sum with Z1 != 1 has none.",
    )


def table_2() -> Table:
    printed, cells = PrintedTable(PAPER, 2), []
    for row in printed.rows:
        E = curve(CURVES[row])
        # Built again from its parameters, which proves p prime and f irreducible.
        field = GF(E.base_field().characteristic(), modulus=E.base_field().modulus())
        column = "Order (bits)"
        bits = log2(E.subgroup_order())
        cells.append(judge(row, column, printed[row, column], bits, source="quoted"))
        p = write_prime(field.characteristic(), "2^%d")
        cells.append(judge_text(row, "p", printed[row, "p"], p))
        if modulus := printed.get(row, "f(x)"):
            cells.append(judge_text(row, "f(x)", modulus, write_modulus(field)))
    note = (
        "The fields are the paper's: each p is found prime and each f irreducible. The order is "
        "log2 of the prime order of the curve lim-hwang-n, which was chosen to have that size."
    )
    return printed.regenerated(cells, note)


_DEGREES = (3, 5, 7, 11, 13)
_METHODS = {"IE": "ie", "IP": "ip", "IM": "im", "IM, binomial": "im", "BP": "bailey-paar"}
_IP_NOTE = (
    "Our IP takes n^2 + 4n - 6 reductions and n inversions. The paper's listing is not in our "
    "copy, so this shows no error."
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
            ours = {"reductions": n**2 + 4 * n - 6, "inversions": n} if algorithm == "IP" else {}
            counts = _inversion_counts(algorithm, field)
            cells += [
                judge(
                    f"{algorithm}, n = {n}",
                    column,
                    printed.formula(algorithm, column, n=n, t=chain),
                    value,
                    unexplained=str(ours[column]) if column in ours else None,
                    note=_IP_NOTE * (column in ours),
                )
                for column, value in zip(printed.columns, counts, strict=True)
            ]
    return printed.regenerated(
        cells,
        "The printed formulas at five degrees, beside counted inversions of a dense element. IE, "
        "IP and IM have a dense modulus, and the others that of Table 2.",
        "Our copy lacks the listings of IP and IM, so both are reconstructions from the text.",
        "As in the paper, products with omega are free for IM. BP pays for those in its chain of "
        "products, though not for the one in the norm.",
    )


TABLES = {1: table_1, 2: table_2, 6: table_6, **TIMED_TABLES}
