"""FourQ's two endomorphisms, and the split in four that k * P takes with them."""

from itertools import product
from random import Random

import pytest
from endomorphism_support import general
from support import CPU_PATHS, counted, curve_on, in_pari

import oefec
from oefec import GF, EllipticCurve

# From FourQlib.
LAMBDA_PSI = 43760231755807040276284855770911078252536368422635318376310714077319867016
LAMBDA_PHI = 12098939722099758392970036154455447385486035337534694534042314319425271908
FOURQ, K = oefec.curve("fourq"), 3**154


@pytest.mark.parametrize("name", ["fourq", "fourq-edwards"])
def test_the_eigenvalues_are_the_published_ones(name):
    E = oefec.curve(name)
    psi, phi = E.endomorphisms()
    G, p = E.generator(), 2**127 - 1
    assert (psi.eigenvalue(), phi.eigenvalue()) == (LAMBDA_PSI, LAMBDA_PHI)
    assert (psi(G), phi(G)) == (G.multiply(LAMBDA_PSI, "wnaf"), G.multiply(LAMBDA_PHI, "wnaf"))
    assert (psi.degree(), phi.degree(), len(repr(phi)) < 200) == (32 * p, 80 * p, True)
    plan = oefec.plan(E, K)
    assert (plan.method, plan.coordinates, plan.requires) == ("glv", "edwards", "nothing")
    assert (plan.cost().field.inv, plan.doublings < 70) == (1, True)


@pytest.mark.parametrize("path", CPU_PATHS)
def test_points_of_small_order_and_their_shifts(path):
    """The isogenies' kernels are among them, where the formulas with no inversion give up."""
    E, rng = curve_on(path, FOURQ), Random(0)
    n, (image, times) = FOURQ.subgroup_order(), in_pari(E)
    torsion = [E.random_point(rng).multiply(n, "wnaf") for _ in range(6)]
    small = {T.multiply(c, "binary") for T in torsion for c in (1, 8, 49, 98, 196)}
    assert {sum(T.multiply(c, "binary") == 0 for c in (1, 2, 4, 8)) for T in small} == {*range(5)}
    for T, shift in product(sorted(small), [0, E.random_point(rng)]):
        k = rng.randrange(392 * n)
        assert image(k * (T + shift)) == times(k, T + shift)


def test_the_reference_counts_as_the_plan():
    E = curve_on("python", FOURQ)
    P, plan = E.random_point(1), oefec.plan(E, K)
    assert (plan.run(P), counted(plan.run, P)) == (P.multiply(K, "wnaf"), plan.cost())
    T = (E.subgroup_order() * 49) * P
    assert plan.run(T) == (K % 8) * T


def over_another_modulus():
    F = GF(2**127 - 1, 2, "x^2 + 2*x + 5")
    i = F(-1).sqrt()
    return EllipticCurve(F, [a[0] + a[1] * i for a in FOURQ.a_invariants()])


@pytest.mark.parametrize(
    "make",
    [
        lambda: general(FOURQ),
        lambda: EllipticCurve(FOURQ.base_field(), [a.frobenius() for a in FOURQ.a_invariants()]),
        FOURQ.quadratic_twist,
        over_another_modulus,
    ],
)
def test_any_curve_with_its_j_has_them(make):
    E = make()
    P, (image, times) = E.random_point(1), in_pari(E)
    for e in E.endomorphisms():
        assert image(e(e(P)) - e(P).multiply(e.trace(), "wnaf")) == times(-e.degree(), P)
    assert (len(oefec.decompose(E, K)), image(K * P)) == (4, times(K, P))
    assert image(P.multiply(K, "glv")) == times(K, P)
