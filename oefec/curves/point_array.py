"""Arrays of points."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, is_list_like, maybe_integer
from oefec._base.array import Array, chunks, join, pick
from oefec._base.counting import as_check
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked
from oefec._core import _native
from oefec._core._native import PointArrayState, short_products, short_sum, short_sums
from oefec._stored import Reduced, restores, stored
from oefec.backends.coefficient_rows import layout, pack
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point, make_point
from oefec.fields.field_array import FieldArray, field_array, make_field_array

_MOST_LISTED = 1024  # points that keep their objects beside their rows
_MOST_UNPACKED = 128  # rows that are made into objects at once, for the kernel's short batches


class PointArray(PointArrayState, Array[Point]):
    """Made by `E.array` and `multiply_many`. Operators work point by point, also with one point or
    scalar. Like a point, it remembers what is known of all its points."""

    __slots__ = ()

    _curve: EllipticCurve | None  # None only if it is empty
    _points: list[Point] | None  # always, where there is no kernel
    _packed: Any
    _trace_zero: bool
    _prime_order: bool

    def __init__(self, *_: object) -> None:
        raise TypeError("an array of points is made by E.array(points)")

    def curve(self) -> EllipticCurve:
        if self._curve is None:
            raise ValueError("an array from an empty list has no curve; E.array([]) has one")
        return self._curve

    @property
    def _rows(self) -> Any:
        if self._packed is None and self._curve and (kernel := self._curve._engine.kernel):
            assert self._points is not None
            rows = empty_rows(self._curve, len(self._points))
            _native.pack_points(kernel, self._curve, rows, self._points)
            self._packed = rows
        return self._points if self._packed is None else self._packed

    def _listed(self) -> list[Point]:
        """Not to be changed."""
        if self._points is not None:
            return self._points
        curve = self.curve()
        assert curve._engine.kernel is not None
        like = make_point(curve, None, self._trace_zero, self._prime_order)
        return _native.unpack_points(curve._engine.kernel, like, self._packed)

    def __len__(self) -> int:
        return len(self._packed if self._points is None else self._points)

    def __iter__(self) -> Iterator[Point]:
        return (P for part in chunks(len(self)) for P in self[part]._listed())

    def is_zero(self) -> Any:
        """A NumPy array of booleans."""
        if isinstance(self._rows, list):
            return ~np.fromiter(map(bool, self._rows), bool, len(self))
        infinity, mask = _infinity(self.curve()), self._rows[:, 0] == 2**64 - 1
        mask[mask] = (self._rows[mask] == infinity).all(axis=1)
        return mask

    def xy(self) -> tuple[FieldArray, FieldArray]:
        if (zeros := self.is_zero()).any():
            raise ValueError(
                f"point {zeros.argmax()} is infinity, which has no coordinates; select with "
                "is_zero() first"
            )
        return self._coordinates()

    def _coordinates(self) -> tuple[FieldArray, FieldArray]:
        """(0, 0) at infinity."""
        field = self.curve().base_field()
        if isinstance(self._rows, list):
            pairs = [P._xy or (field(0), field(0)) for P in self._rows]
            x, y = (pack(field, [pair[i] for pair in pairs]) for i in range(2))
        else:
            x, y = np.hsplit(np.where(self.is_zero()[:, None], np.uint64(0), self._rows), 2)
        return make_field_array(field, x.copy()), make_field_array(field, y.copy())

    def to_numpy(self) -> Any:
        """Along the second axis (x, y, 1), or (0, 1, 0) for infinity, as `FieldArray` has each."""
        shape, dtype = layout(self.curve().base_field())
        result = np.zeros((len(self), 3, *shape), dtype)
        for part in chunks(len(self)):
            points = self[part]
            result[part, 0], result[part, 1] = (c.to_numpy() for c in points._coordinates())
            constants, zeros = result[part].reshape(len(points), 3, -1)[:, :, 0], points.is_zero()
            constants[zeros, 1] = constants[~zeros, 2] = 1
        return result

    def frobenius(self, i: SupportsIndex = 1) -> PointArray:
        power = integer(i, "the power of the Frobenius map") % self.curve()._engine.degree
        return self._conjugates(power, negative=False)

    def __neg__(self) -> PointArray:
        return self._conjugates(0, negative=True)

    def _conjugates(self, power: int, negative: bool) -> PointArray:
        if (short := _native.short_conjugates(self, power, negative)) is not None:
            return short
        engine = self.curve()._engine
        if not engine.kernel or not engine.runs_compiled():
            return self._with([-P if negative else P.frobenius(power) for P in self._listed()])
        rows = np.empty_like(self._rows)
        _native.conjugate_points(engine.kernel, rows, self._rows, power, negative)
        return self._with(rows)

    def __add__(self, other: object) -> PointArray:
        short = short_sums(self, other, 1, 1)
        return self._plus(self._operand(other)) if short is None else short

    __radd__ = __add__

    def __sub__(self, other: object) -> PointArray:
        if (short := short_sums(self, other, 1, -1)) is not None:
            return short
        subtrahend = self._operand(other)
        return NotImplemented if subtrahend is None else self._plus(-subtrahend)

    def __rsub__(self, other: object) -> PointArray:
        short = short_sums(self, other, -1, 1)
        return (-self)._plus(self._operand(other)) if short is None else short

    def _plus(self, addend: PointArray | None) -> PointArray:
        if addend is None:
            return NotImplemented  # type: ignore[no-any-return]
        curve = self.curve()
        if curve._engine.kernel and curve._engine.runs_compiled():
            rows = self._new_rows(addend)
            _native.add_points(curve._engine.kernel, rows, self._rows, addend._rows)
        else:
            pairs = [(P._xy, Q._xy) for P, Q in self._beside(addend)]
            rows = [make_point(curve, xy) for xy in curve(0)._affine_group().add_affine(pairs)]
        return make_point_array(
            curve,
            rows,
            self._trace_zero and addend._trace_zero,
            self._prime_order and addend._prime_order,
        )

    def __mul__(self, scalars: Any) -> PointArray:
        """By one integer, or by one for each point."""
        short = short_products(PointArray, scalars, self, None)
        if type(short) is not tuple:
            return short  # type: ignore[no-any-return]
        from oefec.batches.many import planned_products

        return planned_products(short[0], self, None)

    __rmul__ = __mul__

    def sum(self) -> Point:
        short = short_sum(self)
        return self._dot(1) if short is None else short

    def _dot(self, other: Any) -> Point:
        from oefec.batches.multiscalar import multiscalar

        return multiscalar(other, self)

    def _operand(self, other: object) -> PointArray | None:
        if maybe_integer(other := unmasked(other)) == 0:
            other = self.curve()(0)
        if isinstance(other, Point):
            return self._own([other])
        if isinstance(other, PointArray) or (isinstance(other, np.ndarray) and other.ndim):
            self._check_length(other)
            return self._own(other)
        return None

    def _with(self, rows: Any) -> PointArray:
        return make_point_array(self._curve, rows, self._trace_zero, self._prime_order)

    def _select(self, index: Any) -> PointArray:
        return self._with(pick(self._packed if self._points is None else self._points, index))

    def _own(self, values: object) -> PointArray:
        return point_array(self.curve(), values)

    def _concatenated(self, parts: Sequence[PointArray]) -> PointArray:
        return make_point_array(
            self._curve,
            join([part._rows for part in parts]),
            all(part._trace_zero for part in parts),
            all(part._prime_order for part in parts),
        )

    def _is_foreign_item(self, value: object) -> bool:
        return isinstance(value, Point) and value._curve != self._curve

    def _item(self, index: int) -> Point:
        if self._points is not None:
            return self._points[index]
        curve = self.curve()
        assert curve._engine.kernel is not None
        point = make_point(curve, None, self._trace_zero or None, self._prime_order or None)
        _native.unpack_point(curve._engine.kernel, point, self._packed, index)
        return point

    def _is_stored_like(self, other: Array[Any]) -> bool:
        is_alike = isinstance(other, PointArray) and other._curve is self._curve
        return is_alike and not isinstance(self._rows, list)

    def __reduce__(self) -> Reduced:
        return stored("point-array", self._curve, self.to_numpy().tobytes() if self else b"")


def make_point_array(
    curve: EllipticCurve | None, rows: Any, trace_zero: bool = False, prime_order: bool = False
) -> PointArray:
    """From the kernel's rows, or from a list of the curve's own points."""
    array = PointArrayState.__new__(PointArray)
    array._curve, array._trace_zero, array._prime_order = curve, trace_zero, prime_order
    array._points, array._packed = (rows, None) if isinstance(rows, list) else (None, rows)
    if len(rows) <= _MOST_UNPACKED:
        array._points = array._listed()
    return array


def _infinity(curve: EllipticCurve) -> Any:
    assert curve._engine.kernel is not None
    return np.frombuffer(curve._engine.kernel.infinity, "u8")


def empty_rows(curve: EllipticCurve, count: int) -> Any:
    if curve._engine.kernel is None:
        return [None] * count
    size = len(_infinity(curve))
    room = np.empty(count * size + 8, "u8")  # so that points start on a cache line
    start = -room.ctypes.data % 64 // 8
    return room[start : start + count * size].reshape(count, size)


def point_array(curve: EllipticCurve, points: object) -> PointArray:
    """Of points of an equal curve, of pairs, or of NumPy's coordinates."""
    if isinstance(points, PointArray):
        if points._curve is curve:
            return points
        if points:
            curve._own_point(points[0])
            array = _from_numpy(curve, points.to_numpy(), is_trusted=True)
            return make_point_array(curve, array._rows, points._trace_zero)
    if isinstance(points := unmasked(points), np.ndarray) and points.dtype != object:
        return _from_numpy(curve, np.asarray(points))
    if not is_list_like(points):
        raise TypeError(f"an array is made from a list or from NumPy, not {type(points).__name__}")
    return _from_points(curve, points if type(points) is list else [*bounded(points, "points")])


