"""Operations on all the elements of an array, which are the rows of coefficient_rows.py."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from oefec._base.array import beside, room_for_pairs
from oefec._base.lazy_numpy import np
from oefec._core import _native
from oefec.arithmetic.choices import choose_power
from oefec.arithmetic.element import FieldElement
from oefec.backends.coefficient_rows import pack, unpack
from oefec.backends.native_field import NativeField
from oefec.backends.reference_field import ReferenceField


class ReferenceRows:
    """An element at a time."""

    def __init__(self, backend: ReferenceField) -> None:
        self._backend, self._representation = backend, backend.representation

    def _elements(self, rows: Any) -> list[FieldElement]:
        return [unpack(self._representation, rows, i) for i in range(len(rows))]

    def _rows(self, elements: Iterable[FieldElement]) -> Any:
        return pack(self._representation, [*elements])

    def combine(self, operation: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        """By operator.add, sub or mul. A single row stands for all."""
        pairs = beside(self._elements(first), self._elements(second))
        return self._rows(operation(a, b) for a, b in pairs)

    def inverses(self, rows: Any) -> Any:
        return self._rows(self._backend.inverses(self._elements(rows)))

    def frobenius(self, rows: Any, power: int) -> Any:
        return self._rows(a.frobenius(power) for a in self._elements(rows))

    def power(self, rows: Any, exponent: int) -> Any:
        """For an exponent from 0."""
        return self._rows(a**exponent for a in self._elements(rows))

    def are_squares(self, rows: Any) -> Any:
        """For odd p, as is `roots`."""
        return np.fromiter((a.is_square() for a in self._elements(rows)), bool, len(rows))

    def roots(self, rows: Any) -> Any:
        roots = enumerate(map(self._backend.root, self._elements(rows)))
        return self._rows(self._refuse(i) if root is None else root for i, root in roots)

    def _refuse(self, index: int) -> NoReturn:
        raise ValueError(
            f"element {index} is not a square in {self._representation.field}; select with "
            "is_square() first"
        )


class NativeRows(ReferenceRows):
    def __init__(self, backend: NativeField) -> None:
        super().__init__(backend)
        self._kernel = backend.kernel

    def combine(self, operation: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        rows = room_for_pairs(first, second)
        _native.combine_rows(self._kernel, operation.__name__, rows, first, second)
        return rows

    def inverses(self, rows: Any) -> Any:
        inverses = np.empty_like(rows)
        _native.invert_rows(self._kernel, inverses, rows)
        return inverses

    def frobenius(self, rows: Any, power: int) -> Any:
        return self._each("frobenius", rows, power=power)

    def power(self, rows: Any, exponent: int) -> Any:
        field = self._representation.field
        size = exponent and (exponent - 1) % (field.order() - 1) + 1
        prepared = _native.Exponent(self._kernel, size, choose_power(field, "auto", exponent, size))
        return self._each("power", rows, e=prepared)

    def are_squares(self, rows: Any) -> Any:
        return self._each("is_square", rows)[:, 0].astype(bool)

    def roots(self, rows: Any) -> Any:
        return self._each("sqrt", rows)

    def _each(self, operation: str, rows: Any, **options: Any) -> Any:
        results = np.empty_like(rows)
        failed = _native.elementwise(self._kernel, operation, results, rows, **options)
        return results if failed is None else self._refuse(failed)
