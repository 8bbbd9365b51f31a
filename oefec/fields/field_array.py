"""Arrays of field elements."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, is_list_like, maybe_integer, scalar
from oefec._base.array import CHUNK, Array, join, pick
from oefec._base.counting import is_counting
from oefec._base.lazy_numpy import np
from oefec._base.listing import bounded
from oefec._base.masks import unmasked
from oefec._core import _native
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.choices import choose_power
from oefec.arithmetic.element import FieldElement
from oefec.backends.coefficient_rows import from_coefficients, layout, pack, to_coefficients
from oefec.fields.field import Field


class FieldArray(Array[FieldElement]):
    """Made by `F.array`. Operators work element by element, also with one element or integer.

    >>> from oefec import GF
    >>> a = GF(7, 2).array([[1, 2], [3, 0]])
    >>> (a * a + 1).to_numpy().tolist()
    [[0, 4], [3, 0]]
    """

    __slots__ = ("_field", "_rows")

    _field: Field
    _rows: Any

    def __init__(self, *_: object) -> None:
        raise TypeError("an array of elements is made by F.array(values)")

    def parent(self) -> Field:
        return self._field

    def __len__(self) -> int:
        return len(self._rows)

    def to_numpy(self) -> Any:
        """The coefficients, constant first: (n, m) of uint64, or of uint8 for p = 2; for p above
        2^64, (n, m, words) with the least significant word first."""
        return to_coefficients(self._field, self._rows)

    def is_zero(self) -> Any:
        """A NumPy array of booleans, as is that of `is_square`."""
        if self._field._kernel:
            return ~self._rows.any(axis=1)
        return ~np.fromiter(map(bool, self._rows), bool, len(self))

    def is_square(self) -> Any:
        if not self._runs_compiled() or self._field.characteristic() == 2:
            return np.fromiter((a.is_square() for a in self), bool, len(self))
        return self._compiled("is_square")._rows[:, 0].astype(bool)

    def inverse(self) -> FieldArray:
        """By Montgomery's trick."""
        _refuse_zeros(self.is_zero())
        if not self._runs_compiled():
            return self._of(self._field.inverses(self))
        rows = np.empty_like(self._rows)
        _native.invert_rows(self._kernel, rows, self._rows)
        return self._with(rows)

    def sqrt(self) -> FieldArray:
        """For each the root with the smaller `to_integer()`."""
        if self._field.characteristic() == 2:
            return self.frobenius(-1)
        if self._runs_compiled():
            return self._compiled("sqrt")
        return self._of(a._root(None) or self._zero_or_refusal(i) for i, a in enumerate(self))

    def _zero_or_refusal(self, index: int) -> FieldElement:
        if self[index]:
            raise ValueError(
                f"element {index} is not a square in {self._field}; select with is_square() first"
            )
        return self[index]

    def frobenius(self, i: SupportsIndex = 1) -> FieldArray:
        power = integer(i, "the power of the Frobenius map") % self._field.degree()
        if self._runs_compiled():
            return self._compiled("frobenius", power=power)
        return self._of(a.frobenius(power) for a in self)

    def sum(self) -> FieldElement:
        return self._fold(operator.add) if self else self._field(0)

    def prod(self) -> FieldElement:
        return self._fold(operator.mul) if self else self._field(1)

    def _fold(self, operation: Callable[[Any, Any], FieldElement]) -> FieldElement:
        """One half with the other, so that the kernel is called once for each halving."""
        if len(self) == 1:
            return self[0]
        half = len(self) // 2
        total = self[:half]._apply(operation, self[half : 2 * half])._fold(operation)
        return operation(total, self[-1]) if len(self) % 2 else total

    def _dot(self, other: Any) -> FieldElement:
        return self.__mul__(other).sum()

    def __pow__(self, exponent: Any) -> FieldArray:
        """By one integer, or by NumPy's, one for each element."""
        if isinstance(exponent := unmasked(exponent), np.ndarray) and exponent.ndim:
            return self._powers(exponent)
        e = scalar(exponent, "the exponent")
        if e < 0:
            return self.inverse() ** -e
        if not self._runs_compiled():
            return self._of(a**e for a in self)
        size = e and (e - 1) % (self._field.order() - 1) + 1
        prepared = _native.Exponent(self._kernel, size, choose_power(self._field, "auto", e, size))
        return self._compiled("power", e=prepared)

    def _powers(self, exponents: Any) -> FieldArray:
        if exponents.ndim != 1:
            raise ValueError(f"the exponents must have one axis, not the shape {exponents.shape}")
        self._check_length(exponents)
        numbers = [scalar(e, f"exponent {i}") for i, e in enumerate(exponents.tolist())]
        _refuse_zeros(self.is_zero() & (exponents < 0))
        return self._of(map(operator.pow, self, numbers))

    def __add__(self, other: object) -> FieldArray:
        return self._combine(operator.add, other)

    def __sub__(self, other: object) -> FieldArray:
        return self._combine(operator.sub, other)

    def __mul__(self, other: object) -> FieldArray:
        return self._combine(operator.mul, self._as_factor(unmasked(other)))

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
        divisor = self._operand(other)
        return NotImplemented if divisor is None else self._apply(operator.mul, divisor.inverse())

    def __rtruediv__(self, other: object) -> FieldArray:
        dividend = self._operand(other)
        return NotImplemented if dividend is None else self.inverse()._apply(operator.mul, dividend)

    def _operand(self, other: object) -> FieldArray | None:
        other = unmasked(other)
        if isinstance(other, FieldArray | np.ndarray) and maybe_integer(other) is None:
            self._check_length(operand := field_array(self._field, other))
            return operand
        if isinstance(other, FieldElement):
            self._field._require_own(other)
        elif maybe_integer(other) is None:
            return None
        return self._of([self._field(other)])

    def _combine(
        self, operation: Callable[[Any, Any], Any], other: object, is_reflected: bool = False
    ) -> FieldArray:
        operand = self._operand(other)
        if operand is None:
            return NotImplemented  # type: ignore[no-any-return]
        return operand._apply(operation, self) if is_reflected else self._apply(operation, operand)

    def _apply(self, operation: Callable[[Any, Any], Any], other: FieldArray) -> FieldArray:
        if self._runs_compiled():
            rows = self._new_rows(other)
            _native.combine_rows(self._kernel, operation.__name__, rows, self._rows, other._rows)
            return self._with(rows)
        return self._of(operation(a, b) for a, b in self._beside(other))

    def _runs_compiled(self) -> bool:
        return self._field._kernel is not None and not is_counting()

    @property
    def _kernel(self) -> _native.FieldKernel:
        assert self._field._kernel is not None
        return self._field._kernel

    def _compiled(self, name: str, **options: Any) -> FieldArray:
        rows = np.empty_like(self._rows)
        failed = _native.elementwise(self._kernel, name, rows, self._rows, **options)
        if failed is not None:
            self._zero_or_refusal(failed)
        return self._with(rows)

    def _of(self, elements: Iterable[FieldElement]) -> FieldArray:
        return self._with(pack(self._field, list(elements)))

    def _with(self, rows: Any) -> FieldArray:
        return make_field_array(self._field, rows)

    def _select(self, index: Any) -> FieldArray:
        return self._with(pick(self._rows, index))

    def _own(self, values: object) -> FieldArray:
        return field_array(self._field, values)

    def _concatenated(self, parts: Sequence[FieldArray]) -> FieldArray:
        return self._with(join([part._rows for part in parts]))

    def _is_foreign_item(self, value: object) -> bool:
        return isinstance(value, FieldElement) and value._field != self._field

    def _item(self, index: int) -> FieldElement:
        kernel = self._field._kernel
        return _native.unpack_element(kernel, self._rows, index) if kernel else self._rows[index]

    def _is_stored_like(self, other: Array[Any]) -> bool:
        is_alike = isinstance(other, FieldArray) and other._field is self._field
        return is_alike and self._field._kernel is not None

    def __reduce__(self) -> Reduced:
        return stored("field-array", self._field, self.to_numpy().tobytes())


