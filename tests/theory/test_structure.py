"""Orders, group structure and division, beside PARI and beside plain enumeration."""

import pickle
from collections import Counter
from random import Random

import pytest
from support import TINY_CURVES, field_on, pari_order

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari

# Z/8 x Z/4, Z/12 x Z/12, Z/9 x Z/3 and Z/7 x Z/7
NOT_CYCLIC = [(29, 1, [4, 7]), (11, 2, [1, 0]), (19, 1, [0, 5]), (43, 1, [0, 3])]


def in_pari(E):
    return PariField(E.base_field()).curve(E)


@pytest.mark.parametrize(("p", "m", "equation"), [*TINY_CURVES, *NOT_CYCLIC])
def test_the_generators_reach_each_point_once(p, m, equation):
    E = EllipticCurve(field_on("python" if p == 19 else "portable", p, m), equation)
    A, points = E.abelian_group(), E.points()
    assert (
        A.generator_orders() == tuple(in_pari(E).ellgroup()) == tuple(G.order() for G in E.gens())
    )
    assert sorted(A) == points == list(E) == sorted(set(points))
    assert E.is_supersingular() == bool(in_pari(E).ellissupersingular()) != E.is_ordinary()
    assert 2 ** E.two_torsion_rank() == A.torsion_subgroup(2).order()
    for P in points[:: len(points) // 4 + 1]:
        assert sum((k * G for k, G in zip(A.discrete_log(P), A.gens(), strict=True)), E(0)) == P
        for n in 2, -3, 4, 6:
            expected = [Q for Q in points if n * Q == P]
            assert (P.division_points(n), P.is_divisible_by(n)) == (expected, bool(expected))
    assert pickle.loads(pickle.dumps(A)).gens() == A.gens()


def test_random_curves_have_the_structure_that_pari_finds():
    rng, ranks = Random(1), Counter()
    for F in GF(2**31 - 1), GF(1009, 2), GF(2, 24), GF(3, 12):
        for _ in range(8):
            E = EllipticCurve(F, j=F.random_element(rng).trace() or 1)
            assert E.abelian_group().generator_orders() == tuple(in_pari(E).ellgroup())
            assert tuple(G.order() for G in E.gens()) == E.abelian_group().generator_orders()
            ranks[len(E.gens())] += 1
    assert min(ranks[1], ranks[2]) >= 5


@pytest.mark.usefixtures("without_pari")
def test_a_square_group_of_large_primes_needs_no_logarithm_and_no_count():
    p = 2**127 + 29
    E = EllipticCurve(GF(p, 2), j=8000)  # supersingular, since p = 5 mod 8
    assert E.is_supersingular()
    n = p + 1 if E.order() == (p + 1) ** 2 else p - 1
    assert E.abelian_group().invariants() == (n, n)
    A, B = E.gens()
    assert A.weil_pairing(B, n).multiplicative_order(n) == n


@pytest.mark.parametrize(
    ("p", "m", "equation"),
    [
        *((p, 1, e) for p in (2**89 - 1, 2**80 + 13, 2**70 + 25) for e in ([0, 5], [3, 0])),
        (2**31 - 1, 3, ["x", 0]),
        (2**23 - 15, 3, [0, "x"]),
        (2**40 - 87, 2, [0, "x"]),
        (2**31 - 1, 4, ["-3*x^2", "5*x^3"]),  # a twist of a curve over GF(p)
        (2, 64, [1, 0, 0, 0, "x"]),
        *((2, m, [0, 0, "x", a, "x^2"]) for m in (67, 68) for a in (0, 1, "x^3")),
        *((3, m, [a, "x"]) for m in (41, 42) for a in (1, -1, "x")),
    ],
)
def test_special_curves_are_counted_without_pari(p, m, equation, without_pari):
    E = EllipticCurve(GF(p, m), equation)
    assert not E.engine.facts.is_countable
    assert E.is_supersingular() == (pari_order(E) % p == 1)
    assert E.cardinality() == pari_order(E)


def test_orders_over_extensions():
    E = EllipticCurve(GF(7, 2), [1, "x"])
    expected = [pari_order(E.base_extend(GF(7, 2 * k))) for k in (1, 2, 3)]
    assert E.count_points(3) == expected
    assert E.frobenius_polynomial()(1) == E.count_points() == expected[0]
    assert E.frobenius_polynomial().list() == [49, expected[0] - 50, 1]
    assert E.cardinality(extension_degree=10**4) % expected[1] == 0
    with pytest.raises(ValueError, match="limited to"):
        E.cardinality(extension_degree=10**9)


@pytest.mark.usefixtures("without_pari")
def test_a_known_order_is_passed_on():
    known = oefec.curve("p-192")
    F, n = known.base_field(), known.order()
    E = EllipticCurve(F, known.a_invariants())
    P = E(known.generator())
    assert (6 * P).division_points(6) == [P]
    assert (P.has_order(n), P.has_order(2 * n), E.is_supersingular()) == (True, False, False)
    with pytest.raises(ValueError, match="order is wrong"):
        E.set_order(n + 2)
    E.set_order(n)
    assert E.isomorphism(2, 3).codomain().order() == n
    assert E.base_extend(F.extension(2)).order() == n * known.quadratic_twist().order()
    assert P.division_points(3**99) == [pow(3**99, -1, n) * P]


def test_division_by_roots_agrees_with_division_in_the_group():
    F = GF(2**89 - 1)
    E, known = EllipticCurve(F, [-1, 0]), EllipticCurve(F, [-1, 0], order=2**89)
    for P in E(0), 4 * E.random_point(1), E.random_point(3):
        assert P.division_points(4) == known(P).division_points(4)
    assert len(E(0).division_points(4)) == 8
    with pytest.raises(ValueError, match="at most 2\\^21"):
        known(0).division_points(2**40)


def test_torsion_lies_in_the_division_field():
    for F, equation, n in (GF(11), [1, 1], 3), (GF(4), [1, 0, 0, 0, "x"], 6), (GF(3), [1, 0], 12):
        E = EllipticCurve(F, equation)
        K = E.division_field(n)

        def size(degree, E=E, n=n):
            extended = E.base_extend(E.base_field().extension(degree))
            return pari().vecprod([pari().gcd(n, d) for d in in_pari(extended).ellgroup()])

        k = K.degree() // F.degree()
        assert all(size(d) < size(k) for d in range(1, k))
        assert size(k) == size(6 * k)
    A, B = EllipticCurve(GF(11, 2), [1, 0]).torsion_basis(6)
    assert len({i * A + j * B for i in range(6) for j in range(6)}) == 36
    with pytest.raises(ValueError, match="form Z/6 over this field"):
        EllipticCurve(GF(11), [1, 0]).torsion_basis(6)


def test_embedding_degrees():
    E = EllipticCurve(GF(1009), [1, 7])
    for n in 1, 2, 32, 45, 3**7, 10007, E.order():
        assert E.embedding_degree(n) == pari().znorder(pari().Mod(1009, n))
    assert EllipticCurve(GF(2**127 - 1), [1, 0]).embedding_degree(2**99) == 2
    with pytest.raises(ValueError, match="characteristic divides"):
        E.embedding_degree(2018)


@pytest.mark.parametrize(("p", "equation"), [(101, [1, 2, 3, 4, 6]), (2, [1, 1, 1, 0, 0])])
def test_division_polynomials(p, equation):
    E, general = EllipticCurve(GF(p), equation), pari().ellinit(equation)
    large = E.base_extend(GF(p, 11))
    P = large.random_point(1)
    for n in range(1, 13):
        f = E.division_polynomial(n)
        assert f == E.base_field()["x"]([int(c) % p for c in general.elldivpol(n).Vecrev()])
        assert f(P.x()) == E.division_polynomial(n, P.x()) == large.division_polynomial(n, P)
    psi = [large.division_polynomial(n, P, 1) for n in (5, 6, 7)]
    assert (6 * P).x() == P.x() - psi[0] * psi[2] / psi[1] ** 2
    assert E.division_polynomial(6, None, 1)(*P.xy()) == psi[1]
    assert large.division_polynomial(P.order(), P) == 0
    with pytest.raises(ValueError, match="pass x="):
        E.division_polynomial(10**6)


@pytest.mark.parametrize("backend", ["native", "python"])
@pytest.mark.parametrize(("q", "modulus"), [(4, "v^3 + a"), (9, "v^2 - a")])
def test_a_curve_over_a_tower_answers_as_pari_does(q, modulus, backend):
    K, rng = GF(q, "a", backend=backend).extension(modulus), Random(0)
    E, bridge = EllipticCurve(K, [1, "a", 0, "v", "a*v + 1"]), PariField(K)
    A, P, Q = E.abelian_group(), E.gen(0), E.random_point(rng)
    assert A.generator_orders() == tuple(bridge.curve(E).ellgroup())
    assert oefec.multiscalar(A.discrete_log(Q), A.gens()) == Q
    assert Q in (6 * Q).division_points(6)
    assert E.isogeny(P).codomain().order() == bridge.curve(E.isogeny_codomain(P)).ellcard()


def test_a_missing_generator_is_refused_with_the_structure():
    E = EllipticCurve(GF(11), [1, 1])
    assert E.gen(-1) == E.gen(0)
    with pytest.raises(IndexError, match=r"no generator 1: .* Z/14 has 1"):
        E.gen(1)
