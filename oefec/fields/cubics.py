"""The roots of a cubic without repeated factors, in odd characteristic (Cantor and Zassenhaus).
Polynomials are lists of elements, constant first."""

from collections.abc import Sequence
from itertools import product
from random import Random
from typing import TypeAlias

from oefec.fields.chains import binary_power
from oefec.fields.element import FieldElement

_Polynomial: TypeAlias = list[FieldElement]


def cubic_roots(coefficients: Sequence[FieldElement]) -> list[FieldElement]:
    """Those of x^3 + c2 x^2 + c1 x + c0 from [c0, c1, c2], in the order of `to_integer()`."""
    ring = _Ring(coefficients)
    field, rng = ring.field, Random(0)
    h, _ = ring.conjugate_and_norm(ring.x)
    factor = _gcd(ring.modulus, [h[0], h[1] - 1, h[2]])  # with x^q - x
    if len(factor) == 1:
        return []
    while len(factor) in (1, 4):  # keeps the roots r for which r + shift is a square
        _, norm = ring.conjugate_and_norm([field.random_element(rng), *ring.x[1:]])
        symbol = binary_power(ring.multiply, norm, field.characteristic() // 2)
        factor = _gcd(ring.modulus, [symbol[0] - 1, *symbol[1:]])
    root = -factor[0] if len(factor) == 2 else _quadratic_roots(*factor[:2])[0]
    linear = coefficients[2] + root
    others = _quadratic_roots(coefficients[1] + root * linear, linear)
    return sorted([root, *others], key=lambda r: r.to_integer())


def _quadratic_roots(constant: FieldElement, linear: FieldElement) -> list[FieldElement]:
    discriminant = linear**2 - 4 * constant
    if not discriminant.is_square():
        return []
    root = discriminant.sqrt()
    return [(root - linear) / 2, (-root - linear) / 2]


def _remainder(a: _Polynomial, monic: _Polynomial) -> _Polynomial:
    a = list(a)
    while len(a) >= len(monic):
        top = a.pop()
        for i, c in enumerate(monic[:-1], len(a) - len(monic) + 1):
            a[i] -= top * c
    return a


def _gcd(monic: _Polynomial, b: _Polynomial) -> _Polynomial:
    while any(b):
        while not b[-1]:
            b = b[:-1]
        scale = b[-1].inverse()
        b = [c * scale for c in b]
        monic, b = b, _remainder(monic, b)
    return monic


class _Ring:
    """Polynomials modulo the cubic."""

    def __init__(self, coefficients: Sequence[FieldElement]) -> None:
        self.field = field = coefficients[0].parent()
        self.modulus = [*coefficients, field.one()]
        self.x = [field.zero(), field.one(), field.zero()]
        self._x_to_p = binary_power(self.multiply, self.x, field.characteristic())

    def multiply(self, a: _Polynomial, b: _Polynomial) -> _Polynomial:
        terms = [self.field.zero()] * 5
        for i, j in product(range(3), repeat=2):
            terms[i + j] += a[i] * b[j]
        return _remainder(terms, self.modulus)

    def _frobenius(self, a: _Polynomial, i: int, image_of_x: _Polynomial) -> _Polynomial:
        """a^(p^i), given x^(p^i)."""
        c0, c1, c2 = (c.frobenius(i) for c in a)
        square = self.multiply(image_of_x, image_of_x)
        image = [c1 * u + c2 * v for u, v in zip(image_of_x, square, strict=True)]
        return [c0 + image[0], *image[1:]]

    def conjugate_and_norm(self, a: _Polynomial) -> tuple[_Polynomial, _Polynomial]:
        """x^(p^m) and a^(1 + p + ... + p^(m-1)), by the binary chain for m."""
        h, norm, held = self._x_to_p, a, 1
        for bit in f"{self.field.degree():b}"[1:]:
            norm = self.multiply(norm, self._frobenius(norm, held, h))
            h, held = self._frobenius(h, held, h), 2 * held
            if bit == "1":
                norm = self.multiply(a, self._frobenius(norm, 1, self._x_to_p))
                h, held = self._frobenius(h, 1, self._x_to_p), held + 1
        return h, norm
