"""Discrete logarithms of points, which the method of Pohlig and Hellman leaves to subgroups of
prime order."""

from collections.abc import Callable
from math import gcd, lcm
from typing import Any

from oefec._base.counting import as_check, uncounted
from oefec.engine.baby_steps import logarithms
from oefec.engine.engine import Engine
from oefec.integers.pohlig_hellman import pohlig_hellman, require_interval
from oefec.theory.pairings import additive_image, weil
from oefec.theory.rho import is_compiled, require_within_reach, rho

_STEPPED_BITS = 22  # of a prime; below that, baby steps end before rho has set out
_COMPILED_INTERVAL_BITS, _REFERENCE_INTERVAL_BITS = 42, 36
_DESCRIPTION = "Taking a logarithm"


class NoLogarithmError(ValueError):
    def __init__(self, cause: str = "it is not a multiple of the base") -> None:
        super().__init__(f"the point has no logarithm: {cause}")


def logarithm(Q: Any, P: Any, multiple: int | None = None) -> int:
    """The least k >= 0 with k P = Q. A multiple of the order of P spares a count of the points."""
    engine: Engine = P.engine
    if not Q or Q == P:
        return int(bool(Q))
    with uncounted():
        n, primes = engine.orders.factored_order(P.affine, multiple or P.order())
    with as_check():
        if n * Q:
            raise NoLogarithmError("its order does not divide that of the base")
    return pohlig_hellman(Q, P, primes, lambda R, k: k * R, lambda R, S: R - S, _solver)


def _solver(P: Any, r: int) -> Callable[[Any], int]:
    """For logarithms to the base P, of prime order r, of points that r kills."""
    engine: Engine = P.engine
    E, is_large = engine.equation, r.bit_length() > _STEPPED_BITS
    is_anomalous = r == engine.field.characteristic()
    if is_large and not is_anomalous:
        require_within_reach(engine, r)

    def solve(Q: Any) -> int:
        if not Q:
            return 0
        if not is_large:
            return bounded_logarithm(Q, P, 0, r - 1, "it is not a multiple of the base")
        if is_anomalous:
            return int(additive_image(E, Q.affine) / additive_image(E, P.affine))
        with as_check():  # rho would never end; without r-th roots of unity the r-torsion is cyclic
            if engine.field.order() % r == 1 and weil(E, P.affine, Q.affine, r) != 1:
                raise NoLogarithmError
        return rho(engine, Q.affine, P.affine, r)

    return solve


def bounded_logarithm(
    Q: Any, P: Any, least: int, most: int, cause: str = "there is none within the bounds"
) -> int:
    """The least k from `least` to `most` with k P = Q. It needs no order."""
    engine: Engine = P.engine
    bits = _COMPILED_INTERVAL_BITS if is_compiled(engine) else _REFERENCE_INTERVAL_BITS
    require_interval(least, most, bits)
    add, target = engine.backends.now().add, (Q - least * P).affine
    for j in logarithms(add, engine.equation, P.affine, target, most - least + 1, _DESCRIPTION):
        return least + j
    raise NoLogarithmError(cause)


def coordinates(Q: Any, A: Any, B: Any) -> tuple[int, int]:
    """The least u and v with u A + v B = Q, for independent A and B. Weil's pairing gives both
    modulo the gcd of the two orders, and what is left lies in a cyclic group."""
    a, b, E = A.order(), B.order(), A.engine.equation
    n, w, u, v = lcm(a, b), gcd(a, b), 0, 0
    outside = "it is not a sum of multiples of the two points"
    with as_check():
        if n * Q:
            raise NoLogarithmError(outside)
    if w > 1:
        root = weil(E, A.affine, B.affine, n)
        if root.multiplicative_order(n) != w:
            raise ValueError(
                "the two points of the base share a multiple other than infinity; E.gens() and "
                "E.torsion_basis(n) give independent ones"
            )
        values = weil(E, Q.affine, B.affine, n), weil(E, A.affine, Q.affine, n)
        if any(value**w != 1 for value in values):
            raise NoLogarithmError(outside)
        u, v = (value.log(root, w) for value in values)
    try:
        k = logarithm(Q - u * A - v * B, w * (A + B), n // w)
    except NoLogarithmError:
        raise NoLogarithmError(outside) from None
    return (u + w * k) % a, (v + w * k) % b
