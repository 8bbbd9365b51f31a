"""The encodings of the curves' authors, against their published answers and OpenSSL."""

import hashlib
import json
import pickle
import subprocess
from math import gcd
from random import Random

import numpy as np
import pytest
from click.testing import CliRunner

import oefec
from oefec import EllipticCurve, PolynomialRing, cli
from oefec.codecs.upstream import ENCODINGS, upstream_encoding

# Multiples of the generator, as the authors' libraries and RFC 8032 publish them.
PUBLISHED = [
    (
        "ecgfp5",
        2,
        "384c87fe1213197f4e1b457e9d43548fc00067c00ee5c1d872895e08ab103be54336d3d4b9d5bc8c",
    ),
    (
        "ecgfp5",
        16,
        "563f6cd0a63a1fd5ec30fb5e978d408b177ef961c198ed49cb5ded2249c8b9574e710b003b537700",
    ),
    (
        "fourq-edwards",
        1002,
        "b13ec4733d00065e37027ecb499af63eabf02eac4826754e4e3bd26de2b13e29",
    ),
    (
        "fourq-edwards",
        22538859677083913896581814386517461200729827648921037076272925046294784307,
        "048160dd9a116e1c1ec2b7ff5bb8db06c13efa4c6c4d23fd13bf243490300a86",
    ),
    (
        "cheetah",
        1,
        "a118014b8f583a262d146ab2bca057779058921efcad1592a45947e12cad0a43"
        "c8b2e44de5ec3405331f7b1ff05090b340",
    ),
    (
        "cheetah",
        2,
        "d88a2752fc1b4c7f71e380751f928efa68761c5df32b25975ae9ca041690d0e6"
        "d7e02eada2bb36ae779c2a5ae3b4940100",
    ),
    (
        "gls254",
        1726366646815888058336094490917201409089878639698420464399965243885876584134,
        "891b2b8b544486b3a458159dc324ee0eb4f091eb3d23526bd917c636b28b7d69",
    ),
    (
        "gls254",
        4210274737163403031007885535102627503704752598427081683930209084457967409362,
        "6832ca87b11a5efd7718bc3cff30dc7e2fe8dd0309aa4744208c43157cc1eb46",
    ),
    (
        "ed25519",
        534141211978382579267720972781863424154222581524394306633945369735926487495,
        "3d4017c3e843895a92b70aa74d1b7ebc9c982ccf2ec4968cc0cd55f12af4660c",
    ),
    (
        "bls12-381",
        2,
        "a572cbea904d67468808c8eb50a9450c9721db309128012543902d0ac358a62a"
        "e28f75bb8f1c7c42c39a8c5529bf0f4e",
    ),
    (
        "bls12-381",
        999,
        "b94ba65546846b439edbfc9da84c1c2d2af3d0ede8c88ec50fce2e1c3f782e93"
        "2205982683f0802a4dce313610bbb2db",
    ),
    (
        "bls12-381-g2",
        999,
        "b58f8116e02e856737dfccdad0a7f100f813c36f9a35349e7ea62facb2824c92"
        "77bd34e6581df83deaf3c126e712f15e0b2fd8eb8ae8e2df5281e47abf6334ca"
        "1ec378061143ce7c1c804ad9c409c42dab34c78d9d7904a8754cb2817a93c7ea",
    ),
]
NOT_ON_ECGFP5 = "e44b0bc4331927bcbb359652c87774d9dc6f1737312f71762516b2bca4efeeadacdb757780e03146"
P_25519, P_GOLDILOCKS = 2**255 - 19, 2**64 - 2**32 + 1
MANY = 20  # items, which are read together


def little(number, size=32):
    return number.to_bytes(size, "little")


def encoded(P, compressed=None):
    return P.to_bytes(compressed, format="upstream")


def decoded(E, data, **options):
    return E.from_bytes(data, format="upstream", **options)


def outcome(read, *arguments):
    try:
        return read(*arguments)
    except ValueError as error:
        return str(error)


