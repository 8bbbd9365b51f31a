"""Curve files, SEC 1, and text for other systems."""

import codecs
import csv
import io
import json
import pickle
import subprocess
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from support import HOSTILE, curves, field_parameters

import oefec
from oefec import GF, EllipticCurve, cli, load_curve
from oefec.engine.stating import state_subgroup

STORED = Path(__file__).parents[1] / "stored"


def described(E):
    return E, E.order(), E.subgroup_order(), E.generator()


def saved(E, path):
    E.save(path, overwrite=True)
    return json.loads(path.read_text())


def load(document, path, name=None):
    path.write_text(json.dumps(document))
    return load_curve(path, name)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "curve.json"


def test_the_catalogue_goes_through_one_collection(path):
    catalogue = [*map(oefec.curve, oefec.curve_names())]
    oefec.save_curves(catalogue, path)
    for E in catalogue:
        again = load_curve(path, E.name().upper(), model="stated")
        assert (described(again), again.name()) == (described(E), E.name())
    with pytest.raises(ValueError, match=r"there are \d+ curves.*kobayashi-7"):
        load_curve(path)
    with pytest.raises(ValueError, match="no curve is named 'p-999'"):
        load_curve(path, "p-999")


@given(curves(field_parameters(bits=(2, 3, 8), most=5)))
def test_drawn_curves_come_back_the_same(tmp_path_factory, E):
    E.save(path := tmp_path_factory.mktemp("files") / "drawn.json")
    again = load_curve(path, backend="python")
    assert (again, again.name(), again.base_field().kernel) == (E, "drawn", "python")
    assert E.order() == 1 or described(again) == described(E)


def test_the_file_has_the_formats_own_shape(path):
    E = EllipticCurve(GF(13, 2), [1, "x + 3"], name="small")
    document = saved(E, path)
    assert document["field"] == {
        "type": "Extension",
        "base": "0xd",
        "degree": 2,
        "poly": [{"power": 2, "coeff": "0x1"}, {"power": 0, "coeff": "0xb"}],
        "bits": 8,
    }
    assert document["params"]["a"] == {"poly": [{"power": 0, "coeff": "0x1"}]}
    assert (document["form"], int(document["order"], 16)) == ("Weierstrass", E.subgroup_order())
    assert saved(oefec.curve("k-163"), path)["params"] == {"a": {"raw": "0x1"}, "b": {"raw": "0x1"}}


def test_released_files_open_whole():
    general = EllipticCurve(GF(13, 3), [1, 2, 3, "x", 5], name="general")
    for E in general, *map(oefec.curve, ["kobayashi-7", "p-192", "k-163"]):
        assert described(load_curve(STORED / "curves-1.json", E.name())) == described(E)


def test_an_unknown_order_is_left_empty(path, without_pari):
    E = EllipticCurve(GF(2**127 - 1), [1, 5])
    assert saved(E, path)["order"] == ""
    assert load_curve(path) == E


def raw(**values):
    return {key: {"raw": str(value)} for key, value in values.items()}


def prime_entry(p, form, params, generator, order, cofactor):
    group = {"generator": generator, "order": order, "cofactor": cofactor}
    return {"field": {"type": "Prime", "p": p}, "form": form, "params": params, **group}


def test_curve25519_and_ed25519_have_one_model(path):
    """The constants are those of RFC 7748."""
    p, n = 2**255 - 19, 2**252 + 0x14DEF9DEA2F79CD65812631A5CF5D3ED
    F = GF(p)
    v = F(9**3 + 486662 * 81 + 9).sqrt()
    M = load(prime_entry(p, "Montgomery", raw(a=486662, b=1), raw(x=9, y=v), n, 8), path)
    assert M.generator().xy()[0] == 9 + F(486662) / 3
    d, y = F(-121665) / 121666, F(4) / 5
    x = ((y**2 - 1) / (d * y**2 + 1)).sqrt()
    E = load(prime_entry(p, "TwistedEdwards", raw(a=-1, d=d), raw(x=x, y=y), n, 8), path)
    assert (E.j_invariant(), E.order(), E.generator().order()) == (M.j_invariant(), 8 * n, n)


