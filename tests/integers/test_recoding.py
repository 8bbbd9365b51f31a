from fractions import Fraction
from itertools import product
from math import isqrt
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import in_pari, scalars

import oefec
from oefec import GF, EllipticCurve, WindowTable, average_matches, cover, naf, window_table
from oefec.backends.windows import FASTEST_SOLVER
from oefec.explore.pari_bridge import pari
from oefec.integers.recoding import expansion
from oefec.integers.recoding.expansion import cyclic_digits, exact_digits, reduced_digits
from oefec.integers.recoding.matches import total_additions
from oefec.integers.recoding.naf import signed_windows
from oefec.integers.recoding.ring import FrobeniusRing
from oefec.integers.recoding.schedule import build_schedule
from oefec.integers.recoding.window import bit_columns, rotations


@given(scalars, st.integers(2, 9))
def test_naf_has_the_properties_that_make_it_unique(k, w):
    digits = naf(k, w)
    assert sum(d << i for i, d in enumerate(digits)) == k
    assert all(d == 0 or (d % 2 and abs(d) < 2 ** (w - 1)) for d in digits)
    assert all(sum(map(bool, digits[i : i + w])) <= 1 for i in range(len(digits)))
    assert digits[-1] if k else digits == []


def is_multiple_in_pari(ring, digits, k, modulus):
    """Whether the digits less k are a multiple of the modulus, a polynomial in phi."""
    equation = pari().Pol([1, -ring.t, ring.q])
    error = pari().Mod(pari().Polrev(digits) - k, equation)
    if modulus is None:
        return error == 0
    return pari().denominator(pari().content((error / pari().Polrev(modulus)).lift())) == 1


@pytest.mark.parametrize("q", [2, 3, 4, 5, 7, 8, 9, 11, 16])
def test_expansions_end_and_are_right_for_every_trace_of_a_tiny_field(q):
    """Among these are the (q, t) for which signed remainders cycle."""
    for t in range(-isqrt(4 * q), isqrt(4 * q) + 1):
        ring = FrobeniusRing(q, t)
        for k, m in product([*range(-12, 40), 3**40, -(2**70)], [2, 5]):
            full, trace = [-1, *[0] * (m - 1), 1], [1] * m
            assert is_multiple_in_pari(ring, exact_digits(ring, (k, 0), signed=True), k, None)
            assert is_multiple_in_pari(ring, cyclic_digits(ring, (k, 0), m), k, full)
            for signed, modulus in product([True, False], [full, trace]):
                digits = reduced_digits(ring, k, m, modulus is trace, signed)
                assert is_multiple_in_pari(ring, digits, k, modulus)
                assert len(digits) <= m
                assert signed or min(digits, default=0) >= 0


@pytest.mark.parametrize("reduce", ["trace", "full", None])
def test_expand_gives_the_multiple(E, reduce):
    rng, F = Random(1), E.base_field()
    P = E.random_point(rng, subgroup=reduce == "trace")
    for k in 0, 1, -5, rng.randrange(E.subgroup_order()), -rng.getrandbits(400):
        digits = oefec.expand(E, k, reduce=reduce)
        assert sum(c * P.frobenius(i) for i, c in enumerate(digits)) + E(0) == P.multiply(
            k, "binary"
        )
        assert all(2 * abs(c) <= F.characteristic() for c in digits)
        assert reduce is None or len(digits) <= F.degree()
    assert oefec.expand(E, E.subgroup_order(), "trace") == [] == oefec.expand(E, E.order())


@pytest.mark.parametrize("name", ["kobayashi-7", "lee-4k", "lee-chee-e1", "k-163"])
@pytest.mark.parametrize("options", [{}, {"wrap": False}, {"digits": "nonnegative"}])
def test_the_default_digits_are_right_for_every_point(name, options):
    E, k = oefec.curve(name), 3**130
    (image, times), P = in_pari(E), next(P for P in map(E.random_point, range(99)) if P.trace())
    digits = oefec.expand(E, k, **options)
    assert image(sum(c * P.frobenius(i) for i, c in enumerate(digits))) == times(k, P)


