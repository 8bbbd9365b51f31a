"""Point counting by PARI, for curves that are defined over no small subfield.

It runs in a process of its own, since PARI holds the GIL, takes over Ctrl-C and crashes in any
thread but the main one.
"""

import os
import signal
import sys
from collections.abc import Callable, Sequence
from functools import cache
from importlib.util import find_spec
from math import inf
from pathlib import Path
from typing import Any

from oefec._base.processes import run_apart

INSTALL = "install PARI with: pip install --only-binary cypari2 'cypari2>=2.2' (the extra `pari`)"

_Equations = Sequence[Sequence[Sequence[int]]]


def has_pari() -> bool:
    return find_spec("cypari2") is not None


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


@cache
def _pari() -> Any:
    from cypari2 import Pari

    pari = Pari(size=2**26, sizemax=2**32)
    pari.default("debugmem", 0)
    # PARI unpacks seadata with gzip, which inherits these: it must not take Ctrl-C, nor complain
    # when this process is killed.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)
    # A wheel's PARI looks for its data only where it was built, or in GP_DATA_DIR.
    shared = [Path(prefix, "share", "pari") for prefix in (sys.prefix, "/usr/local", "/usr")]
    for folder in Path(str(pari.default("datadir"))), *shared:
        if os.path.isdir(folder / "seadata"):
            pari.default("datadir", str(folder))
            break
    return pari


def _count(p: int, modulus: Sequence[int], equations: _Equations, cofactor: int) -> list[int]:
    pari, orders = _pari(), []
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
