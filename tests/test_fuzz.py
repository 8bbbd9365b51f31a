"""Drawn input for the parsers and the plan interpreter: a right answer, or a refusal.

Each check returns what became of its input, and its test holds how often that must be a comparison.
"""

import copy
import json
import pickle
from collections import Counter
from functools import cache
from operator import add
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PATHS, curve_on, pari_order, seeds

import oefec
from oefec import GF, EllipticCurve, Step
from oefec._core._native import BATCHED_OPERATIONS, OPERATIONS, Program
from oefec.backends.assembly import words
from oefec.codecs.document import FormatError
from oefec.codecs.saving import curve_entry
from oefec.integers.text import read_integer
from oefec.plans.law import named_law
from oefec.plans.recording import Recording

NORMALISE, ADD_AFFINE = map(OPERATIONS.index, ("normalise", "add_affine"))


def shares(check, *strategies):
    """Of each outcome, among drawn inputs. The rarer shares need 300 of them."""
    outcomes = Counter()

    @settings(max_examples=max(300, settings().max_examples * 5))
    @given(st.tuples(*strategies))
    def run(drawn):
        outcomes[check(*drawn)] += 1

    run()
    return Counter({outcome: n / outcomes.total() for outcome, n in outcomes.items()})


PIECES = [*"0129xXay+-*^(){} ,_.e\n$\0\u2212\u00b2\u0663\ud800", "0x", "**", "9" * 30]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8)


def mistyped(seed, samples):
    rng = Random(seed)
    text = [*rng.choice(samples)]
    place = rng.randrange(len(text))
    text[place : place + rng.randrange(2)] = rng.choice([*PIECES, *"345678 ", ""])
    return "".join(text)


def test_any_text_is_an_element_or_refused():
    F = GF(101, 3)

    def check(text):
        try:
            a = F(text)
        except ValueError:
            return "refused"
        assert a == F(repr(a)) == F(f" {text} ")
        return "read"

    samples = ["12*x^2 + 7*x - 1", "x**2 - 2^10", "0x1f*x + 100"]
    assert shares(check, texts)["refused"] > 0.5
    assert shares(check, seeds.map(lambda seed: mistyped(seed, samples)))["read"] > 0.2


def test_any_text_is_a_number_or_refused():
    def check(text):
        try:
            n = read_integer(text)
        except ValueError:
            return "refused"
        assert read_integer(f"1 - ({text})") == 1 - n
        return "read"

    samples = ["2^29 - 3", "(1 + 2**10) * 41", "0x1f + 1_000"]
    assert shares(check, texts)["refused"] > 0.5
    assert shares(check, seeds.map(lambda seed: mistyped(seed, samples)))["read"] > 0.2


expressions = st.recursive(
    st.integers(0, 999).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})**{}".format, inner, st.integers(0, 4))
        | st.builds("-{}".format, inner)
    ),
    max_leaves=8,
)


@settings(max_examples=settings().max_examples * 5)
@given(expressions)
def test_numbers_mean_what_they_mean_in_python(text):
    pasted = text.replace("**2", "\u00b2").replace("**", "^").replace("-", "\u2212")
    assert read_integer(text) == read_integer(pasted) == eval(text)


@cache
def small_curves():
    return [
        EllipticCurve(GF(101), [1, 5]),
        EllipticCurve(GF(13, 3), [1, 2, 3, "x", 5]),
        EllipticCurve(GF(2, 9), [1, 0, 0, 0, 1]),
    ]


@cache
def documents():
    return [curve_entry(E.engine, "small") for E in small_curves()]


def places(value):
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


WORDS = ["Montgomery", "Edwards", "TwistedEdwards", "Binary", "Prime", "Extension", "normal", ""]
values = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 20) | st.floats() | texts | st.sampled_from(WORDS),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.dictionaries(st.sampled_from(["raw", "poly", "curves", "power"]), inner, max_size=2)
    ),
    max_leaves=3,
)


