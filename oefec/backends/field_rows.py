"""Operations on all the elements of an array, which are the rows of coefficient_rows.py."""

import operator
from collections.abc import Callable, Iterable
from functools import partial, reduce
from itertools import accumulate
from typing import Any, NoReturn, TypeVar

from propcache.api import cached_property

from oefec._base.array import beside
from oefec._base.lazy_numpy import np
from oefec._base.threads import check_threads, in_parts
from oefec._core import _native
from oefec.arithmetic.bits import reduced_echelon
from oefec.arithmetic.chains import binary_power
from oefec.arithmetic.choices import Choices, choose_power
from oefec.arithmetic.conjugates import relative_norm, relative_trace
from oefec.arithmetic.element import FieldElement
from oefec.backends.coefficient_rows import are_zero, from_coefficients, pack, unpack
from oefec.backends.native_field import NativeField
from oefec.backends.reference_field import ReferenceField

_FEWEST_FOR_A_CHAIN = 128  # elements, from which a call for each product costs less than it saves
_FEWEST_FOR_LANE_ROOTS = 16
_Operation = Callable[[Any, Any], Any]
_Result = TypeVar("_Result")


class ReferenceRows:
    """An element at a time, on one thread."""

    def __init__(self, backend: ReferenceField) -> None:
        self._backend, self._representation = backend, backend.representation

    def _rows(self, elements: Iterable[FieldElement]) -> Any:
        return pack(self._representation, [*elements])

    def combine(self, operation: _Operation, first: Any, second: Any) -> Any:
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

    def total(
        self, operation: _Operation, rows: Any, factors: Any, threads: object
    ) -> FieldElement:
        """By operator.add or mul, of at least one row. Unless the factors are None, there is one
        for each row."""
        check_threads(threads)
        terms = unpack(rows)
        if factors is not None:
            terms = [*map(operator.mul, terms, unpack(factors))]
        return reduce(operation, terms)

    def running_totals(self, operation: _Operation, rows: Any) -> Any:
        return self._rows(accumulate(unpack(rows), operation))

    def conjugate_totals(
        self, operation: _Operation, rows: Any, degree: int, threads: object
    ) -> Any:
        """The traces or the norms over the subfield of this degree."""
        check_threads(threads)
        backend, is_trace = self._backend, operation is operator.add
        if degree == 1:
            return self._rows(map(backend.trace if is_trace else backend.norm, unpack(rows)))
        relative = relative_trace if is_trace else relative_norm
        return self._rows(relative(a, degree) for a in unpack(rows))

    def are_squares(self, rows: Any, threads: object) -> Any:
        """For odd p, as is `roots`."""
        check_threads(threads)
        return np.fromiter((a.is_square() for a in unpack(rows)), bool, len(rows))

    def roots(self, rows: Any, threads: object) -> Any:
        check_threads(threads)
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

    def combine(self, operation: _Operation, first: Any, second: Any) -> Any:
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

    def total(
        self, operation: _Operation, rows: Any, factors: Any, threads: object
    ) -> FieldElement:
        job = partial(_native.total_of, operation.__name__, rows, factors)
        products = 1 / 4 if operation is operator.add and factors is None else 1
        return reduce(operation, self._in_parts(job, rows, products, threads))

    def running_totals(self, operation: _Operation, rows: Any) -> Any:
        totals = _native.blocks_like(rows)
        carry = self._representation.from_integer(int(operation is operator.mul))

        def extend(part: slice) -> None:
            nonlocal carry
            carry = _native.running_totals(operation.__name__, totals, rows, carry, part)

        self._in_parts(extend, rows, 2, threads=1)
        return totals

    def conjugate_totals(
        self, operation: _Operation, rows: Any, degree: int, threads: object
    ) -> Any:
        is_over_bits = degree == 1 and self._representation.p == 2
        if is_over_bits and operation is operator.mul:
            check_threads(threads)
            return from_coefficients(self._representation, ~are_zero(rows))
        totals = _native.blocks_like(rows)
        if is_over_bits:
            job, products = partial(_native.binary_traces, totals, rows, self._trace_mask), 1
        else:
            job = partial(_native.conjugate_totals, operation.__name__, totals, rows, degree)
            products = 2 * self._representation.degree.bit_length()
        self._in_parts(job, rows, products, threads)
        return totals

    @cached_property
    def _trace_mask(self) -> bytearray:
        """A kernel may store its elements in a basis of its own, so the mask is solved for. Each
        equation is the stored bits of an element, above its trace in bit 0."""
        representation, equations = self._representation, []
        basis = representation.binary_basis
        assert basis is not None
        for i in range(basis.degree):
            words = _native.stored_words(self._kernel, representation.from_raw(1 << i))
            equations.append(int.from_bytes(words, "little") << 1 | basis.trace(1 << i))
        mask = sum((row & 1) << row.bit_length() - 2 for row in reduced_echelon(equations))
        return bytearray(mask.to_bytes(len(words), "little"))

    def are_squares(self, rows: Any, threads: object) -> Any:
        flags = np.empty(len(rows), "u1")
        self.solve(partial(_native.square_roots, None, flags), rows, threads)
        return flags.view(bool)

    def roots(self, rows: Any, threads: object) -> Any:
        roots, flags = _native.blocks_like(rows), np.empty(len(rows), "u1")

        def take(a: Any, prime: Any, part: slice) -> None:
            _native.square_roots(roots, flags, a, prime, part)
            if not flags[part].all():  # an earlier part may have failed too
                first = self.are_squares(rows.between(0, part.stop), 1).argmin()
                self._refuse(first)

        self.solve(take, rows, threads)
        return roots

    def solve(self, job: Callable[[Any, Any, slice], None], rows: Any, threads: object) -> None:
        """Shares out a job that takes a root for each row. It is given the rows, the kernel of
        GF(p) if that pays, and a part."""
        prime = self._prime_kernel if len(rows) >= _FEWEST_FOR_LANE_ROOTS else None
        p, m = self._representation.p, self._representation.degree
        self._in_parts(
            partial(job, rows, prime), rows, p.bit_length() + 4 * m.bit_length(), threads
        )

    @cached_property
    def _prime_kernel(self) -> _native.FieldKernel | None:
        """If it has lanes."""
        parameters = self._representation.parameters
        if not 2 < parameters.p < 2**64:
            return None
        given = parameters.p, (1,), parameters.instruction_set, Choices()
        kernel = _native.FieldKernel(None, *given, None)
        return kernel if kernel.lanes > 1 else None

    def _in_parts(
        self, job: Callable[[slice], _Result], rows: Any, products: float, threads: object
    ) -> list[_Result]:
        """For a job that takes about so many products for each row."""
        words = self._representation.p.bit_length() * self._representation.degree / 64
        return in_parts(job, len(rows), products * (1 + words**2), self._kernel.lanes, threads)