@pytest.mark.parametrize("backend", ["native", "python"])
@pytest.mark.parametrize(("name", "k", "text"), PUBLISHED, ids=[row[0] for row in PUBLISHED])
def test_published_multiples(name, k, text, backend):
    E, data = oefec.curve(name, backend=backend), bytes.fromhex(text)
    P = E(k * oefec.curve(name).generator())
    assert (encoded(P), encoded(E.array([P, 0]))[0]) == (data, data)
    assert decoded(E, text, check_subgroup=backend == "native") == P
    if backend == "native" or k < 20:
        assert decoded(E, [data] * 12, check_subgroup=backend == "native") == [P] * 12


@pytest.mark.parametrize(
    ("name", "text"),
    {
        "ecgfp5": "00" * 40,
        "gls254": "00" * 32,
        "fourq": "01" + "00" * 31,
        "ed25519": "01" + "00" * 31,
        "cheetah": "00" * 48 + "80",
        "bls12-381": "c0" + "00" * 47,
        "bn254": "00" * 64,
    }.items(),
)
def test_the_neutral_point(name, text):
    E = oefec.curve(name)
    assert (encoded(E(0)).hex(), decoded(E, text)) == (text, 0)


def test_uncompressed_forms_are_x_and_then_y():
    def numbers(name, size, order):
        G = oefec.curve(name).generator()
        digits = [c for a in G.xy() for c in a.list()[:: -1 if order == "big" else 1]]
        return G, b"".join(digit.to_bytes(size, order) for digit in digits)

    for name, size in ("bn254", 32), ("bn254-g2", 32), ("bls12-381", 48), ("bls12-381-g2", 48):
        G, data = numbers(name, size, "big")
        assert encoded(G, False) == data
    G, data = numbers("cheetah", 8, "little")
    assert (encoded(G, False), encoded(0 * G, False)) == (data + b"\0", bytes(96) + b"\x80")
    assert encoded(oefec.curve("bls12-381")(0), False) == b"\x40" + bytes(95)


@pytest.mark.parametrize(("name", "last_of_oid"), [("ed25519", "70"), ("curve25519", "6e")])
def test_public_keys_are_openssls(name, last_of_oid):
    E = oefec.curve(name)
    for secret in (Random(seed).randbytes(32) for seed in range(3)):
        key = bytes.fromhex(f"302e020100300506032b65{last_of_oid}04220420") + secret
        command = ["openssl", "pkey", "-inform", "DER", "-pubout", "-outform", "DER"]
        public = subprocess.check_output(command, input=key)[-32:]
        bits = hashlib.sha512(secret).digest()[:32] if name == "ed25519" else secret
        P = (int.from_bytes(bits, "little") & 2**254 - 8 | 2**254) * E.generator()
        assert encoded(P) == public
        assert decoded(E, public) == (P if name == "ed25519" else min(P, -P))


@pytest.mark.parametrize("name", ENCODINGS)
def test_arrays_are_read_and_refused_as_their_items_are(name):
    """Each byte is changed in turn at both ends, where the flags and the top digits are."""
    E, rng = oefec.curve(name), Random(name)
    points = oefec.multiply_many([0, *(rng.getrandbits(64) for _ in range(MANY))], E.generator())
    outcomes = set()
    for compressed, length in upstream_encoding(E.engine).lengths().items():
        good = encoded(points, compressed)
        assert good == [encoded(P, compressed) for P in points]
        rows = np.frombuffer(b"".join(good), "u1").reshape(-1, length)
        assert decoded(E, good) == decoded(E, rows) == [decoded(E, row) for row in rows]
        assert name == "curve25519" or decoded(E, good) == points
        for item in 0, 1:
            for place, mask in ((i, m) for i in (0, -1) for m in (0x80, 0x40, 0x20, 1)):
                changed = rows[:12].copy()
                changed[item, place] ^= mask
                one, many = outcome(decoded, E, changed[item]), outcome(decoded, E, changed)
                assert many == f"item {item}: {one}" if isinstance(one, str) else many[item] == one
                outcomes.add(isinstance(one, str))
    assert True in outcomes
    assert False in outcomes or name.startswith("bn254")


