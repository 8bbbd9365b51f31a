"""What was stored opens whole. The samples of curve files and checkpoints are read in
`codecs/` and `explore/`, and that of a table here.
"""

import copy
import json
import pickle
import pickletools
import subprocess
import sys
from pathlib import Path

import pytest

import oefec
from oefec import GF, EllipticCurve, _stored
from oefec.codecs import json_reader
from oefec.explore import checkpoint

STORED = Path(__file__).parent / "stored"


def stored_values():
    """One of each kind. `stored/version-1.pickle` holds these, and must always open."""
    E = oefec.curve("kobayashi-7")
    F, table = GF(2, 40, backend="python"), oefec.window_table(m=7, L=3)
    plan = oefec.plan(E, 5, "binary")
    with oefec.count_operations() as ops:
        E.base_field().gen() ** 3
    cell = oefec.Cell(1, "m", 3.09, 3.078, "erratum", "A note.", 2)
    return [
        E.base_field(),
        E.base_field()([1, 2, 3]),
        F.from_integer(2**39 + 5),
        E,
        EllipticCurve(GF(13, 3), [1, 2, 3, "x", 5]),
        E.generator(),
        E(0),
        plan,
        table,
        oefec.cover(0b1100001, table)[0],
        oefec.Table("cyclic-window", 2, "A title", (cell,), ("A note.",), "L", "m = "),
        ops,
        ops.field,
    ]


def test_released_pickles_open_whole():
    values = pickle.loads((STORED / "version-1.pickle").read_bytes())
    assert values == stored_values()
    E, G, plan = values[3], values[5], values[7]
    assert values[2].parent().backend == "python"
    assert E.generator() == oefec.curve("kobayashi-7").generator()
    assert G.known == (None, None)
    assert plan.run(G) == 5 * G


def stored_values_2():
    """What format 2 added: a plan's doubling, and a timing's baseline."""
    plan = oefec.plan(oefec.curve("p-192"), 1000003, "2^w-ary", w=3, case=2)
    return [plan, oefec.Cell("GF(p^7)", "IM", 12.13, 300.0, "timing", "", 2, "ns", 0.34, 0.3, "IE")]


def test_pickles_of_format_2_open_whole():
    plan, cell = pickle.loads((STORED / "version-2.pickle").read_bytes())
    assert [plan, cell] == stored_values_2()
    assert (plan.doubling, cell.baseline) == ("sakai-sakurai", "IE")
    assert plan.run(plan.curve.generator()) == 1000003 * plan.curve.generator()


def stored_values_3():
    """What format 3 added: a plan's way with phi, a curve's name, and kinds of values."""
    N = GF(2, 11).normal_basis("x + 1")
    plan = oefec.plan(oefec.curve("lee-chee-e1"), 1000003, "mbb", frobenius="quadrupling")
    G, finding = oefec.curve("kobayashi-7").generator(), oefec.Finding("GHS", "noted", "Text.", 2)
    row = oefec.Measurement("wnaf", "mixed", 35.5, 174.0, 1043.0, 818.0, 2.0, 3e-5, None, 16)
    return [
        *(plan, N, N("x^3 + x"), EllipticCurve(N, [1, 0, 0, 0, 1]).generator()),
        oefec.SignedTable([[1, -1]], m=5),
        oefec.find_table(m=5, L=1),
        oefec.FoundField(G.curve().base_field(), 29, 3, 2, 174, 2, 8e-9, 7e-6),
        oefec.Audit((finding,)),
        G.curve().base_field().array([1, [2, 3]]),
        G.curve().array([G, 0 * G]),
        G.precompute(3),
        oefec.Comparison(G.curve(), 175, "avx2-32", (row,)),
    ]


def test_pickles_of_format_3_open_whole():
    values = pickle.loads((STORED / "version-3.pickle").read_bytes())
    plan, N, a, G, *_ = values
    assert plan.curve.name() == "lee-chee-e1"
    assert values == stored_values_3()
    assert (plan.frobenius, N.normal_element()) == ("quadrupling", N("x + 1"))
    assert a.normal_coordinates() == stored_values_3()[2].normal_coordinates()
    assert G.curve().base_field().kernel.endswith("-normal")
    assert plan.run(plan.curve.generator()) == 1000003 * plan.curve.generator()


