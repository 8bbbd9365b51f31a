"""The method "glv", k * P where it takes that, and the proofs of plans that apply endomorphisms."""

import pickle
from itertools import product
from random import Random
from xml.etree import ElementTree

import pytest
from endomorphism_support import CURVES, curve_named, velu_of_degree_two
from support import PATHS, counted, curve_on, in_pari

import oefec
from oefec import GF, EllipticCurve
from oefec.backends.glv_recoder import glv_recoder
from oefec.engine.choice import choose
from oefec.explore.pari_bridge import PariField, pari
from oefec.methods.double_and_add import binary
from oefec.methods.glv import Basis, glv_tables
from oefec.plans.steps import Recorder


def some_scalars(E, count=3):
    N, rng = E.order(), Random(0)
    return [0, -1, N - 1, N, -(N**2) - 7, *(rng.randrange(-N, N) for _ in range(count))]


def awkward_points(E):
    """Infinity, members of the subgroup that know it or not, other points, and small orders."""
    R, G = E.random_point(1), E.generator()
    return [E(0), G, E(G.xy()), R, R.multiply(E.subgroup_order(), "wnaf")]


@pytest.mark.parametrize("name", CURVES)
def test_multiples_of_any_point_are_paris(name):
    E = curve_named(name)
    point, times = in_pari(E)
    pairs = [*product(some_scalars(E)[2 * ("bls" in name) :], awkward_points(E))]
    expected = [times(k % E.order(), P) for k, P in pairs]
    assert [point(k * P) for k, P in pairs] == expected
    for options in {}, {"dimension": 2, "w": 2}, {"dimension": 4, "coordinates": "affine"}:
        assert [point(P.multiply(k, "glv", **options)) for k, P in pairs] == expected


@pytest.mark.parametrize("name", ["secp256k1", "j = 1728 over GF(p^2)", "gls over GF(p^4)"])
def test_a_batch_in_step(name):
    E, rng = curve_named(name), Random(1)
    points = E.array([*awkward_points(E)] * 50)
    scalars = [rng.randrange(E.order()) for _ in points]
    expected = [P.multiply(k, "wnaf") for k, P in zip(scalars, points, strict=True)]
    assert [*oefec.multiply_many(scalars, points, 1)] == expected


def test_a_counted_batch_applies_the_endomorphism_in_each_lane():
    E, k = curve_named("j = 1728"), 3**50
    P = E.random_point(1)
    with oefec.count_operations() as ops:
        products = oefec.multiply_many(k, [P] * 24)
    assert [*products] == [k * P] * 24
    assert ops.curve.apply == 24 * oefec.plan(E, k).cost().curve.apply > 0


@pytest.mark.parametrize("name", CURVES)
def test_the_parts_are_short_and_add_up(name):
    E, dimension = curve_named(name), CURVES[name].dimension
    n, (e, *others) = E.subgroup_order(), [each.eigenvalue() for each in E.endomorphisms()]
    weights = [1, e, others[0], e * others[0]] if others else [1, e, e**2, e**3]
    for k, (reduce, size) in product(some_scalars(E, 20), [("full", E.order()), ("subgroup", n)]):
        parts = oefec.decompose(E, k, reduce=reduce)
        assert len(parts) == dimension
        assert sum(c * weight for c, weight in zip(parts, weights, strict=False)) % n == k % n
        if k.bit_length() == E.order().bit_length():
            bits = size.bit_length() if reduce == "full" or "bls" in name else k.bit_length()
            assert max(map(int.bit_length, parts)) <= bits / dimension + 2


@pytest.mark.parametrize("name", CURVES)
def test_the_plans_are_proved(name):
    E = curve_named(name)
    k = E.order() * 5 // 7
    for dimension in 2, 4:
        plan = oefec.plan(E, k, "glv", dimension=dimension)
        assert plan.requires == "nothing"
        parts = eval(plan.digits_call, {"oefec": oefec, "E": E, "k": k})
        assert plan.doublings - max(map(int.bit_length, parts)) in range(-4, 5)
        assert pickle.loads(pickle.dumps(plan)) == plan
    assert oefec.plan(E, k).method == ("glv" if k.bit_length() >= 48 else "wnaf")
    assert oefec.plan(E, 3**20).method == "wnaf"