@pytest.mark.parametrize(
    ("name", "data", "complaint"),
    [
        ("ecgfp5", NOT_ON_ECGFP5, "no point"),
        ("ecgfp5", little(P_GOLDILOCKS + 4, 40), "too large"),
        ("gls254", "105bf9e33fb81d01d91fa654cc6c3336737769caa64eed272c84ad26a88ece46", "no point"),
        ("gls254", little(1), "no point"),
        ("gls254", little(2**127), "too large"),
        ("fourq", little(2), "no point"),
        ("fourq", little(2**127 - 1), "too large"),
        ("fourq", little(2**127 + 1), "too large"),
        ("fourq", little(2**255 + 1), "sign bit"),
        ("ed25519", little(2), "no point"),
        ("ed25519", little(P_25519 + 1), "too large"),
        ("ed25519", little(2**255 + P_25519 - 1), "sign bit"),
        ("ed25519", bytes(64), "32 bytes, not 64"),
        ("curve25519", little(2), "twist"),
        ("cheetah", bytes(49), "no point"),
        ("cheetah", bytes(48) + b"\xc0", "infinity"),
        ("cheetah", bytes(48) + b"\1" + bytes(47) + b"\x80", "infinity"),
        ("cheetah", bytes(48), "49 or 97 bytes"),
        ("bls12-381", b"\x40" + bytes(47), "compression flag"),
        ("bls12-381", b"\xc0" + bytes(95), "compression flag"),
        ("bls12-381", b"\x60" + bytes(95), "large y"),
        ("bls12-381", b"\xe0" + bytes(47), "infinity"),
        ("bls12-381", b"\x9f" + bytes(47), "too large"),
        ("bls12-381", b"\x80" + bytes(47), "outside the subgroup"),  # (0, 2) has order 3
        ("bls12-381", bytes(96), "not on the curve"),
        ("bn254", bytes(63) + b"\1", "not on the curve"),
    ],
    ids=lambda value: value[:16] if isinstance(value, str) else "",
)
def test_what_upstream_refuses(name, data, complaint):
    E = oefec.curve(name)
    with pytest.raises(ValueError, match=complaint):
        decoded(E, data)
    with pytest.raises(ValueError, match=f"item {MANY}: .*{complaint}"):
        decoded(E, [encoded(E.generator(), len(data) < 90 and None)] * MANY + [data])


def test_what_upstream_accepts_though_it_does_not_write_it():
    C, M = oefec.curve("cheetah"), oefec.curve("curve25519")
    data = encoded(C.generator())
    assert decoded(C, data[:-1] + bytes([data[-1] | 0x3F])) == C.generator()
    for nine in little(2**255 + 9), little(P_25519 + 9):
        assert decoded(M, nine) == decoded(M, [nine] * MANY)[0] == M.generator()


def test_fourqs_sign_is_that_of_x1_where_x0_is_zero():
    E = oefec.curve("fourq-edwards")
    points, both = [E([0, 1], 0), E([0, -1], 0)] * MANY, [little(0), little(2**255)] * MANY
    assert encoded(E.array(points)) == [*map(encoded, points)] == both
    assert decoded(E, both) == [decoded(E, data) for data in both] == points


def test_cheetahs_sign_is_that_of_its_library():
    """With a zero between two coefficients, y and -y can both count as large."""
    E = oefec.curve("cheetah")
    F = E.base_field()
    ys = (F([-i, 0, 1, 1, 1, 1]) for i in range(1, 20))
    cubics = ((y, PolynomialRing(F)([E.a6() - y**2, 1, 0, 1])) for y in ys)
    P = next(E(x, y) for y, f in cubics for x in f.roots(multiplicities=False))
    assert {data[-1] for data in (encoded(P), encoded(-P), *encoded(E.array([P, -P])))} == {0x40}