def test_the_group_that_a_file_stated_to_format_3_is_the_curves():
    path = STORED / "version-3-groups.pickle"
    composite, smaller, bare = pickle.loads(path.read_bytes())
    assert [E.subgroup_order() for E in (composite, smaller, bare)] == [34, 17, 17]
    assert (composite.name(), composite.order()) == ("small", 1054)
    assert 2 * composite.generator() == smaller.generator()
    assert [E.generator().order() for E in (composite, smaller, bare)] == [34, 17, 17]


def stored_values_4():
    """One of every kind, with all that format 4 added."""
    E = oefec.curve("secp256k1")
    stated = EllipticCurve(GF(1009), [1, 5], subgroup_order=17, name="stated")
    row = oefec.Measurement("wnaf", "mixed", 35.5, 174.0, 1043.0, 818.0, 2.0, 3e-5, 2e-5, 16, 4.5)
    counted = oefec.Cell(1, "m", 3.09, 3.078, "match", source="run", tolerance=0.02, expected="3")
    timed = oefec.Cell(
        "GF(p^7)", "IM", 12.13, 300.0, "timing", unit="ns", best=90.0, best_ratio=0.2
    )
    check = oefec.Check("holds", "Figures.", "run")
    return [
        *stored_values(),
        *stored_values_2(),
        *stored_values_3(),
        stated,
        GF(2, 11, backend="python").normal_basis("x + 1"),
        *E.endomorphisms(),
        oefec.plan(E, 1000003 << 200, "glv"),
        oefec.Proof("mine", "all", {"add": stored_values()[-1]}, {"double": "Why."}, ("A note.",)),
        oefec.Audit((oefec.Finding("GHS", "noted", "Text.", 2),), 128),
        oefec.Comparison(E, 256, "portable", (row,), "auto", 5),
        oefec.Table("cyclic-window", 2, "A title", (counted, timed)),
        oefec.Claim("cyclic-window", "Section 1", "A claim.", check, check),
    ]


def test_pickles_of_format_4_open_whole():
    values = pickle.loads((STORED / "version-4.pickle").read_bytes())
    assert values == stored_values_4()
    stated, N, omega, plan, *_ = values[-9:]
    assert (stated.name(), stated.generator().order(), N.backend) == ("stated", 17, "python")
    G = plan.curve.generator()
    assert (omega(G), plan.run(G)) == (omega.eigenvalue() * G, plan.k * G)


def stored_experiments():
    E, machine = EllipticCurve(GF(7, 5), [1, 3], name="small"), oefec.Machine("avr")
    counts = "wnaf", "mixed", 3.5, 13.0, 90.0, 70.0, 1.0, None, None, 2, 0.0
    row = oefec.Measurement(*counts, 166.0, 4.5, 9e4, 1e3, 3, 400, 30, E, "mine", 14, "portable")
    record = (("field.mul", 1.0),), "0.2.0", "A processor", machine, ("A note.",)
    return [
        oefec.Comparison(E, 14, "portable", (row,), "auto", 5, *record),
        oefec.FoundField(
            GF(239, 17), 8, 17, 2, 127, -5, None, None, 1, 60, 9**6, oefec.Memory(1, 2, 3)
        ),
        oefec.MethodCheck("mine", 700, False, "trace zero"),
        oefec.expand(E, 12345, steps=True),
        oefec.plan(E, 11, "binary").trace(E.generator()),
    ]


def stored_values_5():
    """The same, with all that format 5 added."""
    plan = oefec.plan(oefec.curve("kobayashi-7"), 1000003, "wnaf", mul="karatsuba", inverse="im")
    return [
        *stored_values_4(),
        plan,
        oefec.Machine(16, mul=8, add=1, load=3, store=4.5, half_mul=2, name="mine"),
        oefec.Memory(6, 1200, 150),
        oefec.Export("c", oefec.Machine("avr"), "wnaf", {"w": 3}, 9**6, oefec.Memory(4, 900, 80)),
        *stored_experiments(),
        oefec.curve("ed25519").generator(),
        oefec.MontgomeryCurve(GF(13), 3, 2).array([(0, 0), 0]),
    ]