def test_parts_for_the_subgroup_alone_are_shorter_and_need_it():
    E = curve_named("bls12-381 G2")
    G, k = E.generator(), E.subgroup_order() * 5 // 7
    plan = oefec.plan(E, k, "glv", reduce="subgroup")
    assert (plan.requires, plan.doublings <= 66) == ("prime order", True)
    assert plan.run(E(G.xy())) == G.multiply(k, "wnaf")
    with pytest.raises(ValueError, match="prime order"):
        E.random_point(1).multiply(k, "glv", reduce="subgroup")


def test_what_one_curve_knows_of_a_subgroup_does_not_reach_another():
    F, k = GF(2**80 + 13), 3**50
    order = EllipticCurve(F, [3, 0]).order()
    primes = [int(r) for r in pari().factor(order)[0] if r > 2]
    assert len(primes) >= 2
    curves = [EllipticCurve(F, [3, 0], subgroup_order=r) for r in primes]
    for E, other in product(curves, repeat=2):
        P = other(E.generator())
        assert k * P == P.multiply(k, "binary")


@pytest.mark.parametrize(
    "name", ["j = 0, general form", "j = 1728 over GF(p^2)", "gls, binary, small"]
)
@pytest.mark.parametrize("path", PATHS)
def test_every_law_on_every_path_counts_as_its_plan(name, path):
    E = curve_on(path, curve_named(name))
    P, k = E.random_point(1), E.order() * 5 // 7
    systems = ["lopez-dahab", "lambda"] if "binary" in name else ["mixed", "jacobian", "lim-hwang"]
    for coordinates in "affine", *systems:
        plan = oefec.plan(E, k, "glv", coordinates=coordinates)
        assert plan.run(P) == P.multiply(k, "glv", coordinates=coordinates) == P.multiply(k, "wnaf")
        if path == "python":
            assert counted(plan.run, P) == plan.cost()


@pytest.mark.parametrize("name", CURVES)
def test_the_recoder_emits_the_python_plan(name):
    E, rng = curve_named(name), Random(name)
    facts, kernels = E.engine.facts, E.engine.dispatcher.kernels
    scalars = [*some_scalars(E), *(rng.randrange(E.order()) >> 7 * i for i in range(8))]
    for k, in_subgroup in product(scalars, {False, bool(facts.stated.subgroup_order)}):
        options = {"w": rng.randrange(2, 7), "dimension": rng.choice([2, 4])}
        choice = choose(facts, k, "glv", dict(options))
        basis, group = Basis(choice.options["endomorphisms"], options["dimension"]), Recorder(facts)
        tables = glv_tables(group, group.input, basis, options["w"])
        entries = [Q.number for table in tables for Q in table]
        registers = kernels.compile_all(group.steps, entries, choice.law)[1]
        recoder = glv_recoder(kernels, choice.law, **choice.options)
        found, place = [], 0
        for shifts, register, _, negative in reversed(recoder.terms(k, in_subgroup)):
            if register is not None:
                part, entry = divmod(registers.index(register), len(tables[0]))
                found.append((place, part, (2 * entry + 1) * (-1) ** negative))
            place += shifts
        reduce = "subgroup" if in_subgroup else "full"
        parts = oefec.decompose(E, k, options["dimension"], reduce=reduce)
        nafs = [oefec.naf(part, options["w"]) for part in parts]
        digits = [(j, i, u) for i, naf in enumerate(nafs) for j, u in enumerate(naf) if u]
        assert found == sorted(digits, key=lambda digit: (digit[0], -digit[1]))


@pytest.mark.parametrize("path", PATHS)
def test_a_users_endomorphism_of_degree_two(path):
    E, formula = velu_of_degree_two(2**52 - 47)
    E = curve_on(path, E)
    e, k = E.endomorphism(formula), E.order() * 5 // 7
    point, times = in_pari(E)
    for coordinates, P in product(["affine", "mixed"], [E.random_point(1), E(0, 0), E(0)]):
        options = {"endomorphisms": e, "coordinates": coordinates}
        assert point(P.multiply(k, "glv", **options)) == times(k, P)
    plan = oefec.plan(E, k, "glv", endomorphisms=[e])
    assert (plan.requires, plan.doublings <= 29, plan.digits_call) == ("nothing", True, None)
    assert counted(plan.run, E.random_point(1)) == plan.cost()


