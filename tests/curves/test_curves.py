"""Curves: orders, subgroups, points, twists, and refusals."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from hashlib import shake_256
from itertools import product
from math import gcd, prod
from operator import mul
from random import Random

import numpy as np
import pytest
import sympy
from hypothesis import given
from support import PATHS, curve_on, curves, field_parameters, seeds

import oefec
from oefec import GF, EllipticCurve
from oefec.engine import orders
from oefec.engine.point_counting import only_trace, trace_over
from oefec.explore.pari_bridge import PariField, pari
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.integers import factoring as _factoring


def in_pari(E):
    return PariField(E.base_field()).curve(E)


def pari_order(E):
    return int(pari().ellcard(in_pari(E)))


def test_the_catalogue_is_found_again_from_the_equations(E):
    assert pari_order(E) == E.order() == E.subgroup_order() * E.cofactor()
    bare = EllipticCurve(E.base_field(), E.a_invariants())
    assert bare.subfield_trace() == {7: 38703, 13: 176}[E.base_field().degree()]
    assert (bare.order(), bare.subgroup_order()) == (E.order(), E.subgroup_order())
    assert bare.generator().order() == E.generator().order() == E.subgroup_order()


@given(curves(field_parameters(bits=(2, 3, 4, 6, 8, 11, 16, 24, 36), most=6), subfield=1))
def test_point_counting_over_the_prime_field(E):
    base = E.change_ring(GF(E.base_field().characteristic()))
    assert E.subfield_trace() == pari().ellap(in_pari(base))
    assert E.order() == pari_order(E)


@given(curves(field_parameters(bits=(2, 2, 3, 4, 5), most=8)), seeds)
def test_orders_twists_and_subgroups_of_any_small_curve(E, seed):
    bridge, order = PariField(E.base_field()), pari_order(E)
    twist, P = E.quadratic_twist(), E.random_point(seed)
    assert E.order() == order == 2 * E.base_field().order() + 2 - pari_order(twist)
    assert bridge.element(E.j_invariant()) == in_pari(E).j() == in_pari(twist).j()
    assert pari().ellisoncurve(in_pari(E), bridge.point(P))
    assert P.order() == pari().ellorder(in_pari(E), bridge.point(P))
    if order > 1:
        assert E.subgroup_order() == max(pari().factor(order)[0])
        for Q in E.generator(), E.random_point(seed, subgroup=True):
            assert pari().ellorder(in_pari(E), bridge.point(Q)) == E.subgroup_order()
            assert Q.multiply(3**40, "binary") == 3**40 * Q


@pytest.mark.parametrize("p", [47, 53, 61, 73, 101, 197, 229, 257])
def test_point_counting_where_groups_have_a_small_exponent(p):
    """j = 0 and 1728 give the groups Z/n x Z/n, on which one curve alone leaves the trace open."""
    for a, b in [*product([0], range(1, 14)), *product(range(1, 14), [0])]:
        E = EllipticCurve(GF(p), [a, b])
        assert E.order() == pari_order(E)


def test_a_generator_where_no_small_x_lifts():
    E = EllipticCurve(GF(2, 79), [0, 0, 1, 1, 1])
    G = PariField(E.base_field()).point(E.generator())
    assert G != [0] == pari().ellmul(in_pari(E), G, E.subgroup_order())


def test_derived_generators_follow_the_documented_rule():
    E = EllipticCurve(GF(2**31 - 1, 7), [0, 5])
    digests = (shake_256(b"%d" % i).digest(28 + 8) for i in range(50))
    xs = (E.base_field().from_integer(int.from_bytes(d, "big") % (2**31 - 1) ** 7) for d in digests)
    assert E.generator() == E.cofactor() * E.lift_x(next(x for x in xs if (x**3 + 5).is_square()))


def test_orders_carry_over_to_curves_that_cannot_be_counted():
    twist = EllipticCurve(GF(2**31 - 1, 4), [-3, 5]).quadratic_twist()
    assert twist.order() == pari_order(twist)
    p = 2**127 - 1
    assert EllipticCurve(GF(p), [1, 0], order=p + 1).change_ring(GF(p, 3)).order() == p**3 + 1


def test_zero_and_pairs_stand_for_points(E):
    P = E.generator()
    assert P + 0 == 0 + P == P != 0 == E(0)
    assert (P - 0, 0 - P) == (P, -P)
    assert hash(E(0)) == hash(0)
    assert [P.xy() in E, 0 in E, (1, 1) in E, "P" in E] == [True, True, False, False]


def test_a_subgroup_of_rank_two():
    E = EllipticCurve(GF(7), [0, 2])
    assert pari().ellgroup(in_pari(E)) == [3, 3]
    assert E.generator().order() == E.random_point(1, subgroup=True).order() == 3


def test_the_twist_of_a_subfield_curve_is_one(E):
    twist = E.quadratic_twist()
    assert twist.subfield_trace() == -E.subfield_trace()
    assert twist.order() == pari_order(twist)


@pytest.mark.parametrize("coefficients", [[1, 0, 0, "x", 1], [0, 0, 1, 1, 1]])
@pytest.mark.parametrize("q", [16, 27, 32, 49])
def test_lift_x_gives_the_smaller_root(q, coefficients):
    E = EllipticCurve(GF(q), coefficients)
    for x in E.base_field():
        roots = [y for y in E.base_field() if E.engine.equation.contains(x, y)]
        if roots:
            assert E.lift_x(x).xy() == (x, roots[0])
        else:
            with pytest.raises(ValueError, match="no point"):
                E.lift_x(x)


def test_one_seed_gives_one_point_on_every_path(E):
    for subgroup, make in product([False, True], [int, np.random.default_rng]):
        assert len({curve_on(path, E).random_point(make(3), subgroup) for path in PATHS}) == 1


def test_random_points_are_uniform():
    E, rng = EllipticCurve(GF(13), [-1, 0]), Random(1)
    drawn = Counter(E.random_point(rng) for _ in range(2800))
    assert set(drawn) == set(E.points()[1:])
    assert all(320 < count < 480 for count in drawn.values())  # 400, within four deviations


@pytest.mark.parametrize("path", PATHS)
def test_points_of_equal_curves_mix(E, path):
    other = curve_on(path, E)
    P, Q = E.random_point(1), other.random_point(2)
    assert other == E
    assert hash(other) == hash(E)
    assert P + Q == Q + P == P + E(Q)
    assert oefec.plan(other, 9**50, "wnaf").run(P) == 9**50 * P


def test_scalars_of_other_types(E):
    P = E.generator()
    for k in np.int64(-(2**63)), np.uint64(2**64 - 1), sympy.Integer(3**99), True:
        assert k * P == P * k == P.multiply(k) == int(k) * P
    for k in 2.0, np.float64(2), "2", E.base_field()(2), P:
        with pytest.raises(TypeError):
            k * P


def test_change_ring_lifts_a_curve_and_its_points():
    base = EllipticCurve(GF(2**14 - 3), [-3, -172])
    E, P = base.change_ring(GF(2**14 - 3, 13)), base.random_point(1)
    assert oefec.curve("kobayashi-13") == E
    assert 77 * E(P) == E(77 * P)
    with pytest.raises(ValueError, match="characteristic"):
        base.change_ring(GF(7))
    with pytest.raises(ValueError, match=r"do not lie in GF\(p\)"):
        EllipticCurve(GF(7, 2), [1, "x"]).change_ring(GF(7, 3))


@pytest.fixture(scope="module")
def large():
    """A curve beyond our point counting, with its order from PARI."""
    F = GF(2**89 - 1)
    order = pari_order(EllipticCurve(F, [1, 5]))
    return F, order, int(max(pari().factor(order)[0]))


def test_stated_orders_are_verified(large, without_pari):
    F, order, prime = large
    E = EllipticCurve(F, [1, 5], order=order)
    assert E.subgroup_order() == prime
    assert E.quadratic_twist().order() == 2 * F.order() + 2 - order
    G = E.generator()
    assert EllipticCurve(F, [1, 5], order=order, generator=(-G).xy()).generator() == -G
    smaller = int(pari().factor(order)[0][0])
    for options, message in [
        ({"order": order + 2}, "does not have"),
        ({"order": 2 * order}, "Hasse"),
        ({"order": order, "subgroup_order": order}, "prime"),
        ({"order": order, "subgroup_order": 2**61 - 1}, "does not divide"),
        ({"order": order, "subgroup_order": smaller, "generator": G}, "stated order"),
        ({"order": order, "subgroup_order": order, "generator": G}, "stated order"),
        ({"generator": 0}, "infinity"),
        ({"order": order, "generator": (1, 1)}, "not on the curve"),
    ]:
        with pytest.raises(ValueError, match=message):
            EllipticCurve(F, [1, 5], **options)
    with pytest.raises(ValueError, match="has 18 points"):
        EllipticCurve(GF(13), [1, 1], order=17)


@pytest.mark.parametrize(
    ("p", "m", "coefficients"),
    [(2**89 - 1, 1, [1, 5]), (2**31 - 1, 3, [1, "x"]), (2, 79, [1, 0, 0, 0, "x"])],
)
def test_pari_counts_any_other_curve_from_any_thread(p, m, coefficients):
    E = EllipticCurve(GF(p, m), coefficients)
    with ThreadPoolExecutor(1) as pool:
        order = pool.submit(E.order).result()
    assert EllipticCurve(GF(p, m), coefficients, order=order).order() == pari_order(E)


@pytest.mark.parametrize("q", [53, 64, 81, 1021, 2**11, 2**32 - 5, 2**64 - 59])
def test_the_kernel_counts_as_the_reference_does(q):
    rng, F, answers = Random(q), GF(q), 0
    for _ in range(1 if q > 2**32 else 60):
        invariants = (F(1), *(F.random_element(rng) for _ in range(4)))
        if Weierstrass(invariants).discriminant():
            t = only_trace(Subfield(F, F.degree()), invariants, rng)
            assert t in (None, q + 1 - pari_order(EllipticCurve(F, invariants)))
            answers += t == trace_over(Subfield(F, F.degree()), Weierstrass(invariants))
    assert answers


def test_a_large_prime_gives_the_order():
    p = 2**192 - 2**64 - 1  # P-192 of FIPS 186
    b = 0x64210519E59C80E70FA7E9AB72243049FEB8DEECC146B9B1
    n = 0xFFFFFFFFFFFFFFFFFFFFFFFF99DEF836146BC9B1B4D22831
    assert EllipticCurve(GF(p), [-3, b], subgroup_order=n).order() == n
    with pytest.raises(ValueError, match="does not divide"):
        EllipticCurve(GF(p), [-3, b + 1], subgroup_order=n)


def test_factoring_is_time_boxed(monkeypatch):
    F = GF(2**29 - 3, 7)
    b = 19
    *_, second, prime = map(int, pari().factor(EllipticCurve(F, [-3, b]).order())[0])
    assert second > 2**70
    monkeypatch.setattr(orders, "FACTORING_SECONDS", 0.01)
    E = EllipticCurve(F, [-3, b])
    for call in E.subgroup_order, E.random_point(1).order:
        with pytest.raises(ValueError, match="subgroup_order="):
            call()
    P = E.random_point(1)
    assert P.multiply(3**200, "binary") == 3**200 * P
    assert EllipticCurve(F, [-3, b], subgroup_order=prime).generator().order() == prime


def test_bad_curves_and_points_are_refused_with_the_cause(without_pari):
    F = GF(13, 3)
    E = EllipticCurve(F, [1, 1])
    for call, error, message in [
        (lambda: EllipticCurve(F, [-3, 2]), ValueError, "singular"),
        (lambda: EllipticCurve(GF(8), [1, 1]), ValueError, "a1 or a3"),
        (lambda: EllipticCurve(F, [1, 2, 3]), ValueError, "2 coefficients"),
        (lambda: EllipticCurve(F, [1, 2.0]), TypeError, "float"),
        (lambda: EllipticCurve(F, [1, GF(7)(1)]), TypeError, "two different fields"),
        (lambda: EllipticCurve(F, {"a": -3, "b": 5}), TypeError, "a list"),
        (lambda: EllipticCurve(13, [1, 1]), TypeError, "made by GF"),
        (lambda: E(1, 1), ValueError, "not on the curve"),
        (lambda: E(F(1), F(1)), ValueError, "not on the curve"),
        (lambda: E(5), TypeError, r"E\(x, y\)"),
        (E(0).xy, ValueError, "infinity"),
        (lambda: E(0, 1) + EllipticCurve(F, [2, 1])(0, 1), TypeError, "two different curves"),
        (lambda: E(0, 1).double(-1), ValueError, "at least 0"),
        (oefec.curve("kobayashi-7").points, ValueError, r"2\^20"),
        (lambda: oefec.curve("p-999"), ValueError, "kobayashi-7"),
        (EllipticCurve(GF(2), [0, 0, 1, 1, 1]).generator, ValueError, "no prime subgroup"),
        (EllipticCurve(GF(2**89 - 1), [1, 5]).order, ValueError, "pass order=.*cypari2"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_membership_across_fields():
    assert GF(49)(4) in GF(7)
    assert GF(7)(4) in GF(49)
    assert GF(49)(4) == GF(343)(GF(49)(4)) == GF(343)(4)
    assert not any(a in GF(7) for a in (GF(49).gen(), GF(11)(4), "4"))
    assert GF(7, 4).gen() not in GF(49)
    assert GF(49).gen() in GF(7, 4)
    E = EllipticCurve(GF(7), [1, 1])
    large = E.change_ring(GF(49))
    assert [Q for Q in large.points() if Q in E] == E.points()
    assert all(P in large for P in E.points())
    assert E(0, 1) not in EllipticCurve(GF(49), [2, 1])


def test_a_seed_and_its_negative_differ(E):
    assert len({E.random_point(seed) for seed in (5, -5, 5, -5)}) == 2
    assert E.base_point(5) != E.base_point(-5)


def isomorphism_class(E):
    """By every change of variables: Silverman, Table 3.1."""
    F, (a1, a2, a3, a4, a6) = E.base_field(), E.a_invariants()
    moved = {
        (
            a1 + 2 * s,
            a2 - s * a1 + 3 * r - s * s,
            a3 + r * a1 + 2 * t,
            a4 - s * a3 + 2 * r * a2 - (t + r * s) * a1 + 3 * r * r - 2 * s * t,
            a6 + r * a4 + r * r * a2 + r**3 - t * a3 - t * t - r * t * a1,
        )
        for r, s, t in product(F, repeat=3)
    }
    scales = [[v**i for i in (1, 2, 3, 4, 6)] for v in F if v]
    return {tuple(map(mul, invariants, scale)) for invariants in moved for scale in scales}


@pytest.mark.parametrize("q", [2, 3, 4, 5, 7])
def test_the_twist_is_not_isomorphic_if_any_is_not(q):
    F, seen, classes = GF(q), set(), []
    for invariants in product(F, repeat=5):
        if invariants not in seen and Weierstrass(invariants).discriminant():
            E = EllipticCurve(F, invariants)
            classes.append((E, members := isomorphism_class(E)))
            seen |= members
    assert len(classes) == {2: 5, 3: 8, 4: 13, 5: 12, 7: 18}[q]  # Schoof's counts
    for E, members in classes:
        twins = [
            others
            for C, others in classes
            if C.j_invariant() == E.j_invariant() and pari_order(C) + pari_order(E) == 2 * q + 2
        ]
        twins = [others for others in twins if others is not members] or [members]
        for invariants in sorted(members, key=str)[:: len(members) // 4 + 1]:
            twist = EllipticCurve(F, invariants).quadratic_twist()
            assert any(twist.a_invariants() in others for others in twins)


def test_the_twist_for_j_1728():
    for F in GF(7), GF(27), GF(2**31 - 1, 3):
        assert EllipticCurve(F, [1, 0]).quadratic_twist() == EllipticCurve(F, [-1, 0])


@pytest.mark.parametrize(("p", "a", "b"), [(101, 1, 5), (7, 0, 2), (73, -1, 0)])
def test_the_subgroup_is_that_of_any_stated_generator(p, a, b):
    """The last two groups are not cyclic."""
    whole, rng = EllipticCurve(GF(p), [a, b]), Random(p)
    for G in whole.points()[1::3]:
        n = int(pari().ellorder(in_pari(whole), PariField(GF(p)).point(G)))
        members = {k * G for k in range(1, n)}
        for options in {}, {"subgroup_order": n}:
            E = pickle.loads(pickle.dumps(EllipticCurve(GF(p), [a, b], generator=G, **options)))
            assert prod(r**e for r, e in E.engine.orders.group_factors(0).primes.items()) == n
            assert (E.generator(), E.subgroup_order(), E.cofactor()) == (G, n, whole.order() // n)
            assert {E.random_point(rng, subgroup=True) for _ in range(9)} <= members
            assert (2 * E.generator()).order() == n // gcd(n, 2)
            if pari().isprime(n):
                assert {E.base_point(rng) for _ in range(9)} <= members
                assert EllipticCurve(GF(p), [a, b], subgroup_order=n).generator().order() == n
            else:
                with pytest.raises(ValueError, match="prime order"):
                    E.base_point()


def test_a_stated_prime_need_not_be_the_largest():
    """G2 of BLS12-381, whose cofactor has a prime factor of 448 bits."""
    z = -0xD201000000010000
    r = z**4 - z**2 + 1
    h = (z**8 - 4 * z**7 + 5 * z**6 - 4 * z**4 + 6 * z**3 - 4 * z**2 - 4 * z + 13) // 9
    F = GF((z - 1) ** 2 * r // 3 + z, 2, "x^2 + 1")
    E = EllipticCurve(F, [0, [4, 4]], order=r * h, subgroup_order=r)
    for P in E.generator(), E.random_point(1, subgroup=True), E.base_point(1):
        assert P != 0 == r * P
    assert (E.cofactor(), EllipticCurve(F, [0, [4, 4]], generator=P).generator()) == (h, P)


def test_a_small_order_needs_no_count_and_no_long_factoring(without_pari, monkeypatch):
    E = EllipticCurve(GF(2**255 - 19), [0, 486662, 0, 1, 0])
    assert (E(0, 0).order(), E.lift_x(1).order()) == (2, 4)
    assert EllipticCurve(E.base_field(), E.a_invariants(), generator=(0, 0)).subgroup_order() == 2
    with pytest.raises(ValueError, match="pass order="):
        E.lift_x(9).order()
    monkeypatch.setattr(_factoring, "run_apart", None)
    base = EllipticCurve(GF(2**31 - 1), [1, 7])
    P = base.random_point(1)
    assert base.change_ring(GF(2**31 - 1, 31))(P).order() == P.order()


def test_factoring_uses_the_sieve_and_the_subfields():
    twist = EllipticCurve(GF(3, 97), [-1, 1]).quadratic_twist()
    assert twist.subgroup_order() == 1989549405617260510054951
    E = EllipticCurve(GF(2**13 - 1, 24), [1, 3])
    for curve in E, E.quadratic_twist():
        parts = curve.engine.orders.parts()
        assert prod(parts) == curve.order()
        assert curve.subgroup_order() == max(int(max(pari().factor(n)[0])) for n in parts if n > 1)
    n, large = 2**61 - 1, 2**521 - 1
    assert _factoring.factor([n**3 * 12, large**2 * 1099511627791], 60) == (
        {2: 2, 3: 1, 1099511627791: 1, n: 3, large: 2},
        1,
    )
