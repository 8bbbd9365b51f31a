"""k * P against PARI: on drawn curves, and on all of some tiny ones."""

from itertools import product
from random import Random

import pytest
from hypothesis import given
from support import (
    BEST_PATH,
    CPU_PATHS,
    IS_THOROUGH,
    PATHS,
    TINY_CURVES,
    binary_fields,
    curve_on,
    curves,
    field_on,
    field_parameters,
    half_the_examples,
    one_of_each_orbit,
    quick_methods,
    recording_each_plan_once,
    scalars,
    seeds,
    share_of,
)

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari
from oefec.formulas.models.solving import Subfield


def variants(E):
    """Every method in every system of coordinates that the curve has."""
    short = E.base_field().characteristic() > 3 or not any(E.a_invariants()[:3])
    systems = ["affine", "jacobian", "mixed", "lim-hwang"] if short else ["affine"]
    systems += ["lopez-dahab"] * E.engine.facts.is_ordinary_binary
    return list(product(["auto", *quick_methods(E)], systems))


@recording_each_plan_once()
def check_multiples(E, P, k, paths):
    bridge = PariField(E.base_field())
    expected = pari().ellmul(bridge.curve(E), bridge.point(P), k)
    for path in paths:
        C = curve_on(path, E)
        assert bridge.point(k * C(P)) == expected, path
        ways = variants(E)
        if path != BEST_PATH:  # it plays the same plans, so each method takes one system
            ways = dict(Random(f"{k} {path}").sample(ways, len(ways))).items()
        for method, coordinates in ways:
            fresh = C(P.xy()) if P else C(0)
            result = fresh.multiply(k, method, coordinates=coordinates)
            assert bridge.point(result) == expected, (path, method, coordinates)


@given(curves(field_parameters(bits=(2, 3, 5, 8, 14, 16, 29, 32), most=7)), seeds, scalars)
def test_drawn_curves_on_every_back_end(E, seed, k):
    if E.engine.facts.degree > 1 and E.engine.facts.q > 2**33:
        E = EllipticCurve(
            E.base_field(), [1, 0, 1, E.base_field().gen(), 3]
        )  # quicker than counting
    P = E.random_point(seed)
    check_multiples(E, P, k, PATHS if abs(k) < 2**120 else CPU_PATHS)
    check_multiples(E, P - P.frobenius(), k, CPU_PATHS)  # of trace zero


@half_the_examples
@given(curves(binary_fields(2, 24)), seeds, scalars)
def test_drawn_binary_curves_on_every_back_end(E, seed, k):
    P = E.random_point(seed)
    check_multiples(E, P, k, PATHS if abs(k) < 2**60 else CPU_PATHS)
    check_multiples(E, P - P.frobenius(), k, CPU_PATHS)


@half_the_examples
@given(binary_fields(25, 576), seeds, scalars)
def test_drawn_curves_over_large_binary_fields(parameters, seed, k):
    F, rng = GF(*parameters), Random(seed)
    degree = rng.choice([F.degree(), *(d for d in range(1, 9) if F.degree() % d == 0)])
    a, b = (Subfield(F, degree).random_element(rng) for _ in range(2))
    E, bridge = EllipticCurve(F, [1, a, 0, 0, b or 1]), PariField(F)
    P = E.random_point(rng)
    expected = pari().ellmul(bridge.curve(E), bridge.point(P), k)
    assert bridge.point(multiple := k * P) == expected
    for path, method in product(CPU_PATHS, ["auto", "montgomery-ladder", rng.choice(E.methods())]):
        assert curve_on(path, E)(P).multiply(k, method) == multiple, (path, method)


@given(curves(field_parameters(bits=(2, 4, 14, 16, 20, 31, 32, 40)), subfield=1), seeds, scalars)
def test_drawn_subfield_curves_up_to_the_kernels_degree(E, seed, k):
    P = E.random_point(seed)
    bridge = PariField(E.base_field())
    for Q in P, P - P.frobenius():
        expected = pari().ellmul(bridge.curve(E), bridge.point(Q), k)
        for path in CPU_PATHS:
            assert bridge.point(k * curve_on(path, E)(Q)) == expected, path


def test_a_prime_that_fills_the_word():
    E = EllipticCurve(GF(2**64 - 59, 3), [-3, 7])
    bridge, rng = PariField(E.base_field()), Random(1)
    assert E.order() == pari().ellcard(bridge.curve(E))
    for _ in range(20):
        P, k = E.random_point(rng), rng.randrange(-(2**200), 2**200)
        for Q in P, P - P.frobenius():
            assert bridge.point(k * Q) == pari().ellmul(bridge.curve(E), bridge.point(Q), k)


