"""PEM and DER, both ways against OpenSSL."""

import json
import re
import subprocess
import traceback
from random import Random

import pytest
from click.testing import CliRunner

import oefec
from oefec import GF, EllipticCurve, cli, load_curve
from oefec._base.data import read_data
from oefec.codecs import asn1
from oefec.codecs.asn1 import Oid
from oefec.curves.catalogue import entries


def openssl(command, data=None):
    done = subprocess.run(["openssl", *command.split()], input=data, capture_output=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


NAMES = re.findall(r"^  (\S+?) *:", openssl("ecparam -list_curves").decode(), re.MULTILINE)


def described(E):
    return E, E.order(), E.subgroup_order(), E.generator()


@pytest.fixture
def load(tmp_path):
    def load(data, name=None):
        (tmp_path / "given").write_bytes(data)
        return load_curve(tmp_path / "given", name)

    return load


@pytest.fixture
def written(tmp_path):
    def written(E, suffix, **options):
        E.save(path := tmp_path / f"written.{suffix}", **options)
        return path.read_bytes()

    return written


def test_openssl_has_every_standard_curve_of_ours():
    ours = {name for name, entry in entries().items() if "oid" in entry}
    assert {oefec.curve(name).name() for name in NAMES} == {
        *ours,
        *read_data("standards")["curves"],
    }
    for name in ours - {"secp256k1"}:
        identifier = asn1.decode(openssl(f"ecparam -name {name.upper()} -outform DER"))[0]
        assert identifier == Oid(entries()[name]["oid"])


@pytest.mark.parametrize("name", NAMES)
def test_each_curve_of_openssl_both_ways(name, load, written):
    named = openssl(f"ecparam -name {name}").replace(b"SM2 PARAM", b"EC PARAM")
    explicit = openssl(f"ecparam -name {name} -param_enc explicit -outform DER")
    E = oefec.curve(name)
    for data in named, explicit:
        assert described(load(data)) == described(E)
    assert written(load(named), "pem") == written(E, "pem") == named
    assert written(E, "der", explicit=True) == explicit


@pytest.mark.parametrize("name", ["secp224r1", "sect163k1", "c2tnb239v1", "SM2"])
@pytest.mark.parametrize(
    "options",
    [
        "-outform DER",
        "-text",
        "-genkey",
        "-genkey -noout",
        "-genkey -outform DER",
        "-genkey -param_enc explicit",
        "-genkey -param_enc explicit -outform DER",
        "-param_enc explicit -conv_form compressed -no_seed",
        "-param_enc explicit -conv_form hybrid",
    ],
)
def test_the_other_ways_in_which_openssl_writes(name, options, load):
    E = load(openssl(f"ecparam -name {name} {options}"))
    assert (described(E), E.name()) == (described(oefec.curve(name)), oefec.curve(name).name())


@pytest.mark.parametrize("command", ["pkey", "pkey -pubout", "pkey -pubout -outform DER"])
def test_a_key_alone_gives_its_curve(command, load):
    assert load(openssl(command, openssl("ecparam -name P-384 -genkey"))) == oefec.curve("p-384")


def own_curves():
    P256 = oefec.curve("p-256")
    yield EllipticCurve(P256.base_field(), P256.a_invariants(), order=P256.order())
    yield EllipticCurve(GF(2**61 - 1), [0, 5])
    yield EllipticCurve(GF(2, 41), [1, 0, 0, 0, "x^7 + 1"])
    yield EllipticCurve(GF(2, 59), [1, 1, 0, 0, "x"])


@pytest.mark.parametrize("E", [*own_curves()], ids=range(4))
def test_openssl_computes_on_our_own_curves(E, load, written):
    ours = written(E, "pem")
    assert openssl("ecparam -check", ours) == ours
    key = openssl("ecparam -genkey -noout -outform DER", ours)
    _, secret, _, public = asn1.decode(key)[0]
    assert E.from_bytes(public.octets) == int.from_bytes(secret, "big") * E.generator()
    assert openssl("ecparam -outform DER", ours) == written(E, "der")
    assert described(load(key)) == described(E)


@pytest.mark.parametrize(
    ("E", "message"),
    [
        (oefec.curve("kobayashi-7"), r"cannot state GF\(2"),
        (EllipticCurve(GF(3), [1, 1]), r"cannot state GF\(3"),
        (EllipticCurve(GF(101), [1, 2, 3, 4, 5]), "an equation other than"),
        (EllipticCurve(GF(2, 7), [0, 0, 1, 0, 1]), "an equation other than"),
        (EllipticCurve(GF(2, 10, [1] * 11), [1, 0, 0, 0, 1]), "neither a trinomial"),
    ],
)
def test_what_the_format_cannot_state_is_refused(E, message, tmp_path):
    with pytest.raises(ValueError, match=f"{message}.*as .json"):
        E.save(tmp_path / "o.pem")
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("form", ["PEM", "DER"])
def test_a_key_is_not_replaced_kept_or_shown(form, tmp_path):
    key = openssl(f"ecparam -name P-256 -genkey -outform {form}")
    secret = asn1.decode(openssl(f"ec -inform {form} -outform DER", key))[0][1]
    (path := tmp_path / f"key.{form}").write_bytes(key)
    with pytest.raises(FileExistsError, match="holds a key"):
        load_curve(path).save(path)
    assert path.read_bytes() == key
    shown = CliRunner().invoke(cli.main, ["curves", str(path), "--json"]).output
    assert json.loads(shown) == json.loads(
        CliRunner().invoke(cli.main, ["curves", "p-256", "--json"]).output
    )
    body = key.partition(b"KEY-----\n")[2]
    for damaged in [body, body[:60]] if form == "PEM" else [key[:50], key[1:]]:
        path.write_bytes(damaged)
        with pytest.raises(ValueError, match=r"no line|DER|not the param") as caught:
            load_curve(path)
        text = "".join(traceback.format_exception(caught.value))
        assert secret.hex()[:8] not in text.lower()
        assert not body or body[8:20].decode() not in text


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r", " \n    "])
def test_pem_as_people_save_it(load, encoding, line_end):
    text = "0. Caf\u00e9\n" + openssl("ecparam -name P-192 -param_enc explicit").decode()
    assert load(text.replace("\n", line_end).encode(encoding)) == oefec.curve("p-192")


def test_two_curves_in_one_pem_are_chosen_by_name(load):
    both = openssl("ecparam -name P-192") + openssl("ecparam -name K-163")
    assert load(both, "sect163k1") == oefec.curve("k-163")
    with pytest.raises(ValueError, match="there are 2 curves"):
        load(both)


def test_json_that_was_saved_as_pem_still_loads(tmp_path):
    oefec.curve("lee-1r").save(path := tmp_path / "o.json")
    assert load_curve(path.rename(tmp_path / "o.pem")) == oefec.curve("lee-1r")


@pytest.mark.parametrize(
    ("place", "value", "message"),
    [
        (4, 23, "at order"),
        (5, 4, "order times cofactor"),
        (3, b"\x00", "infinity"),
        (3, b"\x04" + bytes(42), "not a finite point"),
        (1, [Oid("1.2.840.10045.1.1"), 91], "composite"),
        (1, [Oid("1.2.840.10045.1.2"), [10**9, Oid("1.2.3"), 1]], "degree must lie"),
        (1, [Oid("1.2.840.10045.1.2"), [163, Oid("1.2.840.10045.1.2.3.1")]], "normal basis"),
        (0, 7, "not the parameters"),
    ],
)
def test_wrong_parameters_are_refused(load, written, place, value, message):
    parameters = asn1.decode(written(oefec.curve("k-163"), "der", explicit=True))[0]
    assert load(asn1.encode(parameters[:5])).cofactor() == 2  # which is optional
    parameters[place] = value
    with pytest.raises(ValueError, match=message):
        load(asn1.encode(parameters))


def test_files_that_state_no_curve_say_why(load):
    named = openssl("ecparam -name P-256")
    key = openssl("ecparam -name P-256 -genkey -noout")
    refusals = {
        asn1.encode(Oid("1.2.3.4")): "identifier 1.2.3.4",
        named[:-20]: "END EC PARAMETERS----- is missing",
        named.replace(b"Bgg", b"B?g"): "line 1: .*not Base64",
        openssl("pkey -aes128 -passout pass:word", key): "ENCRYPTED.*-param_out",
        openssl("genpkey -algorithm ed25519"): "kind 1.3.101.112",
    }
    for data, message in refusals.items():
        with pytest.raises(ValueError, match=message):
            load(data)


@pytest.mark.parametrize("field", [GF(1009), GF(2, 8)])
def test_damaged_der_is_sound_or_refused(field, load, written):
    E = EllipticCurve(field, [1, 5] if field.degree() == 1 else [1, 0, 0, 0, "x"])
    rng, good, loaded = Random(0), written(E, "der"), 0
    for _ in range(500):
        data = bytearray(good)
        for _ in range(rng.randint(1, 2)):
            data[rng.randrange(1, len(data))] = rng.randrange(rng.choice([4, 256]))
        try:
            again = load(data)
        except ValueError:
            continue
        loaded += 1
        assert again.order() == len(again.points())
        assert again.generator().order() == again.subgroup_order()
    assert 0 < loaded < 100
