"""Jobs on whole arrays, against PARI, SP1's constants, and the calls on single values."""

import operator
import pickle
from functools import partial, reduce
from itertools import accumulate
from random import Random

import numpy as np
import pytest
from support import (
    BEST_PATH,
    CPU_PATHS,
    INSTRUCTION_SETS,
    PATHS,
    TINY_CURVES,
    counted,
    curve_on,
    field_on,
    share_of,
)

import oefec
from oefec import GF, EllipticCurve, multiply_many, multiscalar
from oefec._base import threads
from oefec.explore.pari_bridge import PariField, pari

KOALA_BEAR, GOLDILOCKS = 2**31 - 2**24 + 1, 2**64 - 2**32 + 1
# Each kind of lane, each shape of the descent, and each family.
FIELDS = [
    *((3, 1), (3, 32), (7, 2), (257, 4), (65537, 1), (2**14 - 3, 13), (2**25 - 141, 11)),
    *((2**31 - 1, 2), (KOALA_BEAR, 4), (KOALA_BEAR, 7, "x^7 - 3*x - 5"), (2**32 - 5, 12)),
    *((GOLDILOCKS, 5), (GOLDILOCKS, 6), (2**64 - 59, 1), (101, 3, "x^3 + x^2 + x + 12")),
    *((2**127 - 1, 2), (2**89 - 1, 3), (2, 1), (2, 64), (2, 67)),
]
# The x and y of the point from which SP1's digests start, which is a send, and the bound on y.
SP1 = {
    "sp1-babybear": (
        [0x1434213, 0x5623730, 0x9504880, 0x1688724, 0x2096980, 0x7856967, 0x1875376],
        [885797405, 1130275556, 567836311, 52700240, 239639200, 442612155, 1839439733],
        1006632960,
    ),
    "sp1-koalabear": (
        [0x1414213, 0x5623730, 0x9504880, 0x1688724, 0x2096980, 0x7856967, 0x1875376],
        [2020310104, 1513506566, 1843922297, 2003644209, 805967281, 1882435203, 1623804682],
        1056964608,
    ),
}


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(threads, "_PART_NANOSECONDS", 2**10)
    monkeypatch.setattr(threads, "_LEAST_WORK", 1)
    monkeypatch.setattr(threads, "_LEAST_SHARE", 1)


def elements_of(F, count):
    """With some of each subfield, which the descent meets on its way."""
    rng, m = Random(count), F.degree()
    traces = [F.random_element(rng).trace(d) for d in range(1, m + 1) if m % d == 0] * 2
    xs = [F(0), F(1), F(-1), *traces, *(F.random_element(rng) for _ in range(count))][:count]
    return rng.sample(xs, count)


def any_curve(F, rng, is_short):
    while True:
        try:
            return EllipticCurve(F, [F.random_element(rng) for _ in range(2 if is_short else 5)])
        except ValueError:
            continue


def check_lifts(E, xs, **options):
    points, found = E.lift_x(E.base_field().array(xs), **options)
    assert points == [(E.lift_x(x, all=True) or [E(0)])[0] for x in xs]
    assert found.dtype == bool
    assert found.tolist() == [*map(bool, points)]
    return points


@pytest.mark.parametrize("path", [*dict.fromkeys(["python", *INSTRUCTION_SETS])])
def test_jobs_on_elements(path):
    for parameters in share_of(path, FIELDS):
        F = field_on(path, *parameters)
        xs = elements_of(F, 5 if path == "python" else 301)
        a, units = F.array(xs), [x for x in xs if x]
        assert (a.sum(), a.prod()) == (sum(xs), 0)
        assert F.array(units).prod() == reduce(operator.mul, units)
        assert a.dot(a[::-1]) == a.dot(xs[::-1]) == sum(map(operator.mul, xs, xs[::-1]))
        assert a.cumsum() == [*accumulate(xs)] == np.cumsum(a)
        assert F.array(units).cumprod() == [*accumulate(units, operator.mul)]
        assert (a.norm(), a.trace()) == ([x.norm() for x in xs], [x.trace() for x in xs])
        assert a.is_square().tolist() == [x.is_square() for x in xs]
        assert (a * a).sqrt() == [(x * x).sqrt() for x in xs]


