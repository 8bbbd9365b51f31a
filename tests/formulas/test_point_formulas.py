"""The shipped point formulas: proved on symbols, and counted."""

from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import pytest
import sympy
from support import counted, m_s_i

import oefec
from oefec import GF, EllipticCurve
from oefec.formulas import affine, direct_doubling
from oefec.formulas.coordinates import jacobian, lim_hwang
from oefec.formulas.models import montgomery
from oefec.formulas.models.weierstrass import Weierstrass

# Rational functions are kept in lowest terms, so == proves an identity.
K, a, b, x1, y1, z1, x2, y2, z2 = sympy.field("a b x1 y1 z1 x2 y2 z2", sympy.QQ)
P, Q = (x1, y1), (x2, y2)
P29 = 2**29 - 3


def short(a4):
    return Weierstrass([K(0), K(0), K(0), K(a4), b])


def textbook_double(a4, point, times=1):
    x, y = point
    for _ in range(times):
        slope = (3 * x**2 + a4) / (2 * y)
        x, y = slope**2 - 2 * x, slope * (3 * x - slope**2) - y
    return x, y


def textbook_sum():
    slope = (y2 - y1) / (x2 - x1)
    x3 = slope**2 - x1 - x2
    return x3, slope * (x1 - x3) - y1


@pytest.mark.parametrize("a4", [-3, 0, a])
def test_affine_and_jacobian_formulas(a4):
    E = short(a4)
    U, V = (x1 * z1**2, y1 * z1**3, z1), (x2 * z2**2, y2 * z2**3, z2)
    doubles = jacobian.normalise_all([jacobian.double(E, R) for R in (P, U)])
    assert [affine.add(E, P, P), *doubles] == [textbook_double(a4, P)] * 3
    for R, S in product((P, U), (Q, V)):
        assert jacobian.normalise_all([jacobian.add(E, R, S)]) == [textbook_sum()]
    assert affine.add(E, P, Q) == textbook_sum()


@pytest.mark.parametrize("a4", [-3, 0, a])
def test_lim_and_hwangs_formulas(a4):
    def as_affine(R):
        point = R[0] / R[2] ** 2, R[1] / (2 * R[2] ** 3)
        assert jacobian.normalise_all([lim_hwang.to_jacobian(R)]) == [point]
        return point

    E = short(a4)
    U, V = (x1 * z1**2, 2 * y1 * z1**3, z1), (x2 * z2**2, 2 * y2 * z2**3, z2)
    assert as_affine(lim_hwang.add(E, U, V)) == textbook_sum()
    assert as_affine(lim_hwang.add(E, U, lim_hwang.from_affine(Q))) == textbook_sum()
    assert as_affine(lim_hwang.double(E, U)) == textbook_double(a4, P)
    for k in 1, 2:
        assert as_affine(lim_hwang.double_chained(E, U, k)) == textbook_double(a4, P, k)


def test_direct_doublings():
    E, four = short(a), textbook_double(a, P, 2)
    assert direct_doubling.sakai_sakurai(E, P, 1) == textbook_double(a, P)
    assert direct_doubling.mueller(E, P) == direct_doubling.algorithm_a(E, P) == four
    assert direct_doubling.sakai_sakurai(E, P, 2) == direct_doubling.algorithm_b(E, P, 2) == four


@pytest.mark.parametrize("k", [1, 2])
def test_each_turn_of_sakai_and_sakurais_loop_is_a_doubling(k):
    """On polynomials, as reducing the fractions of 8P takes half a minute."""
    ring, a4, x, y = sympy.ring("a x y", sympy.ZZ)
    E = Weierstrass([ring(0), ring(0), ring(0), a4, ring(1)])
    (X, Y, Z, _, _), after = (direct_doubling._recurrence(E, (x, y), n) for n in (k, k + 1))
    X2, Y2, Z2 = jacobian.double(E, (X, Y, Z))
    assert after == (X2, -Y2, -Z2, a4 * Z**4, 8 * Y**4)


def test_montgomerys_formulas():
    """Solving both points' equations for A and B puts two general points on the curve."""
    B = (x1 - x2) * (1 - 1 / (x1 * x2)) / (y1**2 / x1**2 - y2**2 / x2**2)
    A = B * y1**2 / x1**2 - x1 - 1 / x1
    assert B * y2**2 == x2**3 + A * x2**2 + x2

    def abscissa(slope, u, v):
        return B * slope**2 - A - u - v

    plus, minus = (abscissa((y2 - y) / (x2 - x1), x1, x2) for y in (y1, -y1))
    twice = abscissa((3 * x1**2 + 2 * A * x1 + 1) / (2 * B * y1), x1, x1)
    X, Z = montgomery.double((x1 * z1, z1), (A + 2) / 4)
    assert twice == X / Z
    X, Z = montgomery.add((x1 * z1, z1), (x2 * z2, z2), minus)
    assert plus == X / Z
    assert montgomery.recover(A, B, P, (x2 * z2, z2), (plus * z1, z1)) == Q


