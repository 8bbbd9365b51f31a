"""A field's arithmetic in Python, counted. It fulfils `FieldBackend`."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from functools import partial
from typing import Any

from oefec._base.counting import record
from oefec._base.progress import progress
from oefec.arithmetic.batch_inversion import invert_all
from oefec.arithmetic.binary import BY_SQUARING
from oefec.arithmetic.binary_inverses import BINARY_INVERSES
from oefec.arithmetic.bits import pack_bits, unpack_bits
from oefec.arithmetic.coefficients import Arithmetic
from oefec.arithmetic.descent import by_descent
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.inverses import INVERSES, itoh_tsujii
from oefec.arithmetic.powers import POWERS
from oefec.arithmetic.products import PRODUCTS
from oefec.arithmetic.roots import root_3_mod_4, root_5_mod_8, smaller_root
from oefec.backends.representation import Representation

# Each squaring advances the bar of the power that is under way, whose algorithm knows of no bar.
_advance: ContextVar[Callable[[int], None] | None] = ContextVar("oefec.power", default=None)


class ReferenceField:
    def __init__(self, representation: Representation, arithmetic: Arithmetic) -> None:
        self.representation, self.arithmetic = representation, arithmetic
        self._basis: Any = representation.binary_basis or arithmetic  # computes on raw forms
        self._raw, self._element = representation.raw, representation.from_raw

    def equal(self, a: FieldElement, b: FieldElement | int) -> bool:
        return bool(a.raw == self._raw(b))

    def add(self, a: FieldElement, b: FieldElement | int) -> FieldElement:
        total = self._basis.add(a.raw, self._raw(b))
        record("field", "add")
        return self._element(total)

    def subtract(self, a: FieldElement | int, b: FieldElement | int) -> FieldElement:
        difference = self._basis.subtract(self._raw(a), self._raw(b))
        record("field", "add")
        return self._element(difference)

    def times_integer(self, a: FieldElement, n: int) -> FieldElement:
        record("field", "mul_const")
        return self._element(self._basis.times_integer(a.raw, n))

    def multiply(self, a: FieldElement, b: FieldElement) -> FieldElement:
        product = self._basis.multiply(a.raw, self._raw(b))
        record("field", "mul")
        return self._element(product)

    def named_product(self, a: FieldElement, b: FieldElement, algorithm: str) -> FieldElement:
        record("field", "mul")
        flatten = self.representation.flatten
        product = PRODUCTS[algorithm](self.arithmetic, flatten(a), flatten(b))
        return self.representation.unflatten(product)

    def square(self, a: FieldElement) -> FieldElement:
        record("field", "sqr")
        if advance := _advance.get():
            advance(1)
        return self._element(self._basis.square(a.raw))

    def inverse(self, a: FieldElement, algorithm: str, subfield: str) -> FieldElement:
        record("field", "inv")
        representation = self.representation
        if algorithm in BINARY_INVERSES:
            bits, modulus = map(pack_bits, (representation.flatten(a), representation.modulus))
            bits = BINARY_INVERSES[algorithm](bits, modulus)
            return representation.unflatten(unpack_bits(bits, representation.degree))
        if representation.binary_basis and INVERSES[algorithm] is itoh_tsujii:
            return self._element(representation.binary_basis.invert(a.raw))
        inverse = INVERSES[algorithm](self.arithmetic, representation.flatten(a), subfield)
        return representation.unflatten(inverse)

    def inverses(self, elements: Sequence[FieldElement]) -> list[FieldElement]:
        return invert_all(elements)

    def frobenius(self, a: FieldElement, power: int, algorithm: str) -> FieldElement:
        if algorithm in BY_SQUARING:
            record("field", "sqr", power)
        else:
            record("field", "frobenius")
        way = () if algorithm == "auto" else (algorithm,)
        return self._element(self._basis.frobenius(a.raw, power, *way))

    def norm(self, a: FieldElement) -> FieldElement:
        return self._element(self._raw(self._basis.norm(a.raw)))

    def trace(self, a: FieldElement) -> FieldElement:
        return self._element(self._raw(self._basis.trace(a.raw)))

    def power(self, a: FieldElement, exponent: int, algorithm: str) -> FieldElement:
        longest = self.representation.p if algorithm.startswith("frobenius") else exponent
        with progress("Raising to a power", longest.bit_length()) as advance:
            token = _advance.set(advance)
            try:
                return POWERS[algorithm](a, exponent)  # type: ignore[no-any-return]
            finally:
                _advance.reset(token)

    def root(self, a: FieldElement, exponentiation: str | None = None) -> FieldElement | None:
        if not a:
            return a
        if exponentiation is None:
            root = by_descent(a, self.arithmetic.prime)
        else:
            by_one_power = root_3_mod_4 if a.parent().order() % 4 == 3 else root_5_mod_8
            root = by_one_power(a, partial(self.power, algorithm=exponentiation))
        return root and smaller_root(root)