@pytest.mark.parametrize("path", CPU_PATHS)
def test_every_length_up_to_a_few_blocks(path):
    F = field_on(path, 2**14 - 3, 6)
    xs = [x for x in elements_of(F, 70) if x]
    a, roots = F.array(xs), [(x * x).sqrt() for x in xs]
    for n in range(len(xs)):
        assert (a[:n].sum(), a[:n].prod()) == (sum(xs[:n]), reduce(operator.mul, xs[:n], 1))
        assert a[:n].dot(a[:n]) == sum(x * x for x in xs[:n])
        assert (a[:n] ** 2).sqrt() / a[:n] == [*map(operator.truediv, roots[:n], xs)]
        assert a[:n].norm().inverse() == [1 / x.norm() for x in xs[:n]]
        assert a[:n].cumprod().inverse() == [1 / x for x in accumulate(xs[:n], operator.mul)]


@pytest.mark.parametrize("path", PATHS)
def test_norms_and_traces_against_pari_and_over_subfields(path):
    F = field_on(path, 2**31 - 1, 6)
    a, bridge = F.array(xs := elements_of(F, 20)), PariField(F)
    for job in "norm", "trace":
        theirs = [int(getattr(pari(), job)(bridge.element(x)).lift()) for x in xs]
        assert getattr(a, job)() == theirs
        for over in 1, 2, 3, 6, GF(2**31 - 1), GF(2**31 - 1, 3), F:
            ours, expected = getattr(a, job)(over), [getattr(x, job)(over) for x in xs]
            assert (ours, ours.parent()) == (expected, expected[0].parent())
    with pytest.raises(ValueError, match="no subfield of degree 4"):
        a.norm(4)


@pytest.mark.parametrize("path", PATHS)
def test_binary_traces_in_whatever_basis_the_kernel_stores(path):
    for F in field_on(path, 2, 254), field_on(path, 2, 66).normal_basis():
        xs = elements_of(F, 40)
        assert F.array(xs).trace() == [x.trace() for x in xs]


@pytest.mark.parametrize("path", PATHS)
def test_lifts_are_those_of_the_single_call(path):
    rng = Random(1)
    for parameters in share_of(path, FIELDS):
        F = field_on(path, *parameters)
        for is_short in {F.characteristic() > 2, False}:
            check_lifts(any_curve(F, rng, is_short), elements_of(F, 4 if path == "python" else 150))
    for p, m, coefficients in share_of(path, TINY_CURVES):
        F = field_on(path, p, m)
        check_lifts(EllipticCurve(F, coefficients), [*F] * (1 if path == "python" else 9))


def test_a_normal_basis():
    F = GF(2, 67).normal_basis()
    a = F.array(xs := elements_of(F, 70))
    assert (a.norm(), a.trace()) == ([x.norm() for x in xs], [x.trace() for x in xs])
    check_lifts(EllipticCurve(F, [1, 1, 0, 0, "x"]), xs)


@pytest.mark.parametrize("p", [KOALA_BEAR, 2**127 - 1, 2])
def test_towers(p):
    base = GF(p, 2, name="u")
    x, rng = base["x"].gen(), Random(2)
    moduli = (
        x**3 + x + base.random_element(rng) if p == 2 else x**3 - base.random_element(rng)
        for _ in range(99)
    )
    F = base.extension(next(f for f in moduli if f.is_irreducible()), "v")
    a = F.array(xs := elements_of(F, 70))
    check_lifts(any_curve(F, rng, p > 2), xs)
    assert (a * a).sqrt() == [(x * x).sqrt() for x in xs]
    assert (a.norm(base), a.trace()) == ([x.norm(base) for x in xs], [x.trace() for x in xs])


@pytest.mark.parametrize("name", ["sp1-koalabear", "cheetah", "fourq", "lee-chee-e1", "gls254"])
def test_lifts_and_running_sums_against_pari(name):
    E = oefec.curve(name)
    bridge, xs = PariField(E.base_field()), elements_of(E.base_field(), 100)
    peer, (points, found) = bridge.curve(E), E.lift_x(E.base_field().array(xs).to_numpy())
    assert 25 < found.sum() < 75
    for x, P in zip(map(bridge.element, xs), points, strict=True):
        assert [*bridge.point(P)] in ([[x, y] for y in pari().ellordinate(peer, x)] or [[0]])
    sums = accumulate(map(bridge.point, points), partial(pari().elladd, peer))
    assert [*map(bridge.point, points.cumsum())] == [*sums]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("name", SP1)
