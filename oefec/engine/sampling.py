"""Random points, and the generator that is derived where none was stated."""

import os
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import Any

from oefec._base.arguments import Rng, one_of, random_source
from oefec._base.counting import uncounted
from oefec.arithmetic.powers import POWERS, root_exponent
from oefec.engine.engine import Engine
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.hashing import hash_below
from oefec.plans.known import OF_INFINITY, UNKNOWN

# A base point is public, and asking the system for each draw would take longer than all the rest.
_unseeded = Random()
os.register_at_fork(after_in_child=_unseeded.seed)


def generator(engine: Engine) -> Any:
    orders = engine.orders
    if orders.generator is None:
        n = orders.subgroup_order()
        with uncounted():
            multiples = (orders.multiple_of_order(P, n) for P in _hashed_points(engine))
            orders.generator = next(filter(None, multiples))
    has_order = orders.known_subgroup_order is not None
    return engine.point(orders.generator, orders.known_of_members if has_order else UNKNOWN)


def _hashed_points(engine: Engine) -> Iterator[Affine]:
    """Above the hashes of "0", "1", and so on. Counting up would not do: over a sparse binary
    modulus, no small x may lie on the curve."""
    for index in count():
        x = engine.field.from_integer(hash_below(str(index), engine.field.order()))
        yield from ((x, y) for y in ordinates(engine.equation, x))


def random_point(engine: Engine, rng: Random) -> Any:
    if engine.field.order() <= 4 and engine.orders.order == 1:  # elsewhere Hasse rules that out
        return engine.point(None, OF_INFINITY)
    return engine.point(engine.backends.now().draw(rng))


def random_member(engine: Engine, rng: Random, exponentiation: str | None = None) -> Any:
    """Finds a random point G of the subgroup other than infinity, as the cofactor h times a random
    point F of the curve. Most of the work is the square root that gives F.

    It is Algorithm 2 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)". His step 1.3 skips Z = 0; here h kills that point, unless r = 2.
    """
    orders, backend = engine.orders, engine.backends.now()
    r = orders.subgroup_order()
    if not orders.cofactor_leads_to_subgroup:  # a stated subgroup that h F may miss
        return engine.times(rng.randrange(1, r), generator(engine))
    while True:
        F = backend.draw(rng, exponentiation)  # 1
        G = orders.multiple_of_order(F, r)  # 2: G = h F
        if G is not None:  # 3
            return engine.point(G, orders.known_of_members)  # 4


def base_point(engine: Engine, rng: Rng, square_root: str) -> Any:
    source = _unseeded if rng is None else rng if type(rng) is Random else random_source(rng)
    exponentiation = None
    if square_root not in ("auto", "descent"):
        one_of(square_root, ("auto", "descent", *POWERS), "base point method")
        root_exponent(engine.field, exponentiation := square_root)
    if not engine.orders.subgroup_is_prime:
        raise ValueError(
            "a base point needs a subgroup of prime order, and the order of this curve's "
            "generator is composite; use random_point(subgroup=True)"
        )
    return random_member(engine, source, exponentiation)
