"""The exported C on simulators, whose cycles do not depend on the host and so can be tested."""

import json
from random import Random

import pytest
from click.testing import CliRunner

from oefec import GF, EllipticCurve, cli
from oefec.benchmark import microcontrollers, simulators
from oefec.benchmark.microcontrollers import TARGET, Pair


def needs(machine):
    absent = simulators.absent_tools(machine)
    return pytest.mark.skipif(bool(absent), reason=f"it needs {' and '.join(absent)}")


def rows_for(monkeypatch, machine, pair):
    monkeypatch.setattr(microcontrollers, "GROUPS", [(machine, "held out", [pair])])
    result = CliRunner().invoke(cli.main, ["bench", "machines", "--json"], catch_exceptions=False)
    return json.loads(result.stdout)["sections"][0]["rows"]


@needs("avr")
def test_128_bits_fit_ten_million_cycles_and_4_kb_on_an_avr(monkeypatch):
    [row] = rows_for(monkeypatch, "avr", TARGET._replace(scalars=2))
    assert row["Measured"] <= 10**7
    assert row["Stack"] + row["Constants"] <= 4096
    assert row["Predicted"] == pytest.approx(row["Measured"], rel=0.2)


@pytest.mark.parametrize(
    ("machine", "pair"),
    [
        pytest.param("avr", Pair("p-192", "wnaf"), marks=needs("avr")),
        pytest.param("cortex-m0", Pair("lee-1k", "cyclic-window"), marks=needs("cortex-m0")),
    ],
)
def test_the_prediction_is_near_and_its_ram_is_enough(monkeypatch, machine, pair):
    [row] = rows_for(monkeypatch, machine, pair)
    assert row["Predicted"] == pytest.approx(row["Measured"], rel=0.2)
    assert row["Predicted RAM"] / 2 < row["Stack"] <= row["Predicted RAM"]


@needs("avr")
def test_a_wrong_result_is_an_error(tmp_path):
    EllipticCurve(GF(101), [1, 5]).to_c(tmp_path, "wnaf", "avr")
    with pytest.raises(ArithmeticError, match="disagree"):
        next(simulators.simulate(tmp_path, "avr", [5], EllipticCurve(GF(101), [1, 4])(0, 2)))


def test_an_absent_tool_is_named(monkeypatch):
    monkeypatch.setattr(simulators, "which", lambda _: None)
    sheet = microcontrollers.compare(Random(0))
    assert not sheet.rows
    assert "simavr is absent, so avr is not simulated." in sheet.notes
