"""The named curves, and base points on them and on others."""

import json
import os
import re
from collections import Counter
from itertools import product
from random import Random

import pytest
from click.testing import CliRunner
from fastecdsa import curve as standard_curves
from hypothesis import given
from support import (
    CPU_PATHS,
    PATHS,
    counted,
    curve_on,
    curves,
    field_parameters,
    recording_each_plan_once,
    seeds,
    share_of,
)

import oefec
from oefec import GF, EllipticCurve, cli
from oefec._base.data import read_data
from oefec.codecs.named import find_name
from oefec.curves.catalogue import entries
from oefec.explore.pari_bridge import PariField, pari
from oefec.explore.seeded import find_seeded_curve, seeded_coefficient

LEE = ["square-and-multiply", "frobenius", "frobenius-fixed"]


@pytest.mark.parametrize("name", oefec.curve_names())
def test_the_catalogue_is_right(name):
    """A point of an order above 4 sqrt(q) leaves one possible order in Hasse's interval."""
    E = oefec.curve(name)
    F, N = E.base_field(), E.subgroup_order()
    assert F.base_ring().extension(F.modulus()) == F or F.degree() == 1
    assert F.degree() == entries()[name]["degree"]
    bridge = PariField(F)
    peer, G = bridge.curve(E), bridge.point(E.generator())
    assert pari().isprime(N)
    assert pari().ellisoncurve(peer, G)
    assert G != [0] == pari().ellmul(peer, G, N)
    assert (F.order() + 1 - N * E.cofactor()) ** 2 <= 4 * F.order()
    assert 16 * F.order() < N**2 or pari().ellcard(peer) == E.order()


@pytest.mark.parametrize("name", oefec.curve_names())
@recording_each_plan_once()
def test_every_method_on_every_named_curve(name):
    E, rng = oefec.curve(name), Random(name)
    bridge, k = PariField(E.base_field()), rng.randrange(E.order())
    for P in E.generator(), E.random_point(rng):
        expected = pari().ellmul(bridge.curve(E), bridge.point(P), k)
        for path in CPU_PATHS:
            Q = curve_on(path, E)(P)
            assert bridge.point(multiple := k * Q) == expected, path
            for method in share_of(path, E.methods()):
                assert Q.multiply(k, method) == multiple, (path, method)


@pytest.mark.parametrize("name", ["p-192", "p-224", "p-256", "p-384", "p-521", "secp256k1"])
def test_standard_curves_have_their_published_generators(name):
    E, other = oefec.curve(name), getattr(standard_curves, name.replace("p-", "P"))
    assert (E.base_field().order(), E.order()) == (other.p, other.q)
    assert E.generator().xy() == (other.G.x, other.G.y)


@pytest.mark.parametrize("name", [name for name, entry in entries().items() if "seed" in entry])
def test_seeded_curves_come_from_their_seeds(name):
    E, entry = oefec.curve(name), entries()[name]
    F, kind = E.base_field(), entry["kind"]
    b = seeded_coefficient(F, name, entry["seed"], kind)
    assert E.a_invariants() == ((1, 0, 0, 0, b) if kind == "binary" else (0, 0, 0, F(-3), b))
    assert ("cyclic-window" in E.methods()) == (kind == "subfield") == (F.degree() in (7, 11, 13))
    if kind == "subfield":
        found = find_seeded_curve(F, name, kind)
        assert (found.seed, found.cofactor) == (entry["seed"], E.cofactor())
    else:
        assert ("montgomery-ladder" in E.methods()) == (kind != "prime") == (E.cofactor() > 1)


@pytest.mark.parametrize(("kind", "cofactor"), [("prime", 1), ("montgomery", 4)])
def test_the_search_takes_the_least_seed(kind, cofactor):
    F = GF(2**40 - 87)
    found = find_seeded_curve(F, "test", kind)
    tried = (EllipticCurve(F, [-3, seeded_coefficient(F, "test", i, kind)]) for i in range(99))
    fits = (
        E.cofactor() == cofactor and ("montgomery-ladder" in E.methods()) == (cofactor == 4)
        for E in tried
    )
    assert found.seed == next(i for i, fit in enumerate(fits) if fit)


