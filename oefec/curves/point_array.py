"""Arrays of points."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, maybe_integer
from oefec._base.array import Array, check_lengths, chunks, join
from oefec._base.lazy_numpy import np
from oefec._base.masks import unmasked
from oefec._base.threads import check_threads
from oefec._core._native import (
    RawArray,
    short_conjugates,
    short_products,
    short_sum,
    short_sums,
    short_total,
    unpack_points,
)
from oefec._stored import Reduced, restores, stored
from oefec.backends.coefficient_rows import layout
from oefec.batches import arrays
from oefec.batches.chains import FEWEST_FOR_CHAINS
from oefec.batches.many import planned_products
from oefec.batches.membership import are_in_subgroup
from oefec.batches.multiscalar import planned_total
from oefec.batches.native import batches_of
from oefec.curves.encodings import encode_array
from oefec.curves.point import Point
from oefec.engine.engine import Engine
from oefec.fields.field_array import FieldArray
from oefec.plans.known import OF_INFINITY, UNKNOWN, Known, known_of_all


class PointArray(RawArray, Array[Point]):
    """An array of points of one curve, whose operators work on all the points at once.

    `E.array` and `multiply_many` make one. It can be indexed, sliced and iterated over. `+` and `-`
    take another array or one point, and `*` takes one integer or one for each point.

    >>> from oefec import GF, EllipticCurve
    >>> E = EllipticCurve(GF(11), [1, 1])
    >>> points = E.array([(3, 8), (0, 1)])
    >>> points + E(3, 8)
    PointArray of 2: [(6, 6), (0, 10)]
    >>> points * [2, 7]
    PointArray of 2: [(6, 6), O]
    """

    __slots__ = ()

    def __init__(self, *_: object) -> None:
        raise TypeError("an array of points is made by E.array(points)")

    def _engine(self) -> Engine:
        if self.engine is None:
            raise ValueError("an array from an empty list has no curve; E.array([]) has one")
        return self.engine  # type: ignore[no-any-return]

    def curve(self) -> Any:
        """Returns the curve on which the points lie.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8)]).curve()
        y^2 = x^3 + x + 1 over GF(11)
        """
        return self._engine().curve

    def weierstrass(self) -> PointArray:
        """Returns the corresponding points on the curve's Weierstrass model, at no cost.

        >>> from oefec import GF, EdwardsCurve
        >>> EdwardsCurve(GF(13), 1, 2).array([(4, 4), (0, 1)]).weierstrass()
        PointArray of 2: [(2, 2), O]
        """
        return self.curve().weierstrass().array(self)  # type: ignore[no-any-return]

    @property
    def rows(self) -> Any:
        return arrays.rows_of(self)

    def __iter__(self) -> Iterator[Point]:
        return (P for part in chunks(len(self)) for P in arrays.points_of(self[part]))

    def is_zero(self) -> Any:
        """Returns a NumPy array of booleans that is true at each neutral point.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), 0]).is_zero().tolist()
        [False, True]
        """
        return arrays.are_zero(self)

    def xy(self) -> tuple[FieldArray, FieldArray]:
        """Returns all the x and all the y, each as a `FieldArray`.

        Raises:
            ValueError: One of the points is at infinity.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> x, y = E.array([(3, 8), (0, 1)]).xy()
        >>> list(x), list(y)
        ([3, 0], [8, 1])
        """
        self._engine()
        if (zeros := self.is_zero()).any():
            raise ValueError(
                f"point {zeros.argmax()} is infinity, which has no coordinates; select with "
                "is_zero() first"
            )
        return arrays.coordinates_of(self)

    def to_numpy(self, dtype: Any = None) -> Any:
        """Returns the coordinates as a NumPy array, which `E.array` reads back.

        The first axis runs over the points. The second holds (x, y, 1), or (0, 1, 0) for infinity.
        Each coordinate is laid out as in `FieldArray.to_numpy`.

        Args:
            dtype: Another of NumPy's integer types, which must hold p - 1.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), 0]).to_numpy().tolist()
        [[[3], [8], [1]], [[0], [1], [0]]]
        """
        self._engine()
        return arrays.to_numpy(self, dtype)

    def is_in_subgroup(self, *, threads: SupportsIndex | None = None) -> Any:
        """Returns a NumPy array of booleans with `Point.is_in_subgroup` of each point.

        Args:
            threads: The most threads that may share the work. By default there is one for each CPU.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), (2, 0), 0]).is_in_subgroup().tolist()
        [True, False, True]
        """
        return are_in_subgroup(self, threads)

    def to_bytes(self, compressed: bool | None = None, *, format: str = "sec1") -> list[bytes]:
        """Returns the list of the points' encodings, which `E.from_bytes` reads.

        Args:
            compressed: Whether to use the short form, as for `Point.to_bytes`.
            format: "sec1" for the SEC 1 standard, or "upstream" for the encoding of the curve's
                authors.

        >>> from oefec import GF, EllipticCurve
        >>> [data.hex() for data in EllipticCurve(GF(11), [1, 1]).array([(3, 8), 0]).to_bytes()]
        ['040308', '00']
        """
        return encode_array(self, compressed, format)

    def frobenius(self, i: SupportsIndex = 1) -> PointArray:
        """Returns the array of `P.frobenius(i)` for each point P.

        Args:
            i: How many times to apply the Frobenius map. It may be any integer.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11, 3), [1, 1])
        >>> P = E.generator()
        >>> E.array([P, 2 * P]).frobenius()[1] == 2 * P.frobenius()
        True
        """
        power = integer(i, "the power of the Frobenius map") % self._engine().facts.degree
        return self._conjugates(power, negative=False)

    def __neg__(self) -> PointArray:
        return self._conjugates(0, negative=True)

    def _conjugates(self, power: int, negative: bool) -> PointArray:
        if (short := short_conjugates(self, power, negative)) is not None:
            return short
        return self._with(batches_of(self._engine()).conjugates(self, power, negative), self.known)

    def __add__(self, other: object) -> PointArray:
        short = short_sums(self, other, 1, 1)
        return self._sums(self, self._operand(other)) if short is None else short

    __radd__ = __add__

    def __sub__(self, other: object) -> PointArray:
        if (short := short_sums(self, other, 1, -1)) is not None:
            return short
        subtrahend = self._operand(other)
        return NotImplemented if subtrahend is None else self._sums(self, -subtrahend)

    def __rsub__(self, other: object) -> PointArray:
        short = short_sums(self, other, -1, 1)
        return self._sums(-self, self._operand(other)) if short is None else short

    def _sums(self, first: PointArray, second: PointArray | None) -> PointArray:
        if second is None:
            return NotImplemented  # type: ignore[no-any-return]
        rows = batches_of(self._engine()).sums(first, second)
        return self._with(rows, known_of_all([first.known, second.known]))

    def __mul__(self, scalars: Any) -> PointArray:
        """By one integer, or by one for each point."""
        products = short_products(scalars, self, None)
        if type(products) is tuple:
            products = planned_products(products[0], self, None)
        return self if products is None else products

    __rmul__ = __mul__

    def sum(self, *, threads: SupportsIndex | None = None) -> Point:
        """Returns the sum of all the points.

        Args:
            threads: The most threads that may share the work. By default there is one for each CPU.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), (3, 8), (3, 3)]).sum()
        (3, 8)
        """
        check_threads(threads)
        is_long = len(self) >= FEWEST_FOR_CHAINS
        few: PointArray = batches_of(self.engine).summands(self, threads) if is_long else self
        short: Point | None = short_sum(few)
        return few.dot(1) if short is None else short

    def cumsum(self, *, threads: SupportsIndex | None = None) -> PointArray:
        """Returns the running sums, whose item i is the sum of the points 0 to i.

        Args:
            threads: The most threads that may share the work. By default there is one for each CPU.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), (3, 8), (3, 3)]).cumsum()
        PointArray of 3: [(3, 8), (6, 6), (3, 8)]
        """
        check_threads(threads)
        if not self:
            return self
        return self._with(batches_of(self._engine()).running_sums(self, threads), self.known)

    def dot(self, other: Any, *, threads: SupportsIndex | None = None) -> Point:
        """Returns the sum of k * P over the points and their scalars, as `multiscalar` does.

        Args:
            other: One integer for each point, or one for all.
            threads: The most threads that may share the work. By default there is one for each CPU.

        >>> from oefec import GF, EllipticCurve
        >>> E = EllipticCurve(GF(11), [1, 1])
        >>> E.array([(3, 8), (0, 1)]).dot([2, 3]), 2 * E(3, 8) + 3 * E(0, 1)
        ((0, 10), (0, 10))
        """
        total = short_total(other, self, threads)
        if type(total) is tuple:
            total = planned_total(total[0], self, threads, "auto", {})
        return total  # type: ignore[no-any-return]

    def _operand(self, other: object) -> PointArray | None:
        if maybe_integer(other := unmasked(other)) == 0:
            other = self._engine().point(None, OF_INFINITY)
        if isinstance(other, Point):
            return self.like([other])
        if isinstance(other, PointArray) or (isinstance(other, np.ndarray) and other.ndim):
            check_lengths(self, other)
            return self.like(other)
        return None

    def _with(self, rows: Any, known: Known) -> PointArray:
        return arrays.make_array(self._engine(), rows, known)  # type: ignore[no-any-return]

    def _select(self, index: Any) -> PointArray:
        return arrays.select(self, index)  # type: ignore[no-any-return]

    def like(self, values: object) -> PointArray:
        return arrays.point_array(self._engine(), values)  # type: ignore[no-any-return]

    def joined(self, parts: Sequence[PointArray]) -> PointArray:
        return self._with(join([part.rows for part in parts]), known_of_all(p.known for p in parts))

    def _is_foreign_item(self, value: object) -> bool:
        return isinstance(value, Point) and not (
            self.engine and value.engine.is_curve_of(self.engine)
        )

    def _item(self, index: int) -> Point:
        if self.listed is not None:
            return self.listed[index]  # type: ignore[no-any-return]
        return unpack_points(self.engine, self.packed[index : index + 1], self.known)[0]  # type: ignore[no-any-return]

    def _is_stored_like(self, other: Array[Any]) -> bool:
        is_alike = isinstance(other, PointArray) and other.engine is self.engine
        return is_alike and not isinstance(self.rows, list)

    def _equal_rows(self, other: Array[Any]) -> Any:
        return (self.rows == other.rows).all(axis=1)

    def __reduce__(self) -> Reduced:
        curve = self.engine and self.engine.curve
        return stored("point-array", curve, arrays.to_numpy(self).tobytes() if self else b"")


def array_without_curve() -> PointArray:
    """What an empty list of points gives."""
    array = RawArray.__new__(PointArray)
    array.engine, array.listed, array.packed, array.known = None, [], None, UNKNOWN
    return array


@restores("point-array")
def _restore(curve: Any, coordinates: bytes) -> PointArray:
    if curve is None:
        return array_without_curve()
    shape, dtype = layout(curve.base_field())
    given = np.frombuffer(coordinates, dtype).reshape(-1, 3, *shape)
    return arrays.from_numpy(curve.engine, given, is_trusted=True)  # type: ignore[no-any-return]