@pytest.mark.parametrize(("p", "m", "coefficients"), TINY_CURVES)
def test_every_point_and_scalar_of_a_tiny_curve(p, m, coefficients):
    E = EllipticCurve(GF(p, m), coefficients)
    bridge, points, typical = PariField(E.base_field()), E.points(), set(one_of_each_orbit(E))
    peer, n, images = bridge.curve(E), len(points), [*map(bridge.point, points)]
    assert n == len(set(points)) == E.order() == pari().ellcard(peer)
    # PARI is asked once, and its answers are kept as places in the list of points.
    place = {str(image): i for i, image in enumerate(images)}
    sums = [place[str(pari().elladd(peer, A, B))] for A, B in product(images, repeat=2)]
    orders = [pari().ellorder(peer, A) for A in images]
    many = [*range(-2, n + 2), -n - 1, 2**64 + 1, -(3**50)]
    multiples = [
        (k, i, place[str(pari().ellmul(peer, images[i], k))])
        for i, P in enumerate(points)
        for k in (many if P in typical else [3, -n - 1])
    ]
    with recording_each_plan_once():
        for path in PATHS:
            own = EllipticCurve(field_on(path, p, m), coefficients).points()
            assert (own, [P.order() for P in own]) == (points, orders), path
            assert [P + Q for P, Q in product(own, repeat=2)] == [own[i] for i in sums], path
            check_tiny_multiples(path, [(k, own[i], own[j]) for k, i, j in multiples])


def check_tiny_multiples(path, cases):
    assert [k * P for k, P, _ in cases] == [Q for *_, Q in cases], path
    # The best path takes every case in every variant, and the others take the variants in turn.
    # The variants are the outer loop, because a curve keeps the tables of only so many.
    ways = variants(cases[0][1].curve())
    takes_all = path == BEST_PATH or (IS_THOROUGH and path != "python")
    for turn, (method, coordinates) in enumerate(ways):
        for k, P, Q in cases if takes_all else cases[turn :: len(ways)]:
            assert P.multiply(k, method, coordinates=coordinates) == Q, (path, method, coordinates)


@pytest.mark.parametrize("path", PATHS)
def test_tables_whose_entries_meet_or_cancel(path):
    """Over GF(2^7) and GF(3^5), small points make many of the table's sums exceptional."""
    for F, coefficients in (field_on(path, 2, 7), [1, 0, 0, 0, 1]), (field_on(path, 3, 5), [1, 0]):
        E = EllipticCurve(F, coefficients)
        size = oefec.window_table(m=F.degree()).L
        for k, P in share_of(path, enumerate(E.points(), start=50)):
            assert P.multiply(k, "cyclic-window", table_size=size) == P.multiply(k, "binary")


@pytest.mark.parametrize("path", PATHS)
def test_catalogue_curves_at_the_edges(E, path):
    E = curve_on(path, E)
    bridge, N, order = PariField(E.base_field()), E.subgroup_order(), E.order()
    outside = E.random_point(1)
    points = [E(0), E.generator(), outside, outside.trace(), N * outside]
    edges = [0, 1, -1, 2, N - 1, N, N + 1, -N, order, order + 5, 2**64, 7**300, -(7**300)]
    for P, k in share_of(path, product(points, edges)):
        assert bridge.point(k * P) == pari().ellmul(bridge.curve(E), bridge.point(P), k)


@pytest.mark.parametrize("path", CPU_PATHS)
def test_each_table_size_and_width(E, path):
    E = curve_on(path, E)
    m, k = E.base_field().degree(), 5**70
    for P in E.generator(), E.random_point(2):
        expected = P.multiply(k, "binary")
        for size in *range(9), oefec.window_table(m=m).L:
            assert P.multiply(k, "cyclic-window", table_size=size) == expected
        for table in [1], [0b1011], [0b1010, 1, 0b111]:
            assert P.multiply(k, "cyclic-window", table=table) == expected
        for w in range(2, 11):
            assert P.multiply(k, "wnaf", w=w) == expected


@pytest.mark.parametrize(
    ("p", "m", "coefficients"),
    [(2**607 - 1, 1, [1, 5]), (2**89 - 1, 3, [-3, 5]), (2, 577, [1, 1, 0, 0, 1]), (3, 37, [2, 1])],
)
def test_curves_with_no_kernel(p, m, coefficients):
    E = EllipticCurve(GF(p, m), coefficients)
    bridge, P, k = PariField(E.base_field()), E.random_point(3), -(3**33)
    assert bridge.point(k * P) == pari().ellmul(bridge.curve(E), bridge.point(P), k)


def test_the_highest_degree():
    E = EllipticCurve(GF(2, 4096, "x^4096 + x^27 + x^15 + x + 1"), [1, 0, 0, 0, 1])
    assert (2**40 + 1) * E(1, 0) == E(1, 0)  # of order 4


def test_the_longest_scalar():
    k = 2 ** (2**20) - 12345
    G = oefec.curve("kobayashi-7").generator()
    assert k * G == (k % G.order()) * G
    P = EllipticCurve(GF(2**31 - 1), [2, 3]).random_point(1)
    assert -k * P == (-k % P.curve().order()) * P
    with pytest.raises(ValueError, match=r"limit is 2\^20"):
        2 * k * G


@pytest.mark.parametrize("path", PATHS)
def test_repeated_doubling_frobenius_and_trace(E, path):
    P = curve_on(path, E).random_point(4)
    p, m = E.base_field().characteristic(), E.base_field().degree()
    assert [P.double(times=n) for n in (0, 1, 2, 40)] == [P, P + P, 4 * P, 2**40 * P]
    assert P.frobenius().xy() == tuple(c**p for c in P.xy())
    assert P.frobenius(2) - E.subfield_trace() * P.frobenius() + p * P == E(0)
    assert P.frobenius(-1).frobenius(m + 1) == P
    assert P.trace() == sum(P.frobenius(i) for i in range(m))
