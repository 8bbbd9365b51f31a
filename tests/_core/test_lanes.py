"""The kernels with one element in each lane against PARI, at their bounds and on every path."""

import ctypes
import ctypes.util
import platform
from functools import cache
from math import isqrt
from random import Random

import pytest
from support import INSTRUCTION_SETS, curve_on, field_on, find_modulus, in_pari, on_each_kernel

import oefec
from oefec.explore.pari_bridge import PariField, pari

LANE_PATHS = [path for path in INSTRUCTION_SETS if path not in ("papers", "clmul")]
GOLDILOCKS = 2**64 - 2**32 + 1


def prime_near(bound, m, step):
    """The nearest on one side that has a binomial of this degree."""
    p = bound
    while not pari().ispseudoprime(p) or (p - 1) % (m * (1 + (m % 4 == 0))):
        p += step
    return p


def exact_in_doubles(products):
    return 2 * isqrt(2**53 // products)


BOUNDS = [
    *((2**15, m) for m in (1, 2, 5)),
    *((isqrt(2**32 // m), m) for m in (11, 13, 17)),
    *((exact_in_doubles(m), m) for m in (7, 11, 13, 19)),
    *((exact_in_doubles(2 * m - 1), m) for m in (5, 11, 13)),
    *((2**26, m) for m in (1, 3)),
    *((2**bits, m) for bits in (30, 31, 32) for m in (1, 4, 7, 9)),
]
PRIMES = [
    *((prime_near(bound, m, step), m) for bound, m in BOUNDS for step in (-1, 1)),
    *((p, m) for m in (1, 2, 3, 5, 6, 8) for p in (GOLDILOCKS, prime_near(2**64, m, -1))),
]


@pytest.mark.parametrize(("p", "m"), PRIMES)
def test_arrays_at_a_bound(p, m):
    rng = Random(p)
    shapes = "small binomial", ("binomial", "small trinomial", "trinomial")[p % 7 % 3]
    moduli = [find_modulus(p, m, s, rng) or find_modulus(p, m, "dense", rng) for s in shapes]
    if m % 2:  # with -x for x, a small constant becomes a small negative one
        moduli.append([c * (-1) ** (m - i) % p for i, c in enumerate(moduli[0])])
    if p >> 63:
        moduli.append(find_modulus(p, m, "binomial", rng))
    for modulus in moduli:
        extremes = [p - 1, p // 2, p // 2 + 1]
        left = [[c] * m for c in extremes * 3]
        right = [[c] * m for c in extremes for _ in range(3)]
        for rows in left, right:
            rows += [
                [rng.choice([*extremes, rng.randrange(1, p)]) for _ in range(m)] for _ in range(26)
            ]
        fields, results = on_each_kernel(p, modulus, LANE_PATHS), set()
        bridge = PariField(fields[0])
        for F in fields:
            a, b = map(F.array, (left, right))
            assert a.to_numpy().tolist() == left
            ours = [a * b, a**2, a + b, a - b, a / b, a.frobenius(), (a * b) * (b * b) - a]
            results.add(tuple(array.to_numpy().tobytes() for array in ours))
            assert (a - b).is_zero().tolist() == [x == y for x, y in zip(left, right, strict=True)]
        assert len(results) == 1
        for x, y, *found in zip(a, b, *ours, strict=True):
            A, B = bridge.element(x), bridge.element(y)
            expected = [A * B, A * A, A + B, A - B, A / B, A**p, A * B**3 - A]
            assert [*map(bridge.element, found)] == expected
            assert [x * y, x**2] == found[:2]


@cache
def edwards_subfield_curve(p, m):
    """With a = -1, so that `k * P` runs in quads."""
    F = oefec.GF(p, m)
    for b in range(3, p):
        E = oefec.EllipticCurve(F, [-3, b])
        if oefec.plan(E, 3**100).coordinates == "edwards":
            return E
    raise AssertionError(f"no curve over {F} takes Edwards coordinates")


@pytest.mark.parametrize("path", LANE_PATHS)
@pytest.mark.parametrize(("bits", "m"), [(24, 5), (20, 7), (25, 11), (21, 13)])
def test_quads_and_teams_on_every_kind_of_point(path, bits, m):
    p = 2**25 - 141 if m == 11 else prime_near(2**bits, m, -1)
    E, rng = curve_on(path, edwards_subfield_curve(p, m)), Random(m)
    (image, times), order = in_pari(E), E.order()
    below = order // (p + 1 - E.subfield_trace())
    general = [E.random_point(rng) for _ in range(4)]
    fixed = [below * P for P in general]
    two_power = order & -order
    points = [*general, *fixed, *(P - P.frobenius() for P in general), E(0)]
    points += {
        order // two_power * 2**i * P for P in general for i in range(two_power.bit_length())
    }
    assert any(P and not 2 * P for P in points)
    pairs = [(k, P) for P in points for k in (rng.randrange(order), below + rng.randrange(-2, 3))]
    scalars, points = zip(*pairs, strict=True)
    expected = [times(k, P) for k, P in pairs]
    assert [image(k * P) for k, P in pairs] == expected
    assert [*map(image, oefec.multiply_many(scalars, points, coordinates="affine"))] == expected


@pytest.mark.parametrize("path", LANE_PATHS)
@pytest.mark.parametrize(("p", "m"), [(7, 3), (11, 5), (13, 1), (2**31 - 1, 2), (GOLDILOCKS, 3)])
def test_lanes_that_meet_exceptions_at_other_steps(path, p, m):
    """Points of the subfield have small orders, so sums double, cancel and leave infinity."""
    F, rng = field_on(path, p, m), Random(p)
    for invariants in [-1, 0], [1, 2, 3, 4, 0]:
        E = oefec.EllipticCurve(F, invariants)
        image, times = in_pari(E)
        pool = [E(0), E(0, 0), *(E.random_point(rng) for _ in range(5))]
        pairs = [(rng.randint(-(p**m), p**m), rng.choice(pool)) for _ in range(70)]
        products = oefec.multiply_many(*zip(*pairs, strict=True), coordinates="affine")
        assert [*map(image, products)] == [times(k, P) for k, P in pairs]


def jobs_in_doubles(path):
    """One for each way into the kernels of blocks and of quads."""
    E, rng = curve_on(path, oefec.curve("oefec-256e")), Random(1)
    F, k = E.base_field(), 3**150
    a = F.array([F.random_element(rng) for _ in range(70)])
    b, (points, found) = F.array(a.to_numpy()[::-1]), E.lift_x(a)
    points, scalars = points[found], range(k, k + int(found.sum()))
    arrays = [a * b * a, a / b * b - a, a.frobenius(), a**k, a.norm(), a.cumprod(), (a * a).sqrt()]
    arrays += points + points[::-1], points.cumsum(), *points.xy()
    arrays.append(oefec.multiply_many(scalars, points, coordinates="affine"))
    P = points[0]
    multiples = k * P, k * P.precompute(3), oefec.multiscalar(scalars, points, method="pippenger")
    return [
        [(array.to_numpy().tolist(), array.is_zero().tolist()) for array in arrays],
        [x.list() for x in (*arrays[1], a @ b, a.prod(), *(c for Q in multiples for c in Q.xy()))],
    ]


@pytest.mark.parametrize("path", LANE_PATHS)
def test_another_library_may_change_the_rounding_mode(path):
    libm, expected = ctypes.CDLL(ctypes.util.find_library("m")), jobs_in_doubles(path)
    shift = 10 if platform.machine() == "x86_64" else 22  # of the mode in the control register
    for mode in 1 << shift, 2 << shift, 3 << shift:
        assert libm.fesetround(mode) == 0
        try:
            found, mode_afterwards = jobs_in_doubles(path), libm.fegetround()
        finally:
            libm.fesetround(0)
        assert (found, mode_afterwards) == (expected, mode)


@pytest.mark.parametrize("path", [path for path in LANE_PATHS if path != "portable"])
def test_array_kernel_names_what_runs(path):
    shapes = [(2**14 - 3, 13), (2**25 - 141, 11), (2**29 - 3, 7), (GOLDILOCKS, 5)]
    expected = {
        "avx512-ifma": ["avx512-ifma-16", "avx512-reals", "avx512-32", "avx512-ifma-64"],
        "avx512": ["avx512-16", "avx512-reals", "avx512-32", "avx512-64"],
        "avx2": ["avx2-16", "avx2-reals", "avx2-32", "avx2-64"],
        "neon": ["neon-16", "neon-reals", "neon-32", "portable-folded"],
    }
    assert [field_on(path, *shape).array_kernel for shape in shapes] == expected[path]
    assert field_on("portable", *shapes[1]).array_kernel == "portable-reals"
