"""One conformance suite for every field shape, back end and CPU path, against PARI."""

from itertools import islice, pairwise, product
from random import Random

import pytest
from flint import nmod_poly
from hypothesis import given
from hypothesis import strategies as st
from support import (
    CPU_PATHS,
    PATHS,
    SHAPES,
    coefficient_lists,
    field_on,
    field_parameters,
    find_modulus,
    prime_below,
    primes_at_the_bounds,
    with_extreme_lanes,
)

from oefec import GF, count_operations
from oefec.arithmetic.moduli import is_irreducible
from oefec.explore.pari_bridge import PariField, pari


def check_against_pari(F, first, second, exponent, power):
    to_pari, p = PariField(F).element, F.characteristic()
    a, b = F(first), F(second)
    A, B = to_pari(a), to_pari(b)
    c = 1 if p == 2 else 7  # a binary field takes no larger integer
    assert a.list() == first + [0] * (F.degree() - len(first))
    results = [a + b, a - b, -a, a * b, a * a, a**2, 5 * a - c, c - a, a.frobenius(power)]
    expected = [A + B, A - B, -A, A * B, A * A, A * A, 5 * A - c, c - A]
    assert list(map(to_pari, results)) == [*expected, A ** (p ** (power % F.degree()))]
    assert a.norm() == int(pari().norm(A).lift())
    assert a.trace() == int(pari().trace(A).lift())
    assert a.is_square() == bool(pari().issquare(A))
    if a:
        assert [to_pari(x) for x in (a.inverse(), b / a, a**exponent)] == [
            1 / A,
            B / A,
            A**exponent,
        ]
    root = (a * a).sqrt()
    assert root == min(a, -a, key=lambda x: x.to_integer())


@given(field_parameters() | field_parameters(bits=(65, 128, 192, 256, 521, 576), most=2), st.data())
def test_drawn_fields_agree_with_pari(parameters, data):
    p, m, _ = parameters
    operands = data.draw(coefficient_lists(p, m)), data.draw(coefficient_lists(p, m))
    exponent, power = data.draw(st.integers(-(2**70), 2**70)), data.draw(st.integers(-40, 40))
    for path in PATHS if p**m < 2**600 else CPU_PATHS:
        check_against_pari(field_on(path, *parameters), *operands, exponent, power)


@pytest.mark.parametrize(
    ("p", "m"), [(2**89 - 1, 13), (2**607 - 1, 1), (2, 577), (3, 40), (65521, 33)]
)
def test_shapes_with_no_kernel_run_on_the_reference(p, m):
    F, rng = GF(p, m), Random(p)
    assert F.kernel == "python"
    operands = [F.random_element(rng).list() for _ in range(2)]
    for _ in range(3):  # high degrees change to a Frobenius matrix after some use
        check_against_pari(F, *operands, rng.randrange(-(2**40), 2**40), m - 1)
    check_against_pari(F, [p - 1], operands[0], -3, 1)
    a, b = map(F, operands)
    with count_operations():
        counted = (a * b**2).frobenius(2) / a
    assert counted == (a * b**2).frobenius(2) / a


@pytest.mark.parametrize("m", range(1, 33))
def test_every_kernel_holds_its_bounds(m):
    rng = Random(m)
    for p in primes_at_the_bounds(m):
        binomials = ([c, *[0] * (m - 1), 1] for c in range(1, p))  # omega = p - c
        largest = next(
            f for f in binomials if pari().polisirreducible(pari().Mod(1, p) * pari().Polrev(f))
        )
        for modulus in GF(p, m).modulus(), largest:
            for path in CPU_PATHS:
                F = field_on(path, p, m, modulus)
                operands = [*with_extreme_lanes(F), F.random_element(rng)]
                for a, b in [
                    *pairwise(operands),
                    *((a, a) for a in operands),
                ]:
                    A, B, times, total = (nmod_poly(c.list(), p) for c in (a, b, a * b, a + b))
                    assert (times, total) == (A * B % nmod_poly(modulus, p), A + B), (F, path)
                assert all(a**2 == a * a for a in operands), (F, path)


