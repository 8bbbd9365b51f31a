"""A discrete logarithm in any group, from logarithms in its subgroups of prime order: Pohlig and
Hellman, "An improved algorithm for computing logarithms over GF(p) and its cryptographic
significance"."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from oefec._base.arguments import brief
from oefec.integers.factoring import product

_T = TypeVar("_T")


def require_interval(least: int, most: int, bits: int) -> None:
    """For a logarithm that is sought between two bounds."""
    if not 0 <= most - least <= 2**bits:
        raise ValueError(
            f"the second bound must exceed the first by 0 to 2^{bits}, not by {brief(most - least)}"
        )


def pohlig_hellman(
    a: _T,
    base: _T,
    primes: Mapping[int, int],
    power: Callable[[_T, int], _T],
    divide: Callable[[_T, _T], _T],
    solver: Callable[[_T, int], Callable[[_T], int]],
) -> int:
    """The least k with base^k = a. The primes are those of the base's order, which kills a.
    `solver(g, r)` gives what takes logarithms to a base g of prime order r. All are asked for
    before any is used, so that one may refuse before the work starts."""
    n, one = product(primes), power(base, 0)
    parts = [(r, e, power(a, n // r**e), power(base, n // r**e)) for r, e in primes.items()]
    parts = [part for part in parts if part[2] != one]
    solvers = [solver(power(g, r ** (e - 1)), r) for r, e, _, g in parts]
    k = 0
    for (r, e, h, g), solve in zip(parts, solvers, strict=True):
        residue = 0
        for i in range(e):
            residue += r**i * solve(power(divide(h, power(g, residue)), r ** (e - 1 - i)))
        k += residue * (n // r**e) * pow(n // r**e, -1, r**e)
    return k % n
