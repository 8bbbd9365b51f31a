"""The methods of an element that need a field of characteristic 2."""

from typing import Any

from oefec.arithmetic.bits import unpack_bits
from oefec.arithmetic.choices import require_binary
from oefec.arithmetic.interfaces import E
from oefec.arithmetic.roots import half_trace, solve_artin_schreier


class BinaryElement:
    """A base of `FieldElement`."""

    __slots__ = ()

    def normal_coordinates(self: Any) -> list[int]:
        """Returns the bits that go with theta, theta^2, theta^4 and so on.

        The field must come from `Field.normal_basis`.

        >>> from oefec import GF
        >>> GF(2, 5).normal_basis("x + 1")("x^2 + 1").normal_coordinates()
        [0, 1, 0, 0, 0]
        """
        self.parent().normal_element()
        return [*unpack_bits(self.raw, self.parent().degree())]

    def half_trace(self: E) -> E:
        """Returns the half-trace h, for which h^2 + h = self + self.trace().

        The field must be GF(2^n) with n odd. The half-trace is the sum of self^(4^i) for i from 0
        to (n - 1)/2.

        >>> from oefec import GF
        >>> a = GF(2, 5)("x^3 + x")
        >>> h = a.half_trace()
        >>> h**2 + h == a + a.trace()
        True
        """
        require_binary(self.parent(), "the half-trace")
        if self.parent().degree() % 2 == 0:
            raise ValueError("the half-trace needs an odd degree; solve_quadratic() works for all")
        return half_trace(self)

    def solve_quadratic(self: E) -> E:
        """Returns the root z of z^2 + z = self that has no constant term. The other root is z + 1.

        The field must have characteristic 2. If the trace is 1, there is no root and it raises
        `ValueError`.

        >>> from oefec import GF
        >>> GF(2, 4)("x^2 + x").solve_quadratic()
        x
        """
        require_binary(self.parent(), "solve_quadratic", "complete the square, and use sqrt()")
        if self.trace():
            raise ValueError(
                f"z^2 + z = {self} has no root, because the trace is 1; test with trace() first"
            )
        root = solve_artin_schreier(self)
        return root + 1 if root.to_integer() & 1 else root
