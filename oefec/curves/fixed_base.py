"""A point with a table of its multiples, after which k P takes no doubling."""

from typing import Any, SupportsIndex

from oefec._base.arguments import integer, is_numpy_vector, maybe_integer, scalar
from oefec._base.masks import unmasked
from oefec._core._native import RawFixedBase, RawPoint, short_products
from oefec._stored import Reduced, restores, stored
from oefec.batches.fixed_table import FixedTable, known_multiple_of_order
from oefec.batches.many import planned_products
from oefec.engine.scalars import lifted
from oefec.fields.field_array import FieldArray

MAX_WIDTH = 16
_DEFAULT_BITS, _MOST_BITS = 2**24, 2**32  # of all the abscissas in a table


class FixedBase(RawFixedBase):
    """A point with a table of its multiples, for multiplying one point by many scalars.

    `P.precompute()` makes one, and `k * base` is then k * P. The table holds d 2^(w j) P for each
    signed digit d of w bits and each place j. So a product takes one addition for each w bits of k,
    and no doubling.

    Args:
        point: The point P.
        w: The bits of a digit, from 2 to 16. By default the table takes up to about 4 MB.

    Raises:
        ValueError: The table would take more than 1 GB.

    >>> import oefec
    >>> P = oefec.curve("kobayashi-7").generator()
    >>> 3**100 * P.precompute() == 3**100 * P
    True
    """

    __slots__ = ()
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    table: FixedTable

    def __init__(self, point: RawPoint, w: SupportsIndex | None = None) -> None:
        if not isinstance(point, RawPoint):
            raise TypeError(f"a fixed base is a point, not {type(point).__name__}")
        order = known_multiple_of_order(point)
        field_bits: int = point.engine.field.order().bit_length()
        bits = order.bit_length() if order else field_bits + 1

        def size(width: int) -> int:
            return (bits // width + 1 << width - 1) * field_bits

        if w is None:
            w = max([2, *(w for w in range(2, min(14, bits + 2)) if size(w) <= _DEFAULT_BITS)])
        width = integer(w, "the width w", least=2, most=MAX_WIDTH)
        if size(width) > _MOST_BITS:
            raise ValueError(f"with w = {width} the table would take more than 1 GB")
        self.table = FixedTable(point, width, bits, order)

    @property
    def w(self) -> int:
        """The number of bits of the scalar that one addition handles.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).precompute(w=3).w
        3
        """
        return self.table.width

    def point(self) -> Any:
        """Returns the point whose multiples the table holds.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E(3, 8).precompute().point()
        (3, 8)
        """
        return self.table.point

    def _times(self, k: SupportsIndex) -> Any:
        """k * base, unless the bindings took it."""
        if maybe_integer(k := lifted(unmasked(k))) is None:
            return times_many(k, self)
        return self.table.times(scalar(k))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FixedBase):
            return NotImplemented
        return (self.point(), self.w) == (other.point(), other.w)

    def __hash__(self) -> int:
        return hash(self.point())

    def __repr__(self) -> str:
        return f"FixedBase({self.point()}, w={self.w})"

    def __reduce__(self) -> Reduced:
        return stored("fixed-base", self.point(), self.w)


restores("fixed-base")(FixedBase)


def times_many(scalars: Any, base: RawPoint | FixedBase) -> Any:
    """The operator's answer for anything but an integer."""
    if not is_numpy_vector(scalars) and not isinstance(scalars, FieldArray):
        return NotImplemented
    products = short_products(scalars, base, None)
    return planned_products(products[0], base, None) if type(products) is tuple else products