def _from_points(curve: EllipticCurve, given: list[Any]) -> PointArray:
    kernel, rows = curve._engine.kernel, empty_rows(curve, len(given))
    if kernel and (known := _native.pack_points(kernel, curve, rows, given)):
        array = make_point_array(
            curve, given.copy() if len(given) <= _MOST_LISTED else rows, *known
        )
        array._packed = rows
        return array
    points = [curve._own_point(P) if isinstance(P, Point) else curve(unmasked(P)) for P in given]
    if kernel:
        return _from_points(curve, points)
    trace_zero = all(P._trace_zero for P in points)
    return make_point_array(curve, points, trace_zero, all(P._prime_order for P in points))


def _from_numpy(curve: EllipticCurve, given: Any, is_trusted: bool = False) -> PointArray:
    if given.ndim < 2 or given.shape[1] not in (2, 3):
        raise ValueError(
            f"the coordinates have the shape {given.shape}, and not (n, 2, m) or (n, 3, m)"
        )
    rows = empty_rows(curve, len(given))
    for part in chunks(len(given)):
        x, y, *z = (field_array(curve.base_field(), c) for c in given[part].swapaxes(0, 1))
        zeros = z[0].is_zero() if z else np.zeros(len(x), bool)
        if not is_trusted:
            _check_points(curve, x, y, z, zeros, part.start)
        rows[part] = _joined(curve, x, y, zeros)
    return make_point_array(curve, rows)