@pytest.mark.parametrize("p", [2**64 - 2**32 + 1, 2**64 - 59, 2**64 - 2**32 - 599, 2**63 + 29])
def test_small_omegas_over_a_full_word(p):
    """With the least omega, and those on both sides of the largest that is small. The stored
    operands have halves of zeros and ones, or the stored product has."""
    assert pari().ispseudoprime(p)
    halves = [high << 32 | low for high, low in product([0, 1, 2**32 - 2, 2**32 - 1], repeat=2)]
    rng, radix = Random(p), pow(2**64, -1, p)
    ranges = range(2, 99), range(2**16 - 1, 2**16 - 99, -1), range(2**16, 2**16 + 99)
    for m, omegas in product(range(2, 10), ranges):
        binomials = ([p - omega, *[0] * (m - 1), 1] for omega in omegas)
        for modulus in islice((f for f in binomials if is_irreducible(p, tuple(f))), 1):
            F, reference = GF(p, m, modulus), GF(p, m, modulus, backend="python")
            overflowing = [(i << 64) // (p - modulus[0]) - 1 for i in range(1, p - modulus[0])[-9:]]
            for _ in range(150):
                lanes = rng.choice([halves, [0, 0, 0, *halves], [p - 1], overflowing])
                a, b = (F([rng.choice(lanes) * radix for _ in range(m)]) for _ in range(2))
                assert (a * b, a**2) == (reference(a) * reference(b), reference(a) ** 2)
                factor = F.random_element(rng)
                assert a / factor * factor == a


@pytest.mark.parametrize("m", range(2, 33))
def test_every_degree_takes_every_shape_of_modulus(m):
    rng = Random(m)
    for bits in 2, 13, 16, 28, 32, 40, 64:
        p = prime_below(2**bits if bits > 2 else rng.choice([3, 4]))
        for modulus in filter(None, (find_modulus(p, m, shape, rng) for shape in SHAPES[2:])):
            bridge = PariField(GF(p, m, modulus, backend="python"))
            values = [[p - 1] * m, bridge.field.random_element(rng).list()]
            A, B = (bridge.element(bridge.field(value)) for value in values)
            for path in CPU_PATHS:
                a, b = map(field_on(path, p, m, modulus), values)
                results = [a * b, b * b, b / a, (a * b) ** 3]
                assert list(map(bridge.element, results)) == [A * B, B * B, B / A, (A * B) ** 3]


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("q", [2, 3, 4, 8, 9, 16, 17, 25, 27, 49, 81])
def test_all_of_a_tiny_field(path, q):
    F = field_on(path, q)
    to_pari = PariField(F).element
    images = {a: to_pari(a) for a in F}
    assert [a.to_integer() for a in images] == list(range(q))
    for a, A in images.items():
        assert [images[a * b] for b in images] == [A * B for B in images.values()]
        roots = [b for b in images if b * b == a]
        assert a.is_square() == bool(roots)
        assert not roots or a.sqrt() == roots[0]
        assert a**q == a == a ** (5 * q - 4)
        assert a**0 == 1


@pytest.mark.parametrize("path", PATHS)
@pytest.mark.parametrize("count", [0, 1, 2, 9])
def test_simultaneous_inversion(path, count):
    F = field_on(path, 2**29 - 3, 7)
    values = [F.random_element(seed) for seed in range(count)]
    assert F.inverses(values) == [1 / a for a in values]
    with pytest.raises(ZeroDivisionError, match=f"element {count} is zero"):
        F.inverses([*values, 0])


def test_simultaneous_inversion_across_kernel_calls():
    F = GF(65521)
    assert F.inverses(range(1, 40_000)) == [pow(n, -1, 65521) for n in range(1, 40_000)]