def test_a_damaged_file_is_sound_or_refused(tmp_path):
    def check(seed, replacements):
        rng, path = Random(seed), tmp_path / "fuzz.json"
        document = copy.deepcopy(rng.choice(documents()))
        for value in replacements:
            parent, key = rng.choice([*places(document)])
            parent[key] = value
        path.write_text(json.dumps(document))
        try:
            E = oefec.load_curve(path)
        except FormatError:
            return "refused"
        assert E.order() == pari_order(E)
        assert E.generator().order() == E.subgroup_order()
        return "read"

    found = shares(check, seeds, st.lists(values, min_size=1, max_size=2))
    assert min(found["read"], found["refused"]) > 0.1


@cache
def encodings(E):
    """All that there are. A hybrid's first byte is the sum of the other two forms'."""
    points = {}
    for P in E.points():
        short, whole = P.to_bytes(True), P.to_bytes()
        points |= dict.fromkeys([short, whole, bytes([short[0] + whole[0]]) + whole[1:]], P)
    return points


def test_bytes_are_read_exactly_if_they_encode_a_point():
    def check(seed):
        rng = Random(seed)
        E = rng.choice(small_curves())
        data = bytearray(rng.choice([*encodings(E)]))
        place = rng.randrange(len(data))
        flipped = [data[place] ^ rng.choice([1, 1 << rng.randrange(8)])]
        data[place : place + 1] = rng.choice([flipped, flipped, flipped * 2, []])
        if (P := encodings(E).get(bytes(data))) is not None:
            assert E.from_bytes(bytes(data)) == P
            return "read"
        with pytest.raises(ValueError, match=r"starts|length|below|bit|curve|point"):
            E.from_bytes(bytes(data))
        return "refused"

    found = shares(check, seeds)
    assert min(found["read"], found["refused"]) > 0.05


def test_the_kernel_runs_drawn_programs_rightly_or_refuses_them():
    names = ["add", "double", "negate", "frobenius", "normalise", "add_affine"]

    def check(seed):
        rng, E = Random(seed), oefec.curve("kobayashi-7")
        code = []
        for _ in range(rng.randint(1, 4)):
            name = rng.choice(names)
            operation = OPERATIONS.index(name) if rng.random() < 0.98 else len(OPERATIONS)
            for left in range(rng.randint(1, 2) if name in BATCHED_OPERATIONS else 1, 0, -1):
                argument = left if rng.random() < 0.8 else rng.randrange(9)
                sources = [
                    rng.choice([0, 0, rng.randrange(8 + (rng.random() < 0.1))]) for _ in "ab"
                ]
                code.append([operation, rng.randrange(8), *sources, argument])
        try:
            program = Program(E.engine.kernel, b"".join(map(words, code)), 8)
        except ValueError:
            return "refused"
        R = [E.generator(), *[E(0)] * 7]
        for operation, target, left, right, n in code:
            P, Q = R[left], R[right]
            results = [P + Q, 2**n * P, -P, P.frobenius(n), P, P + Q]
            R[target] = results[names.index(OPERATIONS[operation])]
        for coordinates in "affine", "jacobian", "mixed", "lim-hwang":
            results = [
                program.run(E.generator().affine, i, named_law(coordinates)) for i in range(8)
            ]
            assert results == [P.affine for P in R]
        return "run"

    found = shares(check, seeds)
    assert found["run"] > 0.4
    assert found["refused"] > 0.1


def stored_plan(E, k, law, steps, result):
    return pickle.dumps(oefec.Plan(E, Recording((k,), "damaged", law, tuple(steps), result)))


def drawn_plan(rng):
    E = rng.choice(small_curves())
    return oefec.plan(E, rng.randrange(5, 500), rng.choice(E.methods()))


def test_a_plan_with_junk_in_it_is_right_or_refused():
    def check(seed):
        rng = Random(seed)
        plan, junk = drawn_plan(rng), [-1, 0, 1, 2, 7, 2**32, 2**70, 1.0, None, "add", "negate"]
        steps = [*plan.steps]
        if steps:
            index, part = rng.randrange(len(steps)), rng.choice(Step._fields)
            value = rng.choice(junk)
            if part in ("results", "operands"):
                value = tuple(rng.choice([*junk[:5], *getattr(steps[index], part)]) for _ in "ab")
                value = value[: rng.randrange(3)]
            steps[index] = steps[index]._replace(**{part: value})
        result = rng.choice([plan.result] * 30 + junk)
        data = stored_plan(plan.curve, plan.k, plan.recording.law, steps, result)
        is_whole = repr((tuple(steps), result)) == repr((plan.steps, plan.result))
        try:
            damaged = pickle.loads(data)
        except ValueError as error:
            message = str(error)
        else:
            return follow(damaged, plan.curve.random_point(rng))
        assert not is_whole
        assert "malformed plan" in message
        return "malformed"

    found = shares(check, seeds)
    assert found["malformed"] > 0.5


