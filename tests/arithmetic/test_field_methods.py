"""The named products, inversions, powers and square roots: against PARI, and their counts."""

from itertools import product
from random import Random
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    CPU_PATHS,
    PATHS,
    coefficient_lists,
    counted,
    field_on,
    field_parameters,
    find_modulus,
    prime_below,
)

import oefec
from oefec import GF, FieldElement, count_operations
from oefec.curves.catalogue import entries
from oefec.explore.pari_bridge import PariField, pari

PRODUCTS = ["accumulate", "schoolbook", "karatsuba-high", "karatsuba-low", "karatsuba"]
INVERSES = ["auto", "itoh-tsujii", "bailey-paar", "ie", "ip", "im"]
POWERS = ["auto", "binary", "square-and-multiply", "frobenius"]
LEE = ["square-and-multiply", "frobenius", "frobenius-fixed"]
GOLDILOCKS, BABY_BEAR = 2**64 - 2**32 + 1, 15 * 2**27 + 1


def inversions(F):
    closed = F.degree() in (2, 3) and not any(F.modulus()[1:-1])
    subfields = ["euclid", "table" if F.characteristic() < 2**16 else "combined"]
    return product(INVERSES + ["closed-form"] * closed, subfields)


def roots(F):
    named = {3: "3-mod-4", 7: "3-mod-4", 5: "5-mod-8"}.get(F.order() % 8)
    general = [(method, "auto") for method in ("auto", "descent", "tonelli-shanks")]
    return general + [(named, power) for power in ("auto", "binary", *LEE) if named]


def check_every_method(F, first, second, exponent):
    to_pari = PariField(F).element
    a, b = F(first), F(second)
    A, B = to_pari(a), to_pari(b)
    for method in PRODUCTS:
        assert to_pari(a.mul(b, method)) == A * B, method
    for method, subfield in inversions(F) if a else ():
        assert to_pari(a.inverse(method, subfield=subfield)) == 1 / A, (method, subfield)
    for method in POWERS if a or exponent > 0 else ():
        assert to_pari(a.pow(exponent, method)) == A**exponent, method
    if F.order() % 8 in (3, 5, 7):
        u = F.order() // (4 if F.order() % 4 == 3 else 8)
        assert to_pari(a.pow(u, "frobenius-fixed")) == (A**u if u else 1)
    for c, C in (a, A), (b * b, B * B):
        for method, power in roots(F):
            if pari().issquare(C):
                root = c.sqrt(method, exponentiation=power)
                assert to_pari(root) ** 2 == C, (method, power)
                assert root.to_integer() <= (-root).to_integer()
            else:
                with pytest.raises(ValueError, match="not a square"):
                    c.sqrt(method, exponentiation=power)


def sparse_lists(p, m):
    terms = st.dictionaries(st.integers(0, m - 1), st.integers(1, p - 1), min_size=1, max_size=2)
    return terms.map(lambda chosen: [chosen.get(i, 0) for i in range(m)])


def check_drawn(parameters, data):
    p, m, _ = parameters
    elements = coefficient_lists(p, m) | sparse_lists(p, m)
    operands = data.draw(elements), data.draw(elements)
    exponent = data.draw(st.integers(-3, 40) | st.integers(-(p**m), 2 * p**m))
    for path in PATHS if p**m < 2**140 else CPU_PATHS:
        check_every_method(field_on(path, *parameters), *operands, exponent)


@given(field_parameters(), st.data())
def test_drawn_fields(parameters, data):
    check_drawn(parameters, data)


@given(field_parameters(most=4), st.data())
def test_drawn_fields_of_low_degree(parameters, data):
    check_drawn(parameters, data)


@given(field_parameters(bits=(65, 89, 127, 128, 129, 192, 255, 320, 384, 521), most=2), st.data())
def test_drawn_primes_of_several_words(parameters, data):
    check_drawn(parameters, data)