def from_coordinates(
    curve: EllipticCurve, xs: Iterable[object], ys: Iterable[object]
) -> PointArray:
    x, y = (field_array(curve.base_field(), values) for values in (xs, ys))
    x._check_length(y)
    rows = empty_rows(curve, len(x))
    for part in chunks(len(x)):
        zeros = np.zeros(len(x[part]), bool)
        _check_points(curve, x[part], y[part], [], zeros, part.start)
        rows[part] = _joined(curve, x[part], y[part], zeros)
    return make_point_array(curve, rows)


def _check_points(
    curve: EllipticCurve, x: FieldArray, y: FieldArray, z: list[FieldArray], zeros: Any, first: int
) -> None:
    E = curve._equation
    with as_check():
        is_right = ((y + E.cross_terms(x)) * y - E.right_side(x)).is_zero()
        if z:
            is_right = np.where(zeros, x.is_zero() & ~y.is_zero(), is_right & (z[0] - 1).is_zero())
    if not is_right.all():
        forms = "; a triple is (x, y, 1) or (0, 1, 0)" * len(z)
        raise ValueError(f"point {first + is_right.argmin()} is not on the curve {curve}{forms}")


def _joined(curve: EllipticCurve, x: FieldArray, y: FieldArray, zeros: Any) -> Any:
    if curve._engine.kernel is None:
        triples = zip(x, y, zeros, strict=True)
        return [make_point(curve, None if zero else (u, v)) for u, v, zero in triples]
    return np.where(zeros[:, None], _infinity(curve), np.hstack([x._rows, y._rows]))


@restores("point-array")
def _restore(curve: EllipticCurve | None, coordinates: bytes) -> PointArray:
    if curve is None:
        return make_point_array(None, [])
    shape, dtype = layout(curve.base_field())
    given = np.frombuffer(coordinates, dtype).reshape(-1, 3, *shape)
    return _from_numpy(curve, given, is_trusted=True)
