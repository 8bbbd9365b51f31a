"""Arrays of field elements."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, is_list_like, is_numpy_vector, maybe_integer, scalar
from oefec._base.array import CHUNK, Array, check_lengths, chunks
from oefec._base.counting import uncounted
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked
from oefec._base.threads import check_threads
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.conjugates import lies_in
from oefec.arithmetic.element import FieldElement, common_field
from oefec.arithmetic.element_questions import subfield_of
from oefec.backends.coefficient_rows import (
    are_zero,
    from_coefficients,
    joined,
    layout,
    pack,
    select,
    to_coefficients,
    unpack,
)
from oefec.backends.field import BackedField
from oefec.backends.field_rows import ReferenceRows

_READ_AHEAD = 64  # elements, which is a multiple of any lanes


class FieldArray(Array[FieldElement]):
    """An immutable sequence of elements of one field, made by `Field.array`.

    The operators work element by element. The other operand may be an array of the same length, one
    element or one integer. An index gives an element. A slice, a mask or a NumPy array of indices
    gives another array.

    >>> from oefec import GF
    >>> a = GF(7, 2).array([[1, 2], [3, 0]])
    >>> (a * a + 1).to_numpy().tolist()
    [[0, 4], [3, 0]]
    """

    __slots__ = ("_field", "rows")

    rows: Any
    _field: BackedField

    def __init__(self, *_: object) -> None:
        raise TypeError("an array of elements is made by F.array(values)")

    @classmethod
    def from_rows(cls, field: BackedField, rows: Any) -> FieldArray:
        """Unchecked, for the layers below."""
        array = cls.__new__(cls)
        array._field, array.rows = field, rows  # noqa: SLF001
        return array

    def parent(self) -> BackedField:
        """Returns the field of the elements.

        >>> from oefec import GF
        >>> GF(7).array([2, 3]).parent()
        GF(7)
        """
        return self._field

    def __len__(self) -> int:
        return len(self.rows)

    def __iter__(self) -> Iterator[FieldElement]:
        return (a for part in chunks(len(self), _READ_AHEAD) for a in unpack(self.rows, part))

    def _backend(self) -> ReferenceRows:
        return self._field.backends.rows.now()

    def to_numpy(self, dtype: Any = None) -> Any:
        """Returns the coordinates of the n elements as a NumPy array, constant first.

        It has the shape (n, m) and the type uint64, or uint8 for p = 2. For p above 2^64 it has the
        shape (n, m, words), with the least significant word first.

        Args:
            dtype: Another of NumPy's integer types, which must hold p - 1.

        >>> from oefec import GF
        >>> GF(2**31 - 1).array([1, -1]).to_numpy(dtype="uint32")
        array([[         1],
               [2147483646]], dtype=uint32)
        """
        return to_coefficients(self._field.backends.representation, self.rows, dtype)

    def is_zero(self) -> Any:
        """Tells for each element whether it is zero, as a NumPy array of booleans.

        >>> from oefec import GF
        >>> GF(7).array([0, 3, 7]).is_zero()
        array([ True, False,  True])
        """
        return are_zero(self.rows)

    def is_square(self, *, threads: SupportsIndex | None = None) -> Any:
        """Tells for each element whether it is a square, as a NumPy array of booleans.

        Args:
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).is_square()
        array([ True, False,  True])
        """
        if self._field.characteristic() == 2:
            check_threads(threads)
            return np.ones(len(self), bool)
        return self._backend().are_squares(self.rows, threads)

    def inverse(self) -> FieldArray:
        """Returns the inverses, by Montgomery's trick. A zero raises `ZeroDivisionError`.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).inverse()
        FieldArray of 3: [4, 5, 2]
        """
        _refuse_zeros(self.is_zero())
        return self._with(self._backend().inverses(self.rows))

    def sqrt(self, *, threads: SupportsIndex | None = None) -> FieldArray:
        """Returns the square root of each element, as `FieldElement.sqrt` chooses it.

        An element that is not a square raises `ValueError`.

        Args:
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(7).array([1, 2, 4]).sqrt()
        FieldArray of 3: [1, 3, 2]
        """
        if self._field.characteristic() == 2:
            check_threads(threads)
            return self.frobenius(-1)
        return self._with(self._backend().roots(self.rows, threads))

    def frobenius(self, i: SupportsIndex = 1) -> FieldArray:
        """Returns each element to the power p^i.

        Args:
            i: Any integer.

        >>> from oefec import GF
        >>> GF(7, 2).array(["x", "x + 1"]).frobenius()
        FieldArray of 2: [6*x, 6*x + 1]
        """
        power = integer(i, "the power of the Frobenius map") % self._field.degree()
        return self._with(self._backend().frobenius(self.rows, power))

    def sum(self, *, threads: SupportsIndex | None = None) -> FieldElement:
        """Returns the sum of the elements.

        Args:
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).sum()
        2
        """
        return self._total(operator.add, None, threads)

    def prod(self, *, threads: SupportsIndex | None = None) -> FieldElement:
        """Returns the product of the elements.

        Args:
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).prod()
        3
        """
        return self._total(operator.mul, None, threads)

    def dot(self, other: Any, *, threads: SupportsIndex | None = None) -> Any:
        """Returns the sum of the products of these elements with as many other values.

        Args:
            other: Another array, a list, or a NumPy array of integers. With a `PointArray`, the
                result is `multiscalar(self, other)`.
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(101).array([2, 3, 4]).dot([1, 10, 2])
        40
        """
        if isinstance(other, Array) and not isinstance(other, FieldArray):
            return other.dot(self, threads=threads)
        if isinstance(other, list | tuple):
            other = np.fromiter(other, object, len(other))
        self = self.widened(other)
        if (factors := self._operand(self._as_factor(unmasked(other)))) is None:
            raise TypeError(
                f"dot needs an array of elements or integers, not {type(other).__name__}"
            )
        if len(factors) != len(self):
            return self.sum(threads=threads) * factors[0]
        return self._total(operator.add, factors.rows, threads)

    def _total(
        self, operation: Callable[[Any, Any], Any], factors: Any, threads: object
    ) -> FieldElement:
        if not self:
            check_threads(threads)
            return self._field(int(operation is operator.mul))
        return self._backend().total(operation, self.rows, factors, threads)

    def cumsum(self) -> FieldArray:
        """Returns the running sums, of which entry i is the sum of the elements 0 to i.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).cumsum()
        FieldArray of 3: [2, 5, 2]
        """
        return self._with(self._backend().running_totals(operator.add, self.rows))

    def cumprod(self) -> FieldArray:
        """Returns the running products, of which entry i is the product of the elements 0 to i.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 4]).cumprod()
        FieldArray of 3: [2, 6, 3]
        """
        return self._with(self._backend().running_totals(operator.mul, self.rows))

    def norm(self, over: object = None, *, threads: SupportsIndex | None = None) -> FieldArray:
        """Returns the norm of each element, which is the product of its conjugates.

        Args:
            over: The subfield to take the norms to, as for `FieldElement.norm`. By default they go
                to GF(p), and are given as constants of this field.
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> GF(7, 2).array([[1, 2], [3, 0]]).norm()
        FieldArray of 2: [3, 2]
        """
        return self._conjugate_totals(operator.mul, over, threads)

    def trace(self, over: object = None, *, threads: SupportsIndex | None = None) -> FieldArray:
        """Returns the trace of each element, which is the sum of its conjugates.

        Args:
            over: The subfield to take the traces to, as for `norm`.
            threads: The most threads to use. By default there is one for each CPU.

        >>> from oefec import GF
        >>> traces = GF(7, 2).array([[1, 2], [3, 0]]).trace(GF(7))
        >>> traces, traces.parent()
        (FieldArray of 2: [2, 6], GF(7))
        """
        return self._conjugate_totals(operator.add, over, threads)

    def _conjugate_totals(
        self, operation: Callable[[Any, Any], Any], over: object, threads: object
    ) -> FieldArray:
        subfield, degree = subfield_of(self._field, 1 if over is None else over)
        totals = self._with(self._backend().conjugate_totals(operation, self.rows, degree, threads))
        are_constants = subfield.degree() == 1 < self._field.degree()
        array: FieldArray = subfield.array(totals.to_numpy()[:, :1] if are_constants else totals)
        return array

    def __pow__(self, exponent: Any) -> FieldArray:
        """By one integer, or by NumPy's, one for each element."""
        if isinstance(exponent := unmasked(exponent), np.ndarray) and exponent.ndim:
            return self._powers(exponent)
        e = scalar(exponent, "the exponent")
        if e < 0:
            return self.inverse() ** -e
        return self._with(self._backend().power(self.rows, e))

    def _powers(self, exponents: Any) -> FieldArray:
        if exponents.ndim != 1:
            raise ValueError(f"the exponents must have one axis, not the shape {exponents.shape}")
        check_lengths(self, exponents)
        numbers = [scalar(e, f"exponent {i}") for i, e in enumerate(exponents.tolist())]
        _refuse_zeros(self.is_zero() & (exponents < 0))
        return self._of(map(operator.pow, self, numbers))

    def __add__(self, other: object) -> FieldArray:
        return self._combine(operator.add, other)

    def __sub__(self, other: object) -> FieldArray:
        return self._combine(operator.sub, other)

    def __mul__(self, other: object) -> FieldArray:
        factor = other if type(other) is FieldArray else self._as_factor(unmasked(other))
        return self._combine(operator.mul, factor)

    __radd__, __rmul__ = __add__, __mul__

    def _as_factor(self, other: Any) -> Any:
        """An integer factor is a repeated sum, which is not ambiguous in characteristic 2."""
        if self._field.characteristic() != 2:
            return other
        if (number := maybe_integer(other)) is not None:
            return number % 2
        if not isinstance(other, np.ndarray) or other.ndim != 1:
            return other
        if other.dtype == object:
            return np.fromiter(map(self._as_factor, other), object, len(other))
        return other % 2 if other.dtype.kind in "iu" else other

    def __rsub__(self, other: object) -> FieldArray:
        return self._combine(operator.sub, other, is_reflected=True)

    def __neg__(self) -> FieldArray:
        return 0 - self

    def __truediv__(self, other: object) -> FieldArray:
        self = self.widened(other)
        divisor = self._operand(other)
        return (
            NotImplemented
            if divisor is None
            else self._apply(operator.mul, self, divisor.inverse())
        )

    def __rtruediv__(self, other: object) -> FieldArray:
        self = self.widened(other)
        dividend = self._operand(other)
        if dividend is None:
            return NotImplemented
        return self._apply(operator.mul, self.inverse(), dividend)

    def _operand(self, other: object) -> FieldArray | None:
        other = unmasked(other)
        if isinstance(other, FieldArray | np.ndarray) and maybe_integer(other) is None:
            check_lengths(self, operand := field_array(self._field, other))
            return operand
        if not isinstance(other, FieldElement) and maybe_integer(other) is None:
            return None
        return self._of([self._field(other)])

    def widened(self, other: object) -> FieldArray:
        """Itself, in the other's field if that is an extension."""
        if not isinstance(other, FieldArray | FieldElement) or other.parent() is self._field:
            return self
        array: FieldArray = common_field(self._field, other.parent()).array(self)
        return array

    def eq(self, other: Any) -> Any:
        """Tells for each element whether it equals another value, as a NumPy array of booleans.

        Between two arrays, the operator `==` instead gives one bool for the whole.

        Args:
            other: An array of the same length, one element or one integer.

        >>> from oefec import GF
        >>> GF(7).array([2, 3, 9]).eq(2)
        array([ True, False,  True])
        """
        return Array.eq(self.widened(other) if isinstance(other, FieldArray) else self, other)

    def _combine(
        self, operation: Callable[[Any, Any], Any], other: object, is_reflected: bool = False
    ) -> FieldArray:
        field, rows = self._field, self.rows
        if type(other) is FieldArray and other.parent() is field and len(other.rows) == len(rows):
            left, right = (other.rows, rows) if is_reflected else (rows, other.rows)
            return from_rows(field, field.backends.rows.now().combine(operation, left, right))
        self = self.widened(other)
        operand = self._operand(other)
        if operand is None:
            return NotImplemented  # type: ignore[no-any-return]
        return self._apply(operation, *((operand, self) if is_reflected else (self, operand)))

    def _apply(
        self, operation: Callable[[Any, Any], Any], left: FieldArray, right: FieldArray
    ) -> FieldArray:
        return self._with(self._backend().combine(operation, left.rows, right.rows))

    def _of(self, elements: Iterable[FieldElement]) -> FieldArray:
        return self._with(pack(self._field.backends.representation, list(elements)))

    def _with(self, rows: Any) -> FieldArray:
        return from_rows(self._field, rows)

    def _select(self, index: Any) -> FieldArray:
        return self._with(select(self.rows, index))

    def like(self, values: object) -> FieldArray:
        return field_array(self._field, values)

    def joined(self, parts: Sequence[FieldArray]) -> FieldArray:
        return self._with(
            joined(self._field.backends.representation, [part.rows for part in parts])
        )

    def _is_foreign_item(self, value: object) -> bool:
        return isinstance(value, FieldElement) and value.parent() != self._field

    def _item(self, index: int) -> FieldElement:
        return unpack(self.rows, slice(index, index + 1))[0]

    def _is_stored_like(self, other: Array[Any]) -> bool:
        is_alike = isinstance(other, FieldArray) and other.parent() is self._field
        return is_alike and not isinstance(self.rows, list)

    def _equal_rows(self, other: Array[Any]) -> Any:
        return are_zero(self.rows.combine("sub", other.rows))

    def __reduce__(self) -> Reduced:
        return stored("field-array", self._field, self.to_numpy().tobytes())


