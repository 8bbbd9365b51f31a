"""Exported C gives PARI's multiples, without a warning and under the sanitizers."""

import json
import subprocess
from random import Random

import pytest
from coordinates_support import Halved, Inverted, Runs
from export_support import build, check_against_pari
from support import in_pari

import oefec
from oefec import GF, EllipticCurve, Machine

SIXTEEN = Machine(16, mul=8, add=1, load=3, store=4)
WINDOW = "cyclic-window"


def on(p, m, omega, invariants):
    return EllipticCurve(GF(p, m, f"x^{m} - {omega}"), invariants)


# Between them these take each size of limb, each product and reduction, and each kind of cover.
@pytest.mark.parametrize(
    ("make", "method", "machine", "options"),
    [
        (lambda: on(239, 17, 2, [1, 3]), "auto", "avr", {"ram": 1200}),
        (lambda: on(251, 25, 3, [1, 3]), WINDOW, "avr", {"mul": "karatsuba-high"}),
        (lambda: oefec.curve("kobayashi-13"), WINDOW, SIXTEEN, {"mul": "karatsuba"}),
        (lambda: oefec.curve("kobayashi-7"), WINDOW, "avr", {"cover": "optimal", "reduce": "full"}),
        (lambda: oefec.curve("oefec-256e"), "auto", "cortex-m4", {}),
        (lambda: oefec.curve("lim-hwang-3"), "wnaf", "cortex-m0", {"mul": "schoolbook"}),
        (lambda: oefec.curve("p-256"), "auto", "avr", {"coordinates": Runs}),
        (lambda: oefec.curve("brainpoolP160r1"), "wnaf", "cortex-m4", {"w": 8}),
    ],
    ids=range(8),
)
def test_large_curves(make, method, machine, options, tmp_path):
    E, rng = make(), Random(0)
    bits, P = E.base_field().order().bit_length(), E.random_point(rng)
    points = P, P - P.frobenius(), E.random_point(rng)
    cases = [(rng.getrandbits(size), Q) for Q in points for size in (5, bits, bits, 2 * bits + 9)]
    assert check_against_pari(E, E.to_c(tmp_path, method, machine, **options), cases) >= 4


@pytest.mark.parametrize(
    ("E", "method", "options"),
    [
        (on(7, 3, 2, [1, 2, 3, 4, 5]), WINDOW, {"reduce": "full", "coordinates": Halved}),
        (on(5, 2, 2, [0, 1, 0, 1, 0]), "wnaf", {"w": 4, "coordinates": Inverted}),
        (on(3, 2, 2, [0, 1, 0, 0, 2]), WINDOW, {"reduce": "full"}),
        (on(5, 4, 2, [2, 0]), WINDOW, {"reduce": "full", "table_size": 2}),
        (on(7, 2, 3, [0, 4]), WINDOW, {"doubling": "adachi-hirata", "coordinates": "affine"}),
        (EllipticCurve(GF(13), [-1, 0]), "wnaf", {"w": 3, "coordinates": "lim-hwang"}),
    ],
    ids=range(6),
)
def test_tiny_curves_meet_the_exceptional_cases(E, method, options, tmp_path):
    rng, points = Random(0), [*E.points()]
    cases = [(k, P) for P in points for k in range(2 * len(points))]
    cases = rng.sample(cases, min(len(cases), 1500))
    assert check_against_pari(E, E.to_c(tmp_path, method, "avr", **options), cases) >= 100


def test_the_vectors_are_paris(tmp_path):
    E = oefec.curve("kobayashi-7")
    E.to_c(tmp_path, WINDOW)
    vectors, (point, multiple) = json.loads((tmp_path / "vectors.json").read_text()), in_pari(E)
    assert {case["status"] for case in vectors["multiples"]} == {0, 1, 2, 3}
    accepted = [case for case in vectors["multiples"] if case["status"] == 0]
    for case in accepted:
        k, P = int("0" + case["k"], 16), E.from_bytes(case["point"])
        assert point(E.from_bytes(case["result"])) == multiple(k, P)
    n, P = E.subgroup_order(), E.random_point(1)
    assert {0, 1, n - 1, n, n + 1, E.order()} <= {int("0" + case["k"], 16) for case in accepted}
    for case in vectors["digits"]:
        terms = (digit * P.frobenius(i) for i, digit in enumerate(case["digits"]))
        assert point(sum(terms)) == multiple(int("0" + case["k"], 16), P)


@pytest.mark.parametrize(
    ("right", "wrong", "status", "named"),
    [
        ("field_sub(&x, &x, &y);", "field_sub(&x, &y, &x);", 1, "field"),
        ("place += WIDTH;", "place += WIDTH + 1;", 2, "digits"),
        ("return CURVE_OFF_THE_CURVE;", "return CURVE_OK;", 3, "multiples"),
    ],
)
def test_the_self_test_finds_a_fault(right, wrong, status, named, tmp_path):
    EllipticCurve(GF(65521), [1, 3]).to_c(tmp_path, "wnaf", w=3)
    source = tmp_path / "curve.c"
    source.write_text(source.read_text().replace(right, wrong))
    done = subprocess.run(build(tmp_path, "selftest.c", ()), capture_output=True, text=True)
    assert (done.returncode, f"selftest: {named}[" in done.stderr) == (status, True)
