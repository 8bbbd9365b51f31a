"""A field's arithmetic on its kernel. The operators of its elements go there directly."""

from collections.abc import Sequence

from oefec._core._native import Exponent, FieldKernel
from oefec.arithmetic.coefficients import Arithmetic
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.powers import fixed_digits, root_exponent
from oefec.arithmetic.products import PRODUCTS
from oefec.backends.reference_field import ReferenceField
from oefec.backends.representation import Representation

_INVERSES_PER_CALL = 2**14  # keeps a kernel call far below a second, for Ctrl-C
# These work a coefficient at a time, which the kernels of characteristic 2 do not.
_ON_COEFFICIENTS = frozenset([*PRODUCTS, "ie", "ip", "im", "frobenius"])


class NativeField(ReferenceField):
    def __init__(
        self, representation: Representation, arithmetic: Arithmetic, kernel: FieldKernel
    ) -> None:
        super().__init__(representation, arithmetic)
        self.kernel = kernel
        self._lacks = _ON_COEFFICIENTS if representation.p == 2 else frozenset()
        self._root_exponents: dict[str, Exponent] = {}

    def named_product(self, a: FieldElement, b: FieldElement, algorithm: str) -> FieldElement:
        if algorithm in self._lacks:
            return super().named_product(a, b, algorithm)
        return self.kernel.product(a, b, algorithm)

    def square(self, a: FieldElement) -> FieldElement:
        return a**2

    def inverse(self, a: FieldElement, algorithm: str, subfield: str) -> FieldElement:
        if algorithm in self._lacks:
            return super().inverse(a, algorithm, subfield)
        return self.kernel.inverse(a, algorithm, subfield)

    def inverses(self, elements: Sequence[FieldElement]) -> list[FieldElement]:
        starts = range(0, len(elements), _INVERSES_PER_CALL)
        parts = (self.kernel.inverses([*elements[i : i + _INVERSES_PER_CALL]]) for i in starts)
        return [inverse for part in parts for inverse in part]

    def frobenius(self, a: FieldElement, power: int, algorithm: str) -> FieldElement:
        return self.kernel.frobenius(a, power, algorithm)

    def norm(self, a: FieldElement) -> FieldElement:
        return self.kernel.norm(a)

    def power(self, a: FieldElement, exponent: int, algorithm: str) -> FieldElement:
        if algorithm in self._lacks:
            return super().power(a, exponent, algorithm)
        is_fixed = algorithm == "frobenius-fixed"
        prepared = is_fixed and self.root_exponent(algorithm)
        return self.kernel.power(a, prepared or Exponent(self.kernel, exponent, algorithm))

    def root(self, a: FieldElement, exponentiation: str | None = None) -> FieldElement | None:
        return self.kernel.root(a, self.root_exponent(exponentiation))

    def root_exponent(self, algorithm: str | None) -> Exponent | None:
        """Lee's u, prepared for the kernel's exponentiation of that name."""
        if algorithm is None:
            return None
        if algorithm not in self._root_exponents:
            number, p = root_exponent(self.representation.field, algorithm), self.representation.p
            if algorithm == "frobenius-fixed":
                even, odd = fixed_digits(p)
                number = even + odd * p
            self._root_exponents[algorithm] = Exponent(self.kernel, number, algorithm)
        return self._root_exponents[algorithm]
