"""Building fields and elements: moduli, text, conversions, and refusals."""

import gc
import subprocess
import sys
import weakref
from fractions import Fraction
from itertools import combinations, product
from operator import add, mul, sub, truediv
from random import Random

import numpy as np
import pytest
import sympy
from support import CPU_PATHS, PATHS, field_on, pari_is_irreducible
from sympy.ntheory.primetest import mr

from oefec import GF
from oefec._core._native import passes_base_2
from oefec.arithmetic.moduli import is_irreducible
from oefec.explore.pari_bridge import pari
from oefec.fields.field import _shared_field
from oefec.integers.primes import is_prime, perfect_power
from oefec.integers.text import read_integer

P29 = 2**29 - 3
x, y = sympy.symbols("x y")


def test_primality_agrees_with_pari():
    rng = Random(1)
    pseudoprimes = [561, 2047, 3215031751, 3825123056546413051, 318665857834031151167461]
    drawn = [rng.getrandbits(bits) | 1 for bits in (20, 40, 64, 65) for _ in range(200)]
    for n in [*range(-2, 2000), *pseudoprimes, *drawn]:
        assert is_prime(n) == bool(pari().isprime(n)), n
    primes = [int(pari().nextprime(rng.getrandbits(bits))) for bits in range(65, 330, 3)]
    edges = [2**64 + 1, 2**67 - 1, 2**127 - 1, 2**128 + 1, 3 * 2**189 + 1, 2**320 - 197]
    for n in [*pseudoprimes, *edges, (2**71 + 1) // 3, (4**67 - 1) // 3, *primes, *drawn]:
        assert passes_base_2(n) == (mr(n, [2]) if 64 < n.bit_length() <= 320 else None), n
        assert is_prime(n) == bool(pari().ispseudoprime(n)), n
    assert [perfect_power(n) for n in (2, 64, 36, 3**35, P29**7, P29**7 + 1)] == [
        (2, 1), (2, 6), (6, 2), (3, 35), (P29, 7), (P29**7 + 1, 1)
    ]  # fmt: skip


@pytest.mark.parametrize(("p", "most"), [(2, 10), (3, 7), (5, 4), (7, 4), (13, 3)])
def test_irreducibility_of_every_small_polynomial(p, most):
    for m in range(1, most + 1):
        for tail in product(range(p), repeat=m):
            assert is_irreducible(p, (*tail, 1)) == pari_is_irreducible(p, [*tail, 1]), tail


@pytest.mark.parametrize(("p", "m"), [(2, 64), (3, 30), (257, 12), (P29, 6), (2**127 - 1, 4)])
def test_irreducibility_without_small_factors(p, m):
    """Products of two halves are what a sieve for small factors lets through."""
    halves = pari().ffinit(p, m // 2), pari().ffinit(p, m // 2)(pari()("x + 1"))
    for polynomial, expected in (halves[0] * halves[1], False), (pari().ffinit(p, m), True):
        assert is_irreducible(p, tuple(int(c) for c in polynomial.lift().Vecrev())) == expected


@pytest.mark.parametrize(
    ("p", "m", "text"),
    [
        (P29, 7, "x^7 - 2"),
        (2**31 - 1, 7, "x^7 - 3"),
        (2**16 - 129, 11, "x^11 - 3"),
        (11, 2, "x^2 - 2"),
        (7, 4, "x^4 - x - 3"),
        (2, 163, "x^163 + x^7 + x^6 + x^3 + 1"),  # those of FIPS 186
        (2, 233, "x^233 + x^74 + 1"),
        (2, 571, "x^571 + x^10 + x^5 + x^2 + 1"),
    ],
)
def test_default_modulus(p, m, text):
    assert GF(p, m) == GF(p, m, text)
    assert pari_is_irreducible(p, GF(p, m).modulus())


def test_the_default_is_the_least_binomial_if_there_is_one():
    for p, m in product([3, 5, 7, 13, 17, 31, 73], range(2, 13)):
        binomials = ([p - omega, *[0] * (m - 1), 1] for omega in range(1, p))
        least = next((f for f in binomials if pari_is_irreducible(p, f)), None)
        modulus = GF(p, m).modulus()
        assert modulus == least if least else pari_is_irreducible(p, modulus)


@pytest.mark.parametrize(
    "modulus",
    [
        "x^7 - 2",
        " -2+t**7 ",
        "3 x^7 - 6",
        "(x - 1)(x + 1) x^5 + x^5 - 0x2",
        "x^7 + 2^29 - 5",
        [-2, 0, 0, 0, 0, 0, 0, 1],
        np.array([-2, 0, 0, 0, 0, 0, 0, 1, 0]),
        x**7 - 2,
        sympy.Poly(y**7 - 2, y),
        sympy.Poly(x**7 - 2, x, modulus=P29),
    ],
    ids=str,
)
def test_ways_to_write_a_modulus(modulus):
    assert GF(P29, 7, modulus).modulus() == [P29 - 2, 0, 0, 0, 0, 0, 0, 1]
    assert GF(P29, modulus=modulus) == GF(P29**7) == GF(np.int64(P29), sympy.Integer(7))


@pytest.mark.parametrize("path", PATHS)
def test_ways_to_write_an_element(path):
    F = field_on(path, P29, 7)
    a = F([1, 0, 3])
    for same in "3*x^2 + 1", 3 * x**2 + 1, (1 - P29, 0, 3), "3x^9 - 3x^2 + 1", repr(a), a:
        assert F(same) == a
    assert a == 3 * F.gen() ** 2 + 1 == F.from_integer(1 + 3 * P29**2)
    assert a.to_integer() == 1 + 3 * P29**2
    assert F(GF(P29)(5)) == F(5) == F(5 - P29) == F(np.uint8(5)) == F(sympy.Integer(5))
    assert GF(P29)(a.norm()) == a.norm() == int(a.norm()) == a.norm().to_integer()
    assert F([GF(P29)(1), F(0), 3]) == a != GF(P29)(1) != GF(13)(1)


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("integer", [np.int64, np.uint64, sympy.Integer, int])
def test_anything_with_index_is_an_integer(path, integer):
    F, n = field_on(path, P29, 7), 2**63 - 1
    a, c = F.random_element(1), F(n)
    k = integer(n)
    assert [a * k, k * a, a + k, k + a, a - k, k - a] == [a * c, a * c, a + c, a + c, a - c, c - a]
    assert [a / k, k / a, a**k] == [a / c, c / a, a**n]
    assert F(5) == integer(5)
    assert [k * F(2), k + F(2), k - F(2)] == [F(2 * n), F(n + 2), F(n - 2)]
    assert type(k * F(2)) is type(a)


@pytest.mark.parametrize(
    "text",
    [
        "2^29-3",
        " 2**29 - 3 ",
        "2\u00b2\u2079 \u2212 3",
        "$2^{29} \u2013 3$",
        "536,870,909",
        "536_870_909",
        "536 870 909",
        r"536\,870\,909",
        "0x1FFF FFFD",
        "1fff\nfffd",
        "8\u00d72^26\u00a0-\u00a03",
        r"2 \cdot (2^28 - 1) - 1",
    ],
)
def test_ways_to_write_a_number(text):
    assert read_integer(text) == P29
    assert GF(text, "7", "\u03b1\u2077 \u2212 2") == GF(P29, 7)
    assert GF(2, 32).from_integer(text).to_integer() == P29


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("9^9^9", "tower"),
        ("9^(9^9)", "plain number"),
        ("9^999999999", "2\\^20 bits"),
        ("(9^99999)^99999", "2\\^20 bits"),
        ("+".join(["9^300000"] * 999), "too long"),
        ("ff", "0x"),
        ("1234 5678", "unexpected"),
        ("1,23", "unexpected"),
        ("2.5", "looks like a float"),
        ("", "the end"),
    ],
    ids=lambda text: text[:20],
)
def test_bad_numbers_are_refused_with_the_cause(text, message):
    with pytest.raises(ValueError, match=message):
        read_integer(text)


