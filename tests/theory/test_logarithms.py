"""Discrete logarithms and pairings."""

from itertools import product
from math import isqrt
from random import Random

import pytest
from support import CPU_PATHS, TINY_CURVES, counted, field_on

import oefec
from oefec import GF, EllipticCurve, count_operations
from oefec.explore.pari_bridge import PariField, pari
from oefec.theory import rho


@pytest.mark.parametrize(("p", "m", "equation"), [*TINY_CURVES, (17, 1, [1, 0])])
def test_tiny_logarithms_are_the_least_or_are_refused(p, m, equation):
    points, rng = EllipticCurve(GF(p, m), equation).points(), Random(0)
    for P in rng.choices(points, k=3):
        multiples = [k * P for k in range(P.order())]
        for Q in *rng.choices(points, k=4), multiples[-1]:
            if Q in multiples:
                assert Q.log(P) == multiples.index(Q) == Q.log(P, bounds=(0, 99))
            else:
                with pytest.raises(ValueError, match="has no logarithm"):
                    Q.log(P)


# With the size of the classes, less their signs.
WALKED = [
    (2**31 - 1, 1, [1, 8], 1),
    (2**14 - 3, 3, [-3, 18], 3),
    (239, 5, [1, 2, 3, 4, 5], 5),
    (2, 37, [1, 0, 0, 0, 1], 37),
    (2, 35, [0, 0, 1, "x^2 + x + 1", 0], 1),
    (3, 19, [0, 1, 0, 0, 1], 19),
]


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize(("p", "m", "equation", "conjugates"), WALKED)
def test_the_compiled_rho_takes_the_steps_that_it_should(
    path, p, m, equation, conjugates, monkeypatch
):
    """A walk that did not keep to its classes, or stayed in its cycles, would still end."""
    E, rng, steps, walks = EllipticCurve(field_on(path, p, m), equation), Random(0), [], rho.Walks

    class Counted:
        def __init__(self, *given):
            assert given[2] == conjugates
            self.walks, self.size = walks(*given), len(given[-1]) * rho.ROUNDS

        def advance(self):
            steps.append(self.size)
            return self.walks.advance()

    monkeypatch.setattr(rho, "Walks", Counted)
    P, n = E.generator(), E.subgroup_order()
    for k in (rng.randrange(n) for _ in range(8)):
        assert (k * P).log(P) == k
    assert 0.3 < sum(steps) / 8 / isqrt(n // conjugates) < 1.9


@pytest.mark.parametrize(
    ("p", "m", "equation"), [(2**23 - 15, 1, [1, 1]), (2, 23, [1, 0, 0, 0, 1])]
)
def test_the_reference_rho_is_counted(p, m, equation):
    P = EllipticCurve(GF(p, m), equation).generator()
    n, Q = P.order(), 1234567 * P
    with count_operations() as ops:
        assert rho.rho(P.engine, Q.affine, P.affine, n) == 1234567 % n
    assert isqrt(n // m) // 8 < ops.curve.add < 8 * isqrt(n)
    assert (ops.field.frobenius > ops.curve.add) == (m > 1)


def test_counts_depend_on_neither_the_back_end_nor_earlier_calls():
    curves = [EllipticCurve(field_on(path, 1009), [1, 7]) for path in ("python", *CPU_PATHS)]
    points = [E.lift_x(1) for E in curves]
    first, *others = (counted((77 * P).log, P) for P in points * 2)
    assert first.curve.add > 0
    assert all(first == other for other in others)


def test_a_composite_order_beside_pari():
    E = EllipticCurve(GF(2**61 - 1), [1, 0])  # it has 2^61 points
    F, rng = EllipticCurve(GF(1009, 6), [1, 7]), Random(0)
    for P in E.gen(0), F.gen(0):
        bridge, Q = PariField(P.curve().base_field()), rng.getrandbits(80) * P
        assert Q.log(P) == pari().elllog(bridge.curve(P.curve()), bridge.point(Q), bridge.point(P))


def test_a_point_of_the_right_order_outside_the_subgroup_is_refused():
    p = 4 * 8388617 - 1
    A, B = EllipticCurve(GF(p, 2), [1, 0]).torsion_basis(8388617)
    assert (77777 * A).log(A) == 77777
    with pytest.raises(ValueError, match="not a multiple of the base"):
        (A + B).log(A)
    assert (5555555 * A + 7 * B).log([A, B]) == (5555555, 7)
    with pytest.raises(ValueError, match="share a multiple"):
        A.log([A, 2 * A])


def test_an_anomalous_curve_of_any_size_is_easy():
    [E] = oefec.find_curves(GF(11 * (2**60 + 168) * (2**60 + 169) + 3), weak="anomalous")
    for curve in E, E.change_weierstrass_model(2, 3, 5, 7):
        P = curve.random_point(1)
        assert (3**70 * P).log(P) == 3**70


def test_what_would_take_too_long_is_refused_at_once():
    G = oefec.curve("p-256").generator()
    with pytest.raises(ValueError, match=r"about 2\^128 additions.* 64 bits"):
        (5 * G).log(G)
    assert [(0 * G).log(G), G.log(G), (2**99 * G).log(G, bounds=(2**99 - 999, 2**99))] == [
        0,
        1,
        2**99,
    ]
    with pytest.raises(ValueError, match="none within the bounds"):
        (1000 * G).log(G, bounds=(-5, 999))
    with pytest.raises(ValueError, match=r"by 0 to 2\^42"):
        G.log(G, bounds=(0, 2**60))
    P = EllipticCurve(GF(2, 53), [1, 0, 0, 0, 1]).generator()
    with count_operations(), pytest.raises(ValueError, match="on the Python reference"):
        (5 * P).log(P)


@pytest.mark.parametrize(
    ("p", "m", "equation"),
    [
        (13, 1, [-1, 0]),
        (5, 2, [1, 2, 3, 4, 0]),
        (7, 2, [0, 4]),
        (3, 2, [1, 0]),
        (3, 2, [0, 1, 0, 0, 2]),
        (2, 2, [0, 0, 1, 0, 0]),
        (2, 6, [1, 0, 0, 0, 1]),
        (2, 4, ["x^2 + x", 1, 1, "x^2 + x", 1]),
    ],
)
def test_pairings_agree_with_pari_also_on_dependent_points(p, m, equation):
    E = EllipticCurve(GF(p, m), equation)
    bridge, units = PariField(E.base_field()), p**m - 1
    peer, points = bridge.curve(E), E.points()[:: E.order() // 12 + 1]
    for P, Q in product(points, repeat=2):
        n, pair = E.abelian_group().exponent(), (bridge.point(P), bridge.point(Q))
        assert bridge.element(P.weil_pairing(Q, n)) == pari().ellweilpairing(peer, *pair, n)
        if units % (n := P.order()) == 0:
            expected = pari().elltatepairing(peer, *pair, n) ** (units // n)
            assert bridge.element(P.tate_pairing(Q, n)) == expected


@pytest.mark.parametrize("backend", ["native", "python"])
def test_the_three_pairings_on_a_curve_of_barreto_and_naehrig(backend):
    p, n, t = 103, 97, 7
    base = EllipticCurve(GF(p, backend=backend), [0, 5])
    E = base.base_extend(GF(p, base.embedding_degree(n), backend=backend))
    P, R = E(base.gen(0)), E.order() // n**2 * E.random_point(1)
    Q, bridge = R.frobenius() - R, PariField(E.base_field())
    tate, ate = P.tate_pairing(Q, n, 12), P.ate_pairing(Q, n, 12, t)
    raw = pari().elltatepairing(bridge.curve(E), bridge.point(P), bridge.point(Q), n)
    assert bridge.element(tate) == raw ** ((p**12 - 1) // n) != 1
    # Hess, Smart and Vercauteren, "The eta pairing revisited", Theorem 1; t - n is a trace too.
    for T in t - 1, t - 1 - n:
        power = sum(T ** (11 - i) * p**i for i in range(12))
        assert P.ate_pairing(Q, n, 12, T + 1) ** power == Q.tate_pairing(P, n, 12) ** (
            (T**12 - 1) // n
        )
    assert (2 * P).ate_pairing(3 * Q, n, 12, t, p) == ate**6 != 1
    ops = counted(P.tate_pairing, Q, n, 12)
    assert (ops.curve.double, ops.curve.add, ops.field.inv) == (6, 2, 8)
    for call, complaint in [
        (lambda: P.weil_pairing(Q, 5), "both points"),
        (lambda: Q.ate_pairing(P, n, 12, t), "fix the first point"),
        (lambda: P.ate_pairing(Q, n, 12, t + 1), "must divide q \\+ 1 - t"),
        (lambda: P.tate_pairing(Q, n, 6, q=p), "does not divide q\\^k - 1"),
        (lambda: P.tate_pairing(Q, n, 5), "pass q="),
        (lambda: P.tate_pairing(Q, n, 12, 7), "size of a subfield"),
    ]:
        with pytest.raises(ValueError, match=complaint):
            call()
