"""A listed method runs with no proof of its own. Here its plans are followed in Z[phi], and must
need exactly what the list states."""

from dataclasses import replace
from functools import cache
from random import Random

import pytest
from support import quick_methods

import oefec
from oefec.methods.registry import METHODS
from oefec.plans.known import NOTHING, TRACE_ZERO

NAMED = ["kobayashi-7", "kobayashi-13", "lee-chee-e1", "k-163", "p-192", "secp256k1"]
# Tiny fields, where expansions cycle, with both signs of the trace and even and composite degrees.
SMALL = {
    "t = 2 over GF(2)": ((2, 9), [0, 0, 1, 1, 1]),
    "Koblitz": ((2, 13), [1, 1, 0, 0, 1]),
    "t = -3 over GF(3)": ((3, 7), [2, 1]),
    "t = 4 over GF(5)": ((5, 6), [2, 0]),
    "t = -5 over GF(7)": ((7, 5), [0, 3]),
    "m = 2": ((101, 2), [1, 0]),
    "m = 4": ((251, 4), [2, 3]),
}
# Each method also runs with those of these options that it has.
OPTIONS = [
    {},
    {"w": 2},
    {"w": 5},
    {"table_size": 0},
    {"cover": "optimal"},
    {"beam": 1},
    {"recoding": "plain"},
    {"recoding": "complement"},
]


@cache
def curves():
    small = [oefec.EllipticCurve(oefec.GF(*field), a) for field, a in SMALL.values()]
    return dict(zip([*NAMED, *SMALL], [*map(oefec.curve, NAMED), *small], strict=True))


def scalars(E):
    N, rng = E.order(), Random(0)
    return [
        0,
        1,
        -1,
        E.engine.facts.q // 2,
        N - 1,
        N,
        -(N**2) - 7,
        *(rng.randrange(N) for _ in "123"),
    ]


def requirements(name, **options):
    """For each curve on which the method applies, what the proofs of its plans need."""
    return {
        label: {oefec.plan(E, k, name, **options).requires for k in scalars(E)}
        for label, E in curves().items()
        if name in quick_methods(E) and (not options.keys() - {"reduce"} or label not in NAMED[1:4])
    }


def check(name, listed):
    for options in (each for each in OPTIONS if each.keys() <= {*listed.option_names}):
        found = requirements(name, **options)
        assert len(found) >= (1 if options else 2), "add a curve on which the method applies"
        # A plan may need less than is stated, as for k = 0, but some plan must need all of it.
        assert all(needs <= {NOTHING, listed.requires} for needs in found.values()), found
        assert any(listed.requires in needs for needs in found.values()), found
        if listed.for_any_point:
            found = requirements(name, **options, **listed.for_any_point)
            assert all(needs == {NOTHING} for needs in found.values()), found


@pytest.mark.parametrize("name", METHODS)
def test_a_method_needs_exactly_what_the_list_states(name):
    check(name, METHODS[name])


@pytest.mark.parametrize(
    ("name", "misstated"),
    [
        ("signed-binary", {"requires": NOTHING}),
        ("binary", {"requires": TRACE_ZERO}),
        ("signed-binary", {"for_any_point": {"reduce": "trace"}}),
    ],
)
def test_a_wrong_statement_is_noticed(name, misstated):
    with pytest.raises(AssertionError, match="kobayashi-7"):
        check(name, replace(METHODS[name], **misstated))


def test_the_small_curves_have_the_traces_in_their_names():
    traces = {label: E.subfield_trace() for label, E in curves().items() if "t = " in label}
    assert traces == {label: int(label.split()[2]) for label in traces}
