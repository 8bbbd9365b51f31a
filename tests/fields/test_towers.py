"""Towers, against PARI's own nested polynomials."""

import json
import pickle
from functools import cache
from random import Random

import numpy as np
import pytest
from support import PATHS, counted, field_on, in_pari, pari_order

import oefec
from oefec import GF, EllipticCurve
from oefec.arithmetic.names import levels
from oefec.explore.pari_bridge import pari

BN = 21888242871839275222246405745257275088696311157297823662689037894645226208583
_T = -0xD201000000010000
BLS = (_T**4 - _T**2 + 1) * (_T - 1) ** 2 // 3 + _T
TOWERS = {
    "16": (2, "u^2 + u + 1", "v^2 + v + u"),
    "2^12": (2, "u^2 + u + 1", "v^3 + u", "w^2 + w + u"),
    "3^6": (3, "u^3 - u + 1", "v^2 + 1"),  # the last generator lies in a subfield
    "binomial": (13, "u^2 - 2", "v^3 - u"),
    "QM31": (2**31 - 1, "u^2 + 1", "v^2 - (2 + u)"),
    "63 bits": (2**63 - 25, "u^2 + 1", "v^3 - (u + 7)"),
    "64 bits": (2**64 - 2**32 + 1, "u^2 - 7", "v^2 - (u + 7)"),
    "2^254": (2, "u^127 + u^63 + 1", "v^2 + v + 1"),
    "BN254": (BN, "u^2 + 1", "v^3 - (9 + u)", "w^2 - v"),
    "BLS12-381": (BLS, "u^2 + 1", "v^3 - (1 + u)", "w^2 - v"),
    "BLS12-381, 6": (BLS, "u^2 + 1", "v^3 - (1 + u)"),
}


@cache
def tower(name, path=PATHS[-1]):
    p, *moduli = TOWERS[name]
    field = field_on(path, p)
    for modulus in moduli:
        field = field.extension(modulus)
    return field


@cache
def variables():
    """For each level. PARI nests by their priority."""
    return [pari().varhigher(f"level{i}") for i in range(3)]


def nested(a):
    if isinstance(a, int):
        return a
    field = a.parent()
    one = pari().Mod(1, field.characteristic())
    x = variables()[len(levels(field)) - 1]
    value, modulus = (
        sum(one * nested(c) * x**i for i, c in enumerate(f)) for f in (a.list(), field.modulus())
    )
    return pari().Mod(value, modulus)


@pytest.mark.parametrize("name", TOWERS)
def test_arithmetic_in_the_towers_own_basis(name):
    K, rng = tower(name), Random(1)
    a, b = K.random_element(rng), K.random_element(rng)
    assert nested(a * b + a) == nested(a) * nested(b) + nested(a)
    assert nested(a / b) * nested(b) == nested(a)
    assert K.polynomial()(K.gen()) == 0
    assert K(a.list()) == K(a.coordinates()) == K(repr(a)) == K.from_integer(a.to_integer()) == a
    assert eval(repr(K)) == pickle.loads(pickle.dumps(a)).parent() == K
    for base in levels(K)[1:]:
        c = base.random_element(rng)
        assert (c * a).list() == [c * coefficient for coefficient in a.list()]
        assert (base(K(c)), hash(K(c))) == (c, hash(c))
    p, array = K.characteristic(), K.array([a, b])
    if p < 2**64:
        assert array.to_numpy().tolist() == [a.coordinates(), b.coordinates()]
    assert K.array(array.to_numpy()) * array == [a * a, b * b]
    assert pickle.loads(pickle.dumps(array)) == array
    if 2 < p < 2**64:  # whole blocks, blocks that must first be reduced, and a short one
        rows = np.random.default_rng(0).integers(0, min(p, 2**63), (75, K.degree()))
        rows[40] = -rows[40]
        elements = [K([*map(int, row)]) for row in rows]
        assert [*K.array(rows)] == elements
        assert K.array(elements).to_numpy().tolist() == [c.coordinates() for c in elements]

    results = []
    for path in PATHS:
        x, y = map(tower(name, path), (a, b))
        assert (x.parent().kernel == "python") == (path == "python" or not oefec._core.IS_COMPILED)
        named = [x.mul(y, "karatsuba"), x.inverse("im" if p > 2 else "euclid")]
        assert named == [x * y, 1 / x]
        answers = x.frobenius(), x.trace(), x.norm(), (x * x).sqrt(), *named
        results.append([c.coordinates() for c in answers])
    assert all(result == results[0] for result in results)
    assert (a * a).sqrt() == min(a, -a)
    with oefec.count_operations() as ops:
        product = a * b
    assert (product, ops.field.mul) == (a * b, 1)


