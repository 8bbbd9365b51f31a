"""Isomorphisms, twists and isogenies, beside PARI and beside plain enumeration."""

import pickle
from collections import Counter
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import product
from random import Random

import pytest
from support import TINY_CURVES, counted, field_on

from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari


@pytest.mark.parametrize("q", [2, 4, 8, 3, 9, 27, 5, 7, 11, 13])
def test_the_twists_are_all_the_classes(q):
    """The classes with one j weigh 1 together, each by 1 / its automorphisms."""
    F = GF(q)
    for j in {F(0), F(1728 % F.characteristic()), F.from_integer(q - 1)}:
        twists = EllipticCurve(j=j).twists()
        assert {E.j_invariant() for E in twists} == {j}
        assert sum(Fraction(1, len(E.automorphisms())) for E in twists) == 1
        assert sum(E.is_isomorphic(T) for E, T in product(twists, repeat=2)) == len(twists)


@pytest.mark.parametrize(("p", "m", "equation"), TINY_CURVES)
def test_a_change_of_variables_is_found_again(p, m, equation):
    F, rng = GF(p, m), Random(p + m)
    E, bridge = EllipticCurve(F, equation), PariField(F)
    change = (F.random_element(rng) or F(1), *(F.random_element(rng) for _ in range(3)))
    f, theirs = E.isomorphism(*change), [*map(bridge.element, change)]
    moved, P = f.codomain(), E.random_point(rng)
    assert bridge.curve(moved)[:5] == bridge.curve(E).ellchangecurve(theirs)[:5]
    assert bridge.point(f(P)) == pari().ellchangepoint(bridge.point(P), theirs)
    assert change in [g.tuple() for g in E.isomorphisms(moved)]
    identity, minus, *_ = automorphisms = E.automorphisms()
    assert {(f * g).tuple() for g in automorphisms} == {g.tuple() for g in E.isomorphisms(moved)}
    assert (~f * f, minus(P), minus) == (identity, -P, E.scalar_multiplication(-1))


@pytest.mark.parametrize(("p", "m", "equation"), [*TINY_CURVES[2:], (29, 1, [4, 7])])
def test_velus_formulas_agree_with_pari(p, m, equation):
    E = EllipticCurve(field_on("python" if p == 29 else "portable", p, m), equation)
    bridge, points = PariField(E.base_field()), E.points()
    by_order = {P.order(): P for P in points if P.order() < 12}
    for n, K in by_order.items():
        f, P = E.isogeny(K), points[-1]
        image, maps = pari().ellisogeny(bridge.curve(E), bridge.point(K))
        assert [*map(bridge.element, f.codomain().a_invariants())] == [*image[:5]]
        assert bridge.point(f(P)) == pari().ellisogenyapply(maps, bridge.point(P))
        assert f.kernel_points() == sorted(k * K for k in range(n))
        assert f == E.isogeny(f.kernel_polynomial(), degree=n) == pickle.loads(pickle.dumps(f))
        assert f.dual() * f == E.scalar_multiplication(n) != -f.dual() * f
        assert reduce(lambda Q, step: step(Q), f.factors(), P) == f(P)
        if f(P):
            assert tuple(g(*P.xy()) for g in f.rational_maps()) == f(P).xy()


def test_kernels_of_two_generators_and_of_points_outside_the_field():
    E = EllipticCurve(GF(101), [1, 2, 3, 4, 6])
    for n in 2, 3, 4:
        whole = E.division_polynomial(n).monic()
        assert E.isogeny(whole, codomain=E) in (
            E.scalar_multiplication(n),
            E.scalar_multiplication(-n),
        )
        assert E.isogeny(whole).dual() * E.isogeny(whole) == E.scalar_multiplication(n * n)
    E = EllipticCurve(GF(11, 2), [1, 0])
    A, B = E.torsion_basis(12)
    f = E.isogeny([2 * A, 4 * B, 6 * A])
    assert (f.degree(), f(2 * A + 4 * B), f(A).order(), f(B).order()) == (18, 0, 2, 4)
    for wrong in [1, 1], [0, 0, 1], [0]:
        with pytest.raises(ValueError, match="no kernel"):
            E.isogeny(wrong)


