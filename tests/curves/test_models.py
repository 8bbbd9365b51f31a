"""Edwards and Montgomery curves, against their own addition laws."""

import json
import pickle
from itertools import product
from math import inf
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner
from support import counted

import oefec
from oefec import GF, EdwardsCurve, EllipticCurve, MontgomeryCurve, cli, load_curve

BACKENDS = pytest.mark.parametrize("backend", ["native", "python"])


def small_edwards(backend):
    """Each pattern of squares among a and d, a scaled curve, and characteristic 3."""
    F, K = GF(13, backend=backend), GF(9, backend=backend)
    return [
        *(EdwardsCurve(F, a, d) for a, d in [(1, 2), (1, 4), (2, 4), (2, 5)]),
        EdwardsCurve(F, 1, 3, c=2),
        EdwardsCurve(GF(3, backend=backend), 2, 1),
        EdwardsCurve(K, K.gen(), 1),
    ]


def small_montgomery(backend):
    F, K = GF(13, backend=backend), GF(9, backend=backend)
    return [MontgomeryCurve(F, 3, 2), MontgomeryCurve(F, 0), MontgomeryCurve(K, K.gen(), 2)]


def fractions(P):
    """Each coordinate as a point of the projective line."""
    x, y, z = P
    return [(c, c**0) if c or z else (c**0, c) for c in (x, y)]


def edwards_sums(E, P, Q):
    """By the two laws of Bernstein and Lange, "A complete set of addition laws for incomplete
    Edwards curves", of which at least one is defined."""
    (a, d), c = E.coefficients(), E(0).y()
    d *= c**4
    ((X1, Z1), (Y1, T1)), ((X2, Z2), (Y2, T2)) = (
        [(top / c, bottom) for top, bottom in fractions(R)] for R in (P, Q)
    )
    A, B, C, D = X1 * Y2 * Z2 * T1, X2 * Y1 * Z1 * T2, Y1 * Y2 * Z1 * Z2, a * X1 * X2 * T1 * T2
    U, V, G, H = Z1 * Z2 * T1 * T2, d * X1 * X2 * Y1 * Y2, X1 * Y1 * Z2 * T2, X2 * Y2 * Z1 * T1
    for law in [(A + B, U + V), (C - D, U - V)], [(G + H, D + C), (G - H, A - B)]:
        if all(map(any, law)):
            yield tuple(c * top / bottom if bottom else inf for top, bottom in law)


@BACKENDS
def test_every_sum_on_small_edwards_curves(backend):
    at_infinity = set()
    for E in small_edwards(backend):
        F, (a, d), c, points = E.base_field(), E.coefficients(), E(0).y(), E.points()
        affine = [(x, y) for x in F for y in F if a * x**2 + y**2 == c**2 * (1 + d * (x * y) ** 2)]
        assert sorted(P.xy() for P in points if P[2]) == affine
        assert len(set(points)) == len(points) == E.order()
        assert points == sorted(points)
        assert [P for P in points if not P[2]] == E.points_at_infinity()
        assert E.is_complete() == (a.is_square() and not d.is_square())
        at_infinity.add(len(points) - len(affine))
        for P, Q in product(points, repeat=2):
            assert {E(*xy) for xy in edwards_sums(E, P, Q)} == {P + Q}
    assert at_infinity == {0, 2, 4}


@BACKENDS
def test_every_sum_on_small_montgomery_curves(backend):
    for M in small_montgomery(backend):
        F, (A, B), points = M.base_field(), M.coefficients(), M.points()
        affine = [(x, y) for x in F for y in F if B * y**2 == x**3 + A * x**2 + x]
        assert [P.xy() for P in points[1:]] == affine
        for (x, y), (u, v) in product(affine, repeat=2):
            if (u, v) == (x, -y):
                assert M(x, y) + M(u, v) == 0
                continue
            slope = (v - y) / (u - x) if u != x else (3 * x**2 + 2 * A * x + 1) / (2 * B * y)
            s = B * slope**2 - A - x - u
            assert (M(x, y) + M(u, v)).xy() == (s, slope * (x - s) - y)
        for P, k in product(points[1:], range(6)):
            assert M.multiply_x(k, P.x()) == ((k * P).x() if k * P else None)


