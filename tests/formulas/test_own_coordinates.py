"""A user's coordinate system: proved or refused, counted, and right on every point."""

import pickle
import re
from random import Random

import pytest
from coordinates_support import Complete, Halved, Inverted, Jacobian, MinusThree, Runs
from support import CPU_PATHS, PATHS, counted, curve_on, field_on, in_pari, share_of

import oefec
from oefec import GF, EllipticCurve
from oefec.formulas.coordinates.registry import SYSTEMS
from oefec.plans.curve_formulas import model_obstacle


def changed(name, function, base=Jacobian):
    return type("Changed", (base,), {name: function})


def test_a_proof_has_the_costs():
    proof = oefec.prove(Jacobian)
    costs = {name: (ops.mul, ops.sqr, ops.inv) for name, ops in proof.costs.items()}
    assert proof
    assert costs == {
        "double": (4, 6, 0),
        "add": (12, 4, 0),
        "add_mixed": (8, 3, 0),
        "negate": (0, 0, 0),
        "to_affine": (3, 1, 1),
    }
    assert proof.costs["double"].mul_curve == 1
    assert "4M + 6S" in repr(proof)
    assert pickle.loads(pickle.dumps(proof)) == proof


def test_formulas_for_one_shape_are_proved_on_such_a_curve_alone():
    assert [*oefec.prove(MinusThree).failures] == ["double"]
    assert oefec.prove(MinusThree, curve=oefec.curve("p-256")).ok
    assert not oefec.prove(MinusThree, curve=oefec.curve("secp256k1")).ok
    P, Q = (oefec.curve(name).generator() for name in ("kobayashi-7", "secp256k1"))
    assert P.multiply(3**50, coordinates=MinusThree) == 3**50 * P
    with pytest.raises(ValueError, match="MinusThree is not proved on this curve: its double"):
        Q.multiply(5, coordinates=MinusThree)


def test_a_branch_on_a_parameter_is_proved_each_way():
    def slope(self, X, Z):
        return 3 * X**2 + (0 if self.a == 1 else self.a * Z**4)

    assert "where a = 1" in oefec.prove(changed("slope", slope)).failures["double"]


def test_a_counter_example_is_one():
    wrong = changed("slope", lambda self, X, Z: 3 * X**2 + self.a * Z**2)
    text = oefec.prove(wrong).failures["double"]
    a, b, p, X, Y, Z, *_, x, y, right_x, right_y = map(int, re.findall(r"(?<![\^\d])\d+", text))
    E = EllipticCurve(F := GF(p), [a, b])
    assert p < 30
    assert 2 * E(F(X) / Z**2, F(Y) / Z**3) == E(right_x, right_y)
    assert (x, y) != (right_x, right_y)


def test_a_relation_between_coordinates_must_survive():
    """The point is right, but the next sum would not be."""
    edwards = SYSTEMS["edwards", "repeated"]
    careless = changed("negate", lambda _, P: (-P[0], *P[1:]), edwards)
    assert "not in a form that from_affine gives" in oefec.prove(careless).failures["negate"]


