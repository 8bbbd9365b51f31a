"""The benchmark runs, and checks what it times. No time is tested."""

import gc
import json
import math
import re
import sys
from importlib.metadata import PackageNotFoundError
from random import Random
from unittest import mock

import pytest
from click.testing import CliRunner

import oefec
from oefec import cli
from oefec.benchmark import (
    algorithms,
    array_jobs,
    batches,
    binary_curves,
    endomorphisms,
    everyday,
    extensions,
    field_libraries,
    harness,
    limit,
    logarithms,
    lookalikes,
    loops,
    multiples,
    prime_curves,
    report,
    roots,
    rounds,
    searches,
    specialists,
    subfield_curves,
    windows,
    yardsticks,
)
from oefec.benchmark.rounds import Round, Row

ROWS = {
    "crrl": 18,
    "plonky3": 12,
    "numpy": 12,
    "multiply": 22,
    "everyday": 23,
    "many": 6,
    "jobs": 6,
    "in-step": 6,
    "batches": 5,
    "loops": 11,
    "shapes": 16,
    "glv": 7,
    "formulas": 4,
    "roots": 11,
    "extensions": 6,
    "flint": 6,
    "galois": 4,
    "fastecdsa": 6,
    "coincurve": 6,
    "openssl": 1,
    "search": 3,
    "log": 2,
    "windows": 4,
    "lookahead": 2,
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
        (gc, "collect", lambda: 0),
        (subfield_curves, "_POINTS", 3),
        (subfield_curves, "_PRODUCT_PASSES", 1),
        (algorithms, "CURVES", ("lim-hwang-5", "lim-hwang-2")),
        (loops, "CURVES", ("k-163",)),
        (array_jobs, "ITEMS", 100),
        (array_jobs, "_LIFTS_IN_PARI", 4),
        (array_jobs, "_SUMS_IN_PARI", 4),
        (loops, "SIZES", (2,)),
        (endomorphisms, "_POINTS", 2),
        (everyday, "_POINTS", 2),
        (everyday, "OTHER_CURVES", ("k-163",)),
        (extensions, "_PAIRS", 2),
        (roots, "_OPERANDS", 3),
        (rounds, "OTHER_WORK", 10),
        (limit, "_STEPS", 10),
        (logarithms, "PRIMES", {1: (2**11 - 19, 2**14 - 3)}),
        (yardsticks, "_OPERANDS", 32),
        (specialists, "LENGTH", 2),
        (specialists, "PASSES", 2),
        (prime_curves, "_POINTS", 3),
        (multiples, "POINTS", 3),
        (binary_curves, "NIST_CURVES", ("k-163",)),
        (searches, "_CURVES", 1),
        (windows, "_SCALARS", 2),
        (windows, "CURVES", ()),
        (windows, "FIELDS", ((2**14 - 3, 13),)),
        (field_libraries, "_OPERANDS", 3),
        (field_libraries, "_LENGTH", 3),
        *((batches, name, 30) for name in ("MANY", "TERMS", "MILLION")),
    ]:
        monkeypatch.setattr(module, name, value)
    monkeypatch.setenv("NUMBA_OPT", "0")  # galois compiles its fields


def run(*arguments):
    return CliRunner().invoke(cli.main, ["bench", "--rounds", "2", *arguments])


# It speaks as peers/main.rs does, and says that every pass took a microsecond.
STAND_IN = """
import sys
work, passes, _ = sys.argv[1:]
data, results = sys.stdin.buffer.read(), []
words = [int.from_bytes(data[i : i + 8], "little") for i in range(0, len(data), 8)]
if "^" in work:
    p, m = 2013265921 if "Bear" in work else 2**64 - 2**32 + 1, int(work[-1])
    omega = {"BabyBear^4": 11, "BabyBear^5": 2, "Goldilocks^2": 7, "Goldilocks^5": 3}[work]
    for start in range(0, len(words) // 2, m):
        a, b = words[start:], words[len(words) // 2 + start :][:m]
        for n in range(m):
            results.append(sum(a[i] * b[n - i] * omega ** (i > n) for i in range(m)) % p)
sys.stdout.buffer.write(b"".join(n.to_bytes(8, "little") for n in [1000 * int(passes), *results]))
"""


@pytest.fixture
def cargo(tmp_path, monkeypatch):
    """Installs a cargo that "builds" the given Python program, and notes how it was called."""

    def install(program=STAND_IN, ending=""):
        (tmp_path / "program").write_text(f"#!{sys.executable} -IS\n{program}")
        (tmp_path / "cargo").write_text(
            f'#!/bin/sh\necho "$RUSTFLAGS" $(ls) >> "{tmp_path}/calls"\n{ending}\n'
            f'mkdir -p target/release; cp "{tmp_path}/program" target/release/oefec-peers\n'
        )
        for name in "program", "cargo":
            (tmp_path / name).chmod(0o700)
        return tmp_path / "calls"

    monkeypatch.setenv("PATH", str(tmp_path), prepend=":")
    monkeypatch.setattr(harness, "user_cache_path", lambda name: tmp_path / name)
    harness.program.cache_clear()
    yield install
    harness.program.cache_clear()