@BACKENDS
def test_each_point_survives_every_way_of_writing_it(backend):
    for E in *small_edwards(backend), *small_montgomery(backend):
        points, W = E.points(), E.weierstrass()
        array = E.array(points * 9)  # long enough to be kept as rows alone
        assert [E(tuple(P)) for P in points] == [E(W(P)) for P in points] == points
        assert [E.from_bytes(P.to_bytes(compressed=True)) for P in points] == points
        assert pickle.loads(pickle.dumps((E, points, array))) == (E, points, array)
        assert E.array(array.to_numpy()) == E.array(array.weierstrass()) == array
        assert array.weierstrass() == [P.weierstrass() for P in array]
        assert array.to_numpy().tolist() == [[c.list() for c in P] for P in array]
        finite = array[np.array([bool(P[2]) for P in array])]
        assert [*zip(*finite.xy(), strict=True)] == [P.xy() for P in finite]
        assert E.array(*finite.xy()) == finite
        lifts = E.lift_x(E.base_field().array(E.base_field()))
        for x, lifted, is_found in zip(E.base_field(), *lifts, strict=True):
            above = [P for P in sorted(points, key=tuple) if P[2] and P.x() == x]
            assert (E.lift_x(x, all=True), E.is_x_coord(x)) == (above, bool(above))
            assert (lifted, is_found) == ([*above, E(0)][0], bool(above))
        twist = E.quadratic_twist()
        assert type(twist) is type(E)
        assert len(twist.points()) + len(points) == 2 * E.base_field().order() + 2


def test_points_at_infinity_say_what_they_lack():
    E = EdwardsCurve(GF(13), 1, 4)
    P, Q = E(inf, 6), E(6, inf)
    assert (P.order(), Q.order(), P.y(), Q.x(), 2 * Q) == (2, 4, 6, 6, E(0, -1))
    assert (repr(P), Q._repr_latex_()) == ("(inf, 6)", r"$\left(6,\ \infty\right)$")
    assert (repr(E(0)), repr(E.montgomery()(0))) == ("(0, 1)", "O")
    for lacking in P.xy, P.x, Q.y, E.array([E(0), Q]).xy, E.montgomery()(0).x:
        with pytest.raises(ValueError, match="at infinity"):
            lacking()
    for wrong in (inf, 5), (inf, inf), (inf, 0), (0, 1, 0), (6, 6, 0), (2, 2):
        with pytest.raises(ValueError, match="not on the curve"):
            E(*wrong)
    for wrong in [0, 1, 0], [2, 2, 1], [0, 1, 2]:
        with pytest.raises(ValueError, match="point 1 is not on the curve"):
            E.array(np.array([[0, 1, 1], wrong]))


@BACKENDS
def test_models_of_one_curve_do_not_mix_unasked(backend):
    """Swapping a and d keeps the Weierstrass model."""
    F = GF(101, backend=backend)
    E = EdwardsCurve(F, 3, 7)
    P = E.random_point(1)
    assert EdwardsCurve(F, 3, 7)(*P.xy()) + P == 2 * P
    for other in E.weierstrass(), E.montgomery(), EdwardsCurve(F, 7, 3):
        assert other != E
        assert other(P) != P == E(other(P))
        assert other(P) not in E
        assert other(5 * P) == 5 * other(P)
        for mix in (lambda Q: P + Q), (lambda Q: E.array([P]) + Q), P.log:
            with pytest.raises(TypeError, match="cannot mix"):
                mix(other(P))
    x, y = P.xy()
    assert E.montgomery()(P).xy() == ((1 + y) / (1 - y), (1 + y) / (1 - y) / x)
    assert E.montgomery().edwards() == E
    with pytest.raises(ValueError, match="another Weierstrass model"):
        EdwardsCurve(F, 3, 8)(P)


