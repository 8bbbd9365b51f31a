"""Which curves a search skips, and the weak ones that it finds on request, against PARI."""

import re
from contextlib import suppress
from itertools import combinations, product

import pytest
from support import every_curve, pari_order

from oefec import GF, EllipticCurve, find_curves
from oefec.explore.attacks import transfer_beats_rho
from oefec.explore.pari_bridge import PariField, pari


def in_pari(E):
    return PariField(E.base_field()).curve(E)


def are_isomorphic(E, other):
    """In PARI: is there a u that scales c4 by u^4 and c6 by u^6? Below characteristic 5, for
    ordinary curves, the j-invariant and the order decide."""
    A, B = in_pari(E), in_pari(other)
    if A.j() != B.j() or E.base_field().characteristic() <= 3:
        return A.j() == B.j() and A.ellcard() == B.ellcard()
    u = pari()("'x")
    return len(pari().gcd(A[9] * u**4 - B[9], A[10] * u**6 - B[10]).polrootsmod()) > 0


def assert_one_of_each_class(found, wanted):
    assert not any(are_isomorphic(*pair) for pair in combinations(found, 2))
    assert all(any(are_isomorphic(E, other) for other in found) for E in wanted)
    assert set(found) <= set(wanted)


def all_curves(F, equations):
    curves = []
    for equation in equations:
        with suppress(ValueError):  # singular
            curves.append(EllipticCurve(F, equation))
    return curves


@pytest.mark.parametrize(("p", "m"), [(211, 5), (229, 5), (53, 1), (103, 2), (101, 2), (139, 1)])
def test_a_search_gives_each_sound_class_once(p, m):
    F, wanted = GF(p, m), []
    for E in all_curves(F, ([-3, b] for b in range(p))):
        cofactor = p + 1 - E.subfield_trace() if m > 1 else 1
        n = pari_order(E) // cofactor
        is_weak = in_pari(E).ellissupersingular() or transfer_beats_rho(p, m, n)
        if pari().isprime(n) and n >= cofactor and not is_weak:
            wanted.append(E)
    assert len(wanted) > 1
    assert_one_of_each_class(every_curve(F), wanted)


@pytest.mark.parametrize(
    ("F", "count"), [(GF(2**14 - 3, 13), 100), (GF(31, 6), 20), (GF(2, 35), 10), (GF(3, 20), 10)]
)
def test_no_two_curves_are_isomorphic(F, count):
    curves = find_curves(F, count)
    alike = [(A, B) for A, B in combinations(curves, 2) if A.subgroup_order() == B.subgroup_order()]
    assert alike
    assert not any(are_isomorphic(*pair) for pair in alike)


def test_weak_curves_are_skipped():
    assert not any(in_pari(E).ellissupersingular() for E in every_curve(GF(1861, 31)))
    assert 53 not in [pari_order(E) for E in every_curve(GF(53))]
    # 10,006 points are twice a prime that divides p - 1: the embedding degree is 1.
    assert pari_order(EllipticCurve(GF(10007), [-3, 376])) == 10006
    orders = {E.order() for E in every_curve(GF(10007), cofactor=2)}
    assert min(orders) < 10006 < max(orders)
    assert 10006 not in orders


def mass(curves):
    """Each class counts 1 / #Aut(E)."""
    total = 0
    for E in curves:
        q, j = E.base_field().order(), E.j_invariant()
        total += pari()(1) / pari().gcd(6 if j == 0 else 4 if not j - 1728 else 2, q - 1)
    return total


@pytest.mark.parametrize("p", [5, 7, 11, 13, 53, 101, 1861])
def test_all_supersingular_curves_over_a_prime_field_are_found(p):
    curves = every_curve(GF(p), weak="supersingular")
    assert {pari_order(E) for E in curves} == {E.order() for E in curves} == {p + 1}
    assert not any(are_isomorphic(*pair) for pair in combinations(curves, 2))
    assert 2 * mass(curves) == pari().qfbhclassno(4 * p)  # Deuring


@pytest.mark.parametrize("p", [5, 11, 13, 37, 103])
def test_all_supersingular_curves_over_a_quadratic_field_are_found(p):
    curves = every_curve(GF(p, 2), weak="supersingular", subfield_degree=2)
    assert all(E.order() == pari_order(E) and E.order() % p == 1 for E in curves)
    assert not any(are_isomorphic(*pair) for pair in combinations(curves, 2))
    assert mass(curves) == p // 12 + {1: 0, 5: 1, 7: 1, 11: 2}[p % 12]