def _refuse_zeros(is_zero: Any) -> None:
    if is_zero.any():
        raise ZeroDivisionError(f"element {is_zero.argmax()} is zero, which has no inverse")


def make_field_array(field: Field, rows: Any) -> FieldArray:
    array = object.__new__(FieldArray)
    array._field, array._rows = field, rows
    return array


def field_array(field: Field, values: object) -> FieldArray:
    if isinstance(values, FieldArray):
        if values._field is field:
            return values
        if values._field != field:
            raise TypeError(
                f"cannot mix arrays of two different fields, {field} and {values._field}"
            )
        values = values.to_numpy()
    if isinstance(values := unmasked(values), np.ndarray) and values.dtype != object:
        return make_field_array(field, from_coefficients(field, np.asarray(values)))
    if not is_list_like(values):
        raise TypeError(f"an array is made from a list or from NumPy, not {type(values).__name__}")
    elements = map(field, map(unmasked, bounded(values, "values")))
    parts = [pack(field, [*islice(elements, CHUNK)])]
    while len(parts[-1]) == CHUNK:
        parts.append(pack(field, [*islice(elements, CHUNK)]))
    return make_field_array(field, join(parts))


@restores("field-array")
def _restore(field: Field, coefficients: bytes) -> FieldArray:
    shape, dtype = layout(field)
    return field_array(field, np.frombuffer(coefficients, dtype).reshape(-1, *shape))