@pytest.mark.parametrize(
    ("name", "function", "formula", "message"),
    [
        ("slope", lambda _, X, Z: X if X == 0 else Z, "double", "branches on a value"),
        ("slope", lambda _, X, Z: X or Z, "double", "branches on a value"),
        ("slope", lambda _, X, Z: max(X, Z), "double", "branches on a value"),
        ("slope", lambda _, X, Z: 1.5 * X, "double", "float"),
        ("slope", lambda _, X, Z: X**0.5, "double", "float"),
        ("slope", lambda _, X, Z: X % 7, "double", "as a number"),
        ("slope", lambda self, X, Z: self.c * X, "double", "AttributeError"),
        ("negate", lambda _, P: P[:2], "negate", "2 values, not 3"),
        ("negate", lambda _, P: None, "negate", "must return a tuple"),
        ("negate", lambda _, P: P, "negate", "wrong point"),
        ("add", oefec.Coordinates.add, "add", "does not define it"),
        ("double", oefec.Coordinates.double, "double", "gives no point"),
        ("add_mixed", lambda self, P, Q: self.add(P, Q), "add_mixed", "affine pair"),
        ("triple", lambda self, P: self.double(P), "triple", "wrong point"),
        ("to_affine", lambda _, P: P[:2], "to_affine", "does not undo"),
        ("from_affine", lambda _, P, z: (*P, z + 1), "from_affine", "power of z"),
        (
            "double_times",
            lambda self, P, k: Runs.double_times(self, P, min(k, 6)),
            "double_times(7)",
            "wrong point",
        ),
    ],
)
def test_what_is_wrong_is_named_and_refused(name, function, formula, message):
    system, P = changed(name, function), oefec.curve("kobayashi-7").generator()
    proof = oefec.prove(system)
    assert not proof.ok
    assert message in proof.failures[formula]
    assert formula in repr(proof)
    with pytest.raises(ValueError, match=message):
        P.multiply(5, coordinates=system)


@pytest.mark.parametrize("given", [Jacobian({}), int, 3])
def test_only_a_subclass_will_do(given):
    with pytest.raises(TypeError, match="Coordinates"):
        oefec.prove(given)


TINY = [
    (13, 1, [1, 0]),
    (11, 1, [3, 4]),
    (5, 2, [1, 1]),  # its points of order 2 lie outside GF(5), and so does any Edwards model
    (5, 3, [2, 1]),
    (7, 2, [1, 2, 3, 4, 5]),
    (3, 2, [0, 1, 0, 1, 1]),
    (2, 4, [1, 1, 0, 0, 1]),
    (2, 4, ["x", 1, 1, "x", "x + 1"]),
]


def with_every_operation(group, P, k):
    [Q, R] = group.add_affine([(P, P), (P, group.frobenius(P))])
    total = group.add(group.triple(group.double(group.add(Q, P), 3)), group.negate(R))
    total = group.add(group.frobenius(group.frobenius(total), -1), group.frobenius(P))
    return group.add(group.normalise(total), group.negate(Q))


@pytest.mark.parametrize(
    "system",
    [Jacobian, Runs, Halved, Complete, Inverted, *SYSTEMS.values()],
    ids=lambda c: c.__name__,
)
def test_every_point_of_tiny_curves(system):
    """Most steps there are exceptional cases."""
    compared = 0
    for p, m, coefficients in TINY:
        curves = [EllipticCurve(field_on(path, p, m), coefficients) for path in PATHS]
        if model_obstacle(curves[0].engine.facts, system.model) or (
            p == 3 and system.model != "edwards"
        ):
            continue
        image, times = in_pari(curves[0])
        ways = (69, with_every_operation), (-43, "wnaf"), (1027, "binary")
        cases = [(P, *way, times(way[0], P)) for way in ways for P in curves[0].points()[:20]]
        for path, E in zip(PATHS, curves, strict=True):
            for P, k, method, expected in share_of(path, cases):
                assert image(E(P).multiply(k, method, coordinates=system)) == expected, path
        compared += len(cases)
    assert compared >= 60


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize(
    "name", ["kobayashi-7", "kobayashi-13", "p-256", "fourq", "ecgfp5", "k-233"]
)
def test_every_system_on_large_curves(name, path):
    E, rng = curve_on(path, oefec.curve(name)), Random(1)
    (image, times), P, k = in_pari(E), E.random_point(rng), rng.getrandbits(200)
    systems = [Jacobian, Inverted, *SYSTEMS.values()]
    suitable = [c for c in systems if not model_obstacle(E.engine.facts, c.model)]
    assert len(suitable) >= 2
    for system in suitable:
        for method in "auto", "wnaf":
            assert image(P.multiply(k, method, coordinates=system)) == times(k, P)


