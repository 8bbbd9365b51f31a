from random import Random
from statistics import fmean

import pytest
from support import in_pari

import oefec
from oefec.integers.recoding.double_base import double_base_chain


def value_of(chain):
    n = 0
    for doublings, triplings, digit in chain:
        n = n * 2**doublings * 3**triplings + digit
    return n


@pytest.mark.parametrize("w", [2, 3, 5])
def test_a_chain_leads_to_its_scalar(w):
    rng = Random(w)
    long = [2**30000, 3**14000 - 1, -(6**7000) + 5, 6**4096, rng.getrandbits(30000)]
    for k in [*range(-300, 300), *long]:
        chain = double_base_chain(k, w)
        assert value_of(chain) == k
        assert all(u == 0 or (u % 2 and abs(u) < 2 ** (w - 1)) for *_, u in chain)


def test_chains_are_as_short_as_doche_and_habsieger_prove():
    """Their search with one branch has a term for each 4.6419 bits. The mean of 43,000 links,
    whose bits have a deviation of about 1.9, has a standard error of 0.01."""
    rng = Random(0)
    lengths = [len(double_base_chain(rng.getrandbits(20_000))) for _ in range(10)]
    assert 20_000 / fmean(lengths) == pytest.approx(4.6419, abs=0.04)


@pytest.mark.parametrize("coordinates", ["mixed", "jacobian", "affine", "xyzz", "edwards"])
def test_on_every_point_of_a_curve_with_points_of_order_2_and_3(coordinates):
    E = oefec.EllipticCurve(oefec.GF(23), [0, 1])
    image, times = in_pari(E)
    assert E.order() % 12 == 0
    for P in E.points():
        for k in 3, 9, 18, -77, 3**20 + 1:
            assert image(P.multiply(k, "double-base", coordinates=coordinates)) == times(k, P)


def test_triplings_replace_doublings_and_additions():
    E, k = oefec.curve("p-256"), Random(1).getrandbits(256)
    chain, naf = oefec.plan(E, k, "double-base"), oefec.plan(E, k, "wnaf", w=2)
    assert chain.verify()
    assert chain.cost().curve.triple == chain.triplings > 40
    assert chain.additions < 0.75 * naf.additions
    weights = {"mul": 1, "sqr": 1}
    assert chain.cost().cost(weights) < naf.cost().cost(weights)