@pytest.mark.parametrize("name", [n for n in report.SECTIONS if n not in ("limit", "machines")])
def test_every_comparison_runs(name, cargo):
    cargo()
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


def test_the_peers_are_built_once_for_this_cpu(cargo):
    calls = cargo()
    for _ in range(2):
        harness.program.cache_clear()
        assert harness.version("Plonky3") == "0.3.0"
    assert calls.read_text() == "-C target-cpu=native Cargo.toml main.rs\n"
    assert harness.run("GLS254", bytes(64), 5, True) == (pytest.approx(1e-6), b"")


@pytest.mark.parametrize(
    ("program", "ending", "status", "message"),
    [
        ("", "echo no network >&2; exit 1", 0, "cargo could not build the peers (no network)"),
        ("raise SystemExit('overheated')", "", 1, "the peer failed on BabyBear^4 (overheated)"),
        (STAND_IN.replace(": 11", ": 12"), "", 1, "Plonky3 disagree"),
    ],
    ids=["build", "crash", "wrong"],
)
def test_a_failing_harness_is_named(cargo, program, ending, status, message):
    cargo(program, ending)
    result = run("plonky3")
    assert (result.exit_code, message in " ".join(result.output.split())) == (status, True)


def test_a_constant_time_peer_is_marked():
    rows = [Row("", "", [Round(1, 2)] * 2, peer).figures() for peer in ("GLS254", "PARI")]
    assert [cells[3] for cells in report._sheet("", rows).rows] == ["GLS254, constant-time", "PARI"]


@pytest.mark.parametrize(
    "name",
    [multiples.FLAGSHIP, "secp256k1", "ecgfp5", "fourq", "fourq-edwards", "ed25519", "gls254"],
)
def test_a_lookalike_has_the_shape_but_is_another_curve(name):
    E = oefec.curve(name)
    other = lookalikes.curve_like(E)
    fields = E.base_field(), other.base_field()
    assert len({(F.characteristic().bit_length(), F.degree()) for F in fields}) == 1
    assert (other != E, other.name()) == (True, None)


def test_the_limit_takes_the_best_multiplier_for_the_field(monkeypatch):
    assert {"64-bit", "32-bit"} <= {row[0] for row in limit.show().rows}
    speeds = {"64-bit": 16, "32-bit": 2, "double": 1, "52-bit": 1.5}
    monkeypatch.setattr(limit, "throughputs", lambda: speeds)
    counts = {"mul": 1, "sqr": 2, "add": 9}
    assert limit.limit(oefec.GF(2**25 - 141, 11), counts) == 121 + 2 * 66  # in doubles
    assert limit.limit(oefec.GF(2**29 - 3, 7), counts) == 2 * (49 + 2 * 28)  # in 32 bits
    assert limit.limit(oefec.GF(2**255 - 19), counts) == 1.5 * 2 * (25 + 2 * 15)  # by IFMA
    assert limit.limit(oefec.GF(2, 163), counts) == 0
    assert limit.word_products(oefec.GF(2, 163), counts) == {"carry-less": 9 + 2 * 3}


def test_a_ratio_is_the_median_of_its_rounds():
    least = yardsticks.Yardsticks(parts=0.5, limit=0.25)
    times = [Round(1, 2, least), Round(2, 10, least), Round(4, 12, least)]
    rival, own = (Row("work", "kernel", times, "peer", flag).figures() for flag in (True, False))
    assert (rival["ratio"], rival["quartiles"], rival["over_parts"]) == (3, [2.5, 4], 4)
    assert (rival["over_limit"], rival["limit_seconds"]) == (8, 0.25)
    assert (own["ratio"], own["ratio_is"]) == (1 / 3, "as long")


def test_the_text_has_ratios_and_yardsticks():
    output = " ".join(run("many", "algorithms").output.split())
    assert output.count("as fast") == 6
    assert ("x parts" in output, "x limit" in output, "Target" in output) == (True, True, False)
    assert "inverse: closed-form" in output


def test_an_absent_peer_is_named(monkeypatch):
    monkeypatch.setattr(report, "version", mock.Mock(side_effect=PackageNotFoundError))
    monkeypatch.setenv("PATH", "")
    harness.program.cache_clear()
    result = run("crrl", "fastecdsa", "openssl", "multiply", "batches")
    assert (result.exit_code, "two threads" in result.output) == (0, True)
    for peer in "cargo", "fastecdsa", "OpenSSL", "cypari2":
        assert f"{peer} is absent" in result.output


def test_the_parts_price_every_counted_operation(monkeypatch):
    monkeypatch.setattr(yardsticks, "time_field", lambda _, way, a, b, passes: (len(a) * passes, a))
    E = oefec.curve("kobayashi-7")
    counts = yardsticks.mean_counts(E, [3**100])
    assert yardsticks.yardsticks(E.base_field(), counts, Random(0)).parts == sum(
        oefec.plan(E, 3**100).cost().field.values()
    )


def test_wrong_results_are_an_error(monkeypatch):
    monkeypatch.setattr(
        oefec.Point, "__rmul__", lambda P, k: P.multiply(k + (k.bit_length() > 99), "wnaf")
    )
    for name, peer in [
        ("multiply", "its binary method"),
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
