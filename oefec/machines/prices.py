"""What the models of odd and of binary fields both give."""

from collections.abc import Mapping
from typing import NamedTuple

_SUMS_IN_A_MULTIPLE = 1.15  # the integers in point formulas are mostly 2, and else 3, 4 or 8


class FieldCycles(NamedTuple):
    """The cycles of one operation of each kind."""

    mul: float
    sqr: float
    inv: float
    add: float
    frobenius: float  # one map, from its table
    scale: float  # a product with an element of GF(p)
    copy: float
    convert: float  # from bytes, and back again
    product: str  # the algorithm that `mul` is for

    def of(self, counts: Mapping[str, float], by_constant: float | None = None) -> float:
        """Of the counts of a field, such as `plan.cost().field`. `by_constant` is the cycles of a
        product with a constant of the curve, if that is not a whole one."""
        cheaper = (
            0 if by_constant is None else counts.get("mul_curve", 0) * (self.mul - by_constant)
        )
        multiples = counts.get("mul_const", 0) * _SUMS_IN_A_MULTIPLE * self.add
        names = "mul", "sqr", "inv", "add", "frobenius"
        total: float = sum(counts.get(name, 0) * getattr(self, name) for name in names)
        return total + multiples - cheaper


def chain_length(count: int) -> int:
    """The products in Itoh and Tsujii's chain for so many conjugates."""
    return max(0, count.bit_length() + count.bit_count() - 2)
