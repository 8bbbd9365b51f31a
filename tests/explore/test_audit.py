import json
import pickle
from itertools import product
from math import isqrt, log2, pi, sqrt

import pytest
from click.testing import CliRunner

import oefec
from oefec import GF, EllipticCurve, audit, cli
from oefec._stored import restore
from oefec.explore.attacks import embedding, transfer_beats_rho
from oefec.explore.pari_bridge import PariField, pari
from oefec.explore.subgroups import home_of
from oefec.integers.recoding.ring import FrobeniusRing

TODAYS = ["ecgfp5", "cheetah", "sp1-babybear", "sp1-koalabear", "fourq"]
BN254 = 21888242871839275222246405745257275088696311157297823662689037894645226208583
BN254_ORDER = 21888242871839275222246405745257275088548364400416034343698204186575808495617


def flagged(E, seconds=0, **options):
    return {finding.check for finding in audit(E, seconds=seconds, **options).flagged}


@pytest.mark.parametrize("name", oefec.curve_names())
def test_an_audit_says_what_it_did_not_check_and_gives_no_all_clear(name):
    result = audit(oefec.curve(name), seconds=0)
    assert len(result.findings) == 9
    assert tuple(result) == result.findings
    assert result["anything else"] in result.not_checked
    assert "secure" not in (repr(result) + result._repr_html_()).lower()
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        ("p-256", 2),
        ("secp256k1", 6),
        ("kobayashi-7", 14),
        ("lee-4k", 42),
        ("lee-5k", 28),
        ("k-163", 326),
        ("lee-chee-e1", 34),
    ],
)
def test_the_gain_of_rho(name, classes):
    E = oefec.curve(name)
    steps = sqrt(pi * E.subgroup_order() / 2 / classes)
    assert audit(E, seconds=0)["Pollard rho"].value == pytest.approx(log2(steps))


def test_a_twist_of_a_subfield_curve_gains_too():
    E = EllipticCurve(GF(2**31 - 1, 2), [-3, 5]).quadratic_twist()
    assert "sqrt(4)" in audit(E)["Pollard rho"].detail


def test_low_genus_descents_are_flagged():
    finding = audit(oefec.curve("lee-chee-e3"), seconds=0)["GHS"]
    assert finding.status == "flagged"
    assert "GF(2^68) has magic number 4 and genus 7 or 8" in finding.detail
    for name in "lee-chee-e1", "lee-chee-e2", "k-233", "b-233":
        assert "GHS" not in flagged(oefec.curve(name))


def test_index_calculus():
    assert audit(oefec.curve("ecgfp5"), seconds=0)["index calculus"].value == pytest.approx(102.4)
    assert "index calculus" in flagged(oefec.curve("lim-hwang-3"))
    assert not flagged(oefec.curve("p-256")) | flagged(oefec.curve("fourq")) - {"twist"}


def test_small_curves_agree_with_pari():
    F, seen = GF(1009), set()
    for a, b in [(a, b) for a in (0, 1, 11) for b in range(120) if (4 * a**3 + 27 * b**2) % 1009]:
        E = EllipticCurve(F, [a, b])
        result, peer, N = audit(E), PariField(F).curve(E), E.subgroup_order()
        found = {finding.check for finding in result.flagged}
        assert ("supersingular" in found) == bool(pari().ellissupersingular(peer))
        assert ("anomalous" in found) == (pari().ellcard(peer) == 1009)
        k = pari().znorder(pari().Mod(1009, N)) if N != 1009 else None
        assert result["embedding degree"].value == k
        seen |= found
    assert seen >= {"anomalous", "embedding degree", "twist", "Pollard rho"}
    assert flagged(EllipticCurve(GF(1019), [1, 0])) >= {"supersingular", "embedding degree"}


def test_what_cannot_be_found_in_time_is_not_checked():
    unfactored = audit(EllipticCurve(GF(2**61 - 1, 7), [-3, 7]), seconds=0)
    assert unfactored["Pollard rho"].status == "not checked"
    assert "not factored in 0 s" in unfactored["Pollard rho"].detail
    uncounted = audit(EllipticCurve(GF(2**521 - 1), [1, 5]), seconds=0.3)
    assert "did not count" in uncounted["Pollard rho"].detail
    assert audit(EllipticCurve(GF(2), [0, 0, 1, 1, 1]))["Pollard rho"].status == "flagged"


