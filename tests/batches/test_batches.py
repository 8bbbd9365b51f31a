"""multiply_many, fixed bases and multiscalar, against k * P and against PARI."""

import gc
import pickle
import subprocess
import sys
import weakref
from itertools import accumulate, count, product, repeat
from operator import mul
from random import Random
from unittest import mock

import numpy as np
import pytest
from hypothesis import given
from support import (
    CPU_PATHS,
    PATHS,
    SHAPES,
    TINY_CURVES,
    binary_fields,
    counted,
    curve_on,
    curves,
    field_on,
    field_parameters,
    find_modulus,
    half_the_examples,
    in_pari,
    primes_at_the_bounds,
    seeds,
    share_of,
    slow_point,
    with_extreme_lanes,
)

import oefec
from oefec import GF, EllipticCurve, multiply_many, multiscalar
from oefec._base import threads
from oefec.batches import many
from oefec.batches.native import NativeBatches
from oefec.batches.reference import ReferenceBatches
from oefec.batches.sorting import choose_shape
from oefec.plans.known import Known

METHODS = ["straus", "pippenger"]


def in_step(scalars, points):
    """By the kernel's lanes or by their reference, also where the plain loop would be quicker."""
    few = {"fewest_lanes": lambda *_: 1, "fewest_for_a_table": lambda _: 4}
    with mock.patch.multiple(NativeBatches, **few), mock.patch.multiple(ReferenceBatches, **few):
        return many.planned_products(scalars, points, 1)


def check_batch(scalars, points, expected):
    assert multiply_many(scalars, points) == expected == in_step(scalars, points)
    assert multiscalar(scalars, points) == sum(expected)
    for method in METHODS:
        assert multiscalar(scalars, points, method=method) == sum(expected)


@pytest.mark.parametrize("name", oefec.curve_names())
def test_the_catalogue_with_exceptional_neighbours(name):
    E, rng = oefec.curve(name), Random(name)
    (image, times), N, R = in_pari(E), E.subgroup_order(), E.random_point(rng)
    points = [E(0), R, N * R, -R, R, *(E.base_point(rng) for _ in range(26))]
    scalars = [rng.randrange(-N, N) for _ in points]
    scalars[5:11] = 0, 1, N, -E.order(), 2**4500 + 1, N - 1
    expected = [k * P for k, P in zip(scalars, points, strict=True)]
    assert image(expected[1]) == times(scalars[1], R)
    for path in CPU_PATHS:
        C = curve_on(path, E)
        check_batch(scalars, [*map(C, points)], expected)
        check_batch(scalars[5:], C.array(points[5:]), expected[5:])
        for P in C(R), C.generator():
            base, multiples = P.precompute(5), [k * P for k in scalars]
            assert [k * base for k in scalars] == multiples == multiply_many(scalars, base)
            assert multiply_many(scalars, P) == multiples == in_step(scalars, P)
            assert in_step(scalars, base) == multiples


@half_the_examples
@given(curves(field_parameters(most=13) | binary_fields(2, 70), subfield=1), seeds)
def test_drawn_curves(E, seed):
    rng, (image, times) = Random(seed), in_pari(E)
    bits = rng.choice([1, 9, E.base_field().order().bit_length() + 9])
    points = [E.random_point(rng) for _ in range(5)] * 6
    points = [P - P.frobenius() for P in points] if seed % 2 else points
    scalars = [rng.randint(-(2**bits), 2**bits) for _ in points]
    expected = [k * P for k, P in zip(scalars, points, strict=True)]
    assert image(expected[0]) == times(scalars[0], points[0])
    for path in PATHS if bits < 40 else CPU_PATHS:
        check_batch(scalars, curve_on(path, E).array(points), expected)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(("p", "m", "coefficients"), TINY_CURVES)
def test_all_of_a_tiny_curve(path, p, m, coefficients):
    E = EllipticCurve(field_on(path, p, m), coefficients)
    points, large = E.points(), [2**40 + 5, -(3**40)] * (path != "python")
    for scalars in range(-3, 5 if path == "python" else E.order() + 2), large * 13:
        ks, Ps = [k for k in scalars for _ in points], points * len(scalars)
        if ks:
            check_batch(ks, Ps, [k * P for k, P in zip(ks, Ps, strict=True)])
    for P in points[:9]:
        multiples = [*zip(range(-9, 40), accumulate(repeat(P), initial=-9 * P), strict=False)]
        for base in P.precompute(), P.precompute(2):
            assert all(k * base == Q for k, Q in share_of(path, multiples))


def check_blocks(F, elements):
    """Chords and tangents need no curve, so any elements can be their operands."""
    for x, y, other in zip(elements, elements[1:] + elements[:1], elements[::-1], strict=True):
        if x != other and y:
            a = ((y**2 - x**2) - (x**3 - other**3)) / (x - other)
            b = y**2 - x**3 - a * x
            if 4 * a**3 + 27 * b**2:
                E = EllipticCurve(F, [a, b])
                P, Q = E(x, y), E(other, x)
                assert E.array([P, P, Q]) + E.array([Q, P, Q]) == [P + Q, P + P, Q + Q]


