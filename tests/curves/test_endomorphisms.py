"""Endomorphisms: those that a curve shows, and a user's rational maps. PARI knows the answers."""

import pickle
from itertools import product
from random import Random

import pytest
from endomorphism_support import CURVES, curve_named, velu_of_degree_two
from support import PATHS, counted, curve_on, in_pari, m_s_i

import oefec
from oefec import GF, EllipticCurve, Endomorphism
from oefec.engine import orders
from oefec.explore.pari_bridge import PariField, pari


def check(E, e, points):
    """PARI adds the images, and confirms the characteristic polynomial on each point."""
    point, times = in_pari(E)
    peer, (degree, minus_trace, _) = (
        PariField(E.base_field()).curve(E),
        e.characteristic_polynomial(),
    )
    for P, Q in zip(points, [*points[1:], points[0]], strict=True):
        assert pari().ellisoncurve(peer, point(e(P)))
        assert pari().elladd(peer, point(e(P)), point(e(Q))) == point(e(P + Q))
        assert pari().elladd(peer, times(-degree, P), times(-minus_trace, e(P))) == point(e(e(P)))


@pytest.mark.parametrize("name", CURVES)
def test_a_curve_finds_its_endomorphisms(name):
    E = curve_named(name)
    found, G = E.endomorphisms(), E.generator()
    assert [e.name() for e in found] == CURVES[name].names
    for e in found:
        check(E, e, [E.random_point(1), E.random_point(2), E(0)])
        assert in_pari(E)[1](e.eigenvalue(), G) == in_pari(E)[0](e(G))
        assert e.trace() ** 2 < 4 * e.degree()
        copy = pickle.loads(pickle.dumps(e))
        assert (copy, hash(copy), repr(copy), copy(G)) == (e, hash(e), repr(e), e(G))
        assert (copy.eigenvalue(), copy.curve()) == (e.eigenvalue(), E)


@pytest.mark.parametrize("name", CURVES)
def test_the_same_map_from_a_user_is_the_same_number(name):
    """The trace and the sign are then found from the order, by other means."""
    E = curve_named(name)
    for e in E.endomorphisms():
        again = E.endomorphism(e.raw.map.formula, frobenius=e.raw.map.power)
        assert (again, again.raw.number, again.raw.pi) == (e, e.raw.number, e.raw.pi)


def test_the_published_constants_of_secp256k1_and_bls12_381():
    [omega] = oefec.curve("secp256k1").endomorphisms()
    beta = 0x7AE96A2B657C07106E64479EAC3434E99CF0497512F58995C1396C28719501EE
    assert repr(omega) == f"omega: (x, y) -> ({beta}*x, y)"
    assert omega.eigenvalue() == 0x5363AD4CC05C30E0A5261C028812645A122E22EA20816678DF02967C1B23BD72
    E, z = curve_named("bls12-381 G2"), -0xD201000000010000
    omega, psi = (e.eigenvalue() for e in E.endomorphisms())
    r = E.subgroup_order()
    assert omega in (-(z**2) % r, z**2 - 1)
    assert z % r in {psi * (-omega) ** i % r for i in range(6)}  # the usual psi, up to a unit


def with_j(j, p):
    if p <= 3 and j:
        return [1, 0, 0, 0, 1 / j] if p == 2 else [0, 1, 0, 0, -1 / j]
    if not j or j == 1728 % p:
        return [0, 0, 1, 0, 0] if p == 2 else [0, 0, 0, 1, 0] if p == 3 or j else [0, 0, 0, 0, 1]
    return [0, 0, 0, 3 * j * (1728 - j), 2 * j * (1728 - j) ** 2]


def small_curves(p, m):
    """With each j of a subfield, in general form, and twisted at random."""
    F, rng, peers = GF(p, m), Random(p * m), []
    inner = [a for a in F if any(a.frobenius(d) == a for d in range(1, m))]
    for j in [F(0), F(1728 % p), *rng.sample(inner, min(4, len(inner)))] * 3:
        a1, a2, a3, a4, a6 = map(F, with_j(j, p))
        d, r, s, t = (F.random_element(rng) for _ in "drst")
        if p > 3 and d:
            a4, a6 = (a4 * d**2, a6 * d**3) if a4 and a6 else (a4 * d, a6 * d)
        elif a1 or (d and a2):
            a2, a6 = (a2 + d, a6) if p == 2 else (a2 * d, a6 * d**3)
        moved = [
            a1 + 2 * s,
            a2 - s * a1 + 3 * r - s**2,
            a3 + r * a1 + 2 * t,
            a4 - s * a3 + 2 * r * a2 - (t + r * s) * a1 + 3 * r**2 - 2 * s * t,
            a6 + r * a4 + r**2 * a2 + r**3 - t * a3 - t**2 - r * t * a1,
        ]
        peers.append(EllipticCurve(F, rng.choice([moved, [a1, a2, a3, a4, a6]])))
    return peers


