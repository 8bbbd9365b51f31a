"""Lopez and Dahab's formulas, the methods of Lee, Chee, Hwang and Ryou, and the tau-NAF."""

from itertools import product
from math import isqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import BASE_PHI, CPU_PATHS, PATHS, counted, curve_on, field_on, in_pari, m_s_i, scalars

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari
from oefec.formulas import affine
from oefec.integers.recoding.expansion import exact_digits
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.integers.recoding.tau_naf import representatives, tau_digits
from oefec.plans.law import named_law
from oefec.plans.reference import reference_group

PAPERS_CURVES = ["lee-chee-e1", "lee-chee-e2", "lee-chee-e3"]


@pytest.mark.parametrize(
    ("a", "b", "double", "mixed", "full"),
    [
        (1, "x", (4, 5), (9, 4), (13, 6)),
        (0, "x", (4, 5), (9, 4), (13, 5)),
        (1, 1, (3, 5), (9, 4), (13, 6)),
        ("x", "x", (5, 5), (10, 4), (14, 6)),
    ],
)
def test_formulas_cost_what_they_state(a, b, double, mixed, full):
    curve = EllipticCurve(GF(2, 79), [1, a, 0, 0, b])
    E, (P, Q) = curve.engine.equation, (curve.random_point(seed).xy() for seed in range(2))
    group = reference_group(curve.engine.facts, named_law("lopez-dahab"))
    U, V = map(group.double, (P, Q))
    for formula, arguments, cost in [
        (affine.add, (E, P, Q), (2, 1, 1)),
        (affine.add, (E, P, P), (2, 1, 1)),
        (group.double, (U,), (*double, 0)),
        (group.add, (U, Q), (*mixed, 0)),
        (group.add, (U, V), (*full, 0)),
    ]:
        assert m_s_i(counted(formula, *arguments)) == cost, formula


@pytest.mark.parametrize(
    ("name", "degree", "trace"),
    [
        ("lee-chee-e1", 11, -47),
        ("lee-chee-e2", 17, -107),
        ("lee-chee-e3", 16, -95),
        ("k-163", 1, 1),
    ],
)
def test_the_subfield_and_the_trace_are_found(name, degree, trace):
    known = oefec.curve(name)
    E = EllipticCurve(known.base_field(), known.a_invariants())
    assert (E.subfield_trace(), E.cofactor()) == (trace, 2**degree + 1 - trace)
    assert E.subgroup_order() == known.subgroup_order()


@pytest.mark.parametrize("name", ["lee-chee-e1", "k-163", "b-163"])
def test_counts_are_the_plans(name):
    E, k = oefec.curve(name), 3**25
    for method, coordinates in product(E.methods(), ["auto", "affine"]):
        if method not in BASE_PHI[:2] or coordinates == "auto":
            ops = counted(E.generator().multiply, k, method, coordinates=coordinates)
            assert ops == oefec.plan(E, k, method, coordinates=coordinates).cost(), method


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize("name", ["lee-chee-e1", "kobayashi-13", "lee-1k"])
def test_the_proposals_for_every_width_and_way_with_phi(path, name):
    E, k = curve_on(path, oefec.curve(name)), -(5**70)
    image, times = in_pari(E)
    ways = ["auto", "table", *["squaring", "quadrupling"] * (name == "lee-chee-e1")]
    for P in E.generator(), E.random_point(1):
        expected = times(k, P)
        for method, w, way in product(["proposal-1", "proposal-2"], range(1, 8), ways):
            assert image(P.multiply(k, method, w=w, frobenius=way)) == expected


@pytest.mark.parametrize("name", PAPERS_CURVES)
def test_the_digit_half_of_q(name):
    """Where w divides m - 1, as on E2, it takes Proposal 2 a round more than the paper says."""
    E = oefec.curve(name)
    (image, times), P, half = in_pari(E), E.generator(), E.engine.facts.q // 2
    assert oefec.expand(E, half, wrap=False) == [half]
    for method, k in product(BASE_PHI[2:], [half, -half, half + 1]):
        assert image(P.multiply(k, method)) == times(k, P)


@pytest.mark.parametrize("path", PATHS)
def test_algorithm_2_adds_equal_points(path):
    """With the one digit 2, both sums are P when the last step adds them."""
    E = EllipticCurve(field_on(path, 2, 4), [1, 0, 0, 0, "x^2 + x"])
    for P in E.points():
        assert P.multiply(2, "cheon") == P + P
    P = curve_on(path, oefec.curve("lee-chee-e1")).generator()
    assert P.multiply(2049, "cheon") == 2049 * P


@pytest.mark.parametrize("method", BASE_PHI)
def test_the_published_reduction_is_refused_outside_the_subgroup(method):
    E, k = oefec.curve("lee-chee-e1"), 3**110
    assert oefec.plan(E, k, method).requires == "trace zero"
    with pytest.raises(ValueError, match="trace zero"):
        E.random_point(1).multiply(k, method, reduce="trace")


