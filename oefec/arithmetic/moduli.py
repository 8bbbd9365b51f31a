"""Irreducibility, and the default modulus of a field. Polynomials are monic."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count

from oefec._base.progress import progress
from oefec.arithmetic.bits import Modulus, pack_bits, remainder, spread
from oefec.arithmetic.polynomials import PackedRing
from oefec.integers.primes import prime_divisors


@lru_cache(maxsize=256)
def is_irreducible(p: int, modulus: tuple[int, ...]) -> bool:
    m = len(modulus) - 1
    if m == 1:
        return True
    if modulus[0] == 0:
        return False
    if not any(modulus[1:-1]):
        return has_binomial(p, m) and _is_binomial_constant(p, m, p - modulus[0])
    if p == 2 and sum(modulus) == 3 and _has_even_factors(m, modulus.index(1, 1)):
        return False
    if p == 2:
        return _is_irreducible_binary(Modulus(pack_bits(modulus)))
    if p.bit_length() > 64:  # x^p would take Python a large part of a second
        import flint

        return bool(flint.fmpz_mod_poly_ctx(p)([*modulus]).is_irreducible())
    return not _has_small_factor(p, modulus) and _passes_ben_or(PackedRing(p, modulus))


# Lidl and Niederreiter, "Finite Fields", Theorem 3.75, in two halves.
def has_binomial(p: int, m: int) -> bool:
    return all((p - 1) % r == 0 for r in prime_divisors(m)) and (m % 4 != 0 or p % 4 == 1)


def _is_binomial_constant(p: int, m: int, omega: int) -> bool:
    return all(pow(omega, (p - 1) // r, p) != 1 for r in prime_divisors(m))


def _has_small_factor(p: int, modulus: Sequence[int]) -> bool:
    """A quick sieve for high degrees: the gcd with x^(q-1) - 1, for each small q = p^i."""
    q = p
    while 2 * q < len(modulus):
        ring = PackedRing(p, [p - 1, *[0] * (q - 2), 1])
        folded = ring.pack([sum(modulus[i :: q - 1]) % p for i in range(q - 1)])
        if not ring.are_coprime(ring.modulus, folded):
            return True
        q *= p
    return False


def _passes_ben_or(ring: PackedRing) -> bool:
    """Whether f is coprime to x^(p^i) - x for all i <= m/2. The gcds are taken in batches."""
    last = ring.degree // 2
    conjugate, product, images = ring.x, 1, None
    for i in range(1, last + 1):
        if i == 2 and ring.p > 2**8:  # from here a matrix is cheaper than a power
            images = ring.powers(conjugate)
        if images is None:
            conjugate = ring.power(conjugate, ring.p)
        else:
            conjugate = ring.combine(ring.unpack(conjugate), images)
        product = ring.multiply(product, ring.subtract(conjugate, ring.x))
        if (i.bit_count() == 1 or i == last) and not ring.are_coprime(ring.modulus, product):
            return False
    return True


def _has_even_factors(n: int, k: int) -> bool:
    """Whether x^n + x^k + 1 has an even number of factors over GF(2): Swan, "Factorization of
    polynomials over finite fields". It rules out nearly every trinomial of most degrees."""
    if n % 2 == 0:
        return k % 2 == 0 or (n != 2 * k and n * k // 2 % 4 < 2)
    even = n - k if k % 2 else k  # the reciprocal has as many factors
    return (n % 8 in (1, 7)) == (2 * n % even == 0)


def _is_irreducible_binary(f: Modulus) -> bool:
    """Rabin's test on bit strings, after a sieve for small factors."""
    m = f.degree
    checked = {m // r for r in prime_divisors(m)} | set(range(1, min(m, m.bit_length() + 2)))
    conjugate = 0b10
    for i in range(1, m + 1):
        conjugate = f.reduce(spread(conjugate, 2))
        if i in checked:
            a, b = f.bits, conjugate ^ 0b10
            while b:
                a, b = b, remainder(a, b)
            if a != 1:
                return False
    return conjugate == 0b10


@lru_cache(maxsize=256)
def default_modulus(p: int, m: int) -> tuple[int, ...]:
    """The first irreducible x^m - r(x): by fewest terms, then lowest exponents, then least
    coefficients of r, each compared from the top down. So it is the least binomial if any is."""
    with progress(f"Searching for a modulus of degree {m}") as advance:
        for modulus in _sparse_polynomials(p, m):
            if is_irreducible(p, modulus):
                return modulus
            advance(1)
    raise AssertionError("every degree has an irreducible polynomial")


def _sparse_polynomials(p: int, m: int) -> Iterator[tuple[int, ...]]:
    first = 0 if m == 1 or has_binomial(p, m) else 1
    # Over GF(2) an even number of terms has the root 1.
    for middle_terms in count(first, 2 if p == 2 else 1):
        # A trinomial's reciprocal is as irreducible, so its middle term need not pass m/2.
        for exponents in _subsets(middle_terms, m // 2 + 1 if middle_terms == 1 else m):
            for index in range((p - 1) ** (middle_terms + 1)):
                modulus = [0] * m + [1]
                for place, exponent in enumerate((0, *exponents)):
                    modulus[exponent] = p - 1 - index // (p - 1) ** place % (p - 1)
                yield tuple(modulus)


def _subsets(size: int, bound: int) -> Iterator[tuple[int, ...]]:
    """Ascending tuples from [1, bound), ordered by their largest member first."""
    if size == 0:
        yield ()
        return
    for top in range(size, bound):
        for rest in _subsets(size - 1, top):
            yield (*rest, top)