def test_an_audit_without_pari(without_pari):
    result = audit(EllipticCurve(GF(2**255 - 19), [1, 5]))
    assert "cypari2" in result["Pollard rho"].detail
    assert not result.flagged
    assert repr(result).startswith("Pollard rho was not checked")
    assert "<caption>Pollard rho was not checked" in result._repr_html_()


@pytest.mark.parametrize(("m", "bits"), [(1, 44.3), (3, 88.8), (4, 88.8)])
def test_hasses_bound_alone_flags_a_small_field(without_pari, m, bits):
    result = audit(EllipticCurve(GF(2**89 - 1, m), [1, 5]))
    assert (result["Pollard rho"].status, result["twist"].status == "flagged") == ("flagged", m < 4)
    assert result["Pollard rho"].value == pytest.approx(bits, abs=0.1)
    assert "Hasse" in result["Pollard rho"].detail


def test_the_twist_gets_every_check():
    E = EllipticCurve(GF(BN254), [0, 81], order=2 * BN254 + 2 - BN254_ORDER)
    finding = audit(E, seconds=0)["twist"]
    assert (finding.status, finding.detail[:20]) == ("flagged", "embedding degree: 12")
    assert finding.value > 125
    assert audit(E, seconds=0, security=100)["twist"].status == "nothing found"
    tiny = (
        EllipticCurve(GF(53), [a, b])
        for a in range(53)
        for b in range(53)
        if (4 * a**3 + 27 * b**2) % 53
    )
    anomalous = next(E for E in tiny if E.order() == 53)
    assert "anomalous" in audit(anomalous.quadratic_twist(), security=0)["twist"].detail


def test_a_subgroup_is_judged_in_the_field_where_it_lives():
    p = 2**61 - 1
    large = audit(EllipticCurve(GF(p, 8), [-3, 62]), seconds=0)
    small = audit(EllipticCurve(GF(p, 4), [-3, 62]).quadratic_twist(), seconds=0)
    assert large["index calculus"] == small["index calculus"] in large.flagged
    assert large["Pollard rho"].value == small["Pollard rho"].value