@pytest.mark.parametrize("name", ["ed25519", "curve25519", "fourq-edwards"])
def test_a_models_points_do_all_that_points_do(name):
    E, rng = oefec.curve(name), Random(name)
    G, W, scalars = E.generator(), E.weierstrass(), [rng.getrandbits(250) for _ in range(140)]
    k, multiples = scalars[0], oefec.multiply_many(scalars, G)
    plan = pickle.loads(pickle.dumps(oefec.plan(E, k, "wnaf")))
    results = [
        multiples[0],
        k * G.precompute(4),
        plan.run(G),
        G.multiply(k, "binary"),
        oefec.multiscalar([k - 2, 1], [G, G.double()]),
        E(k * W.generator()),
    ]
    assert {P.xy() for P in results} == {(k * G).xy()}
    assert multiples.sum() == sum(scalars) * G
    assert E.array(*(multiples - G).xy())[7] == (scalars[7] - 1) * G
    assert (G.order(), (12345 * G).log(G, bounds=(0, 10**5))) == (E.subgroup_order(), 12345)
    assert counted(lambda: (k * G).xy()) == counted(lambda: k * W(G))


def test_ed25519_and_curve25519_are_isomorphic():
    E, M = oefec.curve("edwards25519"), oefec.curve("Curve25519")
    assert E.isomorphism_to(M)(E.generator()).x() == 9
    assert E.lift_y(E.base_field()(4) / 5) == E.generator()


def test_groups_maps_and_larger_fields():
    E = EdwardsCurve(GF(101), -1, 4)
    G, W = E.gen(0), E.weierstrass()
    assert E.abelian_group().invariants() == W.abelian_group().invariants()
    assert ((7 * G).log(G), E.two_torsion_rank()) == (7, 2)
    assert G in (2 * G).division_points(2)
    f = E.isogeny(E(0, -1))
    assert (f.domain(), f.codomain(), f.dual()(f(G))) == (E, W.isogeny_codomain(E(0, -1)), 2 * G)
    lifted = G.change_ring(K := GF(101, 3))
    assert (lifted.curve(), lifted.xy(), lifted.frobenius()) == (EdwardsCurve(K, -1, 4), G.xy(), G)
    P = lifted.curve().random_point(1)
    assert P.frobenius().xy() == tuple(c**101 for c in P.xy())
    assert P.curve().endomorphism(lambda x, y: (-x, y), frobenius=1)(P) == -P.frobenius()
    assert len(E.plot().axes[0].collections[0].get_offsets()) == E.order() - 4
    for refused in E.division_polynomial, E.multiplication_by_m, lambda k: E.isogeny([k, 1]):
        with pytest.raises(TypeError, match="weierstrass"):
            refused(3)


@pytest.mark.parametrize("model", [EdwardsCurve, MontgomeryCurve])
@pytest.mark.parametrize("q", [9, 121])
def test_maps_keep_the_models_of_the_curves_that_were_named(model, q):
    E = model(F := GF(q, "a"), F.gen(), 1)
    P, W = next(P for P in E.points()[::-1] if P[2]), E.weierstrass()
    assert (E.automorphisms()[1](P), E.scalar_multiplication(3)(P)) == (-P, 3 * P)
    assert E.frobenius_isogeny()(P).xy() == tuple(c.frobenius() for c in P.xy())
    assert E.frobenius_endomorphism()(P) == W.isomorphism_to(E)(W(P)) == P
    assert E.isomorphism(1).codomain() == E.isogeny(E(0)).codomain() == W
    f = E.isogeny(K := E(0).division_points(2)[1])
    assert f.kernel_points() == [E(0), K]
    assert f.dual() * f == E.scalar_multiplication(2) == pickle.loads(pickle.dumps(f.dual() * f))
    assert (f * W.automorphisms()[1])(P) == -f(P)
    for refused in f.rational_maps, f.kernel_polynomial, f.dual().x_rational_map:
        with pytest.raises(TypeError, match="weierstrass"):
            refused()