@pytest.mark.parametrize(
    ("p", "m"),
    [(5, 1), (7, 1), (13, 1), (2, 2), (2, 6), (3, 2), (3, 3), (5, 2), (7, 2), (5, 4), (7, 3)],
)
def test_small_fields_of_every_kind(p, m):
    """Supersingular curves and groups that are not cyclic are common here."""
    reached = 0
    for E in small_curves(p, m):
        points = [E.random_point(i) for i in range(3)]
        for e in E.endomorphisms():
            reached += 1
            check(E, e, points)
            assert p**m + 1 - e.raw.pi.trace == pari().ellcard(PariField(E.base_field()).curve(E))
            for dimension, P in product((2, 4), points):
                k = E.order() * 2 // 3 + p
                product_ = P.multiply(k, "glv", endomorphisms=e, dimension=dimension, reduce="full")
                assert in_pari(E)[0](product_) == in_pari(E)[1](k, P)
    assert reached >= 2


@pytest.mark.parametrize("name", ["p-256", "kobayashi-7", "k-163", "b-163", "lee-1r"])
def test_other_curves_have_none(name):
    E = oefec.curve(name)
    assert (E.endomorphisms(), "glv" in E.methods()) == ([], False)
    with pytest.raises(ValueError, match=r"glv does not apply.*endomorphisms="):
        E.generator().multiply(5, "glv")
    with pytest.raises(ValueError, match="cannot be split"):
        oefec.decompose(E, 5)


def test_an_automorphism_needs_its_root_of_unity():
    assert EllipticCurve(GF(2**61 - 1), [1, 0]).endomorphisms() == []
    assert EllipticCurve(GF(2**31 - 1, 2), [1, 0]).endomorphisms()[0].name() == "iota"


def test_an_automorphism_gives_the_order_without_pari(monkeypatch):
    monkeypatch.setattr(orders, "has_pari", lambda: False)
    for F, coefficients in product([GF(2**89 - 1, 2), GF(2**80 + 13)], [[0, 11], [5, 0]]):
        E = EllipticCurve(F, coefficients)
        if E.endomorphisms():
            assert E.order() == pari().ellcard(PariField(F).curve(E))
        else:
            assert F.order() % 3 == 2


def test_a_twist_of_unknown_order_is_counted_only_when_asked():
    stated = curve_named("gls over GF(p^2), 70 bits")
    E = EllipticCurve(stated.base_field(), stated.a_invariants())
    P, k = E.random_point(1), 3**87
    assert (oefec.plan(E, k).method, oefec.plan(stated, k).method) == ("wnaf", "glv")
    assert k * P == k * stated(P)
    assert E.engine.orders.given is None
    with pytest.raises(ValueError, match="order="):
        P.multiply(k, "glv")
    E.engine.orders.given = stated.order()  # as PARI would leave it
    assert P.multiply(k, "glv", endomorphisms=E.endomorphisms()) == k * P
    assert oefec.plan(E, k).method == "wnaf"


def test_an_eigenvalue_needs_a_subgroup_that_is_kept():
    """All 49 points of order 7 are rational, and omega has two eigenspaces among them."""
    F = GF(43)
    whole = EllipticCurve(F, [0, 3])
    assert list(pari().ellgroup(PariField(F).curve(whole))) == [7, 7]
    found = []
    for G in whole.points()[1:]:
        [omega] = EllipticCurve(F, [0, 3], generator=G.xy()).endomorphisms()
        if multipliers := [n for n in range(7) if n * G == omega(G)]:
            found.append(omega.eigenvalue())
            assert found[-1:] == multipliers
        else:
            with pytest.raises(ValueError, match="no eigenvalue"):
                omega.eigenvalue()
    assert sorted(found) == [2] * 6 + [4] * 6


@pytest.mark.parametrize("path", PATHS)
def test_a_map_of_degree_two(path):
    E, formula = velu_of_degree_two(2**52 - 47)
    E = curve_on(path, E)
    e, kernel = E.endomorphism(formula), E(0, 0)
    assert (e.characteristic_polynomial(), e.name()) == ([2, 0, 1], "root_of_minus_two")
    check(E, e, [E.random_point(1), kernel, E.random_point(2)])
    assert e(kernel) == 0
    assert e(E.generator()) == e.eigenvalue() * E.generator()
    assert pickle.loads(pickle.dumps(e))(E.generator()) == e(E.generator())


def test_the_form_of_a_formula_does_not_matter():
    """The second divides by zero at two points that lie outside the kernel."""
    E = EllipticCurve(GF(101), [-1, 0])
    plain = E.endomorphism(lambda x, y: (-x, 10 * y), name="i")
    clumsy = E.endomorphism(lambda x, y: (-(y**2 + x) / x**2, 10 * (x**3 - x) / y))
    assert plain == clumsy == E.endomorphisms()[0]
    assert (repr(plain), clumsy(E(0, 0))) == ("i: (x, y) -> (-x, 10*y)", E(0, 0))
    assert plain._repr_latex_() == r"$(x, y) \mapsto \left(-x,\ 10 y\right)$"


