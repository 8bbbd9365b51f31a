"""The field that users hold."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate, chain, islice
from math import gcd
from typing import TYPE_CHECKING, Any, SupportsIndex

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    brief,
    integer,
    is_list_like,
    maybe_integer,
    random_source,
)
from oefec._base.counting import is_counting, uncounted
from oefec._base.listing import bounded
from oefec._core._native import Exponent, FieldKernel
from oefec._stored import Reduced, stored
from oefec.arithmetic.batch_inversion import invert_all
from oefec.arithmetic.binary import PolynomialBasis
from oefec.arithmetic.bits import pack_bits
from oefec.arithmetic.choices import require_binary
from oefec.arithmetic.coefficients import (
    PACKED_DEGREE,
    Arithmetic,
    Coefficients,
    HighDegreeArithmetic,
)
from oefec.arithmetic.element import FieldElement, PythonBinaryElement, PythonElement
from oefec.arithmetic.normal_basis import NormalBasis, first_normal_element
from oefec.arithmetic.powers import fixed_digits, root_exponent
from oefec.integers.primes import two_adicity
from oefec.integers.text import (
    maybe_bits,
    read_integer,
    read_polynomial,
    require_bit,
    signed,
    write_polynomial,
    write_prime,
)

if TYPE_CHECKING:
    from oefec.fields.field_array import FieldArray

_INVERSES_PER_CALL = 2**14  # keeps a kernel call far below a second, for Ctrl-C


class Field:
    """GF(p)[x] modulo an irreducible polynomial, made by `GF`.

    A field keeps no element of its own: compiled elements are invisible to the garbage collector,
    so that cycle would never be freed. Its slots keep users from storing one on it.
    """

    __slots__ = (
        "__weakref__",
        "_arithmetic",
        "_backend",
        "_basis",
        "_degree",
        "_hash",
        "_kernel",
        "_modulus",
        "_order",
        "_p",
        "_root_exponents",
        "_root_of_unity",
        "_theta",
    )

    def __init__(self, *_: object) -> None:
        raise TypeError("a field is made by GF(p, m)")

    def _set_up(self, p: int, modulus: Coefficients, backend: str, cpu: str) -> Field:
        self._p, self._modulus, self._backend = p, modulus, backend
        self._degree = m = len(modulus) - 1
        self._order: int = p**m
        self._hash = hash((p, modulus))
        self._arithmetic = (HighDegreeArithmetic if m > PACKED_DEGREE else Arithmetic)(p, modulus)
        self._basis: Any = PolynomialBasis(self._arithmetic) if p == 2 else self._arithmetic
        self._theta: int | None = None  # what generates the normal basis, if `_basis` is one
        self._root_exponents: dict[str, Exponent] = {}
        self._root_of_unity: Coefficients | None = None
        self._kernel: FieldKernel | None = None
        if backend == "native" and FieldKernel.covers(p, m):
            self._kernel = FieldKernel(self, p, tuple(-c % p for c in modulus[:m]), cpu)
        return self

    @property
    def backend(self) -> str:
        """As asked for: "native" or "python"."""
        return self._backend

    @property
    def kernel(self) -> str:
        """What runs: a kernel's name, "python" for the reference, or "python-normal" for that in a
        normal basis."""
        if self._theta is not None:
            return "python-normal"
        return self._kernel.name if self._kernel else "python"

    def characteristic(self) -> int:
        return self._p

    def degree(self) -> int:
        return self._degree

    def order(self) -> int:
        return self._order

    def modulus(self) -> list[int]:
        """The m + 1 coefficients, constant first."""
        return list(self._modulus)

    def gen(self) -> FieldElement:
        """x, the root of the modulus."""
        return self([0, 1] if self._degree > 1 else -self._modulus[0])

    def zero(self) -> FieldElement:
        return self(0)

    def one(self) -> FieldElement:
        return self(1)

    def from_integer(self, n: SupportsIndex | str) -> FieldElement:
        """The element whose coefficients are the base-p digits of n."""
        number = n if type(n) is int else read_integer(n, "n")
        if not 0 <= number < self._order:
            raise ValueError(f"n must lie in [0, p^m) for {self}, and {brief(number)} does not")
        if self._kernel:
            return self._kernel.from_integer(number)
        if self._p == 2:
            return self._from_raw(self._basis.encode(number))
        digits = []
        for _ in range(self._degree):
            number, digit = divmod(number, self._p)
            digits.append(digit)
        return self._element(tuple(digits))

    def normal_basis(self, theta: object = None) -> Field:
        """An equal field of characteristic 2 that computes, on the reference, in the basis theta,
        theta^2, theta^4 and so on, where the Frobenius map is a rotation. Calling either field
        converts to it. By default theta is the first that works in a fixed sequence.

        >>> from oefec import GF
        >>> a = GF(2, 5).normal_basis("x + 1")("x")
        >>> a.normal_coordinates(), (a**2).normal_coordinates()
        ([0, 1, 1, 1, 1], [1, 0, 1, 1, 1])
        """
        require_binary(self, "a normal basis")
        field = object.__new__(Field)._set_up(2, self._modulus, "python", "portable")
        with uncounted():
            bits = first_normal_element(field._basis) if theta is None else self(theta).to_integer()
            field._basis, field._theta = NormalBasis(field._basis, bits), bits
        return field

    def normal_element(self) -> FieldElement:
        """The theta of a field from `normal_basis`."""
        if self._theta is None:
            raise ValueError(
                f"{self} has a polynomial basis; N = F.normal_basis() makes a normal one, and N(a) "
                "converts to it"
            )
        return self.from_integer(self._theta)

    def from_normal_coordinates(self, coordinates: Iterable[SupportsIndex]) -> FieldElement:
        """In a field from `normal_basis`: the inverse of `a.normal_coordinates()`."""
        self.normal_element()
        if not is_list_like(coordinates):
            raise TypeError(f"coordinates are a list of bits, not {type(coordinates).__name__}")
        given = islice(coordinates, self._degree + 1)
        bits = [integer(bit, "a coordinate", least=0, most=1) for bit in given]
        if len(bits) != self._degree:
            raise ValueError(f"an element of {self} has exactly {self._degree} coordinates")
        return self._from_raw(pack_bits(bits))

    def random_element(self, rng: Rng = None) -> FieldElement:
        return self.from_integer(random_source(rng).randrange(self._order))

    def inverses(self, elements: Iterable[object]) -> list[FieldElement]:
        """The inverse of each, by Montgomery's trick: one inversion and 3 (n - 1) products."""
        values = [self(element) for element in bounded(elements, "elements")]
        for index, value in enumerate(values):
            if not value:
                raise ZeroDivisionError(f"element {index} is zero, which has no inverse")
        if self._kernel is None or is_counting():
            return invert_all(values)
        starts = range(0, len(values), _INVERSES_PER_CALL)
        return [
            b for i in starts for b in self._kernel.inverses(values[i : i + _INVERSES_PER_CALL])
        ]

    def array(self, values: Iterable[object]) -> FieldArray:
        """An array from anything that the field can be called on, or from NumPy's integers: a row
        of coefficients for each element, or one constant."""
        from oefec.fields.field_array import field_array

        return field_array(self, values)

    def __call__(self, value: object) -> FieldElement:
        """An element from an integer, a list of coefficients, a polynomial as text or from SymPy,
        an element of this field, or a constant of any field of this characteristic."""
        if isinstance(value, FieldElement):
            source = value._field
            if source is self:
                return value
            if source._p == self._p and not any(value._coefficients[1:]):
                return self(value._coefficients[0])
            return self._from_raw(self._raw_of(value))
        number = maybe_integer(value)
        if number is not None:
            return self._from_raw(self._raw_constant(number))
        if isinstance(value, list | tuple):  # coefficients may be given in GF(p)
            value = [int(self(c)) if isinstance(c, FieldElement) else c for c in value]
        if self._reads_bits and (bits := maybe_bits(value)) is not None:
            return self.from_integer(bits)
        coefficients = read_polynomial(value, self._p, "an element", is_constant=self._degree == 1)
        if len(coefficients) <= self._degree:
            return self._element((*coefficients, *[0] * (self._degree - len(coefficients))))
        if self._degree == 1 or is_list_like(value):
            raise ValueError(
                f"{len(coefficients)} coefficients are too many for {self}, "
                f"whose elements have at most {self._degree}"
            )
        with uncounted():
            return self._element(self._arithmetic.remainder(coefficients))

    @property
    def _reads_bits(self) -> bool:
        return self._p == 2 and self._degree > 1

    def _raw_constant(self, number: int) -> Any:
        if self._reads_bits:
            require_bit(number)
        return self._basis.constant(number)

    def _element(self, coefficients: Coefficients) -> FieldElement:
        if self._p == 2:
            return self.from_integer(pack_bits(coefficients))
        return self._from_raw(coefficients)

    def _from_raw(self, raw: Any) -> FieldElement:
        if self._p == 2:
            return (
                self._kernel.from_integer(raw) if self._kernel else PythonBinaryElement(self, raw)
            )
        return self._kernel.element(raw) if self._kernel else PythonElement(self, raw)

    def _raw_of(self, element: FieldElement) -> Any:
        """In this field's basis, for an element of an equal field."""
        self._require_own(element)
        if element._field._theta == self._theta:
            return element._raw
        return self._basis.encode(element.to_integer())

    def _root_exponent(self, method: str | None) -> Exponent | None:
        """Lee's u, prepared for the kernel's exponentiation of that name."""
        if method is None:
            return None
        if method not in self._root_exponents:
            assert self._kernel is not None
            number = root_exponent(self, method)
            if method == "frobenius-fixed":
                even, odd = fixed_digits(self._p)
                number = even + odd * self._p
            self._root_exponents[method] = Exponent(self._kernel, number, method)
        return self._root_exponents[method]

    def _require_own(self, element: FieldElement) -> None:
        if element._field != self:
            raise TypeError(
                f"cannot mix elements of two different fields, {self} and {element._field}; "
                "build both in one field"
            )

    def _twisting_element(self) -> FieldElement:
        """A non-square, or in characteristic 2 an element of trace one, of the least subfield that
        has one: that whose degree is the power of two in m."""
        if self._p == 2:
            element, gather = self._element_of_trace_one(), operator.add
        else:
            candidates = iter(self) if self._degree % 2 else self._generic_first()
            element, gather = next(a for a in candidates if not a.is_square()), operator.mul
        # A trace or a norm of odd degree keeps the property.
        degrees = range(0, self._degree, 1 << two_adicity(self._degree))
        if element.frobenius(degrees.step) == element:
            return element
        conjugates = accumulate(
            degrees[1:], lambda a, _: a.frobenius(degrees.step), initial=element
        )
        return self(reduce(gather, conjugates))

    def _generic_first(self) -> Iterator[FieldElement]:
        """Every element, with the constants last: a search among those could take p steps."""
        return map(self.from_integer, chain(range(self._p, self._order), range(self._p)))

    def _two_power_root_of_unity(self) -> FieldElement:
        """A generator of the 2-Sylow subgroup of the units, in odd characteristic."""
        if self._root_of_unity is None:
            with uncounted():
                non_square = next(a for a in self._generic_first() if not a.is_square())
                odd_part = self._order - 1 >> two_adicity(self._order - 1)
                self._root_of_unity = (non_square**odd_part)._coefficients
        return self._element(self._root_of_unity)

    def _element_of_trace_one(self) -> FieldElement:
        """The least power of x with that trace, in characteristic 2."""
        return self.from_integer(1 << self._arithmetic._power_sums.index(1))

    def __iter__(self) -> Iterator[FieldElement]:
        return map(self.from_integer, range(self._order))

    def __contains__(self, value: object) -> bool:
        """Whether it equals an element of this field."""
        if not isinstance(value, FieldElement):
            number = maybe_integer(value)
            return number is not None and self(number) == number
        source = value._field
        if source == self or source._p != self._p or not any(value._coefficients[1:]):
            return source._p == self._p
        with uncounted():
            is_shared = value.frobenius(gcd(self._degree, source._degree)) == value
        if is_shared and source._degree != self._degree:
            raise AmbiguousError(
                f"{value} lies in a subfield that {source} and {self} both have, but nothing says "
                "how they are embedded; a.frobenius(d) == a tests for the subfield of degree d"
            )
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Field):
            return NotImplemented
        return self is other or (self._p == other._p and self._modulus == other._modulus)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        p = write_prime(self._p, "2**%d")
        if self._modulus == (self._p - 1, 1):
            return f"GF({p})"
        return f'GF({p}, {self._degree}, modulus="{self._write_modulus(latex=False)}")'

    def _write_modulus(self, latex: bool) -> str:
        coefficients = [signed(c, self._p) for c in self._modulus]
        return write_polynomial(coefficients, r"\alpha" if latex else "x", latex)

    def _latex(self) -> str:
        prime_field = r"\mathbb{F}_{" + write_prime(self._p, "2^{%d}") + "}"
        if self._degree == 1:
            return prime_field
        return rf"{prime_field}[\alpha]/({self._write_modulus(latex=True)})"

    def _repr_latex_(self) -> str:
        return f"${self._latex()}$"

    def __reduce__(self) -> Reduced:
        if self._theta is not None:
            return stored("normal-field", self._modulus, self._theta)
        return stored("field", self._p, self._modulus, self._backend)
