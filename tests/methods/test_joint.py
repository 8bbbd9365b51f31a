"""Methods of several points: "shamir", "jsf" and a user's own."""

import pickle
from functools import reduce
from itertools import pairwise, product
from random import Random
from xml.etree import ElementTree

import pytest
from support import PATHS, counted, curve_on, in_pari

import oefec
from oefec import GF, EllipticCurve, multiscalar
from oefec.explore.pari_bridge import PariField
from oefec.integers.recoding.joint import joint_sparse_form
from oefec.methods.double_and_add import binary
from oefec.plans import endomorphisms

LISTED = [("jsf", {}), ("shamir", {}), ("shamir", {"w": 2}), ("shamir", {"w": 3})]


def one_by_one(group, points, scalars, modulus=None):
    products = (
        binary(group, P, k % modulus if modulus else k)
        for P, k in zip(points, scalars, strict=True)
    )
    return reduce(group.add, products)


def test_the_joint_sparse_form_has_solinass_properties():
    """They determine it."""
    for a, b in product(range(-40, 70), repeat=2):
        pairs = joint_sparse_form(a, b)
        assert [sum(pair[i] << j for j, pair in enumerate(pairs)) for i in (0, 1)] == [a, b]
        assert all((0, 0) in pairs[j : j + 3] for j in range(len(pairs) - 2))
        for (low, high), i in product(pairwise(pairs), (0, 1)):
            assert low[i] * high[i] != -1
            assert not low[i] * high[i] or (high[1 - i] and not low[1 - i])


@pytest.mark.parametrize("name", ["short", "general", "binary"])
@pytest.mark.parametrize("path", PATHS)
def test_sums_are_paris(name, path):
    coefficients = {"short": [-3, 7], "general": [1, 2, 3, 4, 5], "binary": [1, 1, 0, 0, "x"]}[name]
    E = EllipticCurve(GF(2, 17) if name == "binary" else GF(2**31 - 1), coefficients)
    E, rng = curve_on(path, E), Random(name)
    (point, times), peer = in_pari(E), PariField(E.base_field()).curve(E)
    P, Q = E.random_point(1), E.random_point(2)
    for points in [P], [P, Q], [P, P], [P, -P, Q], [Q, E(0), P, P + Q, 2 * P]:
        scalars = [rng.choice([0, 7, *[rng.randrange(-(2**24), 2**24)] * 4]) for _ in points]
        expected = reduce(peer.elladd, map(times, scalars, points))
        for method, options in *LISTED, (one_by_one, {}), ("jsf", {"coordinates": "affine"}):
            assert point(multiscalar(scalars, points, method=method, **options)) == expected


@pytest.mark.parametrize(("method", "options"), LISTED)
def test_the_listed_methods_are_right_for_every_point(method, options):
    E, rng = oefec.curve("p-256"), Random(0)
    for count in [*range(1, 10)] * 3:
        scalars = [
            rng.randrange(-(2**40), 2**40) >> rng.choice([0, 0, 30, 50]) for _ in range(count)
        ]
        assert oefec.plan(E, scalars, method, **options).requires == "nothing"


def test_the_additions_are_as_the_papers_say():
    E, rng = oefec.curve("p-256"), Random(0)
    scalars = [rng.getrandbits(4000), rng.getrandbits(4000)]
    for method, options, density in (
        ("jsf", {}, 1 / 2),
        ("shamir", {}, 3 / 4),
        (*LISTED[2], 15 / 32),
    ):
        plan = oefec.plan(E, scalars, method, **options)
        assert plan.additions / 4000 == pytest.approx(density, abs=0.02)
        assert plan.doublings == pytest.approx(4000, abs=4)


