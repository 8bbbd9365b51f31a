"""A point with a table of its multiples, after which k P takes no doubling."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from typing import SupportsIndex

from oefec._base.arguments import integer, maybe_integer, scalar
from oefec._base.counting import is_counting, uncounted
from oefec._base.masks import unmasked
from oefec._core._native import FixedBaseRecoder, FixedBaseState
from oefec._stored import Reduced, restores, stored
from oefec.curves.point import Point, times_many
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.recoding.naf import signed_windows
from oefec.plans.law import own_law
from oefec.plans.reference import reference_group

MAX_WIDTH = 16
_DEFAULT_BITS, _MOST_BITS = 2**24, 2**32  # of all the abscissas in a table


class FixedBase(FixedBaseState):
    """Made by `P.precompute()`; `k * base` is k * P. It holds d 2^(w j) P for each signed digit d
    of w bits and each place j, so k P is one addition for each w bits of k.

    >>> import oefec
    >>> P = oefec.curve("kobayashi-7").generator()
    >>> 3**100 * P.precompute() == 3**100 * P
    True
    """

    __slots__ = ("_entries", "_law", "_order", "_width")
    __array_ufunc__ = None  # NumPy's scalars then defer to the operators here

    def __init__(self, point: Point, w: SupportsIndex | None = None) -> None:
        if not isinstance(point, Point):
            raise TypeError(f"a fixed base is a point, not {type(point).__name__}")
        engine = point._curve._engine
        self._order = _known_multiple(point)
        field_bits = engine.field.order().bit_length()
        self._bits = self._order.bit_length() if self._order else field_bits + 1

        def size(width: int) -> int:
            return (self._bits // width + 1 << width - 1) * field_bits

        if w is None:
            w = max(
                [2, *(w for w in range(2, min(14, self._bits + 2)) if size(w) <= _DEFAULT_BITS)]
            )
        self._width = integer(w, "the width w", least=2, most=MAX_WIDTH)
        if size(self._width) > _MOST_BITS:
            raise ValueError(f"with w = {self._width} the table would take more than 1 GB")
        self._tabulate(point)

    def _tabulate(self, point: Point) -> None:
        engine = point._curve._engine
        self._point, self._law = point, own_law(engine)
        self._entries: dict[int, Affine] = {1: point._xy}
        self._recoder = engine.kernel and FixedBaseRecoder(
            engine.kernel, self._law, point._xy, self._width, self._bits, self._order
        )

    @property
    def w(self) -> int:
        return self._width

    def point(self) -> Point:
        return self._point

    def _covers(self, bits: int) -> bool:
        return self._order is not None or bits <= self._bits

    def _times(self, k: SupportsIndex) -> Point:
        if maybe_integer(k := unmasked(k)) is None:
            return times_many(k, self)  # type: ignore[no-any-return]
        number = scalar(k)
        if not self._covers(number.bit_length()):
            return number * self._point
        if self._recoder is not None and not is_counting():
            return self._point._image(self._recoder(number, None, None)[0])
        group = reference_group(self._point._curve, self._law)
        return self._point._image(group.leave(reduce(group.add, self._addends(number), None)))

    def _addends(self, k: int) -> Iterator[Affine]:
        group = self._point._affine_group()
        if self._order and k.bit_length() > self._bits:
            k %= self._order
        for place, digit in enumerate(signed_windows(k, self._width)):
            if digit:
                entry = self._entry(abs(digit) << self._width * place)
                yield entry if digit > 0 else group.negate(entry)

    def _entry(self, n: int) -> Affine:
        """The reference fills in its table as it is used, and does not count that."""
        if n not in self._entries:
            with uncounted():
                add, lowest = self._point._affine_group().add, n & -n
                for power in (1 << i for i in range(1, n.bit_length())):
                    if power not in self._entries:
                        self._entries[power] = add(*[self._entries[power >> 1]] * 2)
                if n != lowest:
                    self._entries[n] = add(self._entry(n - lowest), self._entries[lowest])
        return self._entries[n]

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, FixedBase):
            return NotImplemented
        return (self._point, self._width) == (other._point, other._width)

    def __hash__(self) -> int:
        return hash(self._point)

    def __repr__(self) -> str:
        return f"FixedBase({self._point}, w={self._width})"

    def __reduce__(self) -> Reduced:
        return stored("fixed-base", self._point, self._width)


restores("fixed-base")(FixedBase)


def temporary_base(point: Point, width: int, bits: int) -> FixedBase:
    """With a table that is only as long as the scalars of one batch."""
    base = FixedBaseState.__new__(FixedBase)
    base._order, base._width, base._bits = None, width, bits
    base._tabulate(point)
    return base


def _known_multiple(point: Point) -> int | None:
    """Of the point's order, if one is to be had without long work."""
    curve, engine = point._curve, point._curve._engine
    if not engine.counts_quickly:
        return curve._orders.given
    if engine.degree > 1 and point._has_trace_zero():
        return curve.order() // engine.ring.curve_order(1)
    return curve.order()
