"""Pollard's rho, for the logarithm of Q to a base P of odd prime order n.

Many walkers, each at a known a P + b Q, step together and share one inversion. Those that meet go
on together, and so reach the same landmark: van Oorschot and Wiener, "Parallel collision search
with cryptanalytic applications". They walk on the classes +-phi^i X, which divides the steps by
the square root of a class's size: Wiener and Zuccherato, "Faster attacks on elliptic curve
cryptosystems". A walk on classes falls into short cycles. It leaves one by doubling its least
point, so that walkers still go on together: Bos, Kleinjung and Lenstra, "On the use of the negation
map in the Pollard rho method".
"""

from collections.abc import Callable
from functools import partial
from itertools import count
from math import gcd, isqrt, pi
from random import Random
from typing import TypeAlias

from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec._core._native import Walks
from oefec.arithmetic.element import FieldElement
from oefec.backends.choice import Backends
from oefec.engine.engine import Engine
from oefec.formulas.models.weierstrass import Affine
from oefec.plans.group import Group

ROUNDS = 32  # of one call, as OEF_WALK_ROUNDS
_COMPILED_BITS, _REFERENCE_BITS = 64, 44  # of n; either takes some minutes
_LANDMARKS_A_WALKER = 32  # in the whole search, so 3% of it goes to reaching one after the meeting
_PATIENCE = 8  # times the expected steps, after which all start afresh
_MOST_CONJUGATES = 64
_KEYS, _MIXER = 2**64 - 59, 0x9E3779B97F4A7C15

Multiple: TypeAlias = tuple[int, Affine]  # a logarithm, and its point
Landmark: TypeAlias = tuple[int, int, int]  # the key of the class of a P + b Q, a and b


class ReferenceWalks:
    """The walks of Pollard's rho, on the classes +-phi^i X.

    The steps are multiples of P, in a row of 2 * conjugates for each choice. The starts are
    multiples of Q. A landmark is a class whose key has no bit of `rarity`."""

    def __init__(
        self,
        group: Group,
        order: int,
        conjugates: int,
        rarity: int,
        steps: list[Multiple],
        starts: list[Multiple],
    ) -> None:
        self._group, self._order, self._conjugates = group, order, conjugates
        self._rarity, self._steps = rarity, steps
        self._points = [X for _, X in starts]
        self._coefficients = [(0, b) for b, _ in starts]

    def advance(self) -> list[Landmark]:
        """Takes `ROUNDS` steps with each walker."""
        n, row, landmarks = self._order, 2 * self._conjugates, []
        trails: list[list[int]] = [[] for _ in self._points]
        for _ in range(ROUNDS):
            addends = []
            for i, (X, trail) in enumerate(zip(self._points, trails, strict=True)):
                (a, b), (key, turn) = self._coefficients[i], self._classify(X)
                if not key & self._rarity:
                    landmarks.append((key, a, b))
                if key in trail and key == min(trail[trail.index(key) :]):  # a cycle's least
                    self._coefficients[i], addend = (2 * a % n, 2 * b % n), X
                else:
                    multiple, addend = self._steps[
                        (key >> 24) % (len(self._steps) // row) * row + turn
                    ]
                    self._coefficients[i] = (a + multiple) % n, b
                trail.append(key)
                addends.append(addend)
            self._points = self._group.add_affine(zip(self._points, addends, strict=True))
        return landmarks

    def _classify(self, X: Affine) -> tuple[int, int]:
        """The key of the class, and 2 i if its representative is phi^i X, or 2 i + 1 if that is
        the opposite."""
        if X is None:
            return 0, 0
        d = self._group.facts.subfield_degree
        key, i = min((_key(X[0].frobenius(i * d)), i) for i in range(self._conjugates))
        image = self._group.frobenius(X, i)
        return key, 2 * i + (_key(self._group.negate(image)[1]) < _key(image[1]))


def _key(a: FieldElement) -> int:
    return (a.to_integer() + _MIXER) ** 3 % _KEYS


def is_compiled(engine: Engine) -> bool:
    return Backends(None, engine.kernel).now() is not None


def require_within_reach(engine: Engine, n: int) -> None:
    if n.bit_length() > (most := _COMPILED_BITS if is_compiled(engine) else _REFERENCE_BITS):
        where = (
            ""
            if is_compiled(engine)
            else f" on the Python reference, and {_COMPILED_BITS} compiled"
        )
        raise ValueError(
            f"this logarithm would take about 2^{n.bit_length() // 2} additions, because the order "
            f"of the base has a prime factor of {n.bit_length()} bits; the limit is {most} "
            f"bits{where}"
        )


def rho(engine: Engine, Q: Affine, P: Affine, n: int) -> int:
    """Q must be a multiple of P, and not infinity."""
    with uncounted():
        eigenvalue, conjugates = _frobenius_classes(engine, P, n)
    units = [sign * pow(eigenvalue, -i, n) % n for i in range(conjugates) for sign in (1, -1)]
    expected = isqrt(int(pi * n / (2 * len(units))))
    walkers = min(max(expected // 512, 8), 256)
    choices = max(min(expected // 256, 2048) // len(units), 8)
    rarity = (1 << (expected // (walkers * _LANDMARKS_A_WALKER * 2)).bit_length()) - 1
    group, times, rng = engine.backends.now().affine_group, engine.orders.times, Random(0)
    new_walks: Callable[..., ReferenceWalks | Walks] = partial(ReferenceWalks, group)
    if engine.kernel and is_compiled(engine):
        new_walks = partial(Walks, engine.kernel)

    def draw(base: Affine, how_many: int) -> list[Multiple]:
        return [(k := rng.randrange(1, n), times(k, base)) for _ in range(how_many)]

    def row_of(a: int, R: Affine) -> list[Multiple]:
        """Where the representative is u X, the step R from it is the step R / u from X."""
        images = [group.frobenius(R, -i) for i in range(conjugates)]
        signed = [each for image in images for each in (image, group.negate(image))]
        return [(a * u % n, point) for u, point in zip(units, signed, strict=True)]

    with progress("Taking a logarithm", expected) as advance:
        while True:
            steps = [step for choice in draw(P, choices) for step in row_of(*choice)]
            walks = new_walks(n, conjugates, rarity, steps, draw(Q, walkers))
            seen: dict[int, tuple[int, int]] = {}
            for _ in range(0, _PATIENCE * expected, walkers * ROUNDS):
                for key, a, b in walks.advance():
                    c, d = seen.setdefault(key, (a, b))
                    if (c, d) != (a, b):  # a P + b Q = u (c P + d Q), for one of the units
                        for u in (u for u in units if (u * d - b) % n):
                            k = (a - u * c) * pow(u * d - b, -1, n) % n
                            if times(k, P) == Q:
                                return k
                advance(walkers * ROUNDS)


def _frobenius_classes(engine: Engine, P: Affine, n: int) -> tuple[int, int]:
    """The number by which phi multiplies P, and the least power of it that is +-1. Or 1 and 1, if
    phi leaves the subgroup, or if its maps would cost more than they save."""
    m = engine.facts.degree
    if m > _MOST_CONJUGATES or (roots := gcd(m, n - 1)) <= 2:
        return 1, 1
    for base in count(2):
        root = pow(base, (n - 1) // roots, n)
        if len(powers := {pow(root, i, n) for i in range(roots)}) == roots:
            break
    image = engine.backends.now().affine_group.frobenius(P)
    eigenvalue = next((k for k in powers if engine.orders.times(k, P) == image), 1)
    return eigenvalue, next(i for i in count(1) if pow(eigenvalue, 2 * i, n) == 1)
