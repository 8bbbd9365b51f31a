"""Point counting by PARI, for curves that are defined over no small subfield."""

from collections.abc import Callable, Sequence
from math import inf

from oefec._base.pari import started_pari
from oefec._base.processes import run_apart

_Equations = Sequence[Sequence[Sequence[int]]]


def count_points(
    p: int,
    modulus: Sequence[int],
    equations: _Equations,
    tick: Callable[[int], None],
    cofactor: int = 0,
    seconds: float = inf,
) -> list[int]:
    """The order of each curve, given by the coefficients of its five a_i.

    With a cofactor, the list ends at the first order that is it times a probable prime, and an
    order is 0 where PARI ruled that out early. Raises TimeoutError after that many seconds.
    """
    try:
        return run_apart(_count, p, modulus, equations, cofactor, seconds=seconds, tick=tick)
    except TimeoutError:
        raise TimeoutError(f"PARI did not count the points in {seconds:g} s") from None
    except (ChildProcessError, RuntimeError) as error:
        raise ArithmeticError(f"PARI could not count the points: {error}") from None


def _count(p: int, modulus: Sequence[int], equations: _Equations, cofactor: int) -> list[int]:
    pari, orders = started_pari(), []
    try:
        x = pari.ffgen(pari.Polrev(modulus) * pari.Mod(1, p))
        for equation in equations:
            E = pari.ellinit([pari.Polrev(a)(x) + 0 * x for a in equation], x)
            order = int(pari.ellsea(E, cofactor) if cofactor and p > 3 else pari.ellcard(E))
            orders.append(order)
            if cofactor and order % cofactor == 0 and pari.ispseudoprime(order // cofactor):
                break
    except RuntimeError as error:  # a PariError, whose unpickling would load PARI in the caller
        raise RuntimeError(str(error)) from None
    return orders