@pytest.mark.parametrize(("p", "m"), [(101, 1), (2, 5), (3, 3)])
def test_integers_and_frobenius_maps_as_formulas(p, m):
    F = GF(p, m)
    E = EllipticCurve(F, [1, 1, 0, 0, 1] if p != 3 else [0, 1, 0, 0, 1])
    a1, a2, a3, a4, _ = E.a_invariants()

    def double(x, y):
        slope = (3 * x**2 + 2 * a2 * x + a4 - a1 * y) / (2 * y + a1 * x + a3)
        u = slope**2 + a1 * slope - a2 - 2 * x
        return u, slope * (x - u) - y - a1 * u - a3

    t = E.subfield_trace()
    for formula, power, polynomial, image in [
        (double, 0, [4, -4, 1], lambda P: 2 * P),
        (lambda x, y: (x, -y - a1 * x - a3), 0, [1, 2, 1], lambda P: -P),
        (lambda x, y: (x**p, y**p), 0, [p, -t, 1], lambda P: P.frobenius()),
        *[(lambda x, y: (x, y), 1, [p, -t, 1], lambda P: P.frobenius())] * (m > 1),
        *[(double, 1, [4 * p, -2 * t, 1], lambda P: 2 * P.frobenius())] * (m > 1),
    ]:
        e = E.endomorphism(formula, frobenius=power)
        assert e.characteristic_polynomial() == polynomial
        assert all(e(P) == image(P) for P in E.points())


def test_a_map_after_the_frobenius_map():
    """Smith's family of degree 2, in "Families of fast elliptic curves from Q-curves": psi^2 is
    2 pi or its negative."""
    p = 2**20 - 5
    F = GF(p, 2, "x^2 + 1")
    C, lift = 9 * (1 + 5 * F.gen()), F(-2).sqrt()
    E, conjugate = EllipticCurve(F, [2 * C - 48, -8 * C + 128]), C.frobenius()

    def psi(x, y):
        return -x / 2 - conjugate / (x - 4), y / lift * (-F(1) / 2 + conjugate / (x - 4) ** 2)

    e = E.endomorphism(psi, frobenius=1)
    P, k = E.random_point(1), 3**25
    check(E, e, [P, E(4, 0), E.random_point(2)])
    assert (e.degree(), e(e(P)) in (2 * P, -2 * P)) == (2 * p, True)
    assert max(map(int.bit_length, oefec.decompose(E, k, endomorphisms=e))) <= 21
    assert P.multiply(k, "glv", endomorphisms=e) == k * P
    assert "for (U, V) = (X^p, Y^p)" in repr(e)


@pytest.mark.parametrize(
    ("formula", "error", "message"),
    [
        (lambda x, y: (x, 10 * y), ValueError, "does not lie on the curve"),
        (lambda x, y: (-1 / x, y / x**2), ValueError, "moves the point at infinity"),
        (lambda x, y: (0, 0), ValueError, "moves the point at infinity"),
        (lambda x, y: (x, y) if x != 0 else (x, -y), TypeError, "must not branch"),
        (lambda x, y: (x * 1.0, y), TypeError, "not with float"),
        (lambda x, y: (x**0.5, y), TypeError, "must be an integer"),
        (lambda x, y: (x.frobenius(), y), TypeError, "frobenius=i"),
        (lambda x, y: (x * GF(7)(2), y), TypeError, "different fields"),
        (lambda x, y: x, TypeError, "returns a pair"),
        (lambda x, y: (x / (y**2 - x**3 + x), y), ZeroDivisionError, "zero everywhere"),
        (lambda x, y: (x ** (2**64), y), ValueError, "limited to the degree"),
        ("x, y", TypeError, "a function of x and y"),
    ],
)
def test_a_wrong_map_is_refused_with_the_cause(formula, error, message):
    with pytest.raises(error, match=message):
        EllipticCurve(GF(101), [-1, 0]).endomorphism(formula)


def test_an_endomorphism_keeps_to_its_curve():
    E, other = oefec.curve("secp256k1"), oefec.curve("secp192k1")
    [omega] = E.endomorphisms()
    with pytest.raises(TypeError, match="different curves"):
        omega(other.generator())
    with pytest.raises(TypeError, match="another curve"):
        oefec.plan(other, 1, lambda group, P, k: group.apply(omega, P))
    with pytest.raises(TypeError, match="function is none"):
        oefec.plan(E, 1, lambda group, P, k: group.apply(lambda x, y: (x, y), P))
    with pytest.raises(TypeError, match="comes from"):
        Endomorphism()


def test_what_an_image_costs():
    for name, costs in ("secp256k1", [1]), ("j = 1728", [1]), ("gls over GF(p^4)", [2]):
        E = curve_named(name)
        for e, products in zip(E.endomorphisms(), costs, strict=True):
            ops = counted(e, E.generator())
            assert (m_s_i(ops), ops.curve.apply) == ((products, 0, 0), 1)