def _refuse_zeros(is_zero: Any) -> None:
    if is_zero.any():
        raise ZeroDivisionError(f"element {is_zero.argmax()} is zero, which has no inverse")


from_rows = FieldArray.from_rows


def holds_rows(value: Any) -> bool:
    """Whether it is an array of elements, or one of NumPy's with a row for each item."""
    return isinstance(value, FieldArray) or (is_numpy_vector(value) and value.ndim > 1)


def _embedded(array: FieldArray, field: BackedField) -> FieldArray:
    """In an extension: each coordinate is an array of constants, by which to scale an image."""
    small, coordinates = array.parent(), array.to_numpy()
    total = field_array(field, coordinates[:, :1])
    with uncounted():
        for i in range(1, small.degree()):
            image = field(small.from_integer(small.characteristic() ** i))
            total += field_array(field, coordinates[:, i : i + 1]) * image
    return total


def field_array(field: BackedField, values: object) -> FieldArray:
    representation = field.backends.representation
    given: Any = values
    if type(given) is np.ndarray and not given.dtype.hasobject:  # first, as it must be quick
        return from_rows(field, from_coefficients(representation, values))
    if isinstance(values, FieldArray):
        if values.parent() is field:
            return values
        if lies_in(values.parent(), field):
            return _embedded(values, field)
        if lies_in(field, values.parent()):
            return field_array(field, [*values])
        if values.parent() != field:
            raise TypeError(
                f"cannot mix arrays of two different fields, {field} and {values.parent()}"
            )
        values = values.to_numpy()
    if isinstance(values := unmasked(values), np.ndarray) and values.dtype != object:
        return from_rows(field, from_coefficients(representation, np.asarray(values)))
    if not is_list_like(values):
        raise TypeError(f"an array is made from a list or from NumPy, not {type(values).__name__}")
    elements = map(field, map(unmasked, bounded(values, "values")))
    parts = [pack(representation, [*islice(elements, CHUNK)])]
    while len(parts[-1]) == CHUNK:
        parts.append(pack(representation, [*islice(elements, CHUNK)]))
    return from_rows(field, joined(representation, parts))


@restores("field-array")
def _restore(field: BackedField, coefficients: bytes) -> FieldArray:
    shape, dtype = layout(field)
    return field_array(field, np.frombuffer(coefficients, dtype).reshape(-1, *shape))
