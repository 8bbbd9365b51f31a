"""What `to_c` and `oefec export` choose, write and refuse."""

import json
import pickle
import re
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from coordinates_support import Jacobian, MinusThree
from export_support import build, check_against_pari
from support import HOSTILE

import oefec
from oefec import GF, EllipticCurve, Machine, cli

FILES = ["curve.c", "curve.h", "selftest.c", "vectors.json"]
SMALL = EllipticCurve(GF(239, 7), [1, 3])


def contents(folder):
    return {path.name: path.read_text() for path in sorted(folder.iterdir())}


def test_the_files_are_repeatable_and_need_no_heap(tmp_path):
    export = SMALL.to_c(tmp_path / "new" / "folder", "cyclic-window", "avr")
    files = contents(export.folder)
    assert [*files] == FILES
    assert contents(SMALL.to_c(export.folder, "cyclic-window", "avr").folder) == files
    for name in FILES[:3]:
        assert "not constant-time" in files[name].partition("*/")[0]
    includes = re.findall(r"#include .(.*)\.h", files["curve.c"] + files["curve.h"])
    assert {*includes} == {"curve", "stdbool", "stddef", "stdint", "string"}
    declaration = "(uint8_t *out, const uint8_t *k, size_t k_length, const uint8_t *point);"
    assert f"int curve_multiply{declaration}" in files["curve.h"]
    assert pickle.loads(pickle.dumps(export)) == export


def test_exporting_counts_nothing(tmp_path):
    with oefec.count_operations() as ops:
        SMALL.to_c(tmp_path, "wnaf")
    assert (ops.field.mul, ops.curve.double) == (0, 0)


