"""Optimal covers, the search over signs and carries, and the search for tables."""

import pickle
from fractions import Fraction
from itertools import combinations, islice, product
from operator import add
from random import Random
from statistics import fmean

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import PATHS, curve_on, in_pari, seeds

import oefec
from oefec import SignedTable, average_matches, best_tables, cover, find_table, window_table
from oefec.backends.windows import FASTEST_SOLVER, REFERENCE_SOLVER
from oefec.explore.shipped_tables import SEARCHES
from oefec.explore.tables import TableSearch
from oefec.integers.recoding.carries import normalised
from oefec.integers.recoding.covers import as_terms, cover_search
from oefec.integers.recoding.lookahead import carry_tables, look_ahead
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.signed import rotate, signed_rotations
from oefec.integers.recoding.window import as_vector, vectors_of


@st.composite
def signed_tables(draw, most=9):
    rng = Random(draw(seeds))
    m, entries = rng.randint(2, most), {}
    for _ in range(rng.randrange(5)):
        entry = tuple(rng.choice([-1, 0, 0, 1]) for _ in range(m))
        if sum(map(abs, entry)) > 1:
            entries[min(signed_rotations(entry))] = entry
    return SignedTable(list(entries.values()), m)


def total_of(table, columns):
    total = [0] * table.m
    for j, terms in enumerate(columns):
        for sign, i, entry in terms:
            total = [c + (sign * d << j) for c, d in zip(total, rotate(entry, i), strict=True)]
    return normalised(total)


def lengths_by_brute_force(table):
    """Every sum of one term, of two, and so on, until all columns have come up."""
    terms = {normalised(v) for entry in vectors_of(table) for v in signed_rotations(entry)}
    columns = [normalised(as_vector(column, table.m)) for column in range(2**table.m)]
    lengths = {columns[0]: 0}
    while not lengths.keys() >= set(columns):
        for v, n in list(lengths.items()):
            for term in terms:
                lengths.setdefault(tuple(map(add, v, term)), n + 1)
    return [lengths[column] for column in columns]


@given(signed_tables(most=7))
def test_optimal_covers_are_right_and_shortest(table):
    covers = [cover(column, table) for column in range(2**table.m)]
    assert [*map(len, covers)] == lengths_by_brute_force(table)
    for column, terms in enumerate(covers):
        assert total_of(table, [terms]) == normalised(as_vector(column, table.m))
    for backend in "native", "python":
        assert average_matches(table=table, backend=backend) * 2**table.m == sum(map(len, covers))


@given(signed_tables(), seeds)
def test_the_kernel_searches_as_the_reference_does(table, seed):
    rng = Random(seed)
    kernel, reference = (
        cover_search(table, solver) for solver in (FASTEST_SOLVER, REFERENCE_SOLVER)
    )
    bound, beam = 2 ** rng.choice([0, 1, 3, 6, 12, 72]), rng.choice([1, 1, 2, 5])
    digits, column = [rng.randint(-bound, bound) for _ in range(table.m)], seed % 2 ** (table.m - 1)
    assert kernel.shortest(column) == reference.shortest(column)
    columns = kernel.search(digits, beam)
    assert columns == reference.search(digits, beam)
    assert total_of(table, [as_terms(table, terms) for terms in columns]) == normalised(digits)


def test_a_search_that_does_not_finish_ends_in_plain_bits():
    table, rng = SignedTable([[1, -1, 1, -1, 1, 0, -1], [1, 1, -1, 0, -1, 1]], 9), Random(1)
    kernel, reference = (
        cover_search(table, solver) for solver in (FASTEST_SOLVER, REFERENCE_SOLVER)
    )
    samples = ([0, 15, *(rng.randrange(16) for _ in range(7))] for _ in range(2000))
    unfinished = list(islice((d for d in samples if len(kernel.search(d, 1)) > 4 + 3), 5))
    assert unfinished
    for digits in unfinished:
        columns = kernel.search(digits, 1)
        assert columns == reference.search(digits, 1)
        assert total_of(table, [as_terms(table, c) for c in columns]) == normalised(digits)


