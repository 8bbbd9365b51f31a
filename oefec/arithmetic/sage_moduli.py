"""The moduli that SageMath chooses. Each is monic, and constant first.

By default it takes Conway's polynomial where Luebeck's table has one. Elsewhere it takes the
sparsest for p = 2, and for odd p that of Adleman and Lenstra, as PARI's `ffinit` makes it.
"""

from functools import lru_cache
from importlib.util import find_spec
from itertools import count
from math import gcd

from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.matrices import matrix
from oefec.arithmetic.moduli import default_modulus, has_binomial, is_irreducible
from oefec.integers.primes import is_prime, prime_divisors

# For p up to each key, the table has every degree up to its value, and so has FLINT's copy. For a
# degree that it lacks, FLINT gives another polynomial without a word.
UNBROKEN_DEGREES = {
    2: 92, 3: 57, 7: 31, 11: 25, 19: 21, 31: 19,
    67: 15, 257: 13, 293: 12, 997: 9, 10993: 6, 65521: 4,
}  # fmt: skip
LAST_PRIME, LAST_DEGREE = 109_987, 409  # of the table
_MOST_PERIODS = 1024  # their matrix takes two seconds, and grows with the cube


def conway_polynomial(p: int, m: int) -> Coefficients | None:
    """None if the table has none."""
    if p > LAST_PRIME or m > LAST_DEGREE:
        return None
    if m == 1:
        return p - _least_primitive_root(p), 1
    if any(p <= last and m <= degree for last, degree in UNBROKEN_DEGREES.items()):
        from flint import fq_default_ctx

        return tuple(map(int, fq_default_ctx(p, m, fq_type="FQ_NMOD").modulus().coeffs()))
    if find_spec("conway_polynomials") is None:
        raise ValueError(
            f"Sage's modulus for GF({p}^{m}) depends on the whole table of Conway polynomials; "
            "install it with: pip install conway-polynomials (the extra `conway`, under the GPL), "
            'or pass a modulus, such as modulus="minimal_weight"'
        )
    from conway_polynomials import database

    found: Coefficients | None = database()[p].get(m)
    return found


@lru_cache(maxsize=256)
def sage_modulus(p: int, m: int) -> Coefficients:
    if m == 1:
        return default_modulus(p, 1)
    return conway_polynomial(p, m) or (default_modulus if p == 2 else adleman_lenstra)(p, m)


def first_lexicographic(p: int, m: int) -> Coefficients:
    """By the coefficients from the top down. The binomials come first, and there are p of them."""
    numbers = count(0 if has_binomial(p, m) else p)
    polynomials = ((*(n // p**i % p for i in range(m)), 1) for n in numbers)
    return next(f for f in polynomials if is_irreducible(p, f))


def adleman_lenstra(p: int, m: int) -> Coefficients:
    """The minimal polynomial of a sum of Gaussian periods: one of degree m if the prime m + 1 has
    it, and else one for each prime power in m. It is found from the matrix of that sum's products.
    """
    if m % p == 0:
        raise ValueError(
            f"Sage's modulus for GF({p}^{m}) comes from an Artin-Schreier tower, which oefec does "
            'not build; pass a modulus, such as modulus="minimal_weight"'
        )
    if m > _MOST_PERIODS:
        raise ValueError(
            f"Sage's modulus for an odd p is built up to the degree {_MOST_PERIODS:,}, and {m:,} "
            "is more; pass a modulus"
        )
    degrees = [m] if _has_period(p, m + 1, m) else [gcd(m, r**m) for r in prime_divisors(m)]
    total = [[0]]
    for degree in degrees:
        prime = next(n for n in count(degree + 1, degree) if _has_period(p, n, degree))
        period = _period_products(prime, degree)
        total = [  # the Kronecker sum
            [a * (k == h) + b * (i == j) for j, a in enumerate(row) for h, b in enumerate(other)]
            for i, row in enumerate(total)
            for k, other in enumerate(period)
        ]
    return tuple(map(int, matrix(p, total).charpoly().coeffs()))


def _has_period(p: int, n: int, degree: int) -> bool:
    """Whether p stays prime in the subfield of that degree in the field of n-th roots of unity."""
    if not is_prime(n) or n == p:
        return False
    return all(pow(p, (n - 1) // r, n) != 1 for r in prime_divisors(degree))


def _period_products(n: int, degree: int) -> list[list[int]]:
    """Row i has the product of periods 0 and i, in the basis of the periods. Those sum to -1."""
    g = _least_primitive_root(n)
    index = {pow(g, i, n): i % degree for i in range(n - 1)}
    subgroup = [h for h, i in index.items() if i == 0]
    rows = []
    for i in range(degree):
        sums = [index.get((pow(g, i, n) + h) % n) for h in subgroup]
        rows.append([sums.count(j) - sums.count(None) * len(subgroup) for j in range(degree)])
    return rows


def _least_primitive_root(p: int) -> int:
    primes = prime_divisors(p - 1)
    return next(g for g in count(1) if all(pow(g, (p - 1) // r, p) != 1 for r in primes))