@pytest.mark.parametrize("name", [n for n in oefec.curve_names() if entries()[n]["p"] > 2])
def test_the_catalogues_fields_run_compiled(name):
    known, rng = oefec.curve(name).base_field(), Random(1)
    p, m = known.characteristic(), known.degree()
    for path in CPU_PATHS:
        F = field_on(path, p, m, known.modulus())
        assert F.kernel != "python"
        for first in F.random_element(rng).list(), [p - 1] * m, [2], [0] * (m - 1) + [3]:
            check_every_method(F, first, [p - 1] * m, rng.randrange(p**m))


@pytest.mark.parametrize("limbs", range(2, 10))
def test_multiword_kernels_carry_through_every_word(limbs):
    """The least and the largest primes of each length, on residues that are stored as runs of ones
    and zeros, with a small, a large and no binomial's constant."""
    rng, radix = Random(limbs), 2 ** (64 * limbs)
    ending_in_ones = next(p for p in range(radix - 1, 0, -(2**64)) if pari().ispseudoprime(p))
    least = int(pari().nextprime(radix >> 64))
    not_folded = prime_below(radix // 2 - 2**64), prime_below(radix - 2**65)
    for p in least, *not_folded, ending_in_ones:
        stored = [1, p - 1, p - 2, 2**64 - 1, 2**64, radix // 2**64 - 1, p // 2, rng.randrange(p)]
        residues = [s * pow(radix, -1, p) % p for s in stored]
        shapes = "small binomial", "binomial", "dense"
        moduli = [[-1, 1], *(find_modulus(p, 2, shape, rng) for shape in shapes)]
        for modulus, path in product(moduli, CPU_PATHS):
            F = field_on(path, p, modulus=modulus)
            assert F.kernel.startswith(f"multiword-{limbs}")
            to_pari = PariField(F).element
            values = [F([r, s][: F.degree()]) for r in residues for s in (r, residues[1])]
            images = [*map(to_pari, values)]
            for (a, A), (b, B) in product(zip(values, images, strict=True), repeat=2):
                assert [*map(to_pari, (a + b, a - b, a * b))] == [A + B, A - B, A * B]
            assert [to_pari(a**2) for a in values] == [A * A for A in images]
            assert [to_pari(1 / a) for a in values] == [1 / A for A in images]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("q", [2, 3, 5, 7, 9, 17, 25, 27, 32, 49, 81, 125, 343])
def test_all_of_a_tiny_field(path, q):
    """In GF(7^3), the printed closed form fails on the 48 elements with no x^2."""
    F = field_on(path, q)
    for n, a in enumerate(F):
        check_every_method(F, a.list(), F.from_integer(n * 7 % q).list(), n)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize(
    ("p", "m"),
    [
        *product([GOLDILOCKS, BABY_BEAR], [1, 2, 4, 5, 6]),
        (2**31 - 1, 2),
        (2**14 - 3, 12),
        (257, 16),
        (65537, 8),
        (2**224 - 2**96 + 1, 1),
        (2**224 - 2**96 + 1, 2),
    ],
)
def test_roots_where_the_order_is_1_mod_8(path, p, m):
    """On elements of every subfield, and on roots of unity of high two-power order."""
    F, rng = field_on(path, p, m), Random(m)
    to_pari, units = PariField(F).element, p**m - 1
    assert units % 8 == 0
    values = [F.random_element(rng) for _ in range(3)]
    subfields = [d for d in range(1, m) if m % d == 0]
    values += [sum(a.frobenius(i) for i in range(0, m, d)) for d in subfields for a in values]
    unity = F(GF(p, m)(values[0]) ** (units // (units & -units)))
    for a in *values, unity, unity**2, unity**64, F(-1):
        assert (a * a).sqrt() in (a, -a)
        if pari().issquare(to_pari(a)):
            assert a.sqrt() ** 2 == a
        else:
            with pytest.raises(ValueError, match="not a square"):
                a.sqrt()


@pytest.mark.parametrize(("p", "m"), [(GOLDILOCKS, 5), (BABY_BEAR, 4), (2**31 - 1, 6), (65519, 17)])
def test_descent_takes_no_long_power_and_none_for_a_non_square(p, m):
    F = GF(p, m)
    a = next(a for a in map(F.random_element, range(99)) if not a.is_square())
    with count_operations() as ops, pytest.raises(ValueError, match="not a square"):
        a.sqrt()
    assert ops.field.sqr == 0
    assert ops.field.mul <= m.bit_length() + 1
    assert counted((a * a).sqrt).field.sqr <= p.bit_length()


def test_a_root_from_a_subfield_takes_few_maps_at_a_high_degree():
    F, frobenius = GF(5, 128, "x^128 - 2"), FieldElement.frobenius
    with mock.patch.object(FieldElement, "frobenius", autospec=True, side_effect=frobenius) as spy:
        assert F(2).sqrt() == F.gen() ** 64
    assert spy.call_count < 4 * 128


@pytest.mark.parametrize("m", [2, 3, 6, 10, 12])
def test_products_cost_what_lim_and_hwang_state(m):
    a = oefec.curve(f"lim-hwang-{m}").base_field().random_element(1)
    costs = {method: counted(lambda method=method: a.mul(a, method)).base for method in PRODUCTS}
    assert [costs[method].reduce for method in PRODUCTS] == [
        m**2 if i == 1 else m for i in range(5)
    ]
    assert costs["accumulate"].mul == costs["schoolbook"].mul == m**2
    assert costs["karatsuba-low"].mul == m * (m + 1) // 2
    if m % 2 == 0:
        assert costs["karatsuba-high"].mul == 3 * m**2 // 4
        assert costs["karatsuba"].mul == 3 * m * (m + 2) // 8


@pytest.mark.parametrize(("m", "products"), [(2, 4), (3, 12)])
def test_closed_forms_take_one_inversion(m, products):
    a = oefec.curve(f"lim-hwang-{m}").base_field().random_element(1)
    ops = counted(lambda: a.inverse("closed-form"))
    assert (ops.base.mul, ops.base.inv, ops.field.inv) == (products, 1, 1)


def test_lees_powers_take_the_steps_of_his_algorithms():
    F = oefec.curve("lee-1r").base_field()
    a, p, m, t = F.random_element(1), 65407, 11, 16

    def steps(e, method):
        ops = counted(lambda: a.pow(e, method)).field
        return ops.sqr, ops.mul, ops.frobenius

    assert steps(0b10110, "square-and-multiply") == (5, 3, 0)
    assert steps(7 + 3 * p**2, "frobenius") == (t, 5, 2)
    ones = ((p - 3) // 4).bit_count() + ((3 * p - 1) // 4).bit_count()
    assert steps((p**m - 3) // 4, "frobenius-fixed") == (t, (m - 3) // 2 + 1 + ones, m - 1)
    assert steps(p**m - 2, "auto") == steps(p**m - 2, "frobenius")


@pytest.mark.parametrize("path", PATHS)
def test_methods_that_do_not_apply_say_why(path):
    a, large = field_on(path, 13, 5).gen(), field_on(path, 2**31 - 1, 2).gen()
    for call, error, message in [
        (lambda: a.mul(a, "toom"), ValueError, "karatsuba-low"),
        (lambda: a.mul(large, "karatsuba"), TypeError, "two different fields"),
        (lambda: a.inverse("closed-form"), ValueError, r"x\^3 - c"),
        (lambda: (a - a).inverse("im"), ZeroDivisionError, "no inverse"),
        (lambda: a.inverse(subfield="fermat"), ValueError, "euclid"),
        (lambda: large.inverse(subfield="table"), ValueError, r"below 2\^16"),
        (lambda: a.pow(5, "frobenius-fixed"), ValueError, r"u = \(p\^m - 5\) / 8"),
        (lambda: large.pow(5, "frobenius-fixed"), ValueError, "1 mod 8"),
        (lambda: a.sqrt("3-mod-4"), ValueError, "5 mod 8|1 mod 4"),
        (lambda: large.sqrt("5-mod-8"), ValueError, "descent"),
        (lambda: a.sqrt(exponentiation="frobenius"), TypeError, "3-mod-4"),
    ]:
        with pytest.raises(error, match=message):
            call()