def test_pickles_of_format_5_open_whole():
    values = pickle.loads((STORED / "version-5.pickle").read_bytes())
    assert values == stored_values_5()
    assert values[5].known == (True, True)


def stored_fields_5():
    """The names, towers, polynomials, embeddings, groups and isogenies of format 5."""
    E = EllipticCurve(GF(11), [-1, 0])
    f = E.scalar_multiplication(3) * E.frobenius_isogeny()
    F = GF(49, "a")
    K = F.extension("v^2 - a")
    return [
        *(F, GF(8, "t").normal_basis().gen(), K([1, 2, 3, 4]), K.array(["a*v"])),
        *(K["x"]("x^2 + v"), oefec.PolynomialRing(int)([101, -6, 1]), F.an_embedding(GF(7, 4))),
        *(E.abelian_group(), E.isogeny(E(0, 0)).dual(), f, E.multiplication_by_m(2)[1]),
    ]


def test_named_fields_and_towers_open_whole():
    values = pickle.loads((STORED / "version-5-fields.pickle").read_bytes())
    assert (values, repr(values)) == (stored_fields_5(), repr(stored_fields_5()))


def test_every_format_and_every_kind_of_value_has_a_sample():
    table_version = json.loads(oefec.Table("", 1, "", ()).to_json())["version"]
    for name, latest in [
        ("version-{}.pickle", _stored.VERSION),
        ("curves-{}.json", json_reader.VERSION),
        ("checkpoint-{}.json", checkpoint.VERSION),
        ("table-{}.json", table_version),
    ]:
        assert all((STORED / name.format(n)).exists() for n in range(1, latest + 1)), name
    samples = STORED.glob(f"version-{_stored.VERSION}*.pickle")
    words = {word for path in samples for _, word, _ in pickletools.genops(path.read_bytes())}
    assert "point" in _stored._builders
    assert [kind for kind in _stored._builders if kind not in words] == []


@pytest.mark.parametrize("version", [1, 2])
def test_a_tables_json_keeps_every_member_that_a_program_could_read(version):
    old = json.loads((STORED / f"table-{version}.json").read_text())
    new = json.loads(oefec.reproduce(old["paper"], old["number"]).to_json())
    assert {key: type(new[key]) for key in old} == {key: type(old[key]) for key in old}
    cells = {(cell["row"], cell["column"]): cell for cell in new["cells"]}
    assert old["cells"]
    for cell in old["cells"]:
        now = cells[cell["row"], cell["column"]]
        assert cell.keys() <= now.keys()
        assert (now["printed"], now["value"]) == (cell["printed"], cell["value"])


def test_values_pickle_into_a_fresh_process_on_another_cpu_path():
    program = (
        "import os, pickle, sys; os.environ['OEFEC_CPU'] = 'portable';"
        "values = pickle.load(sys.stdin.buffer); assert 'portable' in values[0].kernel;"
        "pickle.dump([*values, 3**99 * values[5]], sys.stdout.buffer)"
    )
    values = stored_values()
    output = subprocess.check_output([sys.executable, "-c", program], input=pickle.dumps(values))
    assert pickle.loads(output) == [*values, 3**99 * values[5]]


def test_a_pickle_from_a_later_release_says_so(monkeypatch):
    with monkeypatch.context() as later:
        later.setattr(_stored, "VERSION", _stored.VERSION + 1)
        data = pickle.dumps(GF(7))
    with pytest.raises(ValueError, match="upgrade oefec"):
        pickle.loads(data)


def test_copies_are_equal_and_hash_alike():
    for value in stored_values()[:-2]:
        twin = copy.deepcopy(value)
        assert twin == value
        assert hash(twin) == hash(value)
        assert value != object()