def check_base_points(E, seed, methods):
    G, bridge = E.base_point(seed), PariField(E.base_field())
    assert pari().ellisoncurve(bridge.curve(E), bridge.point(G))
    assert bridge.point(G) != [0] == pari().ellmul(bridge.curve(E), bridge.point(G), G.order())
    assert G.order() == E.subgroup_order()
    for path, method in product(PATHS, ["descent", *methods]):
        assert curve_on(path, E).base_point(seed, method) == G, (path, method)


@pytest.mark.parametrize("name", [*filter(re.compile(r"lee-\d|p-[15]").match, oefec.curve_names())])
def test_base_points_by_each_of_lees_algorithms(name):
    check_base_points(oefec.curve(name), 1, LEE)


@pytest.mark.parametrize("name", ["lee-chee-e1", "lee-chee-e3", "lim-hwang-162", "k-163", "b-233"])
def test_base_points_on_binary_curves(name):
    check_base_points(oefec.curve(name), 1, [])


@given(curves(field_parameters(bits=(2, 3, 4, 8, 16), most=4), subfield=1), seeds)
def test_base_points_on_drawn_curves(E, seed):
    if E.order() == 1:
        with pytest.raises(ValueError, match="no prime subgroup"):
            E.base_point(seed)
    else:
        check_base_points(E, seed, LEE if E.base_field().order() % 8 in (3, 5, 7) else [])


@pytest.mark.parametrize(
    ("name", "spellings"),
    {
        "p-256": "P256,P-256,p_256,nistp256,NIST P-256,NIST256p,secp256r1,SECP256R1,prime256v1,"
        "ansip256r1,ansix9p256r1,NID_X9_62_prime256v1,x962/prime256v1,1.2.840.10045.3.1.7,P\u2013256",
        "p-192": "secp192r1,prime192v1, P192 ",
        "secp256k1": "ansip256k1,secg/secp256k1,1.3.132.0.10",
        "k-233": "sect233k1,K233,nistk233,ansit233k1",
        "b-163": "sect163r2,B163,ansit163r2",
        "sect163r1": "ansit163r1",
        "brainpoolP256r1": "brainpoolp256r1",
    }.items(),
)
def test_names_as_people_type_them(name, spellings):
    for spelt in spellings.split(","):
        assert oefec.curve(spelt).name() == name
        shown = CliRunner().invoke(cli.main, ["curves", spelt, "--json"]).output
        assert json.loads(shown)["name"] == name


def test_no_spelling_belongs_to_two_curves():
    for name, entry in (entries() | read_data("standards")["curves"]).items():
        spellings = filter(None, [name.upper(), entry.get("oid"), *entry.get("aliases", [])])
        assert {*map(find_name, spellings)} == {name}
    with pytest.raises(ValueError, match=r"unknown curve 'prime256v2' .is it p-256\?"):
        oefec.curve("prime256v2")


def test_base_points_are_uniform():
    E, rng = EllipticCurve(GF(19), [1, 6]), Random(1)
    subgroup = {P for P in E.points() if P.order() == E.subgroup_order()}
    drawn = Counter(E.base_point(rng) for _ in range(400 * len(subgroup)))
    assert set(drawn) == subgroup
    assert all(320 < count < 480 for count in drawn.values())  # 400, within four deviations


def test_each_of_lees_algorithms_is_cheaper_than_the_last():
    E = oefec.curve("lee-1r")
    costs = [counted(E.base_point, 1, method).base.mul for method in (*LEE, "auto")]
    assert costs == sorted(set(costs), reverse=True)


def test_forked_workers_draw_different_base_points():
    E, (reader, writer) = oefec.curve("lee-1r"), os.pipe()
    if not (child := os.fork()):
        os.write(writer, repr(E.base_point()).encode())
        os._exit(0)
    os.waitpid(child, 0)
    assert os.read(reader, 1000).decode() != repr(E.base_point())


def test_base_point_methods_that_do_not_apply_say_why():
    with pytest.raises(ValueError, match="1 mod 8"):
        oefec.curve("p-224").base_point(1, "frobenius")
    with pytest.raises(ValueError, match="frobenius-fixed"):
        oefec.curve("lee-1r").base_point(1, "guess")