def test_less_ram_gives_a_smaller_table(tmp_path):
    E = EllipticCurve(GF(239, 17), [1, 3])
    free = E.to_c(tmp_path, machine="avr")
    limit = free.memory.ram + free.memory.tables - 1
    tight = E.to_c(tmp_path, machine="avr", ram=limit)
    assert tight.memory.ram + tight.memory.tables <= limit
    assert tight.options["table_size"] < free.options["table_size"]
    assert tight.cycles > free.cycles
    plan = oefec.plan(E, E.subgroup_order() * 5 // 7, tight.method, **tight.options)
    assert plan.cycles("avr") == pytest.approx(tight.cycles, rel=0.15)


def test_a_signed_table_may_come_as_an_iterator(tmp_path):
    rows = [(1, 0, 0, 0, 0, 0, 0), (1, -1, 0, 0, 0, 0, 0), (1, 0, 1, 0, 0, 0, 0)]
    export = SMALL.to_c(tmp_path, "cyclic-window", table=iter(rows), reduce="full")
    assert export.memory == SMALL.to_c(tmp_path, "cyclic-window", table=rows, reduce="full").memory
    cases = [(7**power, SMALL.random_point(power)) for power in range(40)]
    assert check_against_pari(SMALL, export, cases) == 40


@pytest.mark.parametrize("name", [HOSTILE, "??/\n*/ #error /*"])
def test_names_stay_in_their_comment(name, tmp_path):
    E = EllipticCurve(GF(101), [1, 5], name=name)
    system = type(name.replace("\ud800", ""), (Jacobian,), {})
    E.to_c(tmp_path, "wnaf", Machine("avr", name=name), coordinates=system)
    assert build(tmp_path, "selftest.c", ()).exists()
    assert json.loads((tmp_path / "vectors.json").read_text())["name"] == name


def test_a_size_of_none_is_fitted_to_the_ram(tmp_path):
    E = oefec.curve("p-192")
    limit = E.to_c(tmp_path, "wnaf", w=2).memory.ram
    assert E.to_c(tmp_path, "wnaf", w=None, ram=limit).options == {"w": 2}


def test_a_file_of_the_users_is_kept(tmp_path):
    (tmp_path / "curve.c").write_text("int mine;")
    with pytest.raises(FileExistsError, match="overwrite=True"):
        SMALL.to_c(tmp_path, "wnaf")
    assert contents(tmp_path) == {"curve.c": "int mine;"}
    with pytest.raises(OSError, match="cannot make the folder"):
        SMALL.to_c(tmp_path / "curve.c", "wnaf")
    assert [*contents(SMALL.to_c(tmp_path, "wnaf", overwrite=True).folder)] == FILES


@pytest.mark.parametrize(
    ("E", "arguments", "error", "cause"),
    [
        (oefec.curve("k-163"), {}, ValueError, "for odd p"),
        (EllipticCurve(GF(7, 5), [1, 3]), {}, ValueError, r"x\^m - omega"),
        (EllipticCurve(GF(2**521 - 1, 2, "x^2 + 1"), [1, 3]), {}, ValueError, "1,000 bits"),
        (oefec.curve("p-192"), {"method": "cyclic-window"}, ValueError, "does not apply"),
        (EllipticCurve(GF(7, 2, "x^2 - 3").extension("v^3 - x"), [1, 3]), {}, ValueError, "tower"),
        (oefec.curve("p-192"), {"ram": 500}, ValueError, "bytes of RAM at least"),
        (SMALL, {"method": "binary"}, ValueError, "not for 'binary'"),
        (SMALL, {"method": lambda group, P, k: P}, ValueError, "of your own"),
        (SMALL, {"method": "wnaf", "w": 9}, ValueError, "up to 8"),
        (SMALL, {"method": "wnaf", "table_size": 3}, TypeError, "no option 'table_size'"),
        (SMALL, {"method": "wnaf", "inverse": "im"}, ValueError, "inversion for C"),
        (SMALL, {"method": "wnaf", "coordinates": MinusThree}, ValueError, "not proved"),
        (SMALL, {"machine": "z80"}, ValueError, "unknown machine"),
        (SMALL, {"ram": 4096.0}, TypeError, "ram"),
        (
            EllipticCurve(GF(239, 17), [1, 3]),
            {"method": "cyclic-window", "cover": "optimal"},
            ValueError,
            "above degree 13",
        ),
    ],
)
def test_a_refusal_names_its_cause_and_writes_nothing(E, arguments, error, cause, tmp_path):
    with pytest.raises(error, match=cause):
        E.to_c(tmp_path / "out", **arguments)
    assert contents(tmp_path) == {}


def run(*arguments):
    return CliRunner().invoke(cli.main, ["export", *map(str, arguments)], catch_exceptions=False)


def test_the_command_writes_the_same_files(tmp_path):
    SMALL.save(path := tmp_path / "small.json")
    options = "--method", "cyclic-window", "--machine", "avr:load=3", "-o", "table=[1,3]"
    data = json.loads(run(path, tmp_path / "a", *options, "--json").stdout)
    export = oefec.load_curve(path).to_c(
        tmp_path / "b", "cyclic-window", Machine("avr", load=3), table=[1, 3]
    )
    assert contents(tmp_path / "a") == contents(tmp_path / "b")
    assert (data["cycles"], data["ram"]) == (export.cycles, export.memory.ram)
    assert "cycles on cortex-m4" in run(path, tmp_path / "a", "--method", "wnaf").output


@pytest.mark.parametrize(
    ("line", "cause"),
    [("k-163", "odd p"), ("p-192 -o ram=3", "no option of a method"), ("p-192 --ram 0", "ram")],
)
def test_the_command_refuses(line, cause, tmp_path):
    result = run(*line.split(), tmp_path)
    assert result.exit_code
    assert cause in result.output


@pytest.mark.parametrize("E", [oefec.curve("kobayashi-13"), EllipticCurve(GF(239, 7), [1, 3])])
def test_the_program_of_the_manual_multiplies_the_generator(E, tmp_path):
    page = (Path(__file__).parents[2] / "docs" / "machines.md").read_text()
    (tmp_path / "main.c").write_text(re.search("```c\n(#include.*?)```", page, re.DOTALL)[1])
    E.to_c(tmp_path)
    output = subprocess.check_output(build(tmp_path, "main.c", ()), text=True)
    assert output == (12345 * E.generator()).to_bytes().hex()


def test_a_curve_of_unknown_order_has_no_generator(tmp_path):
    EllipticCurve(GF(2**127 - 1), [3, 7]).to_c(tmp_path)
    assert "CURVE_GENERATOR" not in (tmp_path / "curve.h").read_text()