def by_hand(steps, result, P):
    """What the steps give, by the operators of points."""
    values = [P]
    for step in steps:
        points = [values[v] for v in step.operands]
        if step.operation.startswith("add"):
            values += map(add, points[::2], points[1::2])
        elif step.operation == "double":
            values.append(2**step.argument * points[0])
        elif step.operation == "triple":
            values.append(3 * points[0])
        elif step.operation == "frobenius":
            values.append(points[0].frobenius(step.argument))
        else:
            values += [-points[0]] if step.operation == "negate" else points
    return 0 * P if result is None else values[result]


def follow(plan, P):
    try:
        Q = plan.run(P)
    except ValueError as error:
        message = str(error)
    else:
        assert Q == plan.k * P == by_hand(plan.steps, plan.result, P)
        return "run"
    assert ("this plan needs" if plan.verify() else "is wrong") in message
    return "refused"


@cache
def logarithms(E):
    return {k * E.generator(): k for k in range(E.subgroup_order())}


def test_a_damaged_plan_runs_only_where_it_is_right():
    """The plan stays well formed, and mostly claims the multiple of G that it now gives. That is a
    near miss on other points, which the proof has to see."""

    def check(seed, path):
        rng = Random(seed)
        plan = drawn_plan(rng)
        E, steps, result = plan.curve, [*plan.steps], plan.result
        runs = [i for i, step in enumerate(steps) if step.operation == "double"]
        if runs and rng.random() < 0.5:
            index = rng.choice(runs)
            steps[index] = steps[index]._replace(argument=steps[index].argument + rng.randint(1, 9))
        else:
            result = rng.choice([0, *(v for step in steps for v in step.results)])
        k = logarithms(E)[by_hand(steps, result, E.generator())]
        k += rng.choice([0, 0, 0, 1, E.subgroup_order()])
        C = curve_on(path, E)
        damaged = pickle.loads(stored_plan(C, k, plan.recording.law, steps, result))
        is_right_on_g = by_hand(steps, result, E.generator()) == k * E.generator()
        outcomes = [follow(damaged, C(P)) for P in (E.generator(), E.random_point(rng))]
        assert (outcomes[0] == "run") == is_right_on_g
        return " and ".join(outcomes)

    found = shares(check, seeds, st.sampled_from(PATHS))
    assert min(found["run and run"], found["run and refused"], found["refused and refused"]) > 0.1


@pytest.mark.parametrize(
    "code",
    [
        [["double", 1, 0, 0, 1], ["add_affine", 2, 1, 0, 1]],  # on a projective point
        [["add_affine", 1, 0, 0, 2], ["add_affine", 2, 1, 0, 1]],  # reads its own result
        [["normalise", 1, 0, 0, 2], ["normalise", 1, 0, 0, 1]],  # or writes one register twice
        [["double", 1, 0, 0, 0]],  # no doubling, which would leave the target unwritten
        [["apply", 1, 0, 0, 0]],  # a map that the program does not have
        [["add", 1, 0, 0]],
    ],
)
def test_programs_that_would_give_wrong_points(code):
    code = [[OPERATIONS.index(name), *rest] for name, *rest in code]
    with pytest.raises(ValueError, match="malformed"):
        Program(oefec.curve("kobayashi-7").engine.kernel, b"".join(map(words, code)), 3)


@pytest.mark.parametrize(
    "step", [Step("add", (1,), (0, 1)), Step("add", (), ()), Step("double", (1,), (0,), 2**40)]
)
def test_a_malformed_plan_does_not_unpickle(step):
    data = stored_plan(small_curves()[0], 2, named_law("mixed"), [step], 1)
    with pytest.raises(ValueError, match="malformed plan"):
        pickle.loads(data)


def test_a_sign_may_follow_a_product():
    assert (read_integer("2 * -3"), GF(7, 2)("3 * -x")) == (-6, GF(7, 2)([0, 4]))
