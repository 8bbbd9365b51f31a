"""Memory over long runs, the stated limits, and a build without kernels."""

import pickle
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import oefec
from oefec import GF, EllipticCurve

LONG_RUN = """
import contextlib, psutil, oefec

def work(rounds):
    for name in "kobayashi-7", "k-163", "p-192":
        E = oefec.curve(name)
        P, F = E.generator(), E.base_field()
        a, b = P.xy()
        for i in range(rounds):
            for _ in range(400):
                a = (a * b + a - i % 2) ** 2
            P = (3**90 + i) * E(*P.xy()) + P.frobenius()
            (a * a).sqrt().frobenius().to_integer(), hash(a), E.from_bytes(P.to_bytes(True))
            with contextlib.suppress(ZeroDivisionError):
                F(0).inverse()
            if i % 50 == 0:
                points = oefec.multiply_many(range(i, i + 600), P)
                oefec.multiscalar(range(600), points), points + points
                P.multiply(3**50 + i, "binary"), oefec.GF(2**29 - 3, 7).array([i] * 99) ** 5
    return psutil.Process().memory_info().rss // 1024

print(work(300), work(2100))
"""


def test_memory_does_not_grow_over_ten_million_operations():
    """3 * 2100 * 400 * 4 of them: a leak of one byte in each would show."""
    before, after = map(int, subprocess.check_output([sys.executable, "-c", LONG_RUN]).split())
    assert after - before < 4096


@pytest.mark.parametrize(
    "call",
    [
        lambda E: GF(2**1279 - 1),
        lambda E: GF(2**29 - 3, 283),
        lambda E: GF(2, 10**18),
        lambda E: GF("9^9^9"),
        lambda E: GF("10^10000000000"),
        lambda E: GF(7, modulus="x^99999999999 + 1"),
        lambda E: 2**2**20 * E.generator(),
        lambda E: oefec.plan(E, 2**2**20),
        lambda E: oefec.multiply_many([1, 2**2**20], E.generator()),
        lambda E: E.generator().double(2**40),
        lambda E: E.generator().precompute(17),
        lambda E: E.points(),
        lambda E: oefec.compare(E, bits=2**20 + 1),
        lambda E: oefec.average_matches(L=1, m=30),
        lambda E: oefec.window_table(m=29),
        lambda E: oefec.find_table(m=23, L=1),
        lambda E: EllipticCurve(E.base_field(), [1, 1], order="2^2^2^2^2^2"),
    ],
)
def test_each_limit_is_refused(call):
    with pytest.raises(ValueError, match=r"limit|tower|2\^20"):
        call(oefec.curve("kobayashi-7"))


WITHOUT_KERNELS = """
import pickle, sys, oefec
from oefec.cli import main

E, k = oefec.curve("kobayashi-7"), 3**109
G = E.generator()
assert E.base_field().kernel == "python"
results = [k * G, G.multiply(k, "cyclic-window-search"), k * G.precompute(3)]
results += [oefec.multiply_many([k] * 2, G)[1], oefec.multiscalar([k, 0], [G, G])]
results += [oefec.find_curves(oefec.GF(2**14 - 3, 7)), oefec.average_matches(L=3, m=11)]
results += [oefec.plan(oefec.curve("lee-chee-e1"), k), oefec.compare(E, ["wnaf"], bits=9).kernel]
open("results", "wb").write(pickle.dumps(results))
main(["info"], standalone_mode=False)
main(["reproduce", "base-points"])
"""


def test_the_pure_python_build_gives_the_same(tmp_path):
    package = Path(oefec.__file__).parent
    shutil.copytree(package, tmp_path / "oefec", ignore=shutil.ignore_patterns("*.so"))
    shutil.copytree(package.parent / "data", tmp_path / "data")
    shutil.copy(package / "_core" / "absent.py", tmp_path / "oefec" / "_core" / "_native.py")
    command = [sys.executable, "-c", WITHOUT_KERNELS]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert "pure Python" in done.stdout
    assert "15 cells: 15 match" in done.stdout
    assert "Table 3 is left out" in done.stderr
    assert pickle.loads((tmp_path / "results").read_bytes()) == [
        *[3**109 * oefec.curve("kobayashi-7").generator()] * 5,
        oefec.find_curves(GF(2**14 - 3, 7)),
        oefec.average_matches(L=3, m=11),
        oefec.plan(oefec.curve("lee-chee-e1"), 3**109),
        "python",
    ]
