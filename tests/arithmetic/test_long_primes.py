"""The kernels for p of several words, against FLINT: high degrees, and primes of a special form."""

from itertools import count, pairwise
from random import Random

import pytest
from flint import fmpz_mod_poly_ctx
from support import CPU_PATHS, field_on, prime_below

from oefec.benchmark.extensions import PAIRING_FIELDS


def first_irreducible(p, moduli):
    return next(f for f in moduli if fmpz_mod_poly_ctx(p)(f).is_irreducible())


def check_products(F, operands):
    ring = fmpz_mod_poly_ctx(F.characteristic())
    modulus = ring(F.modulus())
    for a, b in [*pairwise(operands), *((a, a * 1) for a in operands)]:
        A, B = ring(a.list()), ring(b.list())
        results = [ring(c.list()) for c in (a * b, a**2, a + b, a - b)]
        assert results == [A * B % modulus, A * A % modulus, A + B, A - B], (F, F.kernel)


@pytest.mark.parametrize("m", range(3, 13))
def test_every_degree_holds_its_bounds(m):
    """On the largest stored residues, with tails that are small, as large as a small one may be
    with either sign, just too large, and dense."""
    rng = Random(m)
    for limbs in 2, 3 + m % 7:
        p, radix = prime_below(2 ** (64 * limbs)), 2 ** (64 * limbs + 64)
        sizes = [1, 2**52, -(2**52), 2**61] if limbs == 2 else [2**52]
        moduli = [
            first_irreducible(p, ([c + size, size, *[0] * (m - 2), 1] for c in count(1)))
            for size in sizes
        ]
        for bound in [9, p] * (limbs == 2):
            drawn = ([*(rng.randrange(-bound, bound) for _ in range(m)), 1] for _ in count())
            moduli.append(first_irreducible(p, drawn))
        largest = -pow(radix, -1, p)
        for modulus in moduli:
            for path in CPU_PATHS:
                F = field_on(path, p, m, modulus)
                assert F.kernel.startswith(f"multiword-{limbs}")
                halves = [largest] * (m // 2), [0] * (m // 2) + [largest] * (m - m // 2)
                a = F.random_element(rng)
                check_products(F, [F([largest] * m), *map(F, halves), a, F(0)])
                assert (a.frobenius(), a.frobenius(m - 1).frobenius()) == (a.pow(p, "binary"), a)


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize("name", PAIRING_FIELDS)
def test_the_fields_of_pairings(name, path):
    p, modulus = PAIRING_FIELDS[name]
    F = field_on(path, p, modulus=modulus)
    a, b = F.random_element(1), F.random_element(2)
    assert F.kernel.startswith("multiword")
    check_products(F, [a, b])
    assert a.frobenius(2) == a.pow(p * p, "binary")
    assert {a.inverse(method) * a for method in ("itoh-tsujii", "ie", "ip", "im")} == {1}
    assert {a.mul(b, method) for method in ("schoolbook", "karatsuba")} == {a * b}
    assert (a * a).sqrt() in (a, -a)