@pytest.mark.parametrize("p", [2**255 - 19, 2**254 + 79, 2**193 - 31])
def test_lazy_sums_on_primes_with_a_spare_bit(p):
    rng, compared = Random(p), 0
    for a in 0, -3, 5, p // 3:
        E = EllipticCurve(GF(p), [a, rng.randrange(p)])
        (image, times), P, k = in_pari(E), E.random_point(rng), rng.getrandbits(256)
        for name in "mixed", "jacobian", "lim-hwang", *["edwards"] * bool(E.engine.facts.edwards):
            assert image(P.multiply(k, coordinates=name)) == times(k, P)
            compared += 1
    assert compared >= 12


def test_a_plan_counts_the_users_formulas_and_pickles():
    E, k = oefec.curve("kobayashi-7"), 3**60
    plan, P = oefec.plan(E, k, "wnaf", coordinates=Jacobian), E.generator()
    ops, built_in = plan.cost(), oefec.plan(E, k, "wnaf", coordinates="mixed").cost()
    assert ops == counted(P.multiply, k, "wnaf", coordinates=Jacobian)
    assert (ops.field.mul_curve, built_in.field.mul_curve) == (plan.doublings - 2, 0)
    assert plan.coordinates == "Jacobian"
    assert pickle.loads(pickle.dumps(plan)).run(P) == k * P
    assert P.double(9, coordinates=Runs) == 512 * P


def test_a_class_needs_its_model():
    with pytest.raises(ValueError, match="Inverted need a twisted Edwards model"):
        oefec.curve("p-256").generator().multiply(5, coordinates=Inverted)


def test_a_class_that_is_edited_is_traced_again():
    class Edited(Jacobian):
        pass

    P = oefec.curve("p-192").generator()
    assert oefec.prove(Edited).ok
    Edited.negate = lambda _, P: P
    assert [*oefec.prove(Edited).failures] == ["negate"]
    with pytest.raises(ValueError, match="not proved"):
        P.multiply(77, coordinates=Edited)
    del Edited.negate
    assert P.multiply(77, coordinates=Edited) == 77 * P
    Edited.triple = lambda self, P: self.add(self.double(P), P)
    with pytest.raises(ValueError, match="changed after it was compiled"):
        oefec.plan(P.curve(), 77, coordinates=Edited)


def test_a_class_in_the_wrong_place():
    with pytest.raises(TypeError, match="pass the class Jacobian itself"):
        Jacobian()
    with pytest.raises(TypeError, match="pass it as coordinates=Jacobian"):
        oefec.curve("p-192").generator().multiply(5, Jacobian)


def test_compare_gives_each_system_a_row():
    E = oefec.curve("p-192")
    result = oefec.compare(E, ["wnaf"], scalars=2, coordinates=[Jacobian, "mixed"])
    own, built_in = result["wnaf, Jacobian"], result["wnaf, mixed"]
    assert (own.coordinates, own.doublings) == ("Jacobian", built_in.doublings)
    assert own.sqr > built_in.sqr  # it has no case for a = -3
    assert oefec.compare(E, ["wnaf"], scalars=1, coordinates="xyzz")["wnaf"].coordinates == "xyzz"


def test_the_table_calls_no_formula_right_that_was_not_proved():
    def called_right(system):
        return {name for name, status, *_ in oefec.prove(system).sheet().rows if status == "right"}

    wrong_sum = changed("add", lambda self, P, Q: self.negate(Jacobian.add(self, P, Q)))
    assert called_right(wrong_sum) == {"negate", "double", "to_affine"}
    assert not called_right(changed("to_affine", lambda self, P: (P[0] / P[2], P[1] / P[2])))

    class Loop(Jacobian):
        start_run = continue_run = Jacobian.double

        def end_run(self, state):
            return self.negate(self.double(state))

    assert called_right(Loop) == {"negate", "double", "add", "add_mixed", "to_affine"}
