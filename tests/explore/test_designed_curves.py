"""Searches over a user's own equations, with twists, models and predicates, against PARI."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, product
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from support import every_curve, pari_order

import oefec
from oefec import GF, EdwardsCurve, EllipticCurve, MontgomeryCurve, cli, find_curves
from oefec.curves.files import curves_at
from oefec.engine.pari_counting import has_parts
from oefec.explore import candidates as numbered
from oefec.explore.candidates import _isomorphism_class
from oefec.explore.cofactors import check_together
from oefec.explore.pari_bridge import PariField, pari

F31 = GF(2**31 - 1)
STORED = Path(__file__).parents[1] / "stored"


def order_of(F, model, first, second):
    """By PARI, or 0 if it is singular."""
    a, b = F(first), F(second)
    a2, a4, a6 = {
        "weierstrass": (0, a, b),
        "edwards": (2 * (a + b), (a - b) ** 2, 0),
        "montgomery": (a * b, b * b, 0),
    }[model]
    try:
        return pari_order(EllipticCurve(F, [0, a2, 0, a4, a6]))
    except ValueError:
        return 0


def first_in_pari(F, model, equations, *cofactors):
    for equation in equations:
        n = order_of(F, model, *equation)
        orders = zip((n, 2 * F.order() + 2 - n), cofactors, strict=False)
        if all(order % h == 0 and pari().isprime(order // h) for order, h in orders):
            return tuple(map(F, equation)), n
    return None


@pytest.mark.parametrize(
    ("p", "model", "equations", "cofactors"),
    [
        # The searches of Curve25519, Ed448, Curve1174 and the Microsoft NUMS curves, in small.
        (2**31 - 19, "montgomery", lambda: ((A, 1) for A in count(6, 4)), (8, 4)),
        (2**31 - 1, "edwards", lambda: ((1, -d) for d in count(1)), (4, 4)),
        (2**31 - 1, "edwards", lambda: ((-1, s * d) for d in count() for s in (1, -1)), (4,)),
        (2**32 - 5, "weierstrass", lambda: ((-3, b) for b in count(1)), (1, 1)),
        (2**64 + 51, "edwards", lambda: ((1, d) for d in range(128, 130)), (4,)),
    ],
)
def test_a_designers_search_ends_where_paris_loop_does(p, model, equations, cofactors):
    F, asked = GF(p), dict(zip(("cofactor", "twist_cofactor"), cofactors, strict=False))
    [E] = find_curves(F, model=model, candidates=equations(), **asked)
    kinds = {"edwards": EdwardsCurve, "montgomery": MontgomeryCurve, "weierstrass": EllipticCurve}
    assert type(E) is kinds[model]
    own = E.a_invariants()[3:] if model == "weierstrass" else E.coefficients()
    assert (own, E.order()) == first_in_pari(F, model, equations(), *cofactors)
    assert (E.cofactor(), E.subgroup_order() * E.generator()) == (cofactors[0], E.zero())


def test_paris_early_aborts_lose_no_curve(monkeypatch):
    options = {"model": "edwards", "twist_cofactor": 4, "candidates": range(1540, 1560)}
    expected = find_curves(F31, **options)
    monkeypatch.setattr(numbered, "COUNTABLE_BITS", 0)
    assert find_curves(F31, **options) == expected


def test_the_search_of_a_septic_curve():
    F = GF(61, 7)
    equations = [(2, c * F.gen() ** i) for c in range(1, 61) for i in range(7)]
    [E] = find_curves(F, candidates=equations)
    assert (E.a_invariants()[3:], E.order()) == first_in_pari(F, "weierstrass", equations, 1)


def test_published_curves_are_found_among_own_candidates():
    koblitz = [[1, a, 0, 0, 1] for a in (0, 1)]
    assert find_curves(GF(2, 163), candidates=koblitz) == [oefec.curve("k-163")]
    E = oefec.curve("oefec-256")
    b = int(E.a_invariants()[4])
    found = find_curves(E.base_field(), candidates=range(b, 0, -1), subfield_degree=1)
    assert (found, found[0].subgroup_order()) == ([E], E.subgroup_order())


@pytest.mark.parametrize("model", ["edwards", "montgomery"])
@pytest.mark.parametrize(("p", "m"), [(401, 1), (419, 1), (3, 5), (19, 2)])
def test_a_seeded_search_finds_each_class_once(model, p, m):
    F, q = GF(p, m), p**m
    curves = every_curve(F, model=model, subfield_degree=m)
    classes = {(E.j_invariant(), pari_order(E.weierstrass())) for E in curves}
    assert classes == {(E.j_invariant(), E.order()) for E in curves}
    assert len(classes) == len(curves) > 1
    assert model != "edwards" or all(E.is_complete() for E in curves)
    listed = every_curve(F, model=model, candidates=map(F.from_integer, range(q)))
    single = {(E.j_invariant(), E.order()) for E in listed if not E.discriminant().is_square()}
    assert classes == single


def test_seeded_searches_take_subfields_twists_and_levels():
    [E] = find_curves(GF(2**25 - 141, 11), model="edwards", a=-1, security=120)
    assert (E.coefficients()[0], E.order()) == (-1, pari_order(E.weierstrass()))
    assert E.subgroup_order().bit_length() >= 250
    for E in find_curves(GF(1021, 3), 2, twist_cofactor=3):
        assert pari().isprime(n := pari_order(E))
        assert pari().isprime((2 * 1021**3 + 2 - n) // 3)


@pytest.mark.parametrize(("p", "m"), [(1009, 1), (1019, 1), (31, 2)])
def test_the_early_check_of_a_cofactors_primes_is_exact(p, m):
    F, rng, seen = GF(p, m), Random(p), set()
    for _, prime in product(range(40), (2, 3, 5)):
        E = EllipticCurve(F, [F.from_integer(rng.randrange(p**m)) for _ in range(5)])
        n, peer = pari_order(E), PariField(F).curve(E)
        parts = [prime ** int(pari().valuation(k, prime)) for k in (n, 2 * p**m + 2 - n)]
        seen.add(parts[0])
        for asked in [1], [prime], [prime**2], parts, parts[::-1], [parts[0], prime * parts[1]]:
            assert has_parts(pari(), peer, prime, asked) == (asked == parts[: len(asked)])
    assert seen >= {1, 2, 3, 4, 5, 8, 9}


def test_only_impossible_pairs_of_cofactors_are_refused():
    q, refused = 10007, 0
    for h, twist_h in product(range(1, 13), repeat=2):
        exists = any(
            (2 * q + 2 - h * n) % twist_h == 0 and pari().isprime((2 * q + 2 - h * n) // twist_h)
            for n in map(int, pari().primes([100, 2 * q // h - 100]))
        )
        try:
            check_together(q, h, twist_h)
        except ValueError:
            refused += 1
            assert not exists
        else:
            assert exists
    assert 50 < refused < 130


def test_candidates_may_be_written_in_any_way():
    [E] = find_curves(F31, candidates=count(1))
    b = int(E.a_invariants()[4])
    for item in b, str(b), F31(b), (-3, b), [0, 0, 0, -3, b], f" -3, {b}", f"[-3, {b}]", E:
        assert find_curves(F31, candidates=[2, item]) == [E]
    assert find_curves(F31, candidates=[f"(-3, {b})"]) == [E]


def test_a_predicate_sees_each_curve_once_in_order_whatever_the_executor():
    everything = find_curves(F31, 70, candidates=count(1))
    for where in {}, {"executor": ThreadPoolExecutor(2), "tasks": 2}:
        seen = []
        found = find_curves(
            F31,
            2,
            candidates=count(1),
            predicate=lambda E, seen=seen: seen.append(E) or len(seen) in (3, 70),
            **where,
        )
        assert (seen, found) == (everything, [everything[2], everything[69]])
    assert find_curves(F31, 2, candidates=(b for b in count(1)), jobs=2) == everything[:2]
    [E] = find_curves(GF(53), weak="supersingular", predicate=lambda E: E.j_invariant() != 0)
    assert E.j_invariant() != 0


def test_a_search_of_own_candidates_resumes_and_knows_its_candidates(tmp_path, monkeypatch):
    path, expected = tmp_path / "search.json", find_curves(F31, 9, candidates=count(1))

    def failing():
        yield from range(1, 500)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        find_curves(F31, 99, candidates=failing(), checkpoint=path)
    cut = path.read_text()
    assert cut.count("\n") > 2
    for others in count(2), range(1, 9), [0, *range(2, 999)]:
        with pytest.raises(ValueError, match="candidates were others"):
            find_curves(F31, candidates=others, checkpoint=path)
    with pytest.raises(ValueError, match="another sequence"):
        find_curves(F31, checkpoint=path)
    assert path.read_text() == cut
    assert find_curves(F31, 9, candidates=count(1), checkpoint=path) == expected
    monkeypatch.setattr(numbered, "only_trace", None)  # nothing is counted again
    other = {"candidates": count(1), "predicate": lambda E: expected[0] != E}
    assert find_curves(F31, 8, checkpoint=path, **other) == expected[1:]


def test_stored_checkpoints_keep_to_their_own_search(tmp_path):
    path = shutil.copy(STORED / "checkpoint-3-own.json", tmp_path)
    asked = {"model": "edwards", "twist_cofactor": 4}
    expected = find_curves(F31, 2, candidates=count(2), **asked)
    assert find_curves(F31, 2, candidates=count(2), checkpoint=path, **asked) == expected
    path = shutil.copy(STORED / "checkpoint-2.json", tmp_path)
    with pytest.raises(ValueError, match=r"another .*model"):
        find_curves(GF(2**29 - 3, 7), model="edwards", checkpoint=path)


def test_an_endless_family_that_repeats_comes_to_an_end(monkeypatch, tmp_path):
    monkeypatch.setattr("oefec.explore.own_candidates._MOST_REPEATS", 300)
    F = GF(1009)
    every = find_curves(F, 3, candidates=range(1009))
    assert find_curves(F, 3, candidates=[1] * 400 + [*range(1009)]) == every  # a list has an end
    for _ in range(2):
        with pytest.raises(ValueError, match="last 300 brought no new curve"):
            find_curves(F, 999, candidates=count(), checkpoint=tmp_path / "search")
    with pytest.raises(ValueError, match="just 4 up to isomorphism"):
        find_curves(GF(2**31 - 19), candidates=([a, 0] for a in count()))


@pytest.mark.parametrize("q", [11, 13, 25])
def test_only_isomorphic_candidates_share_a_count(q):
    F, classes = GF(q), {}
    for a, b in product(F, F):
        if 4 * a**3 + 27 * b**2:
            E = EllipticCurve(F, [a, b])
            first = classes.setdefault(_isomorphism_class(E.a_invariants()), E)
            assert E.is_isomorphic(first)
    assert len(classes) == 2 * q + {1: 6, 11: 0}[q % 12]  # the number of curves over GF(q)


def test_a_family_with_no_such_order_is_warned_of():
    with pytest.warns(UserWarning, match="perhaps none has"), pytest.raises(ValueError, match="0"):
        find_curves(GF(8191), candidates=([a, 0] for a in range(5000)))


def test_a_search_says_why_it_finds_nothing():
    *_, a, b = find_curves(F31)[0].a_invariants()
    with (
        pytest.warns(UserWarning, match="64 curves in a row"),
        pytest.raises(ValueError, match=r"only 1 of the 70 .* 69 were isomorphic"),
    ):
        find_curves(F31, 2, candidates=([a * u**4, b * u**6] for u in range(1, 71)))
    with pytest.raises(ValueError, match=r"only 0 of the 1 .* anomalous"):
        find_curves(GF(53), candidates=find_curves(GF(53), weak="anomalous"))
    with (
        pytest.warns(UserWarning, match="subfield_degree"),
        pytest.raises(ValueError, match=r"only 0 of all 1,500 .* subfield_degree"),
    ):
        find_curves(GF(1021, 5), candidates=islice(count(), 1500))


@pytest.mark.parametrize(
    ("F", "options", "error", "message"),
    [
        (F31, {"candidates": "1, 2"}, TypeError, "list or a generator"),
        (F31, {"candidates": {1, 2}}, TypeError, "in their order"),
        (F31, {"candidates": [2, 1.5]}, TypeError, "candidate 2, 1.5"),
        (F31, {"candidates": [[1, 2, 3]]}, ValueError, r"candidate 1, .* \[a, b\]"),
        (F31, {"candidates": [count()]}, ValueError, "is given as"),
        (F31, {"candidates": [EdwardsCurve(F31, 1, 3)]}, TypeError, "model='edwards'"),
        (F31, {"candidates": []}, ValueError, "only 0 of all 0"),
        (F31, {"candidates": [1], "seed": 1}, TypeError, "leave out seed"),
        (F31, {"candidates": [1], "weak": "smooth"}, TypeError, "leave out candidates"),
        (F31, {"predicate": True}, TypeError, "function of a curve"),
        (F31, {"model": "hessian"}, ValueError, "choose from"),
        (F31, {"model": "edwards", "cofactor": 2}, ValueError, "multiple of 4"),
        (F31, {"model": "edwards", "a": 0}, ValueError, "singular"),
        (F31, {"model": "montgomery", "a": 1}, TypeError, "has no a"),
        (GF(2**31 - 19), {"model": "edwards", "twist_cofactor": 4}, ValueError, "cofactor=8"),
        (GF(401), {"model": "montgomery", "cofactor": 4}, ValueError, "8 divides"),
        (GF(2, 31), {"model": "edwards"}, ValueError, "odd characteristic"),
        (GF(2, 31), {"candidates": [1]}, ValueError, "a1, a2"),
        (GF(1021, 2), {"model": "edwards", "subfield_degree": 1}, ValueError, "even order"),
        (GF(1021, 3), {"twist_cofactor": 1, "subfield_degree": 1}, TypeError, "general curves"),
        (GF(1021, 3), {"candidates": ["x"], "subfield_degree": 1}, ValueError, "not lie in"),
    ],
)
def test_bad_designs_are_refused_with_the_cause(F, options, error, message):
    with pytest.raises(error, match=message):
        find_curves(F, **options)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_command_reads_candidates_and_saves_models(tmp_path, encoding):
    text = "# a, d\r\n\r\n" + "".join(f"1, -{d}  # next\r\n" for d in range(200))
    (file := tmp_path / "equations.txt").write_bytes(text.encode(encoding))
    expected = find_curves(F31, 2, model="edwards", candidates=([1, -d] for d in count()))
    start = ["find-curves", "2^31-1", "--model", "edwards", "--save", str(tmp_path / "found.json")]
    for more in ["--candidates", str(file)], ["--candidates", "-", "--count", "2"]:
        result = CliRunner().invoke(cli.main, [*start, *more, "--json"], input=file.read_bytes())
        assert result.exit_code == 0, result.output
    found = [tuple(map(int, row["coefficients"])) for row in json.loads(result.stdout)]
    assert found == [E.coefficients() for E in expected]
    assert curves_at(tmp_path / "found.json") == expected
    seeded = [*start[:-1], str(tmp_path / "seeded.json"), "--count"]
    for more, status in (["1"], 0), (["2"], 0), (["2", "--seed", "1"], 1):
        assert CliRunner().invoke(cli.main, seeded + more).exit_code == status