def test_a_plan_of_several_points_is_counted_run_drawn_and_stored():
    E, scalars = oefec.curve("kobayashi-7"), (3**40, -(5**27), 7**20)
    points, plan = [E.random_point(i) for i in range(3)], oefec.plan(E, scalars)
    assert (plan.k, plan.method) == (scalars, "jsf")
    assert repr(plan).startswith(f"Plan(jsf, k = {scalars}: ")
    assert plan.run(points) == plan.run(E.array(points)) == multiscalar(scalars, points)
    assert counted(multiscalar, scalars, points, method="jsf") == plan.cost()
    assert pickle.loads(pickle.dumps(plan)) == plan
    assert {"P", "v1", "v2"} <= {node.text for node in ElementTree.fromstring(plan.to_svg()).iter()}
    for wrong in points[:2], points[0], points * 2:
        with pytest.raises(ValueError, match="one point for each"):
            plan.run(wrong)


def test_a_users_method_is_proved_for_each_point():
    E, scalars = oefec.curve("kobayashi-7"), [3**150, 5**100]
    G, R, n = E.generator(), E.random_point(1), E.subgroup_order()
    assert oefec.plan(E, scalars, one_by_one, modulus=E.order()).requires == "nothing"
    assert oefec.plan(E, scalars, one_by_one, modulus=n).requires == "trace zero"
    assert multiscalar(scalars, G, method=one_by_one, modulus=n) == sum(scalars) * G
    with pytest.raises(ValueError, match="trace zero"):
        multiscalar(scalars, [G, R], method=one_by_one, modulus=n)
    for wrong in (
        lambda group, points, ks: one_by_one(group, points[::-1], ks),
        lambda group, points, ks: binary(group, points[0], sum(ks)),
        lambda group, points, ks: binary(group, points[0], ks[0]),
    ):
        with pytest.raises(ValueError, match="do not give the sum of the multiples"):
            multiscalar(scalars, [G, G], method=wrong)
    assert multiscalar([0, 1], [G, R], method=lambda group, points, ks: points[1]) == R


def test_several_points_with_an_endomorphism():
    E, scalars = oefec.curve("secp256k1"), [3**160, -(5**109)]
    [omega], points = E.endomorphisms(), [E.random_point(1), E.random_point(2)]

    def split(group, points, scalars):
        images = [Q for P in points for Q in (P, group.apply(omega, P))]
        return one_by_one(group, images, [c for k in scalars for c in oefec.decompose(E, k)])

    assert multiscalar(scalars, points, method=split) == multiscalar(scalars, points)


def test_a_proof_in_halves_follows_many_points(monkeypatch):
    monkeypatch.setattr(endomorphisms, "_RUN", 7)
    E, scalars = oefec.curve("p-256"), [7**i for i in range(30)]
    assert oefec.plan(E, scalars, "shamir").requires == "nothing"
    assert not oefec.plan(E, scalars, one_by_one, modulus=7**29).verify()


def test_edges_and_refusals():
    E = oefec.curve("p-256")
    G = E.generator()
    assert multiscalar([], [], method="jsf") == multiscalar([], G, method="shamir") == 0
    assert multiscalar(5, [G, 2 * G], method="jsf") == 15 * G
    for call, error, message in [
        (lambda: multiscalar([1], [G], method="wnaf"), ValueError, "'shamir', 'jsf'"),
        (lambda: multiscalar([1], [G], method="jsf", w=2), TypeError, "no option 'w'"),
        (lambda: multiscalar([1], [G], w=2), TypeError, "no option 'w'"),
        (lambda: multiscalar([1], [G], method="shamir", w=5), ValueError, "limited to 4"),
        (lambda: multiscalar([2**255] * 10**4, G, method="jsf"), ValueError, r"2\^21 bits"),
        (lambda: oefec.plan(E, [1, 2], "straus"), ValueError, "method of several points"),
        (lambda: oefec.plan(E, []), ValueError, "at least one"),
        (lambda: oefec.plan(E, [1, 2.0]), TypeError, "scalar 1"),
    ]:
        with pytest.raises(error, match=message):
            call()
