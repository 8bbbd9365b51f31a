"""`compare`: its rows, its scalars and its conventions."""

import pickle
from functools import partial
from itertools import count

import pytest
from support import counted

import oefec
from oefec import GF, EllipticCurve
from oefec._base import stopwatch
from oefec._stored import restore
from oefec.explore import comparison
from oefec.methods.double_and_add import binary


@pytest.mark.parametrize(
    "E",
    [
        oefec.curve("kobayashi-7"),
        oefec.curve("k-163"),
        EllipticCurve(GF(13, 3), [1, 2, 3, 4, 5]),
        EllipticCurve(GF(3, 5, backend="python"), [0, 1, 0, 0, 1]),
        EllipticCurve(GF(2), [0, 0, 1, 1, 1]),
    ],
)
def test_compare_has_every_method(E):
    result = oefec.compare(E, scalars=2)
    assert sorted(row.method for row in result) == sorted(["auto", *E.methods()])
    text = repr(result)
    assert all(row.seconds > 0 and row.method in text for row in result)
    assert pickle.loads(pickle.dumps(result)) == result


def test_compare_counts_what_a_run_counts(E):
    scalars = []

    def own(group, P, k):
        scalars.append(k)
        return binary(group, P, k)

    row = oefec.compare(E, [own], bits=40, scalars=1)["own"]
    ops = counted(E.generator().multiply, scalars[0], "binary")
    assert (row.mul, row.sqr, row.inv) == (ops.field.mul, ops.field.sqr, ops.field.inv)
    assert (scalars[0].bit_length(), row.doublings) == (40, ops.curve.double)
    assert row.kernel_seconds > 0


def test_compare_counts_do_not_depend_on_the_clock(monkeypatch):
    monkeypatch.setattr(stopwatch, "perf_counter", count(step=60).__next__)
    monkeypatch.setattr(comparison, "_ALLOWANCE", 10_000)
    E, methods = oefec.curve("kobayashi-13"), ["wnaf", "mueller"]
    assert [row.scalars for row in oefec.compare(E, methods, scalars=3)] == [3, 3]
    assert [row.scalars for row in oefec.compare(E, methods)] == [2, 2]


def test_compare_gives_every_row_the_same_scalars():
    seen = {1: set(), 2: set(), 3: set()}

    def own(group, P, k, *, n):
        seen[n].add(k)
        return binary(group, P, k)

    E = oefec.curve("kobayashi-7")
    result = oefec.compare(E, [partial(own, n=1), partial(own, n=2)], scalars=3, seed=5)
    oefec.compare(E, [partial(own, n=3)], scalars=3, seed=-5)
    assert (len(seen[1]), seen[1], seen[1] & seen[3]) == (3, seen[2], set())
    assert "the same 3 scalars of 175 bits (seed 5)" in repr(result)
    assert {row.method for row in result} == {"own(n=1)", "own(n=2)"}


@pytest.mark.parametrize("way", ["auto", "squaring"])
def test_compare_counts_phi_alike_in_every_row(way):
    E, scalars = oefec.curve("lee-chee-e1"), []
    methods = ["auto", "cyclic-window", "mbb", "proposal-1"]
    spy = lambda group, P, k: scalars.append(k) or binary(group, P, k)  # noqa: E731
    result = oefec.compare(E, [*methods, spy], scalars=1, frobenius=way)
    for method in methods:
        row, ops = (
            result[method],
            counted(E.generator().multiply, scalars[0], method, frobenius=way),
        )
        assert (row.mul, row.sqr, row.frobenius) == (
            ops.field.mul,
            ops.field.sqr,
            ops.field.frobenius,
        )
        assert (row.frobenius > 0) == (way == "auto")
    assert (result["cyclic-window"].sqr > result["mbb"].sqr) == (way == "squaring")
    assert f'frobenius="{way}"' in repr(result)
    assert "Frobenius" in result.to_latex("all")


def test_no_two_rows_share_a_label(E):
    twins = [lambda group, P, k: binary(group, P, k) for _ in range(3)]
    labels = {row.method for row in oefec.compare(E, [*twins, binary, "binary"], bits=9)}
    assert labels == {"<lambda>", "<lambda> #2", "<lambda> #3", "binary", "binary #2"}


def test_a_comparison_of_format_3_opens(E, monkeypatch):
    monkeypatch.setenv("COLUMNS", "120")
    row = restore(3, "measurement", "wnaf", "mixed", 35.5, 174.0, 1043.0, 818.0, 2.0, 3e-5, None, 7)
    old = restore(3, "comparison", E, 175, "avx2-32", (row,))
    assert (row.scalars, row.frobenius, old.frobenius, old.seed) == (7, None, None, None)
    assert "same" not in repr(old)
    [line] = (line for line in repr(old).splitlines() if "wnaf" in line)
    assert line.split()[-2:] == ["30.0", "7"]


def test_compare_needs_no_order(without_pari):
    assert oefec.compare(EllipticCurve(GF(2**127 - 1), [1, 5]), ["wnaf"]).bits == 127


def test_compare_refuses_a_wrong_method(E, monkeypatch):
    with pytest.raises(ValueError, match="is wrong"):
        oefec.compare(E, [lambda group, P, k: P])
    monkeypatch.setattr(comparison._native, "time_plans", lambda *_: (1.0, []))
    with pytest.raises(ArithmeticError, match="wrong"):
        oefec.compare(E, ["wnaf"])