def test_one_seed_gives_one_element_on_every_path():
    for make in int, Random, np.random.default_rng:
        assert len({field_on(path, P29, 7).random_element(make(7)) for path in PATHS}) == 1
    F, rng = GF(P29, 7), np.random.default_rng(0)
    assert F.random_element(rng) != F.random_element(rng)
    assert F.random_element() != F.random_element()


@pytest.mark.parametrize(("first", "second"), list(product(PATHS, repeat=2)))
def test_back_ends_mix(first, second):
    F, G = field_on(first, P29, 7), field_on(second, P29, 7)
    a, b = F.random_element(1), G.random_element(2)
    assert F == G
    assert hash(F) == hash(G)
    assert [a * b, a + b, a - b, a / b] == [a * F(b), a + F(b), a - F(b), a / F(b)]
    assert (a * b).parent() is F


@pytest.mark.parametrize(
    ("p", "m", "portable", "avx2"),
    [
        (2**14 - 3, 13, "portable-64", "avx2-16"),
        (65521, 32, "portable-64", "avx2-16-wide"),
        (P29, 7, "portable-64", "avx2-32"),
        (2**31 - 1, 7, "portable-128", "avx2-32-folded"),
        (2**32 - 5, 5, "portable-128", "avx2-32-wide"),
        (2**64 - 59, 3, "portable-192", "portable-192"),
        (2**64 - 2**32 + 1, 5, "portable-folded", "portable-folded"),
        (2, 32, "comb-1-barrett", "pclmul-1-barrett"),
        (2, 163, "comb-3", "pclmul-3"),
    ],
)
def test_kernel_names_what_runs(p, m, portable, avx2):
    names = [field_on(path, p, m).kernel for path in PATHS]
    assert names == ["python", portable, avx2][: 1 + len(CPU_PATHS)]


