"""Point counting by PARI, for curves that are defined over no small subfield."""

from collections.abc import Callable, Sequence
from math import inf, lcm
from typing import Any

from oefec._base.pari import started_pari
from oefec._base.processes import run_apart

_Equations = Sequence[Sequence[Sequence[int]]]

_SMALL_PRIMES = 2, 3, 5, 7  # whose points are found in far less time than a count takes


def count_points(
    p: int,
    modulus: Sequence[int],
    equations: _Equations,
    tick: Callable[[int], None],
    cofactor: int = 0,
    seconds: float = inf,
    twist_cofactor: int = 0,
) -> list[int]:
    """The order of each curve, given by the coefficients of its five a_i.

    With a cofactor, the list ends at the first order that is it times a probable prime, and an
    order is 0 where that was ruled out early. A `twist_cofactor` asks the same of the twist too.
    Raises TimeoutError after that many seconds.
    """
    cofactors = [h for h in (cofactor, twist_cofactor) if h]
    try:
        return run_apart(_count, p, modulus, equations, cofactors, seconds=seconds, tick=tick)
    except TimeoutError:
        raise TimeoutError(f"PARI did not count the points in {seconds:g} s") from None
    except (ChildProcessError, RuntimeError) as error:
        raise ArithmeticError(f"PARI could not count the points: {error}") from None


def _count(
    p: int, modulus: Sequence[int], equations: _Equations, cofactors: list[int]
) -> list[int]:
    pari, orders, q = started_pari(), [], p ** (len(modulus) - 1)
    try:
        x = pari.ffgen(pari.Polrev(modulus) * pari.Mod(1, p))
        for equation in equations:
            E = pari.ellinit([pari.Polrev(a)(x) + 0 * x for a in equation], x)
            order = _unless_ruled_out(E, cofactors) if cofactors and p > 3 else int(E.ellcard())
            orders.append(order)
            pairs = zip((order, 2 * q + 2 - order), cofactors, strict=False)
            if cofactors and all(n % h == 0 and pari.ispseudoprime(n // h) for n, h in pairs):
                break
    except RuntimeError as error:  # a PariError, whose unpickling would load PARI in the caller
        raise RuntimeError(str(error)) from None
    return orders


def _unless_ruled_out(E: Any, cofactors: list[int]) -> int:
    """PARI gives up at a small prime that divides an order but no cofactor, and with a negative
    argument it looks at the twist too. It does not check the primes of the cofactors."""
    pari, allowed = started_pari(), lcm(*cofactors)
    if not all(has_parts(pari, E, n, cofactors) for n in _SMALL_PRIMES if allowed % n == 0):
        return 0
    return int(pari.ellsea(E, -allowed if len(cofactors) > 1 else allowed))


def has_parts(pari: Any, E: Any, prime: int, cofactors: list[int]) -> bool:
    """Whether the prime divides the order of PARI's curve as often as it divides the first
    cofactor, and that of the twist as often as the second, if there is one.

    It counts the points that powers of the prime kill, by dividing each in turn. An x with two
    ordinates stands for two points of the curve, one with none for two of the twist, and one with a
    single ordinate for a point of each.
    """
    wanted = [prime ** int(pari.valuation(h, prime)) for h in cofactors]
    found, (top, bottom) = [1] * len(wanted), pari.ellxn(E, prime)
    abscissas = [*pari.polrootsmod(pari.elldivpol(E, prime))]
    while abscissas:
        x = abscissas.pop()
        own = len(pari.ellordinate(E, x))
        found = [count + more for count, more in zip(found, (own, 2 - own), strict=False)]
        if any(map(int.__gt__, found, wanted)):
            return False
        if own or len(wanted) > 1:
            abscissas.extend(pari.polrootsmod(top - x * bottom))
    return found == wanted
