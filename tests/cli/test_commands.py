"""The commands on one curve."""

import io
import json
import os
import shlex
import signal
import subprocess
import sys
import time

import psutil
import pytest
from click.testing import CliRunner
from process_support import is_gone, wait_for
from support import counted, in_pari

import oefec
from oefec import GF, EllipticCurve, cli
from oefec.explore.pari_bridge import pari
from oefec.methods.double_and_add import binary


def run(*arguments):
    return CliRunner().invoke(cli.main, [*map(str, arguments)], catch_exceptions=False)


def as_json(*arguments):
    result = run(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("line", "pieces"),
    [
        ("compare kobayashi-7 --scalars 1", ["cyclic-window-search", "triple", "--columns"]),
        ("compare kobayashi-7 lim-lee --columns all", ["coordinates", "lim-hwang", "RAM"]),
        ("audit p-192 --seconds 0", ["embedding degree", "nothing found", "supersingular"]),
        ("curves", ["GF((2^29 - 3)^7)", "sp1-koalabear"]),
        ("best-tables 7", ["carrying", "2.406"]),
        ("find-fields 32 160 --untimed", ["2^30 - 453", "headroom"]),
        ("find-table 7 --bits 29", ["additions", "entries"]),
        ("info", ["kernel of GF(2^233)"]),
    ],
)
@pytest.mark.parametrize("width", [80, 50])
def test_tables_fit_the_terminal_with_their_words_whole(line, pieces, width, monkeypatch):
    monkeypatch.setenv("COLUMNS", str(width))
    text = run(*line.split()).output
    assert max(map(len, text.splitlines())) <= width
    assert [piece for piece in pieces if piece not in text] == []


@pytest.mark.parametrize("encoding", ["ascii", "latin-1", "cp1252"])
def test_a_name_outside_the_encoding_is_escaped(encoding, tmp_path, monkeypatch):
    name, path = "\u03c6\u66f2\x07", tmp_path / "curve.json"
    E = EllipticCurve(GF(101, 3), [1, 5], name=name)
    E.save(path)
    for arguments in ["curves"], ["curves", "--as", "gp"], ["compare", "--bits", "9"], ["audit"]:
        result = CliRunner(charset=encoding).invoke(cli.main, [*arguments, str(path)])
        assert result.exit_code == 0, result.output
        assert arguments == ["audit"] or "\\u03c6\\u66f2" in result.output

    def own(group, P, k):
        return binary(group, P, k)

    own.__name__ = name
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    for value in oefec.compare(E, [own]), oefec.plan(E, 5, own):
        assert b"\\u03c6\\u66f2\\x07" in repr(value).encode(encoding)
    print(E, oefec.audit(E), oefec.reproduce("cyclic-window", 1))


@pytest.mark.parametrize(
    ("method", "text", "options"),
    [
        ("lim-lee", "groups=[4,3]", {"groups": [4, 3]}),
        ("lim-lee", "groups=2,5", {"groups": [2, 5]}),
        ("lim-lee-si", "groups=(3, 2, 2)", {"groups": [3, 2, 2]}),
        ("lim-lee", "recoding=plain", {"recoding": "plain"}),
        ("cyclic-window", "table=[1,0b11,5]", {"table": [1, 3, 5]}),
        ("cyclic-window", "table=[[1,-1],[1,0,1]]", {"table": [[1, -1], [1, 0, 1]]}),
        ("cyclic-window", "table-size=2^1", {"table_size": 2}),
        ("cyclic-window", 'reduce="full"', {"reduce": "full"}),
        ("cyclic-window", "cover=optimal", {"cover": "optimal"}),
        ("cyclic-window-search", "beam=1", {"beam": 1}),
        ("2^w-ary", "case=2", {"case": 2}),
        ("wnaf", "w=None", {}),
        ("wnaf", "doubling=algorithm-b", {"doubling": "algorithm-b"}),
        ("auto", "coordinates=lim-hwang", {"coordinates": "lim-hwang"}),
    ],
)
def test_options_on_the_command_line(method, text, options):
    G = oefec.curve("kobayashi-7").generator()
    data = as_json("mul", "kobayashi-7", "3^109", "--method", method, "-o", text, "--count")
    assert data["counts"]["field"] == dict(counted(G.multiply, 3**109, method, **options).field)


def test_coordinates_in_a_binary_field_are_bits():
    """The generator of K-163, as SEC 2 gives it."""
    x, y = (
        0x02FE13C0537BBC11ACAA07D793DE4E6D5E5C94EEE8,
        0x0289070FB05D38FF58321F2E800536D538CCDAA3D9,
    )
    expected = as_json("mul", "k-163", 5)
    for form in hex, bin, str, oefec.curve("k-163").base_field().from_integer:
        assert as_json("mul", "k-163", 5, "--xy", form(x), form(y)) == expected