def test_the_flat_field_is_the_fastest():
    def flat(name):
        return tower(name).backends.representation.modulus

    assert flat("QM31") == tuple(GF(2**31 - 1, 4).modulus())
    assert flat("2^254") == tuple(GF(2, 254).modulus())
    assert flat("BN254") == tuple(GF(BN, modulus="x^12 - 18*x^6 + 82").modulus())
    assert sum(map(bool, flat("BLS12-381, 6"))) == 2


def test_every_way_to_state_a_tower():
    F = GF(7, 2, "i^2 + 1", name="i")
    i, x = F.gen(), F["x"].gen()
    ways = ["x^2 - (2 + i)", "3*u^2 - 6 - 3i", [-2 - i, 0, 1], [[-2, -1], 0, 1], x**2 - 2 - i]
    K = F.extension("u^2 - 2 - i")
    assert all(F.extension(modulus, name="u") is K for modulus in ways)
    unnamed = GF(7, 2, "x^2 + 1")
    assert unnamed.extension("u^2 - 2 - x") == unnamed.extension("u^2 - 2 - i", "u") == K
    assert K([[1, 2], "3 + 4i"]) == K([1, 2, 3, 4]) == K("1 + 2i + (3 + 4i) u")
    assert K([1, 2]) == 1 + 2 * K.gen()
    assert K._repr_latex_() == r"$\mathbb{F}_{7}[i]/(i^{2} + 1)[u]/(u^{2} - i - 2)$"
    assert [G.degree() for G, _ in K.subfields()] == [1, 2, 4]
    assert K.subfield(2) is K.base_ring() is F
    assert K.gen().minpoly(over=F) == K.polynomial()
    assert GF(7, 4) != K
    for call, error, message in [
        (lambda: F.extension("u^2 + 1"), ValueError, "reducible"),
        (lambda: F.extension("u^2 - 3*i - 1", "i"), ValueError, "already"),
        (lambda: F.extension("u - 1"), ValueError, "at least 2"),
        (lambda: F.extension("u^9999 - i"), ValueError, "8,192 bits"),
        (lambda: F.extension("u^600 - i"), ValueError, "1,024"),
        (lambda: unnamed.extension("x^2 - 2 - i", "u"), ValueError, "could be"),
        (lambda: K([1, 2, 3]), ValueError, "exactly 4"),
        (lambda: K.array(np.array([[1, 2]])), ValueError, "all 4"),
        (lambda: K.gen() + GF(7, 4).gen(), TypeError, "an_embedding"),
        (tower("16").normal_basis, ValueError, "tower"),
        (lambda: oefec.find_curves(K), ValueError, "tower"),
    ]:
        with pytest.raises(error, match=message):
            call()


@pytest.mark.parametrize("name", ["16", "2^12", "3^6", "binomial", "QM31"])
def test_curves_over_towers(name, tmp_path):
    K = tower(name)
    E = EllipticCurve(K, [1, "u", 0, 0, "u + 1"] if K.characteristic() < 5 else [1, "u"])
    (point, multiple), P = in_pari(E), E.random_point(1)
    assert point(3**99 * P) == multiple(3**99, P)
    assert counted(P.multiply, 99).field.mul > 0
    assert E.change_ring(tower(name, "python")).random_point(1) == P
    assert E.from_bytes(P.to_bytes()) == pickle.loads(pickle.dumps(P)) == P
    assert E.array(E.array([P]).to_numpy())[0] == P
    assert (E.order() * P).is_zero()
    assert (E.order() + E.quadratic_twist().order()) == 2 * K.order() + 2
    if K.order() < 2**30:
        program = "".join(line for line in E.to_gp().splitlines() if line[0] != "\\")
        assert E.order() == pari_order(E) == pari()(f"my(a, E, G, n, h); {program}").ellcard()
    E.save(tmp_path / "tower.json")
    loaded = oefec.load_curve(tmp_path / "tower.json")
    assert (loaded, repr(loaded), loaded.generator()) == (E, repr(E), E.generator())


def test_a_tower_of_std_curves_is_read(tmp_path):
    def terms(*coefficients):
        return [{"power": i, "coeff": c} for i, c in enumerate(coefficients) if c]

    prime = {"type": "Prime", "p": "0x07", "bits": 3}
    base = {"type": "Tower", "base": prime, "degree": 2, "poly": terms("0x01", 0, "0x01")}
    field = {"type": "Tower", "base": base, "degree": 2, "poly": terms(terms("5", "6"), 0, "1")}
    params = {"a": {"raw": "0x01"}, "b": {"poly": terms("0x03", terms(0, "0x02"))}}
    entry = {"field": field, "form": "Weierstrass", "params": params}
    (path := tmp_path / "tower.json").write_text(json.dumps(entry))
    K = GF(7).extension("i^2 + 1").extension("u^2 - 2 - i")
    assert oefec.load_curve(path) == EllipticCurve(K, [1, "3 + 2*i*u"])
    field["poly"] = terms("1", 0, "1")
    path.write_text(json.dumps(entry))
    with pytest.raises(ValueError, match=r"at field: .*reducible"):
        oefec.load_curve(path)
