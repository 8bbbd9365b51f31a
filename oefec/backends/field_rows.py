"""Operations on all the elements of an array, which are the rows of coefficient_rows.py."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn

from oefec._base.array import beside
from oefec._base.lazy_numpy import np
from oefec._core import _native
from oefec.arithmetic.chains import binary_power
from oefec.arithmetic.choices import choose_power
from oefec.arithmetic.element import FieldElement
from oefec.backends.coefficient_rows import pack, unpack
from oefec.backends.native_field import NativeField
from oefec.backends.reference_field import ReferenceField

_FEWEST_FOR_A_CHAIN = 128  # elements, from which a call for each product costs less than it saves


class ReferenceRows:
    """An element at a time."""

    def __init__(self, backend: ReferenceField) -> None:
        self._backend, self._representation = backend, backend.representation

    def _rows(self, elements: Iterable[FieldElement]) -> Any:
        return pack(self._representation, [*elements])

    def combine(self, operation: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        """By operator.add, sub or mul. A single row stands for all."""
        pairs = beside(unpack(first), unpack(second))
        return self._rows(operation(a, b) for a, b in pairs)

    def inverses(self, rows: Any) -> Any:
        return self._rows(self._backend.inverses(unpack(rows)))

    def frobenius(self, rows: Any, power: int) -> Any:
        return self._rows(a.frobenius(power) for a in unpack(rows))

    def power(self, rows: Any, exponent: int) -> Any:
        """For an exponent from 0."""
        return self._rows(a**exponent for a in unpack(rows))

    def are_squares(self, rows: Any) -> Any:
        """For odd p, as is `roots`."""
        return np.fromiter((a.is_square() for a in unpack(rows)), bool, len(rows))

    def roots(self, rows: Any) -> Any:
        roots = enumerate(map(self._backend.root, unpack(rows)))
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
        return first.combine(operation.__name__, second)

    def inverses(self, rows: Any) -> Any:
        return rows.inverses()

    def frobenius(self, rows: Any, power: int) -> Any:
        return rows.frobenius(power)

    def power(self, rows: Any, exponent: int) -> Any:
        field = self._representation.field
        size = exponent and (exponent - 1) % (field.order() - 1) + 1
        if size and self._kernel.lanes > 1 and len(rows) >= _FEWEST_FOR_A_CHAIN:
            return binary_power(lambda a, b: a.combine("mul", b), rows, size)
        algorithm = choose_power(field, "auto", exponent, size)
        return rows.power(_native.Exponent(self._kernel, size, algorithm))

    def are_squares(self, rows: Any) -> Any:
        return np.frombuffer(rows.squares(), bool)

    def roots(self, rows: Any) -> Any:
        roots = rows.roots()
        return self._refuse(roots) if isinstance(roots, int) else roots
