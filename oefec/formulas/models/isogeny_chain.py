"""Isogenies of small degree one after another, evaluated with no division.

In lowest terms such a composite takes products in proportion to its degree, and here to the
logarithm of that. The curves have the form y^2 = cubic. Each step is normalised as in Velu,
"Isogenies entre courbes elliptiques": it takes (x, y) to (R(x), y R'(x)).
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.rational_map import Polynomial, RationalMap

_AsValue: TypeAlias = Callable[[FieldElement], Any]


class TwoIsogeny(NamedTuple):
    """R = s + t / s, for s = x + shift."""

    shift: FieldElement
    t: FieldElement

    def image(self, N: Any, D: Any, Y: Any, value: _AsValue) -> tuple[Any, Any, Any]:
        """4M + 2S, and one M for the shift."""
        square, term = N**2, D**2 * value(self.t)
        return square + term, N * D, Y * (square - term)


class OddIsogeny(NamedTuple):
    """R = f(s) / q(s)^2 and R' = h(s) / q(s)^3, for s = x + shift. The three are monic."""

    shift: FieldElement
    f: Polynomial
    q: Polynomial
    h: Polynomial

    def image(self, N: Any, D: Any, Y: Any, value: _AsValue) -> tuple[Any, Any, Any]:
        def homogeneous(polynomial: Polynomial) -> Any:
            total = N + D * value(polynomial[-2])
            for power, coefficient in enumerate(polynomial[-3::-1], 2):
                total = total * N + D**power * value(coefficient)
            return total

        F, Q, H = map(homogeneous, (self.f, self.q, self.h))
        return F, Q**2 * D, Y * H * Q


def odd_isogeny(shift: FieldElement, f: Polynomial, q: Polynomial) -> OddIsogeny:
    """With h = f' q - 2 f q'."""
    h = [0 * shift] * (len(f) + len(q) - 1)
    for i, a in enumerate(f):
        for j, b in enumerate(q):
            h[i + j] += (i - 2 * j) * a * b
    return OddIsogeny(shift, f, q, tuple(h[1:]))


class IsogenyChain(NamedTuple):
    steps: tuple[TwoIsogeny | OddIsogeny, ...]

    def image(self, P: Sequence[Any], value: _AsValue) -> tuple[Any, Any, Any]:
        """(N, D, Y) stands for (N / D, Y / D^2). `value` makes an operand of a constant."""
        N, D, Y = P
        for step in self.steps:
            N, D, Y = step.image(N + D * value(step.shift), D, Y, value)
        return N, D, Y


# What follows the Frobenius map in an endomorphism, in order. Each `RationalMap` is linear.
Stages: TypeAlias = tuple[RationalMap | IsogenyChain, ...]


def through_stages(stages: Stages, x: Any, y: Any) -> tuple[Any, Any]:
    for stage in stages:
        if isinstance(stage, RationalMap):
            x, y = stage.formula(x, y)
        else:
            N, D, Y = stage.image((x, x**0, y), lambda constant: constant)
            x, y = N / D, Y / D**2
    return x, y