@pytest.mark.parametrize("model", [EllipticCurve, MontgomeryCurve])
def test_an_x_of_an_extension_is_lifted_there(model):
    K = GF(101**2, "a")
    E = EllipticCurve(GF(101), [2, 3]) if model is EllipticCurve else model(GF(101), 3)
    for x in K(2), K("a + 1"), K.gen():
        assert E.lift_x(x, all=True) == E.base_extend(K).lift_x(x, all=True)
    if model is EllipticCurve:  # as in SageMath
        assert E.lift_x(K("a + 1")).y() == K("16*a + 10")


def test_an_endomorphism_in_the_curves_own_coordinates():
    M = MontgomeryCurve(GF(101), 0, 3)
    e, P = M.endomorphism(lambda x, y: (-x, 10 * y)), M.random_point(2)
    assert (e.characteristic_polynomial(), e(P).xy()) == ([1, 0, 1], (-P.x(), 10 * P.y()))
    for wrong in (lambda x, y: (-x, -y)), (lambda x, y: (0, 1)):
        with pytest.raises(ValueError, match="no endomorphism"):
            M.edwards().endomorphism(wrong)


@pytest.mark.parametrize(
    ("make", "complaint"),
    [
        (lambda: EdwardsCurve(GF(13), 2, 2), "singular"),
        (lambda: EdwardsCurve(GF(4), 1, "x"), "characteristic 2"),
        (lambda: EdwardsCurve(GF(13), 2, 3, c=2), "a must be 1"),
        (lambda: EdwardsCurve(GF(13), 1, 2, generator=(0, 1)), "neutral"),
        (lambda: EdwardsCurve(GF(13), 1, 2, order=12), "8 points"),
        (lambda: MontgomeryCurve(GF(13), -2), "singular"),
        (lambda: MontgomeryCurve(GF(13), 3, 0), "singular"),
    ],
)
def test_bad_parameters_are_named(make, complaint):
    with pytest.raises(ValueError, match=complaint):
        make()


def test_a_curve_is_saved_in_the_model_that_it_came_in(tmp_path):
    path, again = tmp_path / "curve.json", tmp_path / "again.json"
    scaled, K = EdwardsCurve(GF(101), 1, 2, c=3), GF(3, 5)
    forms = {
        "TwistedEdwards": oefec.curve("fourq-edwards"),
        "Edwards": scaled,
        "Montgomery": MontgomeryCurve(K, K.gen(), 2),
    }
    for form, E in forms.items():
        E.save(path)
        entry = json.loads(path.read_text()) | {"characteristics": {"discriminant": "7"}}
        path.write_text(json.dumps(entry))
        stated, plain = load_curve(path, model="stated"), load_curve(path)
        assert (entry["form"], stated, stated.generator().xy()) == (form, E, E.generator().xy())
        assert (type(plain), plain.generator()) == (EllipticCurve, E.generator().weierstrass())
        for loaded in stated, plain, pickle.loads(pickle.dumps(plain)):
            loaded.save(again)
            assert json.loads(again.read_text()) == entry
            loaded.weierstrass().save(again)
            written = json.loads(again.read_text())
            assert ("Weierstrass" in written["form"], written["characteristics"]) == (True, {})
    with pytest.raises(ValueError, match="only Weierstrass"):
        scaled.save(tmp_path / "curve.pem")
    with pytest.raises(ValueError, match="unknown model"):
        load_curve(path, model="edwards")


def test_a_collection_does_not_lose_one_model_for_another(tmp_path):
    both, path = [oefec.curve("fourq"), oefec.curve("fourq-edwards")], tmp_path / "both.json"
    oefec.save_curves(both, path)
    oefec.save_curves([load_curve(path, E.name()) for E in both], path)
    with pytest.raises(FileExistsError, match="would be lost"):
        oefec.save_curves(both[:1], path)


def test_commands_speak_in_the_models_coordinates():
    def run(*words):
        return CliRunner().invoke(cli.main, words).output

    assert "y^2 = x^3 + 486662*x^2 + x" in run("curves", "curve25519")
    assert json.loads(run("mul", "curve25519", "1", "--json"))["x"] == 9
    assert run("mul", "ed25519", "2", "--xy", "0", "-1").startswith("x = 0\ny = 1\n")
