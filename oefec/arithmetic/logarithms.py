"""Discrete logarithms of elements, and the n-th roots that they lead to.

The method of Pohlig and Hellman leaves one logarithm for each prime r of the order. Baby steps and
giant steps take a small r. PARI takes a larger one, as it has the index calculus.
"""

from collections.abc import Callable, Mapping
from functools import partial
from math import gcd, isqrt
from operator import truediv
from typing import Any

from oefec._base.pari import INSTALL, has_pari, started_pari
from oefec._base.processes import run_apart
from oefec._base.progress import progress
from oefec.arithmetic.conjugates import degree_of, powers
from oefec.arithmetic.interfaces import E
from oefec.arithmetic.units import order_factors, root_of_unity
from oefec.integers.pohlig_hellman import pohlig_hellman, require_interval

_QUICK_BITS, STEPS_BITS, RHO_BITS = 34, 44, 50  # of r
INDEX_CALCULUS_BITS = 128  # of the least field that holds the subgroup
_MAX_BABY_STEPS = 2**20


def logarithm(a: E, base: E, primes: Mapping[int, int]) -> int:
    """The least k with base^k = a, which must exist. The primes are those of the base's order."""
    return pohlig_hellman(a, base, primes, pow, truediv, _solver)


def _solver(g: E, r: int) -> Callable[[E], int]:
    """For logarithms to the base g, of the prime order r."""
    bits = r.bit_length()
    if bits <= _QUICK_BITS or (bits <= STEPS_BITS and not has_pari()):
        return partial(_by_steps, g, r, {})
    p, degree = g.parent().characteristic(), degree_of(g)
    has_index_calculus = (degree == 1 or p == 2) and p**degree <= 2**INDEX_CALCULUS_BITS
    if bits > RHO_BITS and not has_index_calculus:
        raise ValueError(
            f"this logarithm would take too long: the order of the base has a prime factor of "
            f"{bits:,} bits. The limit is {RHO_BITS} bits, or {INDEX_CALCULUS_BITS} for the size "
            "of a prime or binary field"
        )
    if not has_pari():
        raise ValueError(
            f"the order of the base has a prime factor of {bits} bits, and a logarithm is limited "
            f"to {STEPS_BITS} without PARI; {INSTALL}"
        )
    return partial(_by_pari, g, r, degree)


def _by_steps(g: E, r: int, table: dict[E, int], h: E) -> Any:
    """The least k < r with g^k = h, or None. The first call fills the table of baby steps."""
    size = min(isqrt(r) + 1, _MAX_BABY_STEPS)
    with progress("Seeking a logarithm", size + r // size) as advance:
        power = g.parent().one()
        for i in range(len(table), size):
            table.setdefault(power, i)
            power *= g
            advance(1)
        stride, done = g**-size, 0
        while h not in table and done < r:
            h, done = h * stride, done + size
            advance(1)
    return k if (k := done + table.get(h, r)) < r else None


def bounded_logarithm(a: E, base: E, least: int, most: int) -> int:
    """The least k from `least` to `most` with base^k = a. It needs no order."""
    require_interval(least, most, STEPS_BITS)
    if not base or (k := _by_steps(base, most - least + 1, {}, a / base**least)) is None:
        raise ValueError(f"{a} has no logarithm to the base {base} within the bounds")
    return least + int(k)


def _by_pari(g: E, r: int, degree: int, h: E) -> int:
    field = g.parent().subfield(degree)
    form = field.backends.representation
    pair = [form.flatten(field(a)) for a in (h, g)]
    try:
        with progress("Seeking a logarithm with PARI") as advance:
            return run_apart(_pari_log, field.characteristic(), form.modulus, pair, r, tick=advance)
    except (ChildProcessError, RuntimeError) as error:
        raise ArithmeticError(f"PARI could not find the logarithm: {error}") from None


def _pari_log(p: int, modulus: Any, pair: Any, r: int) -> int:
    pari = started_pari()
    try:
        if len(modulus) == 2:
            return int(pari.znlog(*(pari.Mod(a[0], p) for a in pair), r))
        x = pari.ffgen(pari.Polrev(modulus) * pari.Mod(1, p))
        return int(pari.fflog(*(pari.Polrev(a)(x) + 0 * x for a in pair), r))
    except RuntimeError as error:  # a PariError, whose unpickling would load PARI in the caller
        raise RuntimeError(str(error)) from None


def nth_root(a: E, n: int) -> E | None:
    """An x with x^n = a for a != 0 and n > 0, if there is one.

    With d = gcd(n, q - 1), write q - 1 = s t, where t is prime to d and s has only d's primes. A
    power of a is a d-th root up to an error of an order that divides s, and a logarithm mends that.
    """
    units, one = a.parent().order() - 1, a.parent().one()
    d, t = gcd(n, units), units
    if a ** (units // d) != one:
        return None
    while (common := gcd(t, d)) > 1:
        t //= common
    root = a ** pow(d, -1, t)
    if (error := a / root**d) != one:
        z = root_of_unity(a.parent(), units // t)
        root *= z ** logarithm(error, z**d, order_factors(z**d, units // t))
    return root ** (pow(n // d, -1, units // d) or 1)


def all_nth_roots(root: E, count: int) -> list[E]:
    """From one of them, in the order of `to_integer()`."""
    unity = powers(root_of_unity(root.parent(), count), count)
    return sorted((root * z for z in unity), key=lambda x: x.to_integer())