@pytest.mark.parametrize(
    ("q", "t"), [(2, 1), (2, -2), (3, 3), (4, 4), (9, -6), (7, 0), (2**29 - 3, 38703), (2**64, -5)]
)
def test_long_scalars_have_the_digits_of_plain_division(q, t, monkeypatch):
    ring, rng = FrobeniusRing(q, t), Random(q)
    for k in rng.getrandbits(9000), -rng.getrandbits(4097), q ** (5000 // (q.bit_length() - 1)):
        digits = exact_digits(ring, (k, 0), signed=True)
        assert ring.evaluate(digits) == (k, 0)
        with monkeypatch.context() as patch:
            patch.setattr(expansion, "_LONG_BITS", 2**20)
            assert digits == exact_digits(ring, (k, 0), signed=True)


def test_the_longest_scalar_is_never_divided_whole(monkeypatch):
    E, k, sizes = oefec.curve("kobayashi-13"), Random(1).getrandbits(2**20), []
    divide = expansion.divide_by_phi

    def watched(ring, x, y, least):
        sizes.append(x.bit_length())
        return divide(ring, x, y, least)

    monkeypatch.setattr(expansion, "divide_by_phi", watched)
    digits = oefec.expand(E, k, reduce=None)
    assert max(sizes) <= 4200
    equation = pari().Pol([1, -E.subfield_trace(), 16381]) * pari().Mod(1, 2**61 - 1)
    assert pari().Polrev(digits) * pari().Mod(1, 2**61 - 1) % equation == k


@given(scalars, st.integers(2, 9))
def test_signed_windows_add_up(k, w):
    digits = signed_windows(k, w)
    assert sum(d << w * i for i, d in enumerate(digits)) == k
    assert all(-(2 ** (w - 1)) < (d if k > 0 else -d) <= 2 ** (w - 1) for d in digits)
    assert digits[-1] if k else digits == []


def test_figure_1_sticks_on_the_papers_own_curve():
    E, k = oefec.curve("kobayashi-13"), Random(1).getrandbits(168)
    with pytest.raises(ValueError, match="never ends"):
        oefec.expand(E, k, reduce=None, digits="nonnegative")
    assert min(oefec.expand(E, k, "trace", "nonnegative")) == 0


def test_expansion_needs_a_subfield_curve():
    with pytest.raises(ValueError, match="not defined over a proper subfield"):
        oefec.expand(EllipticCurve(GF(13, 3), [1, "x"]), 5)


def test_the_worked_example_gives_equation_4():
    table = window_table(m=7, L=3)
    assert table == [0b1, 0b11, 0b101, 0b111]
    P, Q1, Q2, Q3 = table
    columns = bit_columns([4, 11, 7, 2, 3, 1, 0])
    # kP = 2(2(2(phi P) + Q2) - phi^5 Q3) - phi^3 P - phi^6 Q1
    assert [set(cover(column, table)) for column in reversed(columns)] == [
        {(1, 1, P)},
        {(1, 0, Q2)},
        {(-1, 5, Q3)},
        {(-1, 3, P), (-1, 6, Q1)},
    ]


@pytest.mark.parametrize("m", range(2, 12))
def test_every_cover_adds_up_to_its_column(m):
    largest = window_table(m=m).L
    for table in (window_table(m=m, L=L) for L in {0, largest // 3, largest}):
        for column in range(2**m):
            terms = cover(column, table)
            total = sum(sign * rotations(entry, m)[rotation] for sign, rotation, entry in terms)
            assert total == (column if 2 * column.bit_count() <= m else column - (2**m - 1))
            assert largest > table.L or m % 2 == 0 or len(terms) <= 1


@pytest.mark.parametrize("m", [3, 5, 7, 11, 13])
def test_whole_tables_follow_equation_6_and_take_one_addition_an_entry(m):
    table = window_table(m=m)
    assert (2**m - 2) // (2 * m) - 1 == table.L
    assert sorted(entry for sums in build_schedule(table) for entry in sums) == sorted(table[1:])


def test_the_fractions_of_section_4_4():
    expected = [Fraction(25, 16), Fraction(5, 4), Fraction(15, 16)]
    assert [average_matches(L=L, m=5) for L in range(3)] == expected
    assert average_matches(L=8, m=7) == 1 - Fraction(2, 2**7)


@pytest.mark.parametrize("m", range(2, 14))
def test_exhaustive_search_in_the_kernel_equals_the_reference(m):
    rng, whole = Random(m), window_table(m=m)
    tables = [window_table(m=m, L=min(L, whole.L)) for L in (0, 1, 6, 17)]
    chosen = rng.sample(list(whole), min(5, len(whole)))
    tables.append(WindowTable([u if u == 1 else rng.choice(rotations(u, m)) for u in chosen], m))
    for table in tables:
        assert average_matches(table=table) == average_matches(table=table, backend="python")


def test_exhaustive_search_across_kernel_calls():
    m = 25  # with no table, a cover has a term for each bit of the lighter of two complements
    total = sum(int(pari().binomial(m, w)) * min(w, m - w) for w in range(m + 1))
    assert average_matches(L=0, m=m) == Fraction(total, 2**m)


def test_optimal_table_sizes():
    best = oefec.optimal_table_size
    assert [best(m=7, bits=28), best(m=11, bits=16), best(m=13, bits=14)] == [8, 6, 7]
    assert best(m=7, bits=10) < 8 == best(m=7, bits=11)  # section 4.4 counts one column more
    for m, bits in product([2, 3, 6, 9, 11], [1, 2, 8, 31, 64]):
        totals = [
            total_additions(window_table(m=m, L=L), bits, FASTEST_SOLVER)
            for L in range(window_table(m=m).L + 1)
        ]
        assert best(m=m, bits=bits) == totals.index(min(totals))


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: naf(5, 1), ValueError, "at least 2"),
        (lambda: naf(5.0), TypeError, "float"),
        (lambda: window_table(m=7, L=9), ValueError, "at most 8"),
        (lambda: window_table(m=7, L=10**30), ValueError, "at most 8"),
        (lambda: window_table(m=7, L=-1), ValueError, "at least 0"),
        (lambda: window_table(m=61), ValueError, "limited"),
        (lambda: window_table(7, 3), TypeError, "positional"),
        (lambda: average_matches(L=3, m=30), ValueError, "limited to 29"),
        (lambda: average_matches(L=3), TypeError, "L= and m="),
        (lambda: average_matches(table=[1, 3]), TypeError, "pass m="),
        (lambda: average_matches(table=window_table(m=7), m=5), ValueError, "for m = 7"),
        (lambda: cover(128, window_table(m=7)), ValueError, "not a column"),
        (lambda: cover([0, 2, 1], [1]), ValueError, "bit"),
        (lambda: WindowTable([1, 3, 6], 7), ValueError, "rotations of each other"),
        (lambda: WindowTable([1, 15], 7), ValueError, "complement"),
        (lambda: WindowTable([1, 0], 7), ValueError, "non-zero"),
    ],
)
def test_bad_requests_are_refused_with_the_cause(call, error, message):
    with pytest.raises(error, match=message):
        call()
