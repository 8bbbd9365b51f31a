"""GF(2^n) against PARI: each kernel's shapes, the named methods, and normal bases."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import product
from random import Random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from support import (
    CPU_PATHS,
    PATHS,
    binary_fields,
    binary_modulus,
    counted,
    field_on,
    half_the_examples,
    m_s_i,
    seeds,
)

import oefec
from oefec import GF
from oefec.explore.pari_bridge import PariField, pari

INVERSES = ["auto", "itoh-tsujii", "euclid", "almost-inverse"]
MAPS = ["auto", "squaring", "quadrupling", "table"]


def check_fields(fields, rng):
    """They are one field on several back ends, so PARI is asked once."""
    bridge, n = PariField(fields[0]), fields[0].degree()
    image = cache(lambda number: bridge.element(fields[0].from_integer(number)))

    def to_pari(a):
        return image(a.to_integer())

    numbers = 2**n - 1, 2 ** (n - 1), 1, rng.randrange(1, 2**n)
    for pair in zip(numbers, numbers[::-1], strict=True):
        (A, B), i = map(image, pair), rng.randrange(n)
        expected = [A + B, A * B, A * A, A * A, A**-5, A, pari().trace(A) * A**0, A**0]
        expected += [1 / A] * len(INVERSES) + [A ** (2**i)] * len(MAPS)
        for F in fields:
            a, b = map(F.from_integer, pair)
            results = [a + b, a * b, a * a, a**2, a**-5, a.sqrt() ** 2, a.trace(), a.norm()]
            results += [*map(a.inverse, INVERSES), *(a.frobenius(i, method) for method in MAPS)]
            assert list(map(to_pari, results)) == expected, F.kernel
            z = (a**2 + a).solve_quadratic()
            assert (z in (a, a + 1), z.list()[0]) == (True, 0)
            if n % 2:
                assert a.half_trace() ** 2 + a.half_trace() == a + a.trace()


@half_the_examples
@given(binary_fields(1, 200), seeds)
def test_drawn_binary_fields(parameters, seed):
    check_fields([field_on(path, *parameters) for path in PATHS], Random(seed))


@pytest.mark.parametrize("words", range(1, 10))
def test_every_length_takes_every_shape_of_modulus(words):
    """The tail, moved up to end on a word, takes one word, two or more; each side of each limit."""
    rng, kernels = Random(words), set()
    for spare in (0, 1, 31, 63) if words < 6 else (0, 63):
        n = 64 * words - spare
        for top in {12, 63 - spare, 64 - spare, 127 - spare, 128 - spare, n - 1} - {0, 1}:
            modulus = binary_modulus(n, top, rng)
            check_fields(fields := [field_on(path, 2, n, modulus) for path in CPU_PATHS], rng)
            kernels.update(F.kernel for F in fields)
    assert {f"comb-{words}-barrett", f"comb-{words}" + "-barrett" * (words == 1)} <= kernels


@pytest.mark.parametrize("top", [7, 63, 253])
def test_any_modulus_of_degree_254_works_in_the_quadratic_basis(top):
    rng = Random(top)
    modulus = binary_modulus(254, top, rng)
    check_fields(fields := [field_on(path, 2, 254, modulus) for path in CPU_PATHS], rng)
    R = field_on("python", 2, 254, modulus)
    a, u = R.random_element(rng), R.one().solve_quadratic()
    for F in fields:
        assert F.kernel.endswith("-quadratic") != F.kernel.startswith("comb")
        for b in u, u + 1, R(0), R(1):  # the first two take no product
            assert (R(F(a) * F(b)), F(a * b)) == (a * b, F(b) * F(a))
        for power, method in product([1, 126, 127, 128, 253], MAPS):
            assert F(a).frobenius(power, method) == a.frobenius(power)
    assert fields[0].normal_basis()(a) ** 2 == a**2


@pytest.mark.parametrize("path", PATHS)
def test_the_rule_changes_to_a_table_without_changing_the_value(path):
    F = field_on(path, 2, 131, binary_modulus(131, 40, Random(1)))
    elements = [F.random_element(seed) for seed in range(300)]
    with ThreadPoolExecutor(4) as pool:
        images = list(pool.map(lambda a: a.frobenius(11), elements))
    assert images == [a.frobenius(11, "squaring") for a in elements]


@pytest.mark.parametrize("path", PATHS)
def test_counts_of_the_frobenius_map(path):
    a = field_on(path, 2, 187).random_element(1)
    counts = [counted(a.frobenius, 11, method).field for method in MAPS]
    assert [(ops.sqr, ops.frobenius) for ops in counts] == [(0, 1), (11, 0), (11, 0), (0, 1)]
    assert {m_s_i(counted(a.inverse, method)) for method in INVERSES} == {(0, 0, 1)}


@pytest.mark.parametrize("path", CPU_PATHS)
def test_the_methods_of_odd_characteristic_apply_too(path):
    F = field_on(path, 2, 70)
    a, b = F.random_element(1), F.random_element(2)
    assert {a.mul(b, method) for method in ("schoolbook", "karatsuba")} == {a * b}
    assert {a.inverse(method) for method in ("ie", "ip", "im", "bailey-paar")} == {1 / a}
    assert a.pow(3**50, "frobenius") == a.pow(3**50, "square-and-multiply") == a ** (3**50)


@pytest.mark.parametrize("n", [1, 2, 63, 64, 65, 128, 187, 221, 272, 384, 409, 512, 571])
def test_a_compiled_normal_basis_rotates_across_its_words(n):
    rng = Random(n)
    theta = GF(2, n).normal_basis().normal_element()
    for path in CPU_PATHS:
        F = field_on(path, 2, n)
        N, image = F.normal_basis(theta), PariField(F).element
        assert N.kernel == f"{F.kernel}-normal"
        a, b = N.random_element(rng), N.from_integer(rng.randrange(1, 2**n))
        A, B, bits = image(a), image(b), a.normal_coordinates()
        assert [*map(image, [a * b, a**2, a / b, a + 1])] == [A * B, A * A, A / B, A + 1]
        assert (
            N.from_normal_coordinates(bits)
            == a
            == sum(F(theta).frobenius(i, "squaring") for i in range(n) if bits[i])
        )
        for i in range(n):
            assert a.frobenius(i).normal_coordinates() == bits[n - i :] + bits[: n - i]
        assert [*N.array([a, b]) * b] == [F(a) * F(b), F(b) ** 2]


@given(binary_fields(1, 70), seeds, st.sampled_from(PATHS))
def test_a_normal_basis_is_the_same_field(parameters, seed, path):
    F = field_on(path, *parameters)
    N, a = F.normal_basis(), F.random_element(seed)
    check_fields([N], Random(seed))
    bits, theta = N(a).normal_coordinates(), F(N.normal_element())
    assert sum(bit * theta.frobenius(i) for i, bit in enumerate(bits)) == a
    assert N(a).frobenius().normal_coordinates() == bits[-1:] + bits[:-1]
    assert F(N.from_normal_coordinates(bits)) == a == N(a) == N.random_element(seed)
    assert (N, hash(N(a)), N(a) * a, a * N(a)) == (F, hash(a), a**2, a**2)


@pytest.mark.parametrize(("n", "normal"), [(4, 8), (6, 24), (7, 49)])
def test_exactly_the_normal_elements_are_taken(n, normal):
    """Their number is that of the units modulo x^n - 1."""

    def is_taken(theta):
        try:
            return GF(2, n).normal_basis(theta).normal_element() == theta
        except ValueError as error:
            return "dependent" not in str(error)

    assert sum(map(is_taken, GF(2, n))) == normal


def test_squaring_is_free_in_a_normal_basis():
    a = GF(2, 33).normal_basis().random_element(1)
    assert not any(counted(lambda: a**2).base.values())
    assert counted(lambda: (a * a) ** 2).cost({"M": 1, "S": 0}) == 1


@pytest.mark.parametrize(("path", "n"), list(product(PATHS, range(1, 9))))
def test_quadratics_over_all_of_a_tiny_field(path, n):
    F = field_on(path, 2, n)
    roots = {z**2 + z: z for z in F if not z.list()[0]}
    for c in F:
        if c in roots:
            assert c.solve_quadratic() == roots[c]
        else:
            with pytest.raises(ValueError, match="trace is 1"):
                c.solve_quadratic()


def test_bad_requests_are_refused_with_the_cause():
    odd, F = GF(13, 3).gen(), GF(2, 6)
    N = F.normal_basis()
    for call, error, message in [
        (odd.half_trace, ValueError, "characteristic 2"),
        (odd.solve_quadratic, ValueError, "sqrt"),
        (odd.parent().normal_basis, ValueError, "characteristic 2"),
        (lambda: odd.inverse("almost-inverse"), ValueError, "characteristic 2"),
        (lambda: odd.frobenius(1, "squaring"), ValueError, "characteristic 2"),
        (lambda: F.gen().frobenius(1, "rotation"), ValueError, "quadrupling"),
        (lambda: F(0).inverse("euclid"), ZeroDivisionError, "no inverse"),
        (F.gen().half_trace, ValueError, "odd degree"),
        (F.gen().normal_coordinates, ValueError, "polynomial basis"),
        (lambda: N.from_normal_coordinates(5), TypeError, "list of bits"),
        (lambda: N.from_normal_coordinates([2] * 6), ValueError, "limited to 1"),
        (lambda: N.from_normal_coordinates([1] * 5), ValueError, "exactly 6"),
    ]:
        with pytest.raises(error, match=message):
            call()


def test_bits_that_are_given_as_a_number():
    assert GF(2, 8, 0x11B) == GF(2, modulus="0x11b") == GF(2, 8, "x^8 + x^4 + x^3 + x + 1")
    E = oefec.curve("k-163")
    F, (x, y) = E.base_field(), (c.to_integer() for c in E.generator().xy())
    a = F.gen()
    for call in [
        *(lambda: F(2), lambda: F(-2), lambda: F("27"), lambda: F("x + 27"), lambda: F([7, 6, 0])),
        *(lambda: a + 2, lambda: 2 + a, lambda: a - 3, lambda: 3 - a, lambda: a / 3, lambda: 3 / a),
        *(lambda: a == 2, lambda: a != 2, lambda: 2 in F, lambda: F(np.uint8(27))),
        lambda: oefec.EllipticCurve(F, [1, 0, 0, 0, 0x1B]),
        *(lambda: E(x, y), lambda: (x, y) in E, lambda: E.lift_x(x), lambda: E.multiply_x(5, x)),
    ]:
        with pytest.raises(ValueError, match="from_integer"):
            call()
    assert (F(-1), 3 * a, a * 2, F("3*x + 1"), a + 1) == (1, a, 0, F.from_integer(3), F([1, 1]))
    assert F("0x1b") == F("0b1 1011") == F("x^4 + 0xb") == F.from_integer(27) != F("0x1b*x")
    assert E(hex(x), hex(y)) == E.generator() in (E.lift_x(hex(x)), -E.lift_x(f"{x:#b}"))
    assert {2: "an integer", a: "an element"}[a] == "an element"
    assert GF(2)(27) == GF(2)("0x1b") == 1
    for text, cause in ("1b", "0x"), (hex(2**163), "must lie in"):
        with pytest.raises(ValueError, match=cause):
            F(text)
