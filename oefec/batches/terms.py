"""The scalars and points of a batch: checked first, and then read a part at a time."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice
from typing import Any

from oefec._base.arguments import MAX_SCALAR_BITS, is_list_like, maybe_integer, scalar
from oefec._base.array import chunks
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked
from oefec._core._native import RawArray, RawFixedBase, RawPoint, most_bits, total_bits
from oefec.backends.choice import Backends
from oefec.batches.arrays import point_array
from oefec.batches.fixed_table import FixedTable
from oefec.batches.scalar_rows import ScalarRows
from oefec.engine.choice import frobenius_pays
from oefec.engine.engine import Engine
from oefec.engine.scalars import lifted
from oefec.fields.field_array import holds_rows

_SPARE_BITS = 64


def _as_sequence(values: Any, name: str, count: int | None = None) -> Sequence[Any]:
    """If there must be `count` of them, one more is enough to show that there are too many."""
    if isinstance(values, list | tuple | RawArray):
        return values  # type: ignore[return-value]
    if name == "scalars" and holds_rows(values):
        return ScalarRows(values)  # type: ignore[return-value]
    if isinstance(values, np.ndarray):
        if values.ndim != 1:
            raise ValueError(f"the {name} must have one axis, not the shape {values.shape}")
        return unmasked(values)  # type: ignore[no-any-return]
    if not is_list_like(values):
        raise TypeError(f"the {name} must be one or a list of them, not {type(values).__name__}")
    if count is None:
        values = bounded(values, name)
        return values if isinstance(values, list | range) else list(values)
    first = values[: count + 1] if isinstance(values, range) else list(islice(values, count + 1))
    if len(first) > count:
        others = "points" if name == "scalars" else "scalars"
        raise ValueError(f"there are {count:,} {others}, and more {name} than that")
    return first


class Terms:
    """One scalar or one point stands for all. Long scalars are reduced if an order is at hand. If
    not, those beyond `limit` count towards neither `bits`, the most of any, nor `work`, the sum."""

    def __init__(self, scalars: object, points: object) -> None:
        self._scalar = maybe_integer(scalars := lifted(unmasked(scalars)))
        if isinstance(points, RawFixedBase):
            points = points.table
        self.base = points if isinstance(points, RawPoint | FixedTable) else None
        if self.base is not None:
            points = [self.base if isinstance(self.base, RawPoint) else self.base.point]
        expected = len(scalars) if isinstance(scalars, list | tuple) else None
        self._points = _as_sequence(points, "points", expected)
        expected = None if self.base is not None else len(self._points)
        self._scalars = (
            _as_sequence(scalars, "scalars", expected) if self._scalar is None else [self._scalar]
        )
        self.count = len(self._scalars) if expected is None else expected
        if self._scalar is None and len(self._scalars) != self.count:
            raise ValueError(f"there are {len(self._scalars):,} scalars and {self.count:,} points")
        self.bits = self.work = 0
        self.has_long, self._are_plain = False, True
        self._order: int | None = None
        self.engine = self._find_engine()
        if self.engine is not None:
            self.limit = self.engine.field.order().bit_length() + _SPARE_BITS
            for part in chunks(len(self._scalars)):
                self._survey(part)
            self.work *= 1 if self._scalar is None else self.count

    def _find_engine(self) -> Engine | None:
        if isinstance(self._points, RawArray):
            return self._points.engine  # type: ignore[no-any-return]
        if len(self._points) and not isinstance(self._points[0], RawPoint):
            raise TypeError(f"the points must be points, not {type(self._points[0]).__name__}")
        return self._points[0].engine if len(self._points) else None

    def _survey(self, part: slice) -> None:
        values = self._read(part)
        if (bits := most_bits(values)) is None or bits > MAX_SCALAR_BITS:
            self._are_plain = False
            values = [
                scalar(lifted(unmasked(k)), f"scalar {i}") for i, k in enumerate(values, part.start)
            ]
            bits = max(map(int.bit_length, values))
        if bits > self.limit - _SPARE_BITS + 1 and (order := self._known_multiple(bits)):
            self._order, bits = order, order.bit_length()
        elif bits > self.limit:
            self.has_long = True
            values = [k for k in values if k.bit_length() <= self.limit]
            bits = max(map(int.bit_length, values), default=0)
        self.bits, self.work = max(self.bits, bits), self.work + total_bits(values, bits)

    def _known_multiple(self, bits: int) -> int | None:
        """Of the order of every point, if k * P would find it too, or it was given."""
        assert self.engine is not None
        if isinstance(self.base, FixedTable):
            return self.base.order
        if frobenius_pays(self.engine.facts, bits):
            return self.engine.orders.order
        # Counts must not depend on whether an earlier call found the order.
        return Backends(None, self.engine.orders.given).now()

    def _read(self, part: slice) -> list[Any]:
        values = self._scalars[part]
        return values.tolist() if isinstance(values, np.ndarray) else list(values)  # type: ignore[no-any-return, unused-ignore]

    def scalars(self, part: slice, reduced: bool = True) -> list[int]:
        values = self._read(part if self._scalar is None else slice(1))
        values = values if self._are_plain else [scalar(lifted(k)) for k in values]
        if reduced and (order := self._order):
            most = order.bit_length()
            values = [k % order if k.bit_length() > most else k for k in values]
        return values if self._scalar is None else values * (part.stop - part.start)

    def short_scalars(self, part: slice) -> list[int]:
        """With 0 for each that is left to k * P, so that it holds up no other."""
        scalars = self.scalars(part)
        return [k * (k.bit_length() <= self.limit) for k in scalars] if self.has_long else scalars

    def points(self, part: slice) -> RawArray:
        """Just one, if that stands for all."""
        assert self.engine is not None
        given = self._points if self.base is not None else self._points[part]
        return point_array(self.engine, given)  # type: ignore[no-any-return]
