"""What the known attacks on the discrete logarithm cost, as log2 of their work. Integers only.

Rho's figure is exact on average. The others are rough models, which lean to the attacker's side.
"""

from math import log, log2, pi
from typing import NamedTuple

EMBEDDINGS_TRIED = 10_000
_SIEVE_CONSTANT, _SIEVE_OFFSET = (32 / 9) ** (1 / 3), 7


class Embedding(NamedTuple):
    """Where the roots of unity of a prime order lie, for a curve over GF(p^m)."""

    degree: int  # the least k that has them in GF(p^(mk))
    field_degree: int  # the least d that has them in GF(p^d); it divides mk


def rho_bits(prime: int, class_size: int = 2) -> float:
    """A walk on classes of that size takes sqrt(pi N / (2 size)) steps."""
    return max(0.0, (log2(prime) + log2(pi / (2 * class_size))) / 2)


def embedding(p: int, m: int, prime: int, most: int = EMBEDDINGS_TRIED) -> Embedding | None:
    """None if the degree is above `most`, or the prime is p. A pairing lands in the least field
    that has the roots of unity: Hitt, "On the minimal embedding field"."""
    q, power = pow(p, m, prime), 1
    for k in range(1, most + 1):
        power = power * q % prime
        if power == 1:
            multiples = (k * d for d in range(1, m + 1) if m % d == 0)
            return Embedding(k, next(d for d in multiples if pow(p, d, prime) == 1))
    return None


def field_logarithm_bits(p: int, degree: int) -> float:
    """A logarithm in GF(p^degree), by the cheaper of two methods.

    The special (tower) number field sieve is priced at 2^-7 L(1/3, (32/9)^(1/3)), after Barbulescu
    and Duquesne, "Updating key size estimations for pairings". In small characteristic the descent
    of Barbulescu, Gaudry, Joux and Thome takes max(p, degree)^O(log degree) steps; the exponent
    here is a rough one, which puts GF(2^4892) at 2^75.
    """
    size = max(degree * log(p), 1)
    sieve = _SIEVE_CONSTANT * (size * log(size) ** 2) ** (1 / 3) / log(2) - _SIEVE_OFFSET
    descent = log2(max(p, degree)) * (2 + log2(degree) / 3)
    return max(0.0, min(float(sieve), descent))


def pairing_transfer_bits(p: int, prime: int, found: Embedding) -> float:
    """The logarithm in the field, or on tiny curves the pairing itself: a step for each bit of the
    prime, on coordinates of k times the size."""
    pairing = log2(prime.bit_length() * found.degree)
    return max(pairing, field_logarithm_bits(p, found.field_degree))


def transfer_beats_rho(p: int, m: int, prime: int) -> bool:
    """Whether, on a curve over GF(p^m), logarithms in a subgroup of that prime order are cheaper
    in another group: the additive one if the prime is p, or that of a pairing's field.

    >>> transfer_beats_rho(53, 1, 53), transfer_beats_rho(53, 1, 59)
    (True, False)
    """
    if prime == p:
        return True
    rho, most = rho_bits(prime), 1
    while most < EMBEDDINGS_TRIED and field_logarithm_bits(p, most) < rho:
        most *= 2  # the field's degree is at least k
    found = embedding(p, m, prime, min(most, EMBEDDINGS_TRIED))
    return found is not None and pairing_transfer_bits(p, prime, found) < rho


def index_calculus_bits(p: int, subfield_degree: int, dimension: int) -> tuple[float, float]:
    """The polynomial systems to solve in that dimension n over GF(q), and the work with them.

    Gaudry, "Index calculus for abelian varieties of small dimension and the elliptic curve discrete
    logarithm problem", and Diem: about q^(2 - 2/n) systems. Each has D = 2^(n(n-1)) solutions, and
    is priced at D^2. Up to dimension 4 such systems are solved in practice, and get at most 2^8.
    """
    systems = (2 - 2 / dimension) * subfield_degree * log2(p)
    price = 2 * dimension * (dimension - 1)
    return systems, systems + (min(price, 8) if dimension <= 4 else price)
