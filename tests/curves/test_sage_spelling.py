"""Curves and points as SageMath's users write them."""

import pickle

import numpy as np
import pytest

import oefec
from oefec import GF, EllipticCurve, multiply_many, multiscalar

F = GF(23)
E = EllipticCurve(F, [1, 1])
P = E(3, 10)


def test_the_forms_of_the_constructor():
    K = GF(23, 2)
    assert EllipticCurve([F(1), 1]) == E == EllipticCurve(field=F, coefficients=iter([1, 1]))
    assert EllipticCurve([F(1), K(1)]).base_field() == K
    assert EllipticCurve(F, j=5) == EllipticCurve(j=F(5)) == oefec.EllipticCurve_from_j(F(5))
    for field in GF(4), GF(9), GF(13):
        assert [EllipticCurve(j=j).j_invariant() for j in field] == [*field]
    for given, named in (([1, 1],), {}), (("37a",), {}), ((), {"j": 5}), ((7, [1, 1]), {}):
        with pytest.raises(TypeError, match=r"docs/sage\.md"):
            EllipticCurve(*given, **named)
    for given, named in ((F,), {}), ((), {}), ((F, [1, 1]), {"j": 5}):
        with pytest.raises(TypeError, match="either by its coefficients or by j="):
            EllipticCurve(*given, **named)


def test_points_are_triples():
    assert (tuple(P), tuple(E(0)), P[:2], P[-1]) == ((3, 10, 1), (0, 1, 0), (P.x(), P.y()), 1)
    assert P == E(3, 10, 1) == E(6, 20, 2) == E([*P]) == E.point((3, 10))
    assert E(0, 5, 0) == E.zero() == E(*E(0))
    assert [triple in E for triple in ((6, 20, 2), (0, 0, 0), (1, 1, 0), (1, 1, 1))] == [1, 0, 0, 0]
    assert E(0) < E(0, 1) < P <= P < -P
    with pytest.raises(TypeError, match="two different curves"):
        assert E.quadratic_twist()(0) > P


def test_a_point_is_still_one_value():
    assert np.array([P, P, P]).shape == (3,)
    assert np.array(P).shape == ()
    assert np.arange(3) * P == multiply_many(range(3), P) == [E(0), P, 2 * P]
    assert np.append(E.array([P]), P) == E.array([P, (3, 10, 1)])
    assert multiscalar([1, 2, 3], P) == 6 * P
    for call in (
        lambda: E.array(P),
        lambda: F.array(P),
        lambda: multiply_many(P, [P, P, P]),
        lambda: F(P),
        lambda: EllipticCurve(F, P),
        lambda: oefec.save_curves(E, "unwritten.json"),
    ):
        with pytest.raises(TypeError):
            call()


def test_scalars_come_from_prime_fields():
    n, G = E.subgroup_order(), E.generator()
    k = GF(n)(3)
    assert k * G == G * k == G.multiply(k, "wnaf") == k * G.precompute() == 3 * G
    assert (1 / k) * (k * G) == G
    assert P[0] * G == 3 * G == multiscalar([k], [G])
    for scalars in [k, k + 1], GF(n).array([3, 4]):
        assert multiply_many(scalars, G) == E.array([G, G]) * scalars == [3 * G, 4 * G]
    assert GF(n).array([3, 4]) * G == [3 * G, 4 * G]
    assert k * E.array([G]) == [3 * G]
    with pytest.raises(TypeError):
        GF(n, 2)(3) * G


def test_lifting():
    assert [len(E.lift_x(x, all=True)) for x in (2, 3, 4)] == [0, 2, 1]
    Q = E.lift_x(2, extend=True)
    assert (Q.x(), Q.curve().base_field().order(), Q.frobenius()) == (2, 23**2, -Q)
    assert E.lift_x(3, extend=True).curve() is E


def test_base_extension_is_a_homomorphism():
    small, large = GF(9, "a"), GF(3**6, "b")
    curve = EllipticCurve(small, [1, "a", 0, 0, 1])
    A, B = curve.random_point(1), curve.random_point(2)
    for way in large, *small.embeddings(large):
        assert (A + B).change_ring(way) == A.change_ring(way) + B.change_ring(way)
        assert curve.base_extend(way).order() == curve.cardinality(extension_degree=3)
    assert curve.base_extend(large).change_ring(small) == curve
    assert curve(curve.base_extend(large)(A)) == A


def test_long_lists_are_refused_at_once():
    large = oefec.curve("p-256")
    for call in list, sorted, EllipticCurve.plot, lambda C: list(C.abelian_group()):
        with pytest.raises(ValueError, match=r"2\^\d\d"):
            call(large)


def test_the_plot_shows_every_point():
    figure = E.plot(color="red")
    shown = figure.axes[0].collections[0].get_offsets().tolist()
    assert shown == [[int(Q[0]), int(Q[1])] for Q in E.points()[1:]]
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_what_sage_has_and_oefec_lacks_points_to_the_page():
    for value, name in (E, "conductor"), (P, "discrete_log"), (E.isogeny(P), "trace"):
        assert name not in dir(value)
        with pytest.raises(AttributeError, match=r"docs/sage\.md"):
            getattr(value, name)


def test_the_new_values_print_and_pickle():
    f = E.isogeny(E(4, 0))
    for value in E.abelian_group(), f, E.isomorphism(2), *f.rational_maps():
        copy = pickle.loads(pickle.dumps(value))
        assert (copy, hash(copy), repr(copy)) == (value, hash(value), repr(value))
        assert value._repr_latex_().startswith("$")
        with pytest.raises(AttributeError):
            value.note = 1
        with pytest.raises(TypeError, match="made by"):
            type(value)(1)