@pytest.mark.parametrize(
    ("p", "m", "degree", "classes"),
    [
        *[(2, 1, 1, 3), (2, 2, 2, 7), (2, 163, 1, 3), (2, 8, 8, 7), (2, 2, 1, 2), (2, 67, 67, 3)],
        *[(3, 1, 1, 4), (3, 2, 2, 6), (3, 97, 1, 4), (3, 10, 2, 6), (3, 2, 1, 2), (11, 2, 1, 2)],
    ],
)
def test_the_numbers_of_supersingular_classes(p, m, degree, classes):
    """Schoof's, and fewer where a quadratic extension makes twists alike."""
    curves = every_curve(GF(p, m), weak="supersingular", subfield_degree=degree)
    assert len(curves) == classes
    assert all(E.order() == pari_order(E) and in_pari(E).ellissupersingular() for E in curves)


@pytest.mark.parametrize("F", [GF(1861, 31), GF(2**255 - 19), GF(2**89 - 1, 2), GF(2**31 - 1, 6)])
def test_supersingular_curves_over_large_fields(F):
    for options in {}, {"a": -3}:
        curves = find_curves(F, 2, weak="supersingular", **options)
        assert not are_isomorphic(*curves)
        for E in curves:
            assert in_pari(E).ellissupersingular()
            assert E.order() == pari_order(E)
            assert not options or E.a_invariants()[3] == F(-3)


@pytest.mark.parametrize(("p", "m"), [(5, 1), (7, 1), (53, 1), (61, 1), (1009, 1), (7, 2), (5, 3)])
def test_all_anomalous_curves_over_a_small_field_are_found(p, m):
    curves = every_curve(GF(p, m), weak="anomalous")
    assert {(pari_order(E), E.order(), E.subgroup_order()) for E in curves} == {(p**m, p**m, p)}
    assert not any(are_isomorphic(*pair) for pair in combinations(curves, 2))
    assert 2 * mass(curves) == pari().qfbhclassno(4 * p**m - 1)


@pytest.mark.parametrize(
    "q", [2, 3, 2**7, 3**5, 2**17, 3**10, 65537, 257**2, 2**25 - 141, 2**31 - 1]
)
def test_anomalous_curves_are_found(q):
    [E] = find_curves(GF(q), weak="anomalous")
    assert pari_order(E) == E.order() == q


def test_sifting_misses_no_anomalous_curve():
    p = 16411
    wanted = [
        b for b in range(p) if b not in (2, p - 2) and pari().ellinit([-3, b], p).ellap() == 1
    ]
    found = [int(E.a_invariants()[4]) for E in every_curve(GF(p), weak="anomalous")]
    assert sorted(found) == wanted != []


def test_a_field_out_of_reach_names_one_with_anomalous_curves():
    with pytest.raises(ValueError, match="out of reach") as refusal:
        find_curves(GF(2**127 - 1), weak="anomalous")
    p = int(re.search(r"GF\((\d+)\)", str(refusal.value))[1])
    [E] = find_curves(GF(p), weak="anomalous")
    assert (p.bit_length(), pari_order(E)) == (127, p)


@pytest.mark.parametrize(("p", "m"), [(101, 1), (103, 1), (103, 2), (1009, 2)])
def test_a_search_gives_each_smooth_class_once(p, m):
    F, bound = GF(p, m), max(7, p ** (m / 4))
    curves = all_curves(F, product([-3], range(p)))
    wanted = [E for E in curves if max(pari().factor(pari_order(E))[0]) <= bound]
    assert wanted
    assert_one_of_each_class(every_curve(F, weak="smooth"), wanted)


@pytest.mark.parametrize(
    ("F", "degree"), [(GF(2**31 - 1), 1), (GF(2**14 - 3, 13), 1), (GF(2, 40), 20), (GF(2, 67), 67)]
)
def test_smooth_curves_are_found(F, degree):
    [E] = find_curves(F, weak="smooth", subfield_degree=degree)
    assert E.subgroup_order() == max(pari().factor(pari_order(E))[0])
    assert E.subgroup_order() ** 4 <= F.order()
    assert find_curves(F, weak="smooth", subfield_degree=degree, jobs=2) == [E]
