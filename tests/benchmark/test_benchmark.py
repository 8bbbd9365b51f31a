"""The benchmark runs, and checks what it times. No time is tested."""

import json
import math
import re
from importlib.metadata import PackageNotFoundError
from random import Random
from unittest import mock

import pytest
from click.testing import CliRunner

import oefec
from oefec import cli
from oefec.benchmark import (
    algorithms,
    batches,
    binary_curves,
    endomorphisms,
    extensions,
    field_libraries,
    floors,
    loops,
    multiples,
    prime_curves,
    report,
    roots,
    searches,
    subfield_curves,
)
from oefec.benchmark.rounds import Round, Row

ROWS = {
    "multiply": 13,
    "many": 2,
    "batches": 5,
    "loops": 11,
    "shapes": 16,
    "glv": 7,
    "formulas": 4,
    "roots": 11,
    "extensions": 4,
    "flint": 6,
    "galois": 4,
    "fastecdsa": 6,
    "coincurve": 2,
    "openssl": 1,
    "search": 3,
    "windows": 6,
    "algorithms": 16,
}
# The sections that are not ratios to a peer, and the form of their figures.
FIGURES = {
    "formulas": {"Ratio": r"\d+\.\d+", "Trace and proof": r"[\d.]+ [mu]?s"},
    "loops": {"Worst": r"\d+\.\d+", "Best": r"\d+\.\d+", "At size": "2"},
    "windows": {"Additions": r"[2-5]\d\.\d\d \+- \d\.\d+"},
    "algorithms": {"lim-hwang-2": r"[\d.]+ [num]s"},
}


@pytest.fixture(autouse=True)
def _little_work(monkeypatch):
    for module, name, value in [
        (subfield_curves, "_POINTS", 3),
        (subfield_curves, "_PRODUCT_PASSES", 1),
        (algorithms, "CURVES", ("lim-hwang-5", "lim-hwang-2")),
        (loops, "CURVES", ("k-163",)),
        (loops, "SIZES", (2,)),
        (endomorphisms, "_POINTS", 2),
        (extensions, "_PAIRS", 2),
        (roots, "_OPERANDS", 3),
        (prime_curves, "_POINTS", 3),
        (multiples, "POINTS", 3),
        (binary_curves, "NIST_CURVES", ("k-163",)),
        (searches, "_CURVES", 1),
        (searches, "_SCALARS", 2),
        (field_libraries, "_OPERANDS", 3),
        (field_libraries, "_LENGTH", 3),
        *((batches, name, 30) for name in ("MANY", "TERMS", "MILLION")),
    ]:
        monkeypatch.setattr(module, name, value)


def run(*arguments):
    return CliRunner().invoke(cli.main, ["bench", "--rounds", "2", *arguments])


@pytest.mark.parametrize("name", report.SECTIONS)
def test_every_comparison_runs(name):
    result = run(name, "--json")
    [section] = json.loads(result.stdout)["sections"]
    if name == "openssl" and not binary_curves.openssl_version():
        pytest.skip("OpenSSL is absent")
    assert (result.exit_code, len(section["rows"])) == (0, ROWS[name])
    for row in section["rows"]:
        if name in FIGURES:
            assert all(re.fullmatch(form, str(row[key])) for key, form in FIGURES[name].items())
        else:
            low, high = row["quartiles"]
            assert 0 < low <= row["ratio"] <= high < math.inf
            assert min(row["seconds"], row["peer_seconds"]) > 0


def test_a_ratio_is_the_median_of_its_rounds():
    rounds = [Round(1, 2, 0.5), Round(2, 10, 0.5), Round(4, 12, 0.5)]
    rival, own = (Row("work", "kernel", rounds, "peer", flag).figures() for flag in (True, False))
    assert (rival["ratio"], rival["quartiles"], rival["over_floor"]) == (3, [2.5, 4], 4)
    assert (own["ratio"], own["ratio_is"]) == (1 / 3, "as long")


def test_the_text_has_ratios_and_floors():
    output = " ".join(run("many", "algorithms").output.split())
    assert output.count("as fast") == 2
    assert ("x floor" in output, "Target" in output) == (True, False)
    assert "inverse: closed-form" in output


def test_an_absent_peer_is_named(monkeypatch):
    monkeypatch.setattr(report, "version", mock.Mock(side_effect=PackageNotFoundError))
    monkeypatch.setenv("PATH", "")
    result = run("fastecdsa", "openssl", "multiply", "batches")
    assert (result.exit_code, "two threads" in result.output) == (0, True)
    for peer in "fastecdsa", "OpenSSL", "cypari2":
        assert f"{peer} is absent" in result.output


def test_the_floor_prices_every_counted_operation(monkeypatch):
    monkeypatch.setattr(floors, "time_field", lambda _, way, a, b, passes: (len(a) * passes, a))
    E = oefec.curve("kobayashi-7")
    counts = floors.mean_counts(E, [3**100])
    assert floors.floor(E.base_field(), counts, Random(0)) == sum(
        oefec.plan(E, 3**100).cost().field.values()
    )


def test_wrong_results_are_an_error(monkeypatch):
    monkeypatch.setattr(
        oefec.Point, "__rmul__", lambda P, k: P.multiply(k + (k.bit_length() > 99), "wnaf")
    )
    for name, peer in [
        ("multiply", "PARI"),
        ("shapes", "PARI"),
        ("fastecdsa", "fastecdsa"),
        ("coincurve", "its binary method"),
        ("glv", "its width-w NAF"),
    ]:
        result = run(name)
        assert (result.exit_code, f"{peer} disagree" in result.output) == (1, True)
    monkeypatch.setattr(batches, "multiply_many", lambda scalars, points, _: points)
    assert "binary method disagree" in run("batches").output
    monkeypatch.setattr(oefec.EllipticCurve, "base_point", lambda E, _: E(0))
    assert "PARI disagree" in run("roots").output