@pytest.mark.parametrize("name", ["cheetah", "bls12-381", "bls12-381-g2", "bn254-g2"])
def test_the_subgroup_is_tested_where_upstream_tests_it(name):
    E, rng = oefec.curve(name), Random(name)
    G, n, h = E.generator(), E.subgroup_order(), E.cofactor()
    outsiders = [R := E.random_point(rng), n * R, n * R + G]
    for small in (d for d in (2, 3, 5, 11, 13, 23, 2713, 10069, 10177) if h % d == 0):
        outsiders += filter(None, [n * (h // gcd(h, small**9)) * E.random_point(rng)])
    assert len(outsiders) > 3
    for P in outsiders:
        for data in encoded(P), [encoded(G)] * MANY + [encoded(P)]:
            with pytest.raises(ValueError, match="outside the subgroup"):
                decoded(E, data)
        assert decoded(E, data, check_subgroup=False)[-1] == P
        assert not decoded(E, data, check_subgroup=False).is_in_subgroup()[-1]


def test_the_quick_test_of_g2_admits_no_other_point():
    """It admits the points that p - t kills."""
    E = oefec.curve("bls12-381-g2")
    killer = E.base_field().characteristic() - upstream_encoding(E.engine).eigenvalue
    assert gcd(killer, E.order()) == E.subgroup_order()


@pytest.mark.parametrize("name", ["ecgfp5", "gls254"])
def test_a_point_of_even_order_has_no_encoding(name):
    E = oefec.curve(name)
    [T] = filter(None, E(0).division_points(2))
    for P in T, T + E.generator():
        with pytest.raises(ValueError, match="only for the subgroup"):
            encoded(P)
        with pytest.raises(ValueError, match=r"item 1: .*only for the subgroup"):
            encoded(E.array([E.generator(), P]))


def test_the_subgroup_is_tested_on_request():
    E = oefec.curve("ed25519")
    P = E.generator() + E(0, -1)
    for format in "sec1", "upstream":
        data = P.to_bytes(format=format)
        assert E.from_bytes(data, format) == P
        for given in data, [data] * MANY:
            with pytest.raises(ValueError, match="outside the subgroup"):
                E.from_bytes(given, format, check_subgroup=True)


def test_a_curve_has_its_encoding_in_any_model_and_under_any_name(tmp_path):
    E = oefec.curve("fourq-edwards")
    E.save(path := tmp_path / "mine.json", "mine")
    copies = oefec.curve("fourq"), E.montgomery(), oefec.load_curve(path)
    for C in *copies, pickle.loads(pickle.dumps(E)):
        assert encoded(5 * C.generator()) == encoded(5 * E.generator())
        assert decoded(C, encoded(E.generator())) == C.generator()
    B = oefec.curve("bls12-381")
    other_group = EllipticCurve(B.base_field(), [0, 4], generator=(0, 2), subgroup_order=3)
    assert not decoded(other_group, encoded(B.generator())).is_in_subgroup()


def test_arrays_in_sec1_and_as_people_hold_them():
    E = oefec.curve("ed25519")
    points = E.array([E.generator()] * 5000).cumsum() - E.generator()
    assert E.from_bytes(points[:99].to_bytes(compressed=True)) == points[:99]
    data = encoded(points)
    assert decoded(E, data) == points
    few = data[:MANY]
    forms = (d.hex() for d in few), tuple(map(bytearray, few)), np.frombuffer(b"".join(few), "V32")
    assert all(decoded(E, form) == points[:MANY] for form in forms)
    assert decoded(E, np.array(few)) == points[:MANY]  # whose first item ends in zeros
    assert (decoded(E, []).curve(), encoded(points[:0])) == (E, [])
    with pytest.raises(ValueError, match="item 4500: no point"):
        decoded(E, [*data[:4500], little(2)])


def test_slips_are_named():
    E = oefec.curve("ed25519")
    G = E.generator()
    for slip, complaint in [
        (lambda: encoded(oefec.curve("p-256").generator()), "p-256 has no upstream"),
        (lambda: G.to_bytes(format="raw"), "unknown format"),
        (lambda: G.to_bytes("upstream"), "format='upstream'"),
        (lambda: encoded(G, False), "always compressed"),
        (lambda: E.from_bytes(encoded(G)), 'format="upstream"'),
        (lambda: decoded(E, [*encoded(G)]), "item 0: .* not int"),
    ]:
        with pytest.raises((TypeError, ValueError), match=complaint):
            slip()


def test_the_command_reads_and_writes_them():
    words = ["mul", "ecgfp5", "8", "--upstream", "--point", PUBLISHED[0][2], "--json"]
    assert json.loads(CliRunner().invoke(cli.main, words).output)["upstream"] == PUBLISHED[1][2]