@pytest.mark.parametrize(("p", "m"), [(2, 3), (3, 2), (61, 1)])
def test_isogenies_of_prime_degree_lead_to_the_roots_of_the_modular_polynomial(p, m):
    F, rng, sizes = GF(p, m), Random(0), Counter()
    bridge = PariField(F)
    for _, prime in product(range(8), (2, 3, 5, 7)):
        E = EllipticCurve(j=F.random_element(rng))
        if E.is_ordinary() and E.j_invariant() not in (0, 1728 % p) and prime != p:
            modular = pari().substpol(
                pari().polmodular(prime), "y", bridge.element(E.j_invariant())
            )
            found = E.isogenies_prime_degree(prime)
            assert {f.degree() for f in found} <= {prime}
            ends = {str(bridge.element(f.codomain().j_invariant())) for f in found}
            assert ends == {*map(str, pari().polrootsmod(modular))}
            sizes[len(found)] += 1
    assert sizes[0] >= 1 <= sizes[2]


def test_a_smooth_degree_of_any_size(without_pari):
    p = 2**61 * 3**25 * 103 - 1
    E = EllipticCurve(GF(p, 2), [0, 6, 0, 1, 0])
    (A, B), (P, Q) = E.torsion_basis(2**61), E.torsion_basis(3**25)
    f = E.isogeny(A + 5 * B, algorithm="factored", model="montgomery")
    assert (f.degree(), f.codomain().a4(), f.codomain().order()) == (2**61, 1, (p + 1) ** 2)
    assert f(P).weil_pairing(f(Q), 3**25) == P.weil_pairing(Q, 3**25) ** 2**61
    assert f.dual()(f(P)) == 2**61 * P
    assert counted(f, P).field.inv == 61
    with pytest.raises(ValueError, match="written out for degrees up to 1,024"):
        f.rational_maps()


def test_a_large_prime_degree():
    E = EllipticCurve(GF(1531), [1, 0])
    f, P = E.isogeny(E.generator()), E.gen(0)
    assert (f.degree(), f(P).order(), f.dual()(f(P))) == (383, 4, 383 * P)
    with pytest.raises(ValueError, match="prime factors up to 16,384"):
        (E := EllipticCurve(GF(2**31 - 1), [1, 5])).isogeny(E.generator())


def test_frobenius_maps_and_multiplications_as_formulas():
    E = EllipticCurve(GF(3, 3), [1, "x", 1, 0, 2])
    P, f = E.random_point(1), E.frobenius_isogeny()
    assert f(P).xy() == (P.x() ** 3, P.y() ** 3) == tuple(g(*P.xy()) for g in f.rational_maps())
    assert (f.is_separable(), E.frobenius_endomorphism()(P)) == (False, P)
    assert E.frobenius_endomorphism() == f.codomain().frobenius_isogeny(2) * f
    for n in -2, 3, 5:
        X, Y = pickle.loads(pickle.dumps(E.multiplication_by_m(n)))
        assert (X(P.x()), Y(*P.xy())) == (n * P).xy()


def test_models_are_isomorphic():
    found = Counter()
    for F, a, b in product((GF(13), GF(9)), range(6), range(6)):
        with suppress(ValueError):
            E = EllipticCurve(F, [1, a, 1, F.gen(), b])
            assert E.short_weierstrass_model(False).is_isomorphic(E)
            short = E.short_weierstrass_model()
            assert (short.is_isomorphic(E), short.a_invariants()[:3]) == (True, (0, 0, 0))
            found["short"] += 1
            M, f = E.montgomery_model(morphism=True)
            assert (
                M == f.codomain() == EllipticCurve(F, [0, M.a2(), 0, 1, 0]) == M.montgomery_model()
            )
            found["Montgomery"] += 1
    assert found["short"] > found["Montgomery"] > 1


@pytest.mark.parametrize("values", [(), ([],), (1, 0, 0, 0, 0)])
def test_a_change_of_variables_has_one_to_four_values(values):
    with pytest.raises(TypeError, match="a change of variables is u, r, s and t"):
        EllipticCurve(GF(11), [1, 1]).change_weierstrass_model(*values)