@pytest.mark.parametrize("m", [11, 13, 17])
def test_optimal_covers_beat_greedy_ones(m):
    assert average_matches(L=7, m=m, cover="optimal") < average_matches(L=7, m=m)


@pytest.mark.parametrize("path", PATHS)
def test_signed_tables_multiply_every_point(E, path):
    """The last table needs points that are no entries."""
    E, k = curve_on(path, E), -(3**99)
    image, times = in_pari(E)
    tables = [None, window_table(m=E.base_field().degree(), L=2), [[0, -1, 1, 0, -1, 1], [1, 1]]]
    for P, table in product([E.generator(), E.random_point(1)], tables):
        assert image(P.multiply(k, "cyclic-window-search", table=table, beam=2)) == times(k, P)
        assert image(P.multiply(k, "cyclic-window", table=table, cover="optimal")) == times(k, P)


@pytest.mark.parametrize(
    ("name", "additions", "doublings"),
    [("kobayashi-7", 32.5, 28.4), ("lee-1k", 30.5, 15.5), ("kobayashi-13", 31.5, 13.5)],
)
def test_the_search_saves_additions(name, additions, doublings):
    E, rng = oefec.curve(name), Random(name)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(200)]
    plans = [oefec.plan(E, k, "cyclic-window-search") for k in scalars]
    assert {plan.requires for plan in plans} == {"trace zero"}
    assert fmean(plan.additions for plan in plans) < additions
    assert fmean(plan.doublings for plan in plans) < doublings


@given(signed_tables(), seeds)
def test_the_lookahead_adds_up_to_the_digits(table, seed):
    rng = Random(seed)
    bound = 2 ** rng.choice([0, 1, 3, 12, 72])
    digits = [rng.randint(-bound, bound) for _ in range(table.m)]
    columns = look_ahead(carry_tables(table), digits)
    assert total_of(table, [as_terms(table, terms) for terms in columns]) == normalised(digits)


def test_a_lookahead_that_does_not_finish_ends_in_plain_bits():
    E, rng = oefec.curve("kobayashi-13"), Random(1)
    table, (image, times) = best_tables(m=13, cover="carrying")[5].table, in_pari(E)
    unfinished = 0
    for P in [E.generator(), E.random_point(1)] * 10:
        k = rng.randrange(E.order())
        unfinished += len(look_ahead(carry_tables(table), oefec.expand(E, k, wrap=True))) > 14 + 3
        assert image(P.multiply(k, "cyclic-window-lookahead", table=table)) == times(k, P)
    assert unfinished >= 4


@pytest.mark.parametrize(
    ("p", "m", "alone", "in_batch"),
    [(2**14 - 3, 13, False, False), (2**25 - 141, 11, True, False), (2**31 - 1, 11, True, True)],
)
def test_k_times_p_takes_the_lookahead_where_additions_are_slow(p, m, alone, in_batch):
    [E], rng = oefec.find_curves(oefec.GF(p, m), seed=1), Random(p)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(130)]
    plans = oefec.plan(E, scalars[0]), oefec.plan(E, scalars[0], coordinates="affine")
    assert [plan.method == "cyclic-window-lookahead" for plan in plans] == [alone, in_batch]
    points, (image, times) = [E.generator(), E.random_point(1)] * 65, in_pari(E)
    products = [k * P for k, P in zip(scalars, points, strict=True)]
    assert [*oefec.multiply_many(scalars, points)] == products
    assert [*map(image, products[:4])] == [*map(times, scalars[:4], points)]


def test_the_lookahead_saves_additions_which_edwards_coordinates_do_not_miss():
    E, rng = oefec.curve("oefec-256e"), Random(0)
    scalars = [rng.randrange(E.subgroup_order()) for _ in range(40)]
    assert oefec.plan(E, scalars[0]).method == "cyclic-window"
    saved = [
        oefec.plan(E, k).additions - oefec.plan(E, k, "cyclic-window-lookahead").additions
        for k in scalars
    ]
    assert fmean(saved) > 6.5


