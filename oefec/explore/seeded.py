"""The search behind the catalogue's `lim-hwang-*` curves. Needs the `pari` extra.

Each is y^2 = x^3 - 3x + b, or y^2 + xy = x^3 + b if it is binary, where b is the hash of
"<name>:<index>" for the least index that gives a group of prime order, but for the cofactor that
its kind of curve cannot avoid.
"""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import NamedTuple

from oefec._base.arguments import one_of
from oefec._base.progress import progress
from oefec.arithmetic.element import FieldElement
from oefec.curves.catalogue import curve, entries
from oefec.curves.curve import EllipticCurve
from oefec.explore.pari_bridge import PariField, pari
from oefec.fields.field import Field
from oefec.integers.hashing import hash_below
from oefec.integers.primes import is_prime

_COFACTORS = {"prime": 1, "montgomery": 4, "binary": 4}


class Found(NamedTuple):
    seed: int
    b: FieldElement
    subgroup_order: int
    cofactor: int


def seeded_coefficient(field: Field, name: str, seed: int, kind: str) -> FieldElement:
    bound = field.characteristic() if kind == "subfield" else field.order()
    return field.from_integer(hash_below(f"{name}:{seed}", bound))


def find_seeded_curve(field: Field, name: str, kind: str) -> Found:
    """`kind` is "subfield", "montgomery", "binary" or "prime"."""
    with progress(f"Searching for {name}") as advance:
        for seed in count():
            b = seeded_coefficient(field, name, seed, kind)
            if b**2 != 4 * field.one():  # else the curve is singular
                E = EllipticCurve(field, [1, 0, 0, 0, b] if kind == "binary" else [-3, b])
                order, cofactor = _order_and_cofactor(E, kind)
                if order % cofactor == 0 and is_prime(order // cofactor):
                    return Found(seed, b, order // cofactor, cofactor)
            advance(1)
    raise AssertionError("the count of seeds has no end")


def search_again(names: Sequence[str] = ()) -> Iterator[str]:
    """A line for each of these seeded curves, or for all of them, once it is found again."""
    seeded = {name: entry for name, entry in entries().items() if "seed" in entry}
    for name in names:
        one_of(name, seeded, "seeded curve")
    for name in names or seeded:
        E, entry = curve(name), seeded[name]
        found = find_seeded_curve(E.base_field(), name, entry["kind"])
        if found != Found(entry["seed"], E.a_invariants()[4], E.subgroup_order(), E.cofactor()):
            raise ArithmeticError(f"the catalogue's {name} is not what the search finds: {found}")
        yield f"{name}: seed {found.seed}, as in the catalogue"


def _order_and_cofactor(E: EllipticCurve, kind: str) -> tuple[int, int]:
    """The order is 0 if the curve can be ruled out without it."""
    if kind == "subfield":
        return E.order(), E.base_field().characteristic() + 1 - E.subfield_trace()
    cofactor = _COFACTORS[kind]
    if kind == "montgomery" and "montgomery-ladder" not in E.methods():
        return 0, cofactor
    peer = PariField(E.base_field()).curve(E)
    return int(
        pari().ellcard(peer) if kind == "binary" else pari().ellsea(peer, cofactor)
    ), cofactor
