"""A short run of each kernel that the sweep of shapes does not reach: special moduli, towers, jobs
on whole arrays, the lookahead and rho. It too is quick under the sanitizers."""

import threading
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import prod
from operator import mul
from random import Random

import pytest
from support import CPU_PATHS, field_on, in_pari

import oefec
from oefec.explore.pari_bridge import PariField
from oefec.theory.rho import rho

GOLDILOCKS = 2**64 - 2**32 + 1
SPECIAL = {
    "mersenne": (2**127 - 1, 2, "x^2 + x + 3"),
    "complex": (2**127 - 309, 2),
    "short top word": (2**130 - 5,),
    "p-224": (2**224 - 2**96 + 1,),
    "p-256": (2**256 - 2**224 + 2**192 + 2**96 - 1,),
    "sm2": (2**256 - 2**224 - 2**96 + 2**64 - 1,),
    "p-384": (2**384 - 2**128 - 2**96 + 2**32 - 1,),
    "p-448": (2**448 - 2**224 - 1,),
    "quadratic": (2, 254),
}
on_both_paths = pytest.mark.parametrize("path", CPU_PATHS)


@on_both_paths
@pytest.mark.parametrize("shape", SPECIAL.values(), ids=SPECIAL)
def test_a_special_modulus(shape, path):
    F = field_on(path, *shape)
    a, b, image = F.from_integer(F.order() - 1), F.random_element(0), PariField(F).element
    A, B = image(a), image(b)
    assert [*map(image, [a * a, a * b, b**2, a - b, a / b])] == [A * A, A * B, B * B, A - B, A / B]
    assert (b * b).sqrt() in (b, -b)


@pytest.mark.parametrize(("p", "m"), [(2, 127), (239, 3), (GOLDILOCKS, 3), (2**89 - 1, 2)])
def test_a_tower(p, m):
    """Its products are held against those of pairs over its base."""
    base, rng = oefec.GF(p, m), Random(0)
    draws = iter(lambda: base.random_element(rng), None)
    c = next(c for c in draws if (c.trace() if p == 2 else not (1 + 4 * c).is_square()))
    K = base.extension([-c, -1, 1])  # v^2 = v + c
    a0, a1, b0, b1 = (next(draws) for _ in range(4))
    a, b = K([a0, a1]), K([b0, b1])
    assert (a * b).list() == [a0 * b0 + c * a1 * b1, a0 * b1 + a1 * b0 + a1 * b1]
    assert (a / b * b, (a * a).sqrt() ** 2) == (a, a * a)
    array = K.array([a, b, 0] * 11)
    assert [*K.array(array.to_numpy()) * b] == [a * b, b * b, 0] * 11


@on_both_paths
@pytest.mark.parametrize(
    ("p", "m"), [(65521, 1), (239, 8), (2**31 - 1, 6), (GOLDILOCKS, 5), (2**89 - 1, 3), (2, 67)]
)
def test_jobs_on_arrays(p, m, path):
    """The length leaves a part of a strip, and a part of a block."""
    F, rng = field_on(path, p, m), Random(0)
    items = [F.random_element(rng) for _ in range(66)] + [F.one(), F.gen(), F.zero()]
    a = F.array(items)
    assert (a.sum(), a[:-1].prod(), a.dot(a)) == (sum(items), prod(items[:-1]), (a * a).sum())
    assert ([*a.cumsum()], [*a.cumprod()]) == ([*accumulate(items)], [*accumulate(items, mul)])
    assert [*zip(a.norm(), a.trace(), strict=True)] == [(x.norm(), x.trace()) for x in items]
    assert a.is_square().tolist() == [x.is_square() for x in items]
    assert [*(a * a).sqrt()] == [(x * x).sqrt() for x in items]


@pytest.mark.parametrize("name", ["sp1-koalabear", "fourq", "gls254", "ed25519", "p-256"])
def test_jobs_on_points(name):
    E, rng = oefec.curve(name).weierstrass(), Random(0)
    (image, times), P = in_pari(E), E.random_point(rng)
    G = E.cofactor() * P
    assert image(3**150 * G) == times(3**150, G)
    points = [P, P, -2 * P, E(0), G, -P, G] * 10
    assert [*E.array(points).cumsum()] == [*accumulate(points)]
    assert E.array([G, P]).is_in_subgroup().tolist() == [True, (E.subgroup_order() * P).is_zero()]
    xs = E.base_field().array([P.xy()[0] ** i for i in range(1, 10)])
    lifted, exists = E.lift_x(xs)
    assert exists[0]
    assert [*lifted[exists]] == [E.lift_x(x) for x in xs[exists]]
    assert [E.from_bytes(Q.to_bytes(True)) for Q in points[:5]] == points[:5]


@pytest.mark.parametrize("name", ["kobayashi-7", "kobayashi-13", "oefec-256"])
def test_the_lookahead(name):
    E, rng = oefec.curve(name), Random(0)
    (image, times), P = in_pari(E), E.random_point(rng)
    for Q, reduce in (P, "full"), (P - P.frobenius(), "trace"):
        for k in 0, 1, E.order() - 1, rng.getrandbits(600):
            assert image(Q.multiply(k, "cyclic-window-lookahead", reduce=reduce)) == times(k, Q)


@pytest.mark.parametrize(
    ("shape", "invariants"),
    [((2**31 - 1,), [1, 3]), ((239, 3), [1, 3]), ((2, 19), [1, 0, 0, 0, 1])],
)
def test_rho(shape, invariants):
    G = oefec.EllipticCurve(oefec.GF(*shape), invariants).generator()
    k = G.order() // 3
    assert rho(G.engine, (k * G).affine, G.affine, G.order()) == k


@pytest.mark.parametrize(("p", "m"), [(2**61 - 1, 32), (2**521 - 1, 12)], ids=range(2))
def test_the_longest_elements_on_the_stack_of_a_small_thread(p, m):
    """A thread has 512 kB on macOS."""
    F = oefec.GF(p, m)
    x, y = F.random_element(1), F.random_element(2)
    P = oefec.EllipticCurve(F, [1, 0, 0, 0, y * y + x * y - x**3])(x, y)
    earlier = threading.stack_size(2**19)
    try:
        with ThreadPoolExecutor(1) as pool:
            sums = pool.submit(lambda: oefec.multiply_many([3, 4, -7], [P] * 3).cumsum()).result()
    finally:
        threading.stack_size(earlier)
    assert [*sums] == [3 * P, 7 * P, 0 * P]