@pytest.mark.parametrize(("p", "c", "d"), [(3, 1, 2), (101, 3, 2), (103, 5, 3)])
def test_an_edwards_curve_has_the_points_of_its_model(path, p, c, d):
    """With d no square, all its points are affine."""
    count = sum(
        (x * x + y * y - c * c * (1 + d * x * x * y * y)) % p == 0
        for x in range(p)
        for y in range(p)
    )
    entry = prime_entry(p, "Edwards", raw(c=c, d=d), None, count, 1)
    assert load(entry, path).order() == count
    E = load({**entry, "generator": raw(x=c, y=0), "order": 4, "cofactor": count // 4}, path)
    assert E.generator().order() == E.subgroup_order() == 4


def entry_with_generator(real, order, cofactor):
    G = next(P for P in EllipticCurve(GF(1009), [1, 5]).points() if P.order() == real)
    x, y = G.xy()
    return G, prime_entry(1009, "Weierstrass", raw(a=1, b=5), raw(x=x, y=y), order, cofactor)


@pytest.mark.parametrize(
    ("real", "order", "cofactor"),
    [(31, "", ""), (31, 31, ""), (17, 17, ""), (1054, "", ""), (1054, 1054, 1), (34, 34, 31)],
)
def test_the_group_that_a_file_states_is_the_curves(path, real, order, cofactor):
    G, entry = entry_with_generator(real, order, cofactor)
    E = load(entry, path)
    E.save(path)
    for again in E, pickle.loads(pickle.dumps(E)), load_curve(path):
        assert described(again) == (G.curve(), 1054, real, G)


@pytest.mark.parametrize(
    ("real", "order", "cofactor", "message"),
    [
        (2, 1054, 1, "does not have the stated order"),
        (62, 31, 34, "stated order, 31, but the order 62"),
        (31, "", 7, "cofactor is wrong"),
        (31, "", -2, "cofactor is wrong"),
        (31, 93, "", "order is wrong"),
    ],
)
def test_a_group_that_a_file_misstates_is_refused(path, real, order, cofactor, message):
    with pytest.raises(ValueError, match=message):
        load(entry_with_generator(real, order, cofactor)[1], path)


def test_a_group_that_is_not_the_largest_stays_the_files(path):
    """G2 of BLS12-381, whose cofactor has a prime of 448 bits."""
    z = -0xD201000000010000
    r = z**4 - z**2 + 1
    h = (z**8 - 4 * z**7 + 5 * z**6 - 4 * z**4 + 6 * z**3 - 4 * z**2 - 4 * z + 13) // 9
    twist = EllipticCurve(GF((z - 1) ** 2 * r // 3 + z, 2, "x^2 + 1"), [0, [4, 4]], order=h * r)
    G = h * twist.random_point(1)
    state_subgroup(twist.engine.orders, r, G.affine)
    entry = saved(twist, path)
    assert (entry["order"], entry["cofactor"]) == (hex(r), hex(h))
    E = load(entry, path)
    assert (E.generator(), E.subgroup_order()) == (G, r)
    assert saved(E, path) == entry
    assert oefec.audit(E, seconds=0)["embedding degree"].value == 6
    assert f"n = {r};" in E.to_gp()
    printed = CliRunner().invoke(cli.main, ["mul", str(path), "5"]).output
    assert (5 * G).to_bytes(compressed=True).hex() in printed


def test_a_normal_basis_is_read_or_refused_by_name(path):
    F = GF(2, 10, [1] * 11)  # the roots of this modulus are an optimal normal basis
    E, N = EllipticCurve(F, [1, "x", 0, 0, "x^3 + 1"], name="onb"), F.normal_basis("x")
    document = saved(E, path)
    document["field"]["basis"] = "normal"
    with pytest.raises(ValueError, match=r"curve 'onb'.*normal basis"):
        load(document, path)
    for element in *document["params"].values(), *document["generator"].values():
        bits = N(F.from_integer(int(element["raw"], 16))).normal_coordinates()
        element["raw"] = hex(int("".join(map(str, bits)), 2))
    assert described(load(document, path)) == described(E)


def test_numbers_above_p_are_reduced(path):
    entry = saved(E := oefec.curve("p-224"), path)
    for element in *entry["params"].values(), *entry["generator"].values():
        element["raw"] = hex(int(element["raw"], 16) + 0xBADA55 * E.base_field().order())
    assert described(load(entry, path)) == described(E)


@pytest.mark.parametrize("name", ["p-224", "k-163"])
@pytest.mark.parametrize("compressed", [True, False])
def test_a_generator_may_be_encoded_in_x(path, name, compressed):
    entry = saved(E := oefec.curve(name), path)
    for G in E.generator(), -E.generator():
        entry["generator"] = raw(x="0x" + G.to_bytes(compressed).hex(), y="")
        assert load(entry, path).generator() == G


def test_a_generator_compressed_in_a_normal_basis(path):
    """X9.62's bit is the rightmost one of y / x, in the basis of the file."""
    F = GF(2, 10, [1] * 11)
    E, N = EllipticCurve(F, [1, "x", 0, 0, "x^3 + 1"]), F.normal_basis("x")

    def bits(a):
        return int("".join(map(str, N(a).normal_coordinates())), 2)

    def stating(P):
        x, y = P.xy()
        return entry | {"generator": raw(x=(2 + bits(y / x) % 2 << 16) + bits(x), y="")}

    entry = saved(E, path) | {"params": raw(a=bits(F("x")), b=bits(F("x^3 + 1")))}
    entry["field"]["basis"] = "normal"
    for k in range(1, min(9, E.subgroup_order())):
        assert load(stating(k * E.generator()), path).generator() == k * E.generator()
    outside = E.generator() + E.lift_x(0)
    with pytest.raises(ValueError, match=f"stated order, .* order {outside.order()}") as caught:
        load(stating(outside), path)
    assert "basis" not in str(caught.value).removeprefix(str(path))


def test_names_that_differ_in_case_are_two(path):
    upper, lower = (EllipticCurve(GF(101), [1, b], name=n) for b, n in [(5, "Ab"), (6, "ab")])
    for both in [upper, lower], [lower, upper]:
        oefec.save_curves(both, path)
        assert [load_curve(path, name) for name in ("Ab", "ab", " ab")] == [upper, lower, lower]
        shown = CliRunner().invoke(cli.main, ["curves", f"{path}:ab", "--json"]).output
        assert json.loads(shown)["params"]["b"] == {"raw": "0x6"}
        with pytest.raises(ValueError, match="'AB' names 2 curves"):
            load_curve(path, "AB")


def test_a_curve_in_a_file_answers_to_the_other_standards_names(path):
    entries = [saved(oefec.curve(name), path) for name in ("p-192", "k-163")]
    del entries[0]["aliases"], entries[0]["oid"]
    for name in "prime192v1", "P192", "1.2.840.10045.3.1.1":
        assert load(entries, path, name) == oefec.curve("p-192")


def respelt(value, spell):
    if isinstance(value, dict):
        return {key: respelt(item, spell) for key, item in value.items()}
    return spell(int(value, 16)) if str(value).startswith("0x") else value


@pytest.mark.parametrize("spell", [int, str, "0X{:X}".format, " 0x00{:x} ".format])
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_files_as_people_save_them(path, spell, encoding):
    E = oefec.curve("p-192")
    text = json.dumps(respelt(saved(E, path), spell), indent="\t").replace("\n", "\r\n")
    path.write_bytes(text.encode(encoding))
    assert described(load_curve(path)) == described(E)


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        ("order", "0x17", "at order: order times cofactor is wrong"),
        ("cofactor", 2, "order times cofactor is wrong"),
        ("order", 6.2e57, "at order: .*float"),
        ("order", "9^9^9", "tower"),
        ("order", float("nan"), "at order: cannot read the number .NaN"),
        ("order", [], "at order: expected a number"),
        ("field.p", 91, "at field: .*composite"),
        ("field.p", 49, "not a prime"),
        ("field.type", "Ring", "at field.type: .*not one of"),
        ("field", None, '"field" is missing'),
        ("form", "Hessian", "not one of Weierstrass"),
        ("params.b.raw", 2, "at params: .*singular"),
        ("params.b.raw", 7, "at order"),
        ("params.b.raw", 2**192, "at order"),
        ("generator.x.raw", 5, "at generator: .*not a finite point"),
        ("generator.y.raw", "", 'at generator: "y" is missing'),
        ("oefec.version", 2, "upgrade oefec"),
    ],
)
def test_a_wrong_entry_is_refused_with_its_place(path, place, value, message):
    document = parent = saved(oefec.curve("p-192"), path)
    *keys, last = place.split(".")
    for key in keys:
        parent = parent[key]
    parent[last] = value
    with pytest.raises(ValueError, match=message):
        load(document, path)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "is empty"),
        (b"{", "end of the file"),
        (b'{\n"a": 0x1f}', "line 2, column 7"),
        (b'{\n"desc": "caf\xe9"}', "line 2.*UTF-8"),
        (codecs.BOM_UTF16_LE + b"{", "utf-16"),
        (b'{"name": "a", "name": "b"}', "twice"),
        (b"[" * 10**5, "nested"),
        (b"[]", "no curve"),
        (b"5", "expected an object"),
    ],
    ids=range(9),
)
def test_a_broken_file_is_refused_with_its_place(path, data, message):
    path.write_bytes(data)
    with pytest.raises(ValueError, match=message):
        load_curve(path)