@pytest.mark.parametrize("name", PAPERS_CURVES)
def test_algorithm_1_keeps_to_lemmas_2_and_4(name):
    E, rng = oefec.curve(name), Random(name)
    (image, times), P, q, n = in_pari(E), E.generator(), E.engine.facts.q, E.engine.facts.degree
    for digits, least, longest in ("signed", 1 - q // 2, n + 3), ("nonnegative", 0, n + 5):
        for k in [rng.randrange(E.subgroup_order()) for _ in range(300)]:
            c = oefec.expand(E, k, "trace", digits=digits, wrap=False)
            assert (len(c) <= longest, least <= min(c), max(c) < least + q) == (True,) * 3
        assert image(sum(digit * P.frobenius(i) for i, digit in enumerate(c))) == times(k, P)


@pytest.mark.parametrize("q", [32, 64])
def test_nonnegative_digits_end_exactly_for_traces_up_to_1(q):
    def always_ends(t):
        try:
            for value in product(range(-12, 13), range(-2, 3)):
                assert (
                    FrobeniusRing(q, t).evaluate(
                        exact_digits(FrobeniusRing(q, t), value, signed=False)
                    )
                    == value
                )
        except ValueError as error:
            return "never ends" not in str(error)
        return True

    traces = [t for t in range(-isqrt(4 * q), isqrt(4 * q) + 1) if t % 2]
    assert [always_ends(t) for t in traces] == [t <= 1 for t in traces]


@given(scalars, scalars, st.sampled_from([1, -1]), st.integers(2, 9))
def test_the_tau_naf_has_the_properties_that_define_it(x, y, t, w):
    ring, tau = FrobeniusRing(2, t), pari().Mod(pari().Pol([1, 0]), pari().Pol([1, -t, 2]))
    alphas = {2 * i + 1: a + b * tau for i, (a, b) in enumerate(representatives(ring, w))}
    assert all(
        ((alpha - u) / tau**w).lift().content().denominator() == 1 for u, alpha in alphas.items()
    )
    digits = tau_digits(ring, (x, y), w)
    terms = (alphas[abs(d)] * (d // abs(d)) * tau**i for i, d in enumerate(digits) if d)
    assert sum(terms) == x + y * tau
    assert all(sum(map(bool, digits[i : i + w])) <= 1 for i in range(len(digits)))


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize("name", ["k-163", "k-233"])
def test_the_tau_naf_for_every_width(path, name):
    E, k = curve_on(path, oefec.curve(name)), 7**90
    (image, times), P = in_pari(E), E.random_point(2)
    for w in range(2, 11):
        assert image(P.multiply(k, "tau-naf", w=w)) == times(k, P)
        assert oefec.plan(E, k, "tau-naf", w=w).doublings == 0
    assert oefec.plan(E, k).method == "tau-naf"


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("coefficients", [[1, 0, 0, 0, 1], [1, "x", 0, 0, "x"], ["x", 1, 1, 0, 1]])
def test_abscissas_on_all_of_a_tiny_curve(path, coefficients):
    E = EllipticCurve(field_on(path, 16), coefficients)
    times, to_pari = in_pari(E)[1], PariField(E.base_field()).element
    for P, k in product(E.points()[1:], range(-2, E.order() + 2)):
        x = E.multiply_x(k, P.xy()[0])
        assert x is None if times(k, P) == [0] else to_pari(x) == times(k, P)[0]


def test_proposal_1_wins_where_squarings_are_free():
    E, k = oefec.curve("lee-chee-e1"), 3**110
    normal = E.change_ring(E.base_field().normal_basis())
    with oefec.count_operations() as ops:
        Q = normal(E.generator()).multiply(k, "proposal-1")
    assert k * E.generator() == Q
    rival = oefec.plan(normal, k, "mbb").cost()
    free, usual = ({"M": 1, "I": 12, "S": S} for S in (0, 0.134))
    assert ops.cost(free) < rival.cost(free) < rival.cost(usual) < ops.cost(usual)


def test_ghs_magic_numbers():
    """Those above 1; the paper names the least of them for descent to GF(2)."""
    numbers = [oefec.curve(name).ghs_magic_numbers() for name in PAPERS_CURVES]
    assert [{d: m for d, m in found.items() if m > 1} for found in numbers] == [
        {1: 11, 17: 11},
        {1: 17, 13: 17},
        {1: 15, 17: 15, 2: 8, 34: 8, 4: 4, 68: 4, 8: 2, 136: 2},
    ]
    assert oefec.curve("k-163").ghs_magic_numbers() == {1: 1, 163: 1}


def test_bad_requests_are_refused_with_the_cause():
    P, odd = oefec.curve("lee-chee-e1").generator(), oefec.curve("kobayashi-7").generator()
    supersingular = EllipticCurve(GF(2, 7), [0, 0, 1, 1, 1])
    for call, error, message in [
        (lambda: P.multiply(5, "tau-naf"), ValueError, "Koblitz"),
        (lambda: P.multiply(5, "proposal-2", w=0), ValueError, "at least 1"),
        (lambda: P.multiply(5, "mbb", frobenius="rotation"), ValueError, "quadrupling"),
        (lambda: P.multiply(5, "mbb", reduce=None), ValueError, "reduce"),
        (lambda: odd.multiply(5, "mueller"), ValueError, "q / 2 additions"),
        (lambda: odd.multiply(5, "mbb", frobenius="squaring"), ValueError, "characteristic 2"),
        (lambda: odd.multiply(5, coordinates="lopez-dahab"), ValueError, "characteristic 2"),
        (lambda: oefec.plan(supersingular, 5, coordinates="lopez-dahab"), ValueError, "ordinary"),
        (lambda: oefec.plan(oefec.curve("b-163"), 5, "mbb"), ValueError, "proper subfield"),
        (supersingular.ghs_magic_numbers, ValueError, "ordinary"),
    ]:
        with pytest.raises(error, match=message):
            call()
