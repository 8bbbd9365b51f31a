"""The least time in which this CPU can take the word products of some work.

Nothing here runs a kernel of oefec. The CPU's multipliers are timed on their own, and a product of
elements is counted as in the schoolbook: n^2 products for elements of n pieces, and n (n + 1) / 2
for a square. Reductions, sums, inversions and Frobenius maps are taken to be free.
"""

from collections.abc import Mapping
from math import ceil

from oefec._base.display import Sheet
from oefec._core._native import time_multipliers
from oefec.fields.field import Field

_STEPS, _TRIES = 20_000, 3  # a try takes about 0.1 ms for each instruction
# For each kind of multiplier, the bits of a piece. A double is exact up to 2^53, and has a sign.
_PIECES = {"16-bit": 16, "double": 27, "32-bit": 32, "52-bit": 52, "64-bit": 64}
_CARRY_LESS = "carry-less"


def throughputs() -> dict[str, float]:
    """For each kind of multiplier that the CPU has, the seconds of a product in its best vector."""
    best: dict[str, float] = {}
    for _ in range(_TRIES):
        for kind, seconds in time_multipliers(_STEPS):
            best[kind] = min(seconds, best.get(kind, seconds))
    return best


def word_products(field: Field, counts: Mapping[str, float]) -> dict[str, float]:
    """How many the counted work needs, on each kind of multiplier that suits the field."""
    products, squares, m = counts.get("mul", 0), counts.get("sqr", 0), field.degree()
    if field.characteristic() == 2:  # a square has no cross terms
        words = ceil(m / 64)
        return {_CARRY_LESS: products * words**2 + squares * words}
    bits, needed = field.characteristic().bit_length(), {}
    for kind, piece in _PIECES.items():
        n = m * ceil(bits / piece)
        # IFMA has one instruction for the low half of a product, and one for the high half.
        halves = 2 if kind == "52-bit" and 2 * bits > 52 else 1
        needed[kind] = halves * (products * n**2 + squares * n * (n + 1) / 2)
    return needed


def limit(field: Field, counts: Mapping[str, float]) -> float:
    """In seconds, on the multiplier that is best for this field; 0 if none suits it."""
    seconds, needed = throughputs(), word_products(field, counts)
    return min((needed[kind] * seconds[kind] for kind in needed.keys() & seconds.keys()), default=0)


def show() -> Sheet:
    rows = [(kind, round(1e-9 / seconds, 1)) for kind, seconds in throughputs().items()]
    return Sheet("This CPU's multipliers", ("Multiplier", "Products in a nanosecond"), rows)