@pytest.mark.parametrize("name", cli.main.commands)
def test_every_command_has_json_and_an_example_that_parses(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = run(name, "--help").output
    assert "--json" in text
    command, *arguments = shlex.split(text.partition("Example: oefec")[2])
    assert cli.main.commands[command].make_context(command, arguments).info_name == name


def test_curves_and_info(monkeypatch):
    assert [row["name"] for row in as_json("curves")] == oefec.curve_names()
    assert "GF((2^29 - 3)^7)" in run("curves").output
    assert "y^2 = x^3 - 3*x - 85" in run("curves", "kobayashi-7").output
    assert pari().ellcard(pari()(run("curves", "lee-3k", "--as", "gp").output)) == (
        oefec.curve("lee-3k").order()
    )
    monkeypatch.setenv("OEFEC_CPU", "portable")
    data = as_json("info")
    assert (data["cpu_path"], data["kernels"]["GF(2^233)"]) == ("portable", "comb-4")


@pytest.mark.parametrize(
    ("text", "k"), [("2\u00b2\u2079 \u2212 3", 2**29 - 3), ("-5", -5), ("0", 0)]
)
def test_mul_agrees_with_pari(E, text, k):
    (image, times), P = in_pari(E), E.random_point(1)
    by_numbers, by_text = [c.to_integer() for c in P.xy()], P.xy()
    for point in ["--point", P.to_bytes(True).hex()], ["--xy", *by_numbers], ["--xy", *by_text]:
        data = as_json("mul", E.name(), text, *point, "--method", "wnaf", "-o", "w=3", "--count")
        assert image(E.from_bytes(data["sec1"])) == times(k, P)
        assert data["counts"]["curve"]["double"] == oefec.plan(E, k, "wnaf", w=3).doublings


def test_a_file_stands_for_a_name(tmp_path):
    one, many = tmp_path / "one.json", tmp_path / "a:b.json"
    one.write_text(run("curves", "k-163", "--json").stdout)
    oefec.save_curves(map(oefec.curve, ["p-192", "k-163"]), many)
    for name in one, f"{many}:K-163":
        assert as_json("mul", name, 7) == as_json("mul", "k-163", 7)
        assert as_json("compare", name, "wnaf")["curve"] == "k-163"
        assert as_json("audit", name, "--seconds", 0)[0]["check"] == "Pollard rho"
    [found] = as_json("find-curves", "2^14-3", 13, "--save", saved := tmp_path / "new.json")
    assert oefec.load_curve(saved).subgroup_order() == int(found["subgroup_order"])


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mul kobayasi-7 1", "is it kobayashi-7?"),
        ("mul p-192 9^9^9", "tower"),
        ("mul p-192 2^2000000", "2^20 bits"),
        ("mul p-192 5 --xy 1 2", "not on the curve"),
        ("mul p-192 5 --point 05", "starts with"),
        ("mul p-192 5 -o w", "NAME=VALUE"),
        ("mul p-192 5 -o groups=[4,", "a list such as"),
        ("mul p-192 5 -o groups=[len(str())]", "a list such as"),
        ("compare p-192 --frobenius squaring", "auto"),
        ("mul p-192 5 --method wnaf -o w=x", "integer"),
        ("mul p-192 5 --method cyclic-window", "does not apply"),
        ("compare p-192 comb", "unknown method"),
        ("mul p-192 5 --method wnaf -o w=-1", "at least 2"),
        ("find-curves 2 64", "even order"),
        ("find-curves 101 3 --save a --checkpoint ./a", "replace the checkpoint"),
        ("find-curves 101 3 --save ~no-such-user/a", "cannot write"),
        ("compare .", "neither a file"),
        ("curves --as gp", "needs a CURVE"),
    ],
)
def test_errors_have_no_traceback(line, message):
    result = run(*line.split())
    assert result.exit_code
    assert message in result.output


@pytest.mark.parametrize("search", ["2^521-1", "2^29-3 7 --count 1000000"])
def test_ctrl_c_stops_a_pool_and_its_pari(tmp_path, search):
    checkpoint = tmp_path / "search.json"
    command = [sys.executable, "-m", "oefec", "find-curves", *search.split(), "--jobs", "2"]
    with subprocess.Popen(
        [*command, "--checkpoint", checkpoint],
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as child:
        try:
            while not checkpoint.exists() and child.poll() is None:
                time.sleep(0.1)
            time.sleep(1.5)
            family = psutil.Process(child.pid).children(recursive=True)
            os.killpg(child.pid, signal.SIGINT)
            assert child.communicate(timeout=30)[1].strip() == "Aborted!"
        finally:
            child.kill()
    wait_for(lambda: all(map(is_gone, family)))


def test_a_pool_finds_the_same_curves():
    search = "find-curves", "2^14-3", 13, "--count", 3
    assert as_json(*search, "--jobs", 2) == as_json(*search)


@pytest.mark.parametrize("option", ["", "--security 20", "--group-bits 40", "--subfield-degree 1"])
def test_a_search_advises_a_level_only_if_nothing_chose_the_subfield(option):
    output = run("find-curves", 223, 13, *option.split()).output
    assert "subfield of 8 bits" in output
    assert ("--security" in output) == (not option)


def test_a_table_explains_the_verdicts_that_it_has():
    output = " ".join(run("reproduce", "direct-doubling", 1).output.split())
    assert "copy: our copy of the table is damaged. open: the paper does not say" in output
    assert "erratum" not in output
