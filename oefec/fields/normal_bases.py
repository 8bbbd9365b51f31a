"""The methods of a binary field that concern normal bases."""

from collections.abc import Iterable
from itertools import islice
from typing import Any, SupportsIndex

from oefec._base.arguments import integer, is_list_like
from oefec._base.counting import uncounted
from oefec.arithmetic.binary import PolynomialBasis
from oefec.arithmetic.bits import pack_bits
from oefec.arithmetic.choices import require_binary
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.normal_basis import first_normal_element
from oefec.backends.field import BackedField


class NormalBases:
    """A base of `Field`."""

    __slots__ = ()

    def normal_basis(self: Any, theta: object = None) -> Any:
        """Returns an equal field that computes in a normal basis. It needs characteristic 2.

        The basis is theta, theta^2, theta^4 and so on, in which the Frobenius map is a rotation. To
        convert an element from one field to the other, call the other field on it. A tower has no
        normal basis.

        Args:
            theta: An element whose conjugates are independent. By default it is the first such
                element of a fixed sequence.

        >>> from oefec import GF
        >>> a = GF(2, 5).normal_basis("x + 1")("x")
        >>> a.normal_coordinates(), (a**2).normal_coordinates()
        ([0, 1, 1, 1, 1], [1, 0, 1, 1, 1])
        """
        require_binary(self, "a normal basis")
        own = self.backends.representation.parameters
        if own.tower:
            raise ValueError(f"a tower has no normal basis; take that of GF(2, {self.degree()})")
        if theta is None:
            with uncounted():
                bits = first_normal_element(PolynomialBasis(own.modulus))
        else:
            bits = self(theta).to_integer()
        return type(self)(own._replace(theta=bits))

    def normal_element(self: BackedField) -> FieldElement:
        """Returns the element theta of a field that `normal_basis` made.

        >>> from oefec import GF
        >>> GF(2, 5).normal_basis("x + 1").normal_element()
        x + 1
        """
        if (theta := self.backends.representation.parameters.theta) is None:
            raise ValueError(
                f"{self} has a polynomial basis; N = F.normal_basis() makes a normal one, and N(a) "
                "converts to it"
            )
        return self.from_integer(theta)

    def from_normal_coordinates(
        self: BackedField, coordinates: Iterable[SupportsIndex]
    ) -> FieldElement:
        """Returns the element with the given coordinates, in a field that `normal_basis` made.

        This is the inverse of `FieldElement.normal_coordinates`.

        Args:
            coordinates: The m bits that go with theta, theta^2, theta^4 and so on.

        >>> from oefec import GF
        >>> GF(2, 5).normal_basis("x + 1").from_normal_coordinates([0, 1, 0, 0, 0])
        x^2 + 1
        """
        self.normal_element()
        if not is_list_like(coordinates):
            raise TypeError(f"coordinates are a list of bits, not {type(coordinates).__name__}")
        given = islice(coordinates, self.degree() + 1)
        bits = [integer(bit, "a coordinate", least=0, most=1) for bit in given]
        if len(bits) != self.degree():
            raise ValueError(f"an element of {self} has exactly {self.degree()} coordinates")
        return self.backends.representation.from_raw(pack_bits(bits))