@pytest.mark.parametrize(
    ("arguments", "error", "message"),
    [
        ((15,), ValueError, "composite"),
        ((1,), ValueError, "prime"),
        ((-7,), ValueError, "prime"),
        ((2**21 - 1, 7), ValueError, "composite"),
        ((9, 2), ValueError, r"write GF\(3, 4\)"),
        ((7.0,), TypeError, "not float"),
        ((7, 2.0), TypeError, "not float"),
        ((7, 0), ValueError, "at least 1"),
        ((2**1279 - 1,), ValueError, "limit is 1,024"),
        ((2, 8193), ValueError, "8,192 bits"),
        ((3, 10**30), ValueError, "8,192 bits"),
        ((10**5000,), ValueError, "8,192 bits"),
        ((7, 2, "x^2 - 2"), ValueError, r"x\^2 - 2 is reducible"),
        ((7, 3, "x^2 + 1"), ValueError, "degree 2"),
        ((7, 2, "7x^2 + 1"), ValueError, "constant"),
        ((7, 2, [1.0, 0, 1]), TypeError, "not float"),
        ((7, 2, 50), TypeError, "not int"),
        ((7, 2, x**2 + 1.5), TypeError, "floats"),
        ((7, 2, x**2 + y), ValueError, "one variable"),
        ((7, 2, x**2 + sympy.I), TypeError, "integer coefficients"),
        ((7, 2, x ** (10**9)), ValueError, "limit"),
        ((7, 2, sympy.Poly(x**2 + 1, modulus=3)), ValueError, r"not over GF\(7\)"),
        ((7, 2, "x^2 + y"), ValueError, "two variables"),
        ((7, 2, "x^2 +"), ValueError, "character 6"),
        ((7, 2, "x^2 + 1.5"), ValueError, "1.5 looks like a float"),
        ((7, 2, "x^2 + 1 1"), ValueError, "unexpected '1'"),
        ((7, 2, "1e+5"), ValueError, "float"),
        ((7, 2, {2: 1, 0: 1}), TypeError, "not dict"),
        ((7, 2, "x^-2"), ValueError, "exponent"),
        ((7, 2, "9^9^9"), ValueError, "unexpected"),
        ((7, 2, "x^99999999999"), ValueError, "limit"),
        ((P29, 2, "(x + 1)^8000"), ValueError, "too long"),
        ((7, 2, "(" * 500), ValueError, "nested"),
        ((7, 2, "__import__('os')"), ValueError, "cannot read"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_fields_are_refused_with_the_cause(arguments, error, message):
    with pytest.raises(error, match=message):
        GF(*arguments)


@pytest.mark.parametrize("path", PATHS)
def test_bad_operations_are_refused_with_the_cause(path):
    F = field_on(path, 13, 3)
    a, zero, foreign = F.gen(), F(0), field_on(path, 13, 3, "x^3 - 3").gen()
    for call, error, message in [
        (zero.inverse, ZeroDivisionError, "no inverse"),
        (lambda: a / zero, ZeroDivisionError, "no inverse"),
        (lambda: a / 13, ZeroDivisionError, "no inverse"),
        (lambda: 1 / zero, ZeroDivisionError, "no inverse"),
        (lambda: zero**-1, ZeroDivisionError, "no inverse"),
        (F(2).sqrt, ValueError, "not a square"),
        (lambda: a * foreign, TypeError, "two different fields"),
        (lambda: a + GF(11)(1), TypeError, "two different fields"),
        (lambda: F(foreign), TypeError, "two different fields"),
        (lambda: a * 2.0, TypeError, "float"),
        (lambda: np.float64(2) * a, TypeError, "float"),
        (lambda: a + Fraction(1, 2), TypeError, "Fraction"),
        (lambda: a**0.5, TypeError, "float"),
        (lambda: int(a), ValueError, "to_integer"),
        (lambda: a.mul([1, 2]), TypeError, "not list"),
        (lambda: F(1.0), TypeError, "float"),
        (lambda: F([1, 2, 3, 4]), ValueError, "too many"),
        (lambda: F.from_integer(13**3), ValueError, "must lie in"),
        (lambda: F.random_element("seed"), TypeError, "rng"),
        (lambda: a.inverse(method="magic"), ValueError, "itoh-tsujii"),
        (lambda: GF(13, backend="gpu"), ValueError, "native"),
        (lambda: field_on("sse", 13), ValueError, "OEFEC_CPU"),
        (type(GF(13)(1)), TypeError, "calling their field"),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert a != foreign


def test_a_field_is_freed_after_use():
    F = GF(13, 3, "x^3 - 6")
    assert (F.gen() ** 2).sqrt() in (F.gen(), -F.gen())
    reference = weakref.ref(F)
    del F
    _shared_field.cache_clear()
    gc.collect()
    assert reference() is None


def test_import_and_first_use_load_no_heavy_library():
    program = (
        "import sys, oefec; 3**99 * oefec.curve('kobayashi-7').generator(); oefec.GF(2**61 - 1, 5);"
        "print(*{'sympy', 'matplotlib', 'numpy', 'rich', 'click'} & set(sys.modules))"
    )
    output = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert output.strip() == ""


def test_forms_with_two_readings_are_refused():
    for call, advice in [
        (lambda: GF(2, modulus=[163, 7, 6, 3, 0]), r"x\^163 \+ x\^7"),
        (lambda: GF(2, modulus=np.array([163, 7, 6, 3, 0])), "exponents"),
        (lambda: GF(2, modulus=(3, 6, 7, 163)), "exponents"),
        (lambda: GF(3, modulus=[5, 1, 0]), "exponents"),
        (lambda: GF(2, modulus="1011"), "0b"),
        (lambda: GF(2, modulus="1,011"), "list"),
        (lambda: GF(10007, 2)("(123,456)"), "list"),
        (lambda: GF(10007, 2)("123,456"), "list"),
        (lambda: GF(10007)("(123,456)"), "list"),
        (lambda: GF("{10,007}"), "list"),
        (lambda: GF(10007)("0,123"), "unexpected"),
    ]:
        with pytest.raises(ValueError, match=advice):
            call()
    assert GF("10,007", 2)("1,234*x + 5") == GF(10007, 2)([5, 1234])
    assert GF(10007)("123,456") == 123456
    assert GF(2, modulus="0b1011") == GF(2, modulus="x^3 + 0x3") == GF(2, modulus=11) == GF(8)


@pytest.mark.parametrize("path", PATHS)
def test_an_element_beside_numpy_integers(path):
    F, numbers = field_on(path, 13, 3), np.array([1, 5, -3])
    a = F([1, 2])
    for operation in add, sub, mul, truediv:
        assert list(operation(a, numbers)) == [operation(a, int(n)) for n in numbers]
        assert list(operation(numbers, a)) == [operation(int(n), a) for n in numbers]


def test_binary_trinomials_are_judged_as_pari_judges_them():
    irreducible = 0
    for k, n in combinations(range(1, 70), 2):
        f = tuple(int(i in (0, k, n)) for i in range(n + 1))
        expected = pari_is_irreducible(2, [*f])
        assert is_irreducible(2, f) == expected
        irreducible += expected
    assert irreducible > 100
