"""The shipped point formulas: proved on symbols, and counted."""

from fractions import Fraction
from itertools import product
from random import Random
from statistics import fmean

import pytest
import sympy
from support import counted, in_pari, m_s_i

import oefec
from oefec import GF, EllipticCurve
from oefec.formulas import affine
from oefec.formulas.coordinates.direct_doubling import AlgorithmB, SakaiSakurai
from oefec.formulas.coordinates.jacobian import Mixed
from oefec.formulas.coordinates.lim_hwang import Chained, LimHwang
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.formulas.models import montgomery
from oefec.formulas.models.montgomery import may_have_even_order
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.plans.law import named_law
from oefec.plans.reference import reference_group

# Rational functions are kept in lowest terms, so == proves an identity.
K, a, b, x1, y1, z1, x2, y2, z2 = sympy.field("a b x1 y1 z1 x2 y2 z2", sympy.QQ)
P, Q = (x1, y1), (x2, y2)
P29 = 2**29 - 3


def textbook_double(point):
    x, y = point
    slope = (3 * x**2 + a) / (2 * y)
    return slope**2 - 2 * x, slope * (3 * x - slope**2) - y


def test_the_affine_law_that_all_others_are_proved_against():
    E, slope = Weierstrass([K(0), K(0), K(0), a, b]), (y2 - y1) / (x2 - x1)
    x3 = slope**2 - x1 - x2
    assert affine.add(E, P, Q) == (x3, slope * (x1 - x3) - y1)
    assert affine.add(E, P, P) == textbook_double(P)


@pytest.mark.parametrize("names", SYSTEMS, ids="-".join)
def test_every_listed_system_is_proved(names):
    proof = oefec.prove(SYSTEMS[names])
    assert proof.ok, proof


def test_the_loops_of_doublings_hold_for_every_length():
    """Each turn keeps the state in a form from which the next turn and the end are right."""
    X, Y, Z, W = x1, y1, z1, a * z1**4
    parameters = {"a": a, "b": b}
    X2, Y2, Z2 = LimHwang(parameters).double((X, Y, Z))
    assert Chained(parameters).continue_run((X, Y, Z, W)) == (X2, Y2, Z2, a * Z2**4)

    state, jacobian = (X, Y, Z, W / (2 * z2), z2), Mixed(parameters)  # 2 W (8 C^4) = a Z^4
    X2, Y2, Z2 = jacobian.double((X, Y, Z))
    *point, W2, eight_C4 = SakaiSakurai(parameters).continue_run(state)
    assert (*point, 2 * W2 * eight_C4) == (X2, -Y2, -Z2, a * Z2**4)
    for system in SakaiSakurai, AlgorithmB:
        assert system(parameters).end_run(state) == jacobian.to_affine((X2, Y2, Z2))
    *point, W2, eight_C4 = SakaiSakurai(parameters).start_run(P)
    assert (jacobian.to_affine(point), 2 * W2 * eight_C4) == (textbook_double(P), a * point[2] ** 4)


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


def group_of(curve, *names):
    return reference_group(curve.engine.facts, named_law(*names))


@pytest.mark.parametrize(
    ("name", "curve", "costs"),
    [
        ("jacobian", None, {"triple": (9, 7, 1)}),
        ("jacobian", "p-256", {"triple": (9, 5, 0)}),
        ("projective", None, {"add": (12, 2, 0), "add_mixed": (9, 2, 0), "double": (7, 5, 1)}),
        ("xyzz", None, {"add": (12, 2, 0), "add_mixed": (8, 2, 0), "double": (7, 4, 1)}),
        ("edwards", None, {"add": (10, 0, 1), "double": (5, 4, 1)}),
        ("edwards", "fourq", {"add": (8, 0, 0), "double": (4, 4, 0), "continue_run": (3, 4, 0)}),
        ("lambda", None, {"add": (11, 2, 0), "add_mixed": (8, 2, 0), "double": (5, 4, 1)}),
    ],
)
def test_the_other_systems_cost_what_their_papers_print(name, curve, costs):
    proof = oefec.prove(name, curve and oefec.curve(curve))
    found = {key: (ops.mul, ops.sqr, ops.mul_curve) for key, ops in proof.costs.items()}
    assert {key: found[key] for key in costs} == costs


@pytest.mark.parametrize(("a4", "doubling"), [(-3, (4, 4, 0)), (0, (3, 4, 0)), (7, (4, 6, 0))])
def test_formulas_cost_what_they_state(a4, doubling):
    curve = EllipticCurve(GF(P29, 7), [a4, 5])
    E, (P, Q, R) = curve.engine.equation, (curve.random_point(seed).xy() for seed in range(3))
    mixed, lim_hwang = (group_of(curve, name) for name in ("mixed", "lim-hwang"))
    chained = group_of(curve, "lim-hwang", "chained")
    mueller, algorithm_a, sakai_sakurai, algorithm_b = (
        group_of(curve, "affine", name).double
        for name in ("mueller", "algorithm-a", "sakai-sakurai-always", "algorithm-b")
    )
    U, V = map(mixed.double, (P, Q))
    for formula, arguments, cost in [
        (affine.add, (E, P, Q), (2, 1, 1)),
        (affine.add, (E, P, P), (2, 2, 1)),
        (affine.add_all, (E, [(P, Q), (P, R), (Q, R)]), (12, 3, 1)),
        (mixed.add, (U, V), (12, 4, 0)),
        (mixed.add, (U, Q), (8, 3, 0)),
        (mixed.add, (P, Q), (4, 2, 0)),
        (mixed.double, (U,), doubling),
        (mixed.double, (P,), (2, 4, 0)),
        (mixed.normalise, ([U, P, V],), (9, 2, 1)),
        (lim_hwang.add, (U, V), (12, 4, 0)),
        (lim_hwang.add, (U, Q), (8, 3, 0)),
        (lim_hwang.double, (U,), doubling),
        *((chained.double, (U, k), (4 * k, 4 * k + 2, 0)) for k in (1, 2, 7, 20)),
        (mueller, (P, 2), (11, 7, 1)),
        (algorithm_a, (P, 2), (9, 7, 1)),
        *((sakai_sakurai, (P, k), (4 * k + 1, 4 * k + 1, 1)) for k in (1, 2, 7, 20)),
        *((algorithm_b, (P, k), (4 * k + 2, 4 * k - 1, 1)) for k in (2, 3, 7, 20)),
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


@pytest.mark.parametrize("order", [(5, 1), (7, 1), (11, 1), (13, 1), (5, 2)])
def test_the_quick_test_for_a_point_of_order_2(order):
    F, answers = oefec.GF(*order), set()
    for a, b in product(F, repeat=2):
        if 4 * a**3 + 27 * b**2:
            has_root = any(x**3 + a * x + b == 0 for x in F)
            shifted = oefec.EllipticCurve(F, [0, 3, 0, 3 + a, 1 + a + b])  # x + 1 for x
            assert may_have_even_order(shifted.engine.equation) == has_root
            answers.add(has_root)
    assert answers == {True, False}


@pytest.mark.parametrize(
    ("name", "short", "long"),
    [
        ("fourq", "lim-hwang", "edwards"),
        ("b-233", "lopez-dahab", "lambda"),
        ("p-256", "mixed", "mixed"),
    ],
)
def test_a_long_scalar_takes_the_quicker_model(name, short, long):
    E = oefec.curve(name)
    image, times = in_pari(E)
    P = E.random_point(1)
    for k, coordinates in (3**20, short), (3**140, long):
        assert oefec.plan(E, k).coordinates == coordinates
        assert image(k * P) == times(k, P)