def test_the_exhaustive_search_finds_the_best_of_all_tables():
    """Over every pair of entries, whether or not it takes one addition each."""
    m = 5
    classes = {min(signed_rotations(v)) for v in product([-1, 0, 1], repeat=m)}
    entries = [v for v in classes if sum(map(abs, v)) > 1]
    for L in 1, 2:
        tables = [SignedTable(chosen, m) for chosen in combinations(entries, L)]
        found = find_table(m=m, L=L)
        assert found.is_proved
        assert found.average == min(average_matches(table=table) for table in tables)


@pytest.mark.parametrize("signed", [True, False])
def test_the_search_lists_every_table_of_its_family(signed):
    m, one = 11, as_vector(1, 11)

    def sums(*entries):
        pairs = product(entries, [v for entry in entries for v in signed_rotations(entry)])
        vectors = {min(signed_rotations(tuple(map(add, u, v)))) for u, v in pairs}
        allowed = {-1, 0, 1} if signed else {-1, 0}
        return [v for v in vectors if set(v) <= allowed and sum(map(abs, v)) > 1]

    tables = [SignedTable([u, v], m) for u in sums(one) for v in sums(one, u) if u != v]
    best = min(average_matches(table=table) for table in tables)
    assert find_table(m=m, L=2, signed=signed).average == best
    assert not find_table(m=m, L=2, exhaustive=0).is_proved


def test_what_a_search_found_serves_as_a_table():
    G, found = oefec.curve("kobayashi-7").generator(), oefec.find_table(m=7, L=2)
    assert G.multiply(3**100, "cyclic-window", table=found) == 3**100 * G


def test_the_cheapest_size():
    found = find_table(m=7, bits=29, exhaustive=0)
    assert (found.table.L, found.total(29), found.is_proved) == (8, 8 + Fraction(28 * 63, 64), True)
    assert pickle.loads(pickle.dumps(found)) == found
    carrying = find_table(m=5, bits=8, cover="carrying", width=1)
    assert carrying.lower_bound < carrying.average
    assert not carrying.is_proved


@pytest.mark.parametrize(("way", "m", "bits", "largest", "signed", "exhaustive", "width"), SEARCHES)
def test_the_shipped_tables(way, m, bits, largest, signed, exhaustive, width):
    shipped = best_tables(m=m, cover=way)
    assert [sum(map(len, build_schedule(f.table))) for f in shipped] == [*range(largest + 1)]
    for L, found in enumerate(shipped):
        assert found.lower_bound <= found.average
        if way == "optimal" and m < 19:
            assert found.average == average_matches(table=found.table) <= average_matches(L=L, m=m)
    assert shipped[:2] == list(islice(TableSearch(m, way, bits, signed, exhaustive, width, 0), 2))


def test_bad_requests_are_refused_with_the_cause():
    P, signed = oefec.curve("kobayashi-7").generator(), SignedTable([[1, -1]], 7)
    for call, error, message in [
        (lambda: SignedTable([[1, 2]], 7), ValueError, "limited to 1"),
        (lambda: SignedTable([[0, 0]], 7), ValueError, "not all zero"),
        (lambda: SignedTable([[1] * 8], 7), ValueError, "at most m = 7"),
        (lambda: SignedTable([[1, -1], [0, -1, 1]], 7), ValueError, "keep one"),
        (lambda: SignedTable(["+-"], 7), TypeError, "not str"),
        (lambda: SignedTable([], 23), ValueError, "limited to 19"),
        (lambda: cover(5, signed, method="greedy"), ValueError, "optimal"),
        (lambda: cover(5, window_table(m=23, L=1), method="optimal"), ValueError, "limited to 19"),
        (lambda: average_matches(m=13, L=99, cover="optimal"), ValueError, "limited to 64"),
        (lambda: P.multiply(5, "cyclic-window-search", beam=0), ValueError, "at least 1"),
        (lambda: P.multiply(5, "cyclic-window", cover="best"), ValueError, "optimal"),
        (
            lambda: oefec.plan(oefec.curve("k-163"), 5, "cyclic-window-search"),
            ValueError,
            "up to 19",
        ),
        (lambda: find_table(m=7), TypeError, "bits="),
        (lambda: find_table(m=2, L=5), ValueError, "end at L = 2"),
    ]:
        with pytest.raises(error, match=message):
            call()