@pytest.mark.parametrize("m", range(3, 33))
def test_blocks_of_every_degree_and_width(m):
    rng = Random(m)
    for p in [p for p in primes_at_the_bounds(m) if p < 2**32]:
        F = GF(p, m)
        check_blocks(F, [*with_extreme_lanes(F), F.random_element(rng)][-4:])
    for p, shape in product([251, 65521, 2**31 - 1, 2**32 - 5], SHAPES[2:4]):
        if modulus := find_modulus(p, m, shape, rng):
            check_blocks(F := GF(p, m, modulus), [F.random_element(rng) for _ in range(2)])


def test_threads_and_long_batches(E):
    rng, N, G = Random(1), E.subgroup_order(), E.generator()
    logarithms, scalars = ([rng.randrange(N) for _ in range(5001)] for _ in range(2))
    points = multiply_many(logarithms, G)
    products = [a * k % N for a, k in zip(logarithms, scalars, strict=True)]
    assert points[::500] == [a * G for a in logarithms[::500]]
    for workers in 1, 2, 7:
        assert multiply_many(scalars, points, workers) == multiply_many(products, G, workers)
        for method in METHODS:
            assert multiscalar(scalars, list(points), workers, method=method) == sum(products) * G
    assert multiscalar(scalars[0], points) == scalars[0] * sum(logarithms) * G  # one bucket
    assert multiscalar(scalars, G.precompute()) == sum(scalars) * G


@pytest.mark.parametrize("name", ["kobayashi-7", "lim-hwang-1", "b-163", "k-163", "unknown order"])
@pytest.mark.parametrize("size", [1, 2, 5, 30, 130, 300, 1030])
def test_every_way_through_a_batch(name, size):
    is_known, rng = name != "unknown order", Random(size)
    E = oefec.curve(name) if is_known else EllipticCurve(GF(2**89 - 1), [1, 2, 3, 4, 5])
    G, (image, times) = E.random_point(1), in_pari(E)
    base, logarithms = G.precompute(8), [rng.randrange(-99, 99) for _ in range(size)]
    points = [a * base for a in logarithms]
    for lengths in [1], [8], [160], [300], [0, 9, 160, 160, 300, 1000], [160, *[3] * 50]:
        scalars = [rng.choice([1, -1]) * rng.getrandbits(rng.choice(lengths)) for _ in points]
        expected, multiples = [*map(mul, scalars, points)], [k * base for k in scalars]
        assert multiply_many(scalars, points) == expected == scalars * E.array(points)
        assert multiply_many(scalars, G) == multiples == multiply_many(scalars, base)
        total = multiscalar(scalars, points)
        assert image(total) == times(sum(map(mul, scalars, logarithms)), G)
        assert multiscalar(scalars, base) == sum(scalars) * G == multiscalar(scalars, G)
    A = E.array(points)
    assert [A.sum(), -A, A - A[::-1], G - A] == [
        sum(logarithms) * G,
        [-P for P in points],
        [P - Q for P, Q in zip(points, points[::-1], strict=True)],
        [G - P for P in points],
    ]


def test_a_sum_of_scalars_may_pass_the_limit_of_one(E):
    G, k = E.generator(), 2 ** (2**20) - 1
    assert multiscalar([k, k], G) == 2 * (k * G) == multiscalar([k, k], G, method="straus")


@pytest.mark.parametrize("path", PATHS)
def test_endless_terms_are_refused(path):
    G = curve_on(path, oefec.curve("kobayashi-7")).generator()
    for function, size in product([multiply_many, multiscalar], [3, 2000]):
        with pytest.raises(ValueError, match=f"{size:,} points, and more scalars"):
            function(scalars := count(), [G] * size)
        assert next(scalars) == size + 1
        with pytest.raises(ValueError, match="scalars, and more points"):
            function([1] * size, repeat(G))
    for call, message in [
        (lambda: multiply_many(repeat(1), G), "2,097,152"),
        (lambda: multiscalar(repeat(1), repeat(G)), "2,097,152"),
        (lambda: multiply_many(range(2**99), G), "67,108,864"),
        (lambda: G.curve().array([G]) * range(2**99), "more scalars"),
    ]:
        with pytest.raises(ValueError, match=message):
            call()


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("size", [2, 1100])
def test_what_is_stored_on_a_curve_does_not_keep_it_alive(path, size):
    E = EllipticCurve(field_on(path, 13, 3), [1, 1])
    P = E.random_point(1)
    A, base = E.array([P] * size), P.precompute()
    E.key = A, A + A, -A, A[[0, 1]], A.xy(), E.array(A.to_numpy()), base, multiply_many([5], base)
    reference = weakref.ref(E)
    del E, P, A, base
    gc.collect()
    assert reference() is None