def test_bad_paths_lose_nothing(path):
    E = oefec.curve("p-192")
    with pytest.raises(FileNotFoundError, match="cannot read"):
        load_curve(path)
    with pytest.raises(OSError, match="cannot write"):
        E.save(path / "inner.json")
    with pytest.raises(ValueError, match="two curves are named 'p-192'"):
        oefec.save_curves([E, E], path)
    with pytest.raises(TypeError, match="list of curves"):
        oefec.save_curves(E, path)
    assert not [*path.parent.iterdir()]


@pytest.mark.parametrize(("name", "theirs"), [("p-224", "secp224r1"), ("b-233", "sect233r1")])
def test_encodings_are_those_of_openssl(name, theirs):
    def openssl(*arguments, data=None):
        done = subprocess.run(["openssl", *arguments], input=data, capture_output=True, check=True)
        return done.stdout

    E = oefec.curve(name)
    size = len(E.generator().to_bytes())
    for _ in range(8):
        key = openssl("ecparam", "-name", theirs, "-genkey", "-noout")
        whole, short, hybrid = (
            openssl("ec", "-pubout", "-outform", "DER", "-conv_form", form, data=key)
            for form in ("uncompressed", "compressed", "hybrid")
        )
        P = E.from_bytes(whole[-size:])
        assert short.endswith(P.to_bytes(compressed=True))
        assert E.from_bytes(short[-(size // 2 + 1) :]) == E.from_bytes(hybrid[-size:]) == P
        with pytest.raises(ValueError, match="other bit"):
            E.from_bytes(bytes([hybrid[-size] ^ 1]) + hybrid[1 - size :])


@settings(max_examples=25)
@given(curves(field_parameters(bits=(2, 3), most=3)))
def test_every_point_has_its_own_encodings(E):
    for P in E.points():
        assert E.from_bytes(P.to_bytes()) == E.from_bytes(P.to_bytes(True).hex(":")) == P


def test_encodings_over_an_extension_field():
    P = EllipticCurve(GF(17, 2), [0, 3])(0, "x")
    assert [Q.to_bytes().hex() for Q in (P, 0 * P)] == ["0400000011", "00"]
    assert [Q.to_bytes(True).hex() for Q in (P, -P)] == ["030000", "020000"]
    refusals = {
        "": "starts",
        "0500": "starts",
        "0600000011": "other bit",
        "0200": "length 3",
        "0000": "length 1",
    }
    refusals |= {"02ffff": "below", "0400000001": "not on the curve", "0g": "hexadecimal"}
    for text, message in refusals.items():
        with pytest.raises(ValueError, match=message):
            P.curve().from_bytes(text)


def test_a_name_stays_text(path):
    E = EllipticCurve(GF(101), [1, 5], name=HOSTILE)
    E.save(path)
    assert load_curve(path).name() == pickle.loads(pickle.dumps(E)).name() == HOSTILE
    result = oefec.compare(E, ["wnaf"])
    assert "&lt;b&gt;" in result._repr_html_()
    assert "<b>" not in result._repr_html_()
    assert "\x1b" not in repr(result)
    assert r"\textbackslash{}input\{x\}\% \$\_" in result.to_latex()
    assert result.to_latex().isascii()
    [_, row] = csv.reader(io.StringIO(result.to_csv()))
    assert row[0].startswith("'=1+1 <b>")