@pytest.mark.parametrize(
    ("p", "m", "a"),
    [
        (2, 30, [1, 0, 0, 0, 1]),
        (3, 12, [0, 1, 0, 0, 2]),
        (11, 6, [0, 0, 0, 1, 6]),
        (13, 6, [0, 0, 0, 0, 2]),
        (29, 4, [0, 0, 0, 2, 0]),
    ],
)
def test_the_least_field_of_a_subgroup_is_that_which_traces_give(p, m, a):
    """On an equation that a random change of coordinates has taken out of every subfield."""
    F = GF(p, m)
    peer = PariField(F)
    change = [peer.element(F.random_element(seed)) for seed in range(1, 5)]
    moved = pari().ellchangecurve(peer.curve(EllipticCurve(F, a)), change)
    coefficients = [[*map(int, pari().Vecrev(pari()("z -> z.pol")(c)))] for c in moved[:5]]
    E, order, degrees = EllipticCurve(F, [*map(F, coefficients)]), int(pari().ellcard(moved)), set()
    for r in (int(r) for r, e in zip(*pari().factor(order), strict=True) if e == 1 and r > 5):
        least = next(
            d
            for d in range(1, m + 1)
            if m % d == 0
            for s in range(-isqrt(4 * p**d), isqrt(4 * p**d) + 1)
            if (p**d + 1 - s) % r == 0 and FrobeniusRing(p**d, s).curve_order(m // d) == order
        )
        assert home_of(E, E(E.engine.orders.point_of_order(r))).degree == least
        degrees.add(least)
    assert min(degrees) < m


@pytest.mark.parametrize(
    ("name", "security", "expected"),
    [
        ("ecgfp5", 112, set()),
        ("ecgfp5", 150, {"index calculus"}),
        ("p-256", 112, set()),
        ("p-256", 125, {"twist"}),
        ("p-256", 128, {"twist", "Pollard rho"}),
        ("secp256k1", 112, {"twist"}),
        ("secp256k1", 100, set()),
        ("k-283", 128, set()),
        ("oefec-256", 112, {"twist"}),
        ("lee-chee-e3", 2, set()),
    ],
)
def test_one_level_judges_every_check(name, security, expected):
    found = flagged(oefec.curve(name), security=security)
    assert found - {"twist"} == expected if name == "ecgfp5" else found == expected
    arguments = ["audit", name, "--seconds", "0", "--security", str(security), "--json"]
    rows = json.loads(CliRunner().invoke(cli.main, arguments).stdout)
    assert {row["check"] for row in rows if row["status"] == "flagged"} == found


def test_oefec_256e_passes():
    E = oefec.curve("oefec-256e")
    assert (flagged(E), E.subgroup_order().bit_length()) == (set(), 250)


def test_the_stated_group_is_the_one_audited():
    whole = EllipticCurve(GF(2**29 - 3, 7), [2, 0])
    F, a, G = whole.base_field(), whole.a_invariants(), whole.generator() + whole(0, 0)
    composite = audit(EllipticCurve(F, a, generator=G.xy()), seconds=0)
    assert composite["Pollard rho"] == audit(whole, seconds=0)["Pollard rho"]
    assert composite["cofactor"].value == whole.cofactor() // 2
    assert "composite" in composite["cofactor"].detail
    small = audit(EllipticCurve(F, a, subgroup_order=6637), seconds=0)
    assert "13 bits" in small["Pollard rho"].detail


def test_embedding_degrees_agree_with_pari():
    for (p, m), r in product([(2, 12), (3, 10), (1861, 31)], map(int, pari().primes(200))):
        orders = [int(pari().znorder(pari().Mod(q, r))) for q in (p**m, p) if r != p]
        assert embedding(p, m, r) == (tuple(orders) or None)


def test_where_a_transfer_beats_rho():
    assert [r for r in (41, 43, 47, 53, 59, 61, 67) if transfer_beats_rho(53, 1, r)] == [53]
    assert transfer_beats_rho(BN254, 1, BN254_ORDER)
    assert transfer_beats_rho(1861, 31, (1861**31 + 1) // 1862)
    assert transfer_beats_rho(2, 1279, 2**1279 - 1)
    for E in map(oefec.curve, ["p-256", "k-163", "kobayashi-13"]):
        F = E.base_field()
        assert not transfer_beats_rho(F.characteristic(), F.degree(), E.subgroup_order())


def test_an_audit_of_format_3_opens():
    old = restore(3, "audit", (restore(3, "finding", "twist", "flagged", "weak", 60.0),))
    assert (old.security, old["twist"].value) == (None, 60)
    assert "1 flagged, 0 not checked" in repr(old)


@pytest.mark.parametrize("name", TODAYS)
def test_todays_curves_run_compiled_and_refuse_frobenius_methods(name):
    E = oefec.curve(name)
    assert E.base_field().kernel != "python"
    assert oefec.plan(E, 3**150).method == ("glv" if name == "fourq" else "wnaf")
    for method in "cyclic-window", "cyclic-window-search", "mbb":
        with pytest.raises(ValueError, match=r"not defined over GF\(p\)"):
            E.generator().multiply(5, method)


def test_bad_requests_are_refused_with_the_cause():
    E = oefec.curve("p-192")
    for call, error, message in [
        (lambda: audit("p-192"), TypeError, "EllipticCurve"),
        (lambda: audit(E, seconds="1"), TypeError, "number"),
        (lambda: audit(E, seconds=float("nan")), ValueError, "finite"),
        (lambda: audit(E, security="112"), TypeError, "security must be a number"),
        (lambda: audit(E, security=-1), ValueError, "not negative"),
        (lambda: audit(E, seconds=0)["MOV"], KeyError, "embedding degree"),
    ]:
        with pytest.raises(error, match=message):
            call()