def test_the_choice_of_method(E):
    def shape(terms):
        return choose_shape(E.engine.facts, terms, 168, Known(True), "auto")

    assert (shape(2).is_pippenger, shape(2).parts) == (False, E.base_field().degree() - 1)
    assert (shape(300).is_pippenger, shape(300).parts) == (True, E.base_field().degree() - 1)
    assert shape(10**6).is_pippenger


@pytest.mark.parametrize("method", METHODS)
def test_the_cost_model_is_near_the_count(method):
    E, rng = EllipticCurve(GF(1021, 5), [-3, 7]), Random(1)
    points = [P - P.frobenius() for P in (E.random_point(rng) for _ in range(120))]
    ops = counted(multiscalar, [rng.getrandbits(40) for _ in points], points, method=method)
    shape = choose_shape(E.engine.facts, 120, 40, Known(True), method)
    sums = shape.cost(120) - 4 * shape.bits - 120 * shape.parts / 3 * (shape.parts > 1)
    assert ops.curve.add + ops.curve.double == pytest.approx(sums, rel=0.2)


def test_scalars_of_any_kind(E):
    G = E.generator()
    expected = [k * G for k in range(30)]
    points = E.array([G] * 30)
    for scalars in np.arange(30), np.arange(30).astype(object), iter(range(30)), [*np.arange(30)]:
        assert multiply_many(scalars, iter(points)) == expected
    assert np.arange(30) * points == points * range(30) == expected
    assert np.uint64(2**64 - 1) * points == [np.uint64(2**64 - 1) * G.precompute(4)] * 30
    assert 2**9999 * points == [2**9999 * G] * 30


def test_the_reference_shares_inversions_and_does_not_double_a_fixed_base():
    E, k = oefec.curve("kobayashi-7"), 3**40
    G = E.generator()
    one, many = (
        oefec.plan(E, k, coordinates="affine").cost(),
        counted(multiply_many, [k] * 24, [G] * 24),
    )
    assert (many.curve.add, many.curve.double) == (24 * one.curve.add, 24 * one.curve.double)
    assert many.field.inv == one.curve.add + one.curve.double
    for path in PATHS:
        base = curve_on(path, E)(G).precompute()
        first, second = (counted(lambda base=base: 3**109 * base) for _ in range(2))
        assert (first, first.curve.double, first.curve.add_mixed) == (second, 0, 13)
        assert 3**109 * base == 3**109 * G


def test_a_fixed_base_whose_order_is_unknown():
    P = EllipticCurve(GF(2**89 - 1), [1, 5]).random_point(1)
    base, scalars = P.precompute(), [-(2**90) + 1, 2**90, 3**200] * 9
    assert [k * base for k in scalars] == [k * P for k in scalars] == multiply_many(scalars, base)
    assert pickle.loads(pickle.dumps(base)) == base != P.precompute(3)


def test_a_failure_in_one_thread_stops_all():
    def work(parts, _tick):
        for part in parts:
            if part.start == 70:
                raise MemoryError

    with pytest.raises(MemoryError):
        threads.share(work, 10**12, 10, 3)


WORKING_MEMORY = """
import oefec

def peak():  # not ru_maxrss, which starts at that of the parent
    return int(open("/proc/self/status").read().partition("VmHWM:")[2].split()[0]) // 1024

A = oefec.multiply_many(range(600_000), oefec.curve("kobayashi-7").generator())
before, k = peak(), range(2**60, 2**60 + len(A))
oefec.multiscalar(k, A, 2)
B = oefec.multiply_many(k, A, 2)
print(peak() - before - B.rows.nbytes // 2**20)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_working_memory_is_bounded():
    assert int(subprocess.check_output([sys.executable, "-c", WORKING_MEMORY])) < 16


def test_bad_batches_are_refused_with_the_cause():
    G, other = oefec.curve("kobayashi-7").generator(), oefec.curve("lee-5k").generator()
    for function in multiply_many, multiscalar:
        for arguments, error, message in [
            (([1, 2], [G]), ValueError, "2 scalars and 1 points"),
            (([1, 2.0], [G, G]), TypeError, "scalar 1 must be an integer"),
            ((np.ones(2), [G, G]), TypeError, "not float"),
            ((np.ones((2, 2), int), [G, G]), ValueError, "one axis"),
            (([1, 2 ** (2**20)], [G, G]), ValueError, "scalar 1 has"),
            (("12", [G, G]), TypeError, "not str"),
            (([1, 2], [G, other]), TypeError, "two different curves"),
            (([1, 2], [3, G]), TypeError, "must be points"),
            (([1], [G], 0), ValueError, "at least 1"),
        ]:
            with pytest.raises(error, match=message):
                function(*arguments)
    for call, error, message in [
        (lambda: multiscalar([1], [G], method="bos-coster"), ValueError, "pippenger"),
        (lambda: G.precompute(1), ValueError, "at least 2"),
        (lambda: 1.5 * G.precompute(2), TypeError, "float"),
        (lambda: slow_point().precompute(16), ValueError, "1 GB"),
    ]:
        with pytest.raises(error, match=message):
            call()