def test_the_sign_that_sp1_takes(path, name):
    native, (x, y, bound) = oefec.curve(name), SP1[name]
    E, K, (a, b) = curve_on(path, native), native.base_field(), native.a_invariants()[3:]
    F, p, X = E.base_field(), K.characteristic(), K["X"].gen()
    assert pickle.loads(pickle.dumps(E)).lift_x(x, sign="upstream") == -E(x, y)

    def point_with(last):
        ys = (K([c, 2, 3, 4, 5, 6, last]) for c in range(99))
        return next(E(x, y) for y in ys for x, _ in (X**3 + a * X + b - y * y).roots())

    edges = [0, 1, bound, bound + 1, p // 2, p - bound - 1, p - bound, p - 1]
    given = [*map(point_with, edges)]
    expected = [
        P if 0 < c <= bound else -P if c >= p - bound else 0
        for P, c in zip(given, edges, strict=True)
    ]
    copies = 1 if path == "python" else 3
    points, found = E.lift_x(F.array([P.xy()[0] for P in given] * copies), sign="upstream")
    assert (points, found.tolist()) == (expected * copies, [*map(bool, expected)] * copies)
    for P, lift in zip(given, expected, strict=True):
        if lift:
            assert E.lift_x(P.xy()[0], sign="upstream") == lift
        else:
            with pytest.raises(ValueError, match="SP1 skips x"):
                E.lift_x(P.xy()[0], sign="upstream")


def test_refusals():
    E, sp1 = EllipticCurve(GF(11), [1, 1]), oefec.curve("sp1-koalabear")
    xs, points = GF(11).array([3, 5]), E.array([(3, 8)])
    for error, message, call in [
        (ValueError, "unknown sign", lambda: E.lift_x(3, sign="even")),
        (ValueError, "has none", lambda: E.lift_x(xs, sign="upstream")),
        (ValueError, "has none", lambda: sp1.quadratic_twist().lift_x(1, sign="upstream")),
        (ValueError, "for one x", lambda: E.lift_x(xs, all=True)),
        (ValueError, "for one x", lambda: sp1.lift_x(1, extend=True, sign="upstream")),
        (ValueError, r"F.array\(values\) holds many", lambda: E.lift_x([3, 5])),
        (TypeError, "different fields", lambda: E.lift_x(GF(13).array([1]))),
        (TypeError, "dot needs an array", lambda: xs.dot("12")),
        (ValueError, "differ in length", lambda: xs.dot(xs[:1])),
        (TypeError, "prime field", lambda: GF(11, 2).array([1]) * points),
        (ValueError, "rows of uint64", lambda: multiply_many(np.ones((1, 2), "i8"), points)),
        (ValueError, "rows of uint64", lambda: multiply_many(np.ones((1, 2, 2), "u8"), points)),
        (ValueError, "2 scalars and 1 points", lambda: xs * points),
    ]:
        with pytest.raises(error, match=message):
            call()
    jobs = xs.sum, xs.prod, xs.norm, xs.is_square, points.sum, points.cumsum, points.is_in_subgroup
    for job in *jobs, partial(E.lift_x, xs):
        with pytest.raises(ValueError, match="threads must be at least 1"):
            job(threads=0)


@pytest.mark.parametrize("name", ["ed25519", "curve25519", "fourq-edwards"])
def test_edwards_and_montgomery_curves(name):
    E = oefec.curve(name)
    xs, n = elements_of(E.base_field(), 90), E.subgroup_order()
    points, found = E.lift_x(E.base_field().array(xs))
    assert points[found] == [E.lift_x(x) for x in xs if E.is_x_coord(x)]
    assert (points.cumsum(), points.sum()) == ([*accumulate(points)], sum(points))
    assert points.is_in_subgroup().tolist() == [not n * P for P in points]
    assert GF(n).array([-1, 2]) * points[found][:2] == [
        *map(operator.mul, [n - 1, 2], points[found])
    ]


@pytest.mark.parametrize("path", PATHS)
def test_running_sums_through_every_exception(path):
    """In a tiny group most sums are doubles, or have infinity on one side."""
    rng = Random(3)
    for p, m, coefficients in share_of(path, TINY_CURVES):
        E = EllipticCurve(field_on(path, p, m), coefficients)
        for count in (0, 1, 30) if path == "python" else (0, 1, 79, 80, 700):
            points = rng.choices(E.points(), k=count)
            assert E.array(points).cumsum() == [*accumulate(points)] == np.cumsum(E.array(points))
            assert E.array(points).sum() == sum(points)


@pytest.mark.usefixtures("small_parts")
def test_threads_change_nothing():
    E = oefec.curve("sp1-koalabear")
    F, G = E.base_field(), E.generator()
    a = F.array(xs := elements_of(F, 777))
    check_lifts(E, xs, threads=3)
    assert (a.sum(threads=3), a.dot(a, threads=3)) == (sum(xs), sum(x * x for x in xs))
    assert a.cumsum() == [*accumulate(xs)]
    assert a.norm(threads=3) == [x.norm() for x in xs]
    assert (a * a).sqrt(threads=3) == [(x * x).sqrt() for x in xs]
    with pytest.raises(ValueError, match="element 200 is not a square"):
        np.append(a[:200] ** 2, np.tile(a[~a.is_square()], 2)).sqrt(threads=3)
    k = np.arange(20_001)
    for count in 1, 3:
        assert (k * G).cumsum(threads=count) == k.cumsum() * G
        assert (k * G).sum(threads=count) == k.sum() * G


def test_counts_are_those_of_the_single_calls():
    E = oefec.curve("sp1-koalabear")
    xs = E.base_field().array(elements_of(E.base_field(), 6))
    points = multiply_many(range(1, 200, 2), E.generator())[2:]
    assert counted(points.cumsum).field["inv"] == len(points) - 1
    assert counted(E.lift_x, xs).field == counted(lambda: [E.lift_x(x, True) for x in xs]).field
    assert counted(xs.dot, xs).field["mul"] == 6


@pytest.mark.parametrize("path", PATHS)
def test_membership_on_every_point_of_small_curves(path):
    seen = set()
    for p, m, coefficients in share_of(path, [c for c in TINY_CURVES if c[1] > 1]):
        E = EllipticCurve(field_on(path, p, m), coefficients)
        points, n = E.points(), E.subgroup_order()
        expected = [not n * P for P in points]
        assert E.array(points).is_in_subgroup().tolist() == expected
        assert [P.is_in_subgroup() for P in points] == expected
        seen.update(expected)
    assert seen == {True, False}


@pytest.mark.usefixtures("small_parts")
@pytest.mark.parametrize("name", ["kobayashi-7", "fourq", "ecgfp5", "sp1-babybear"])
def test_membership_against_pari(name):
    E = oefec.curve(name)
    bridge, n = PariField(E.base_field()), E.subgroup_order()
    lifts = E.lift_x(E.base_field().array(elements_of(E.base_field(), 16)))[0]
    points, peer = np.append(lifts, E.cofactor() * lifts), bridge.curve(E)
    expected = [pari().ellmul(peer, bridge.point(P), n) == [0] for P in points]
    assert np.tile(points, 9).is_in_subgroup(threads=2).tolist() == expected * 9
    assert all(expected) == (E.cofactor() == 1)
    members = E.array(points[16:].to_numpy())
    assert members.is_in_subgroup().all()
    assert counted(members.is_in_subgroup).checks.field["mul"] == 0


@pytest.mark.parametrize(
    ("path", "r"), [("python", 257), *((BEST_PATH, r) for r in (2, 2**64 - 59, 2**130 - 5))]
)
def test_scalars_from_a_field_or_from_words(path, r):
    E, rng = EllipticCurve(field_on(path, 2**31 - 1), [1, 3]), Random(r)
    numbers = [0, r - 1, *(rng.randrange(r) for _ in range(2 if path == "python" else 200))]
    G, points = E.random_point(rng), E.array([E.random_point(rng) for _ in numbers])
    products = [*map(operator.mul, numbers, points)]
    words = np.array([[k >> 64 * i & 2**64 - 1 for i in range(3)] for k in numbers], "u8")
    a = field_on(path, r).array(numbers)
    for scalars in a, a.to_numpy().astype("u8"), words, np.asfortranarray(words).astype(">u8"):
        assert scalars * points == products == points * scalars == multiply_many(scalars, points)
        assert multiscalar(scalars, points) == sum(products) == points.dot(scalars)
        assert scalars * G == [k * G for k in numbers]
    assert a @ points == points @ a == a.dot(points) == np.dot(a, points) == sum(products)


@pytest.mark.parametrize("path", PATHS)
def test_coefficients_in_a_smaller_type(path):
    E = curve_on(path, oefec.curve("sp1-koalabear"))
    points = E.array([E.random_point(1), 0])
    for array in points, points[:1].xy()[0], field_on(path, 2, 9).array(["x^8 + 1"]):
        narrow = array.to_numpy(dtype=np.uint32)
        assert (narrow.dtype, narrow.tolist()) == (np.uint32, array.to_numpy().tolist())
        assert array.like(narrow) == array
    assert field_on(path, 2**32 - 5).array([-1]).to_numpy("u4").tolist() == [[2**32 - 6]]
    for p, dtype in (2**32 - 5, "i4"), (2**32 + 15, "u4"), (2**89 - 1, "i8"):
        with pytest.raises(ValueError, match="does not hold"):
            field_on(path, p).array([1]).to_numpy(dtype)
    with pytest.raises(TypeError, match="not as float64"):
        points.to_numpy(float)
