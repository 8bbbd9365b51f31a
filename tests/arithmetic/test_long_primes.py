"""The kernels for p of several words, against FLINT: high degrees, and primes of a special form."""

from itertools import count, pairwise, product
from random import Random

import pytest
from flint import fmpz, fmpz_mod_poly_ctx
from support import CPU_PATHS, field_on, in_pari, prime_below

import oefec
from oefec.benchmark.extensions import TOWERS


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
@pytest.mark.parametrize(
    ("name", "modulus"),
    [
        ("BN254, degree 6", "x^6 - 18x^3 + 82"),
        ("BN254, degree 12", "x^12 - 18x^6 + 82"),
        ("BLS12-381, degree 6", "x^6 - 2x^3 + 2"),
        ("BLS12-381, degree 12", "x^12 - 2x^6 + 2"),
    ],
)
def test_the_fields_of_pairings(name, modulus, path):
    F = field_on(path, p := TOWERS[name][0], modulus=modulus)
    a, b = F.random_element(1), F.random_element(2)
    assert F.kernel.startswith("multiword")
    check_products(F, [a, b])
    assert a.frobenius(2) == a.pow(p * p, "binary")
    assert {a.inverse(method) * a for method in ("itoh-tsujii", "ie", "ip", "im")} == {1}
    assert {a.mul(b, method) for method in ("schoolbook", "karatsuba")} == {a * b}
    assert (a * a).sqrt() in (a, -a)


def folded(bits, least_c, residue=None):
    primes = (2**bits - c for c in count(least_c) if fmpz(2**bits - c).is_probable_prime())
    return next(p for p in primes if residue in (None, p % 4))


def sparse(form, rng):
    """A prime with such digits in base 2^64, the lowest first. P and N are long words."""
    signs = {"0": 0, "+": 1, "-": -1, "P": 1, "N": -1}
    while True:
        digits = [signs[d] * (rng.randrange(2**63, 2**64) if d in "PN" else 1) for d in form]
        if fmpz(p := sum(d << 64 * i for i, d in enumerate(digits))).is_probable_prime():
            return p


SPECIAL = [
    *((folded(64 * n, 1), "folded") for n in range(2, 10)),
    *((folded(64 * n - n, 2**56 - 2**16), "folded") for n in range(2, 10)),
    *((2**bits - 1, "folded") for bits in (89, 107, 127, 521)),
    *((p, "folded") for p in (2**130 - 5, 2**255 - 19, 2**256 - 2**32 - 977)),
    *((folded(bits, c), "folded") for bits, c in [(72, 2**32 - 2**12), (72, 1), (129, 1)]),
    *(
        (folded(127, c, residue), "folded")
        for c, residue in [(2**31 - 2**12, 3), (2**31, 3), (1, 1)]
    ),
    *((folded(bits, c), None) for bits, c in [(71, 1), (72, 2**32), (256, 2**56)]),
    *((oefec.curve(f"p-{n}").base_field().order(), "sparse") for n in (192, 224, 256, 384)),
    *((p, "sparse") for p in (2**256 - 2**224 - 2**96 + 2**64 - 1, 2**448 - 2**224 - 1)),
    *((sparse(f, Random(1)), "sparse") for f in ("+N0P0", "-P0P0", "-N0P0", "NN-000+", "-00N000+")),
]


@pytest.mark.parametrize(("p", "form"), SPECIAL, ids=lambda value: str(value)[-8:])
def test_a_special_prime(p, form):
    """A fold's rare cases come with products that are small, or that end just above 2^128."""
    rng, bits = Random(p), p.bit_length()
    radix = 1 if form == "folded" else 2 ** (-(-bits // 64) * 64)
    stored = [1, p - 1, p - 2, 2**64 - 1, 2**64, 2 ** (bits - 1), 2 ** (bits - 1) - 1, p // 2]
    ends = [0, 1, 2**bits - p, 2**bits - p - 1, 2**64, 2**128, 2**128 + 1, 2**192, p - 1]
    pairs = [*product(stored, repeat=2)]
    pairs += [(a := rng.randrange(1, p), end * pow(a, -1, p)) for end in ends * 4]
    pairs = [(a * pow(radix, -1, p) % p, b * pow(radix, -1, p) % p) for a, b in pairs]
    binomial = first_irreducible(p, ([c, 0, 1] for c in count(1)))
    dense = first_irreducible(p, ([rng.randrange(p), rng.randrange(p), 1] for _ in count()))
    for path in CPU_PATHS:
        F = field_on(path, p)
        assert F.kernel.removesuffix("-adx").split("-")[2:] == [form] * bool(form)
        for a, b in pairs:
            assert (int(F(a) * F(b)), int(F(b) ** 2)) == (a * b % p, b * b % p)
        assert [int(1 / F(a)) for a, _ in pairs[::4]] == [pow(a, -1, p) for a, _ in pairs[::4]]
        for modulus in binomial, dense:
            F = field_on(path, p, 2, modulus)
            check_products(F, [F([*pair]) for pair in [(0, 0), *pairs[::3]]])


@pytest.mark.parametrize("path", CPU_PATHS)
@pytest.mark.parametrize("p", [2**127 - 1, 2**127 - 58309, folded(127, 2**31 - 2**12, 3)])
def test_any_modulus_works_in_the_basis_of_i(p, path):
    rng = Random(p)
    dense = first_irreducible(p, ([rng.randrange(p), rng.randrange(p), 1] for _ in count()))
    for modulus in "x^2 + 1", None, dense:
        F, reference = field_on(path, p, 2, modulus), field_on("python", p, 2, modulus)
        assert F.kernel.split("-")[2] == ("mersenne" if p == 2**127 - 1 else "complex")
        a, b = F.random_element(rng), F.random_element(rng)

        def results(a, b):
            named = a.mul(b, "karatsuba"), a.inverse("im"), a.pow(p + 5, "frobenius")
            return [c.list() for c in (a, a.frobenius(), 1 / a, (a * a).sqrt(), *named)]

        assert results(a, b) == results(reference(a), reference(b))
        check_products(F, [a / b, b, *(F([i, j]) for i, j in product([0, 1, -1], repeat=2))])
        assert {a / b * b - a, a + -a} == {0}
    # Edwards' formulas, which are compiled for these fields, on a curve with a = -1.
    curves = (oefec.EllipticCurve(F, [0, F.random_element(rng), 0, 1, 0]) for _ in count())
    E = next(E for E in curves if (E.engine.facts.edwards or {}).get("a") == -1)
    (image, times), P = in_pari(E), E.random_point(rng)
    assert image(P.multiply(3**150, "wnaf", coordinates="edwards")) == times(3**150, P)
