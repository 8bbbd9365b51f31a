"""Drawn input for the parsers and the plan interpreter: a right answer, or a refusal."""

import copy
import json
import pickle
import warnings
from contextlib import suppress
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support import PATHS, curve_on, seeds

import oefec
from oefec import GF, EllipticCurve, Step
from oefec._core._native import Program
from oefec.backends.assembly import words
from oefec.codecs.document import FormatError
from oefec.codecs.saving import curve_entry
from oefec.integers.text import read_integer
from oefec.plans.law import Law
from oefec.plans.recording import Recording

many = settings(max_examples=settings().max_examples * 5)
PIECES = [
    *"0129xXay+-*^(){} ,_.e\n$\0",
    "0x",
    "**",
    "\u2212",
    "\u00b2",
    "\u0663",
    "\ud800",
    "9" * 30,
]
texts = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=8)


@many
@given(texts)
def test_any_text_is_read_or_refused(text):
    F = GF(101, 3)
    with suppress(ValueError):
        assert F(text) == F(repr(F(text)))
    with suppress(ValueError):
        assert read_integer(f"-({read_integer(text) % 10**99})") == -(read_integer(text) % 10**99)


expressions = st.recursive(
    st.integers(0, 999).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("+-*"), inner)
        | st.builds("({})**{}".format, inner, st.integers(0, 4))
        | st.builds("-{}".format, inner)
    ),
    max_leaves=8,
)


@many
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


@many
@given(seeds, st.lists(values, min_size=1, max_size=2))
def test_a_damaged_file_is_sound_or_refused(tmp_path_factory, seed, replacements):
    rng, path = Random(seed), tmp_path_factory.getbasetemp() / "fuzz.json"
    document = copy.deepcopy(rng.choice(documents()))
    for value in replacements:
        parent, key = rng.choice([*places(document)])
        parent[key] = value
    path.write_text(json.dumps(document))
    with suppress(FormatError), warnings.catch_warnings(record=True):
        E = oefec.load_curve(path)
        assert E.order() == len(E.points())


@many
@given(st.integers(0, 2), st.integers(0, 5), st.binary(max_size=4))
def test_any_bytes_are_a_point_or_refused(index, first, rest):
    data = bytes([first]) + rest
    with suppress(ValueError):
        assert small_curves()[index].from_bytes(data).to_bytes(first < 4) == data


@many
@given(seeds)
def test_the_kernel_runs_drawn_programs_rightly_or_refuses_them(seed):
    rng, E = Random(seed), oefec.curve("kobayashi-7")
    code = []
    for _ in range(rng.randint(1, 4)):
        operation = rng.randrange(6 + (rng.random() < 0.1))
        for left in range(rng.randint(1, 2) if operation > 3 else 1, 0, -1):
            argument = left if rng.random() < 0.8 else rng.randrange(9)
            registers = [rng.choice([0, 0, rng.randrange(8 + (rng.random() < 0.1))]) for _ in "ab"]
            code.append([operation, rng.randrange(8), *registers, argument])
    try:
        program = Program(E.engine.kernel, b"".join(map(words, code)), 8)
    except ValueError:
        return
    R = [E.generator(), *[E(0)] * 7]
    for operation, target, left, right, n in code:
        P, Q = R[left], R[right]
        R[target] = [P + Q, 2**n * P, -P, P.frobenius(n), P, P + Q][operation]
    for coordinates in "affine", "jacobian", "mixed", "lim-hwang":
        results = [program.run(E.generator().affine, i, Law(coordinates)) for i in range(8)]
        assert results == [P.affine for P in R]


@many
@given(seeds, st.sampled_from(PATHS))
def test_a_damaged_plan_is_right_or_refused(seed, path):
    rng = Random(seed)
    E = curve_on(path, rng.choice(small_curves()))
    k, P = rng.randrange(1, 500), E.random_point(rng)
    plan = oefec.plan(E, k, rng.choice(E.methods()))
    steps, junk = [*plan.steps], [-1, 0, 1, 2, 7, 2**32, 2**70, 1.0, None, "add", "negate"]
    if steps:
        index, part = rng.randrange(len(steps)), rng.choice(Step._fields)
        value = rng.choice(junk)
        if part in ("results", "operands"):
            value = tuple(rng.choice([*junk[:5], *getattr(steps[index], part)]) for _ in "ab")
            value = value[: rng.randrange(3)]
        steps[index] = steps[index]._replace(**{part: value})
    result = rng.choice([plan.result] * 30 + junk)
    damaged = oefec.Plan(E, Recording(k, "damaged", plan.recording.law, tuple(steps), result))
    with suppress(ValueError):
        assert pickle.loads(pickle.dumps(damaged)).run(P) == k * P


@pytest.mark.parametrize(
    "code",
    [
        [[1, 1, 0, 0, 1], [5, 2, 1, 0, 1]],  # an affine sum of a projective point
        [[5, 1, 0, 0, 2], [5, 2, 1, 0, 1]],  # a batch that reads its own result
        [[4, 1, 0, 0, 2], [4, 1, 0, 0, 1]],  # or writes one register twice
        [[1, 1, 0, 0, 0]],  # no doubling, which would leave the target unwritten
        [[0, 1, 0, 0]],
    ],
)
def test_programs_that_would_give_wrong_points(code):
    with pytest.raises(ValueError, match="malformed"):
        Program(oefec.curve("kobayashi-7").engine.kernel, b"".join(map(words, code)), 3)


@pytest.mark.parametrize(
    "step", [Step("add", (1,), (0, 1)), Step("add", (), ()), Step("double", (1,), (0,), 2**40)]
)
def test_a_malformed_plan_does_not_unpickle(step):
    data = pickle.dumps(
        oefec.Plan(small_curves()[0], Recording(2, "damaged", Law("mixed"), (step,), 1))
    )
    with pytest.raises(ValueError, match="malformed plan"):
        pickle.loads(data)


def test_a_sign_may_follow_a_product():
    assert (read_integer("2 * -3"), GF(7, 2)("3 * -x")) == (-6, GF(7, 2)([0, 4]))
