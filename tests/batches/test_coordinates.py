"""Batches in a coordinate system, built in or a user's own, against PARI."""

from itertools import product
from operator import mul
from random import Random

import pytest
from support import CPU_PATHS, TINY_CURVES, counted, curve_on, field_on, in_pari, m_s_i

import oefec
from oefec import GF, EllipticCurve, multiply_many, multiscalar
from oefec.formulas.coordinates.projective import Projective
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.plans.curve_formulas import model_obstacle

METHODS = ["straus", "pippenger"]


class Mine(Projective):
    affine_tables = False


class Slip(Projective):
    def negate(self, P):
        return P[0], -P[1], -P[2]


def systems_of(E):
    named = {name: system for (name, way), system in SYSTEMS.items() if way == "repeated"}
    facts = E.engine.facts
    return [n for n, s in named.items() if n == "affine" or not model_obstacle(facts, s.model)]


def check(scalars, points, expected, coordinates):
    assert multiply_many(scalars, points, coordinates=coordinates) == expected
    for method in METHODS:
        assert multiscalar(scalars, points, method=method, coordinates=coordinates) == sum(expected)


@pytest.mark.parametrize(("p", "m", "coefficients"), [*TINY_CURVES[::2], (13, 1, [1, 2, 3, 4, 6])])
def test_all_of_a_tiny_curve(p, m, coefficients):
    rng = Random(p)
    for path in "python", CPU_PATHS[-1]:
        E = EllipticCurve(field_on(path, p, m), coefficients)
        image, times = in_pari(E)
        points = E.points()[:10] if path == "python" else E.points() * 4
        for lengths in [[0, 1, 2, 5]] + [[40], [3, 90]] * (path != "python"):
            scalars = [rng.choice([1, -1]) * rng.getrandbits(rng.choice(lengths)) for _ in points]
            expected = [*map(mul, scalars, points)]
            assert [*map(image, expected)] == [*map(times, scalars, points)]
            for name in systems_of(E):
                check(scalars, points, expected, name)


@pytest.mark.parametrize("name", ["kobayashi-7", "secp256k1", "fourq", "k-163", "b-163", "long"])
def test_large_curves_with_exceptional_neighbours(name):
    E = EllipticCurve(GF(2**89 - 1), [1, 2, 3, 4, 5]) if name == "long" else oefec.curve(name)
    rng, (image, times), bits = Random(name), in_pari(E), E.base_field().order().bit_length()
    R, k = E.random_point(rng), rng.getrandbits(bits)
    points = [E(0), R, R, -R, *(E.random_point(rng) for _ in range(6))]
    scalars = [k, k, k, k, 0, 1, -1, -k, 2**700 + 1, 77]
    expected, multiples = [*map(mul, scalars, points)], [k * R for k in scalars]
    assert [*map(image, expected)] == [*map(times, scalars, points)]
    own = [Mine] * (E.base_field().characteristic() > 3)
    for path in CPU_PATHS:
        C = curve_on(path, E)
        base = C(R).precompute(4)
        for system in systems_of(E) + own:
            check(scalars, C.array(points), expected, system)
            check(scalars, C(R), multiples, system)
            check(scalars[:8], base, multiples[:8], system)
            assert multiply_many([], C.array([]), coordinates=system) == []
            assert multiscalar([], C.array([]), coordinates=system) == C(0)
    check(scalars[:2], curve_on("python", E).array(points[:2]), expected[:2], systems_of(E)[-1])


@pytest.mark.parametrize("coefficients", [[-3, 7], [1, 2, 3, 4, 5]])
def test_threads(coefficients):
    E, rng = EllipticCurve(GF(2**61 - 1), coefficients), Random(1)
    G, (image, times) = E.random_point(1), in_pari(E)
    logarithms, scalars = ([rng.getrandbits(60) for _ in range(2100)] for _ in range(2))
    points, products = multiply_many(logarithms, G), [*map(mul, logarithms, scalars)]
    expected = multiply_many(products, G)
    for workers, system in product([1, 3], ["auto", "xyzz", Mine]):
        assert multiply_many(scalars, points, workers, coordinates=system) == expected
        total = multiscalar(scalars, points, workers, coordinates=system)
        assert image(total) == times(sum(products), G)


def test_products_count_as_single_ones_that_share_the_last_inversion():
    E, scalars = oefec.curve("p-256"), [3**40, 2**63 + 5**20, -(7**22) * 3]
    points = [E.random_point(seed) for seed in range(3)]
    for system in "xyzz", Mine:
        pairs = zip(scalars, points, strict=True)
        each = [m_s_i(counted(P.multiply, k, coordinates=system)) for k, P in pairs]
        mul_count, squares, inversions = map(sum, zip(*each, strict=True))
        assert m_s_i(counted(multiply_many, scalars, points, coordinates=system)) == (
            mul_count + 6,
            squares,
            inversions - 2,
        )


@pytest.mark.parametrize("method", METHODS)
def test_one_more_point_in_an_xyzz_bucket_costs_8m_and_2s(method):
    E = oefec.curve("p-256")
    points = [E.random_point(seed) for seed in range(6)]
    five, six = (
        counted(multiscalar, 1, points[:n], method=method, coordinates="xyzz") for n in (5, 6)
    )
    assert [b - a for a, b in zip(m_s_i(five), m_s_i(six), strict=True)] == [8, 2, 0]
    assert (six.curve.add_mixed, six.field.inv) == (5, 1)


@pytest.mark.parametrize("function", [multiply_many, multiscalar])
def test_a_system_is_refused_as_multiply_refuses_it(function):
    G = oefec.curve("p-256").generator()
    for system, points in product(["edwards", "lambda", "x-only", "xyz", Slip, 5], [G, [G]]):
        with pytest.raises((ValueError, TypeError)) as single:
            G.multiply(0, coordinates=system)
        with pytest.raises(single.type) as batch:
            function([0], points, coordinates=system)
        assert str(batch.value) == str(single.value)
