"""Coordinates that multiply and invert by the algorithms that a law names."""

from __future__ import annotations

from typing import Any

from oefec.formulas.models.weierstrass import Affine
from oefec.plans.law import Law


class Named:
    """An element, which hands the law's names on to whatever is computed from it."""

    __slots__ = ("law", "value")

    def __init__(self, value: Any, law: Law) -> None:
        self.value, self.law = value, law

    def __add__(self, other: object) -> Named:
        return Named(self.value + _plain(other), self.law)

    def __sub__(self, other: object) -> Named:
        return Named(self.value - _plain(other), self.law)

    def __rsub__(self, other: object) -> Named:
        return Named(other - self.value, self.law)

    def __neg__(self) -> Named:
        return Named(-self.value, self.law)

    def __mul__(self, other: object) -> Named:
        return Named(self.value.mul(_plain(other), self.law.mul), self.law)

    __radd__, __rmul__ = __add__, __mul__

    def __pow__(self, exponent: int) -> Named:
        power = self.value.inverse(self.law.inverse) if exponent == -1 else self.value**exponent
        return Named(power, self.law)

    def frobenius(self, power: int, method: str) -> Named:
        return Named(self.value.frobenius(power, method), self.law)

    def __eq__(self, other: object) -> bool:
        return bool(self.value == _plain(other))

    def __bool__(self) -> bool:
        return bool(self.value)


def _plain(value: object) -> Any:
    return value.value if isinstance(value, Named) else value


def with_names(P: Affine, law: Law) -> Affine:
    return (Named(P[0], law), Named(P[1], law)) if P and law.names_algorithms else P


def without_names(P: Affine) -> Affine:
    return P and (_plain(P[0]), _plain(P[1]))