def combination(endomorphisms, coefficients):
    """A user's method, which ignores its scalar."""

    def method(group, P, k):
        total = group.zero
        for e, c in zip(endomorphisms, coefficients, strict=True):
            Q = binary(group, P, c)
            image = Q if e == 1 else group.frobenius(Q) if e == "phi" else group.apply(e, Q)
            total = group.add(total, image)
        return total

    return method


@pytest.mark.parametrize(
    ("p", "m", "coefficients"),
    [(13, 1, [2, 0]), (43, 1, [0, 3]), (7, 2, [0, "x"]), (7, 2, [0, 2]), (5, 2, ["x", 0])],
)
def test_the_proof_agrees_with_trying_every_point(p, m, coefficients):
    E, rng = EllipticCurve(GF(p, m), coefficients), Random(p)
    maps = [1, *E.endomorphisms(), *["phi"] * (E.engine.facts.degree > 1)]
    points, right = E.points(), 0
    images = [
        [P if e == 1 else P.frobenius() if e == "phi" else e(P) for e in maps] for P in points
    ]
    for _ in range(40):
        rest = [rng.choice([-1, 1]) * rng.randrange(1, 9) for _ in maps[1:]]
        sums = [sum(c * Q for c, Q in zip(rest, row[1:], strict=True)) for row in images]
        fitting = [
            k
            for k in range(E.order())
            if all(k * P == S for P, S in zip(points, sums, strict=True))
        ]
        for k in {*fitting[:1], rng.randrange(E.order())}:
            plan = oefec.plan(E, k, combination(maps, [0, *rest]))
            assert (plan.requires == "nothing") == (k in fitting)
            right += k in fitting
    assert right >= 2


def test_a_users_method_is_proved_for_the_points_where_it_holds():
    E = curve_named("bls12-381 G1")
    [omega], G = E.endomorphisms(), E.generator()
    k, by_omega = omega.eigenvalue(), combination([omega], [1])
    plan = oefec.plan(E, k, by_omega)
    assert ([*map(str, plan.steps)], plan.requires) == (["v1 = omega(P)"], "prime order")
    assert plan.run(G) == G.multiply(k, "wnaf")
    assert oefec.plan(E, -1 - k, by_omega).requires is None
    plan = oefec.plan(E, 3, lambda group, P, k: group.apply(omega, binary(group, P, 3)))
    assert [step.operation for step in plan.steps] == ["double", "add", "normalise", "apply"]

    def minus_one(group, P, k):
        return group.apply(omega, group.add(P, group.apply(omega, P)))

    assert oefec.plan(E, -1, minus_one).requires == "nothing"


def test_endomorphisms_that_do_not_commute_are_not_mixed():
    E = EllipticCurve(GF(11, 2), [0, 1])
    [omega], P = E.endomorphisms(), E.random_point(1)
    assert pari().ellissupersingular(PariField(E.base_field()).curve(E))
    assert omega(P.frobenius()) != omega(P).frobenius()
    assert oefec.plan(E, 12, combination([omega], [24])).requires == "nothing"
    with pytest.raises(ValueError, match="cannot be used together"):
        P.multiply(1, combination([omega, "phi"], [1, 1]))


def test_a_drawing_has_a_row_for_each_part():
    E = curve_named("j = 1728 over GF(p^2)")
    drawing = ElementTree.fromstring(oefec.plan(E, E.order() * 5 // 7).to_svg())
    assert {"P", "iota P", "psi P", "iota psi P"} <= {node.text for node in drawing.iter()}
    e = E.endomorphism(lambda x, y: (x, -y), name="<&\x00")
    plan = oefec.plan(E, -1, combination([e], [1]))
    assert "<&\\x00 P" in {node.text for node in ElementTree.fromstring(plan.to_svg()).iter()}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"dimension": 3}, ValueError, "2 or 4"),
        ({"w": 1}, ValueError, "at least 2"),
        ({"reduce": "trace"}, ValueError, "subgroup"),
        ({"endomorphisms": []}, ValueError, "one endomorphism, or two"),
        ({"endomorphisms": 5}, TypeError, "int is none"),
    ],
)
def test_bad_options_are_refused(options, error, message):
    with pytest.raises(error, match=message):
        oefec.curve("secp256k1").generator().multiply(5, "glv", **options)
