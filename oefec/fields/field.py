"""The field that users hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice
from math import gcd
from typing import SupportsIndex

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    brief,
    integer,
    is_list_like,
    maybe_integer,
    random_source,
)
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
from oefec._core._native import compiled
from oefec._stored import Reduced, stored
from oefec.arithmetic.binary import PolynomialBasis
from oefec.arithmetic.bits import pack_bits
from oefec.arithmetic.choices import require_binary
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.normal_basis import first_normal_element
from oefec.backends.field import FieldBackends
from oefec.backends.representation import FieldParameters
from oefec.fields.field_array import FieldArray, field_array
from oefec.fields.text import field_latex, write_field
from oefec.integers.text import maybe_bits, read_integer, read_polynomial


class Field:
    """GF(p)[x] modulo an irreducible polynomial, made by `GF`.

    A field keeps no element of its own: compiled elements are invisible to the garbage collector,
    so that cycle would never be freed. Its slots keep users from storing one on it.
    """

    __slots__ = (
        "__weakref__",
        "_backend",
        "_degree",
        "_hash",
        "_modulus",
        "_order",
        "_p",
        "_representation",
        "_theta",
        "backends",
    )

    def __init__(self, parameters: object = None, *_: object) -> None:
        if not isinstance(parameters, FieldParameters):
            raise TypeError("a field is made by GF(p, m)")
        self._p, self._modulus = parameters.p, parameters.modulus
        self._backend, self._theta = parameters.backend, parameters.theta
        self._degree = len(self._modulus) - 1
        self._order: int = self._p**self._degree
        self._hash = hash((self._p, self._modulus))
        with uncounted():
            self.backends = FieldBackends(self, parameters)
        self._representation = self.backends.representation

    @property
    def backend(self) -> str:
        """As asked for: "native" or "python"."""
        return self._backend

    @property
    def kernel(self) -> str:
        """What runs: a kernel's name, or "python" for the reference. In a normal basis it ends in
        "-normal"."""
        if self.backends.kernel:
            return self.backends.kernel.name
        return "python" if self._theta is None else "python-normal"

    @property
    def array_kernel(self) -> str:
        """What runs arrays and batches: a kernel with an element in each lane, or else `kernel`."""
        return self.backends.kernel.block_name if self.backends.kernel else self.kernel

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
        return self._representation.from_integer(number)

    def normal_basis(self, theta: object = None) -> Field:
        """An equal field of characteristic 2 that computes in the basis theta, theta^2, theta^4 and
        so on, where the Frobenius map is a rotation. Calling either field converts to it.
        By default theta is the first that works in a fixed sequence.

        >>> from oefec import GF
        >>> a = GF(2, 5).normal_basis("x + 1")("x")
        >>> a.normal_coordinates(), (a**2).normal_coordinates()
        ([0, 1, 1, 1, 1], [1, 0, 1, 1, 1])
        """
        require_binary(self, "a normal basis")
        if theta is None:
            with uncounted():
                bits = first_normal_element(PolynomialBasis(self._modulus))
        else:
            bits = self(theta).to_integer()
        return Field(self._representation.parameters._replace(theta=bits))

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
        return self._representation.from_raw(pack_bits(bits))

    def random_element(self, rng: Rng = None) -> FieldElement:
        return self.from_integer(random_source(rng).randrange(self._order))

    def inverses(self, elements: Iterable[object]) -> list[FieldElement]:
        """The inverse of each, by Montgomery's trick: one inversion and 3 (n - 1) products."""
        values = [self(element) for element in bounded(elements, "elements")]
        for index, value in enumerate(values):
            if not value:
                raise ZeroDivisionError(f"element {index} is zero, which has no inverse")
        return self.backends.now().inverses(values)

    def array(self, values: Iterable[object]) -> FieldArray:
        """An array from anything that the field can be called on, or from NumPy's integers: a row
        of coefficients for each element, or one constant."""
        return field_array(self, values)

    @compiled("F(value)")
    def __call__(self, value: object) -> FieldElement:
        """An element from an integer, a list of coefficients, a polynomial as text or from SymPy,
        an element of this field, or a constant of any field of this characteristic."""
        representation = self._representation
        if isinstance(value, FieldElement):
            if (source := value.parent()) is self:
                return value
            constant, *rest = value.list()
            if source.characteristic() == self._p and not any(rest):
                return self(constant)
            return representation.from_raw(representation.raw(value))
        number = maybe_integer(value)
        if number is not None:
            return representation.from_raw(representation.raw(number))
        if isinstance(value, list | tuple):  # coefficients may be given in GF(p)
            value = [int(self(c)) if isinstance(c, FieldElement) else c for c in value]
        if representation.reads_bits and (bits := maybe_bits(value)) is not None:
            return self.from_integer(bits)
        coefficients = read_polynomial(value, self._p, "an element", is_constant=self._degree == 1)
        if len(coefficients) <= self._degree:
            padding = [0] * (self._degree - len(coefficients))
            return representation.from_coefficients((*coefficients, *padding))
        if self._degree == 1 or is_list_like(value):
            raise ValueError(
                f"{len(coefficients)} coefficients are too many for {self}, "
                f"whose elements have at most {self._degree}"
            )
        with uncounted():
            remainder = self.backends.counted.arithmetic.remainder(coefficients)
        return representation.from_coefficients(remainder)

    def __iter__(self) -> Iterator[FieldElement]:
        return map(self.from_integer, range(self._order))

    def __contains__(self, value: object) -> bool:
        """Whether it equals an element of this field."""
        if not isinstance(value, FieldElement):
            number = maybe_integer(value)
            return number is not None and self(number) == number
        source = value.parent()
        if source == self or source.characteristic() != self._p or not any(value.list()[1:]):
            return source.characteristic() == self._p
        with uncounted():
            is_shared = value.frobenius(gcd(self._degree, source.degree())) == value
        if is_shared and source.degree() != self._degree:
            raise AmbiguousError(
                f"{value} lies in a subfield that {source} and {self} both have, but nothing says "
                "how they are embedded; a.frobenius(d) == a tests for the subfield of degree d"
            )
        return False

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Field):
            return NotImplemented
        return self is other or (
            self._p == other.characteristic() and self.modulus() == other.modulus()
        )

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return write_field(self)

    def _repr_latex_(self) -> str:
        return f"${field_latex(self)}$"

    def __reduce__(self) -> Reduced:
        if self._theta is not None:
            return stored("normal-field", self._modulus, self._theta, self._backend)
        return stored("field", self._p, self._modulus, self._backend)