@pytest.mark.parametrize(("a4", "doubling"), [(-3, (4, 4, 0)), (0, (3, 4, 0)), (7, (4, 6, 0))])
def test_formulas_cost_what_they_state(a4, doubling):
    curve = EllipticCurve(GF(P29, 7), [a4, 5])
    E, (P, Q, R) = curve.engine.equation, (curve.random_point(seed).xy() for seed in range(3))
    U, V = jacobian.double(E, P), jacobian.double(E, Q)
    for formula, arguments, cost in [
        (affine.add, (E, P, Q), (2, 1, 1)),
        (affine.add, (E, P, P), (2, 2, 1)),
        (affine.add_all, (E, [(P, Q), (P, R), (Q, R)]), (12, 3, 1)),
        (jacobian.add, (E, U, V), (12, 4, 0)),
        (jacobian.add, (E, U, Q), (8, 3, 0)),
        (jacobian.add, (E, P, Q), (4, 2, 0)),
        (jacobian.double, (E, U), doubling),
        (jacobian.double, (E, P), (2, 4, 0)),
        (jacobian.normalise_all, ([U, P, V],), (9, 2, 1)),
        (lim_hwang.add, (E, U, V), (12, 4, 0)),
        (lim_hwang.add, (E, U, Q), (8, 3, 0)),
        (lim_hwang.double, (E, U), doubling),
        *((lim_hwang.double_chained, (E, U, k), (4 * k, 4 * k + 2, 0)) for k in (1, 2, 7)),
        (direct_doubling.mueller, (E, P), (11, 7, 1)),
        (direct_doubling.algorithm_a, (E, P), (9, 7, 1)),
        *((direct_doubling.sakai_sakurai, (E, P, k), (4 * k + 1, 4 * k + 1, 1)) for k in (1, 2, 7)),
        *((direct_doubling.algorithm_b, (E, P, k), (4 * k + 2, 4 * k - 1, 1)) for k in (2, 3, 7)),
        (montgomery.double, (P, R[0]), (3, 2, 0)),
        (montgomery.add, (P, Q, R[0]), (3, 2, 0)),
        (montgomery.recover, (U[0], U[1], P, Q, R), (14, 1, 1)),
    ]:
        assert m_s_i(counted(formula, *arguments)) == cost, formula


@pytest.mark.parametrize("w", range(1, 7))
def test_equation_1_has_the_cost_of_the_real_table(w):
    """With w + 2 bits the equation expects three doublings and no addition."""
    table = m_s_i(oefec.plan(oefec.curve("lim-hwang-5"), 1, "signed-window", w=w).cost())
    cost = oefec.signed_window_cost(bits=w + 2, w=w)
    assert (cost["M"] - 12, cost["S"] - 12, cost["I"]) == table


def test_equation_1_is_about_one_percent_low():
    cost = oefec.signed_window_cost(bits=160, w=4)
    assert cost == {"M": Fraction(16 * 160, 3) + 18, "S": Fraction(9 * 160, 2) - 2, "I": 4}
    E, rng = oefec.curve("lim-hwang-5"), Random(1)
    plans = [oefec.plan(E, rng.getrandbits(159) | 1 << 159, "signed-window") for _ in range(200)]
    # Less the last normalisation. The sample's standard error is 1.2.
    real = fmean(plan.cost().cost({"M": 1, "S": 0.8}) - 3.8 for plan in plans)
    assert real == pytest.approx(1462, abs=4)


def test_equation_2_is_the_cost_of_each_further_bit():
    E = oefec.curve("lim-hwang-montgomery")
    x = E.generator().xy()[0]
    long, start = (m_s_i(counted(E.multiply_x, k, x)) for k in (3**100, 1))
    cost = oefec.ladder_cost(bits=(3**100).bit_length())
    assert [n - s for n, s in zip(long, start, strict=True)] == [cost[op] for op in "MSI"]


def test_break_even_makes_the_two_systems_level():
    ratio = oefec.break_even(doublings=157, additions=77 / 3, S=0.9)
    weights = {"M": 1, "S": 0.9, "I": ratio}
    costs = [oefec.signed_window_cost(bits=160, coordinates=c) for c in ("affine", "lim-hwang")]
    first, second = (sum(weights[op] * n for op, n in cost.items()) for cost in costs)
    assert first == pytest.approx(second)
    assert oefec.break_even(doublings=4, additions=1) == 4.4


@pytest.mark.parametrize(
    ("function", "options", "error", "message"),
    [
        (oefec.signed_window_cost, {"bits": 3}, ValueError, "at least 6"),
        (oefec.signed_window_cost, {"bits": 160, "coordinates": "x"}, ValueError, "lim-hwang"),
        (oefec.ladder_cost, {"bits": 160.0}, TypeError, "float"),
        (oefec.break_even, {"doublings": 0, "additions": 0}, ValueError, "at least one"),
        (oefec.break_even, {"doublings": -1, "additions": 3}, ValueError, "not negative"),
        (oefec.break_even, {"doublings": 10**400, "additions": 3}, ValueError, "below"),
        (oefec.break_even, {"doublings": float("nan"), "additions": 3}, ValueError, "below"),
        (oefec.break_even, {"doublings": "4", "additions": 1}, TypeError, "str"),
    ],
)
def test_bad_estimates_are_refused_with_the_cause(function, options, error, message):
    with pytest.raises(error, match=message):
        function(**options)
