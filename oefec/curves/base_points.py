"""Algorithm 2 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient Exponentiation
over GF(p^m)"."""

from __future__ import annotations

import os
from random import Random
from typing import TYPE_CHECKING

from oefec._base.arguments import Rng, one_of, random_source
from oefec._base.counting import active_scope
from oefec.arithmetic.powers import POWERS, root_exponent
from oefec.curves.point import Point, make_point
from oefec.fields.field import Field
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.weierstrass import Affine

if TYPE_CHECKING:
    from oefec.curves.curve import EllipticCurve

# A base point is public, and asking the system for each draw would take longer than all the rest.
_unseeded = Random()
os.register_at_fork(after_in_child=_unseeded.seed)


def check_method(field: Field, method: str) -> None:
    one_of(method, ("auto", "descent", *POWERS), "base point method")
    if method in POWERS:
        root_exponent(field, method)


class BasePoints:
    def __init__(self, curve: EllipticCurve) -> None:
        field = curve.base_field()
        self._curve, self._is_prime = curve, curve.cofactor() == 1
        self._bits = (field.order().bit_length() // 64 + 2) * 64  # whole words, and one to spare
        is_compiled = curve._equation.is_short and field.characteristic() < 2**64
        self._kernel = curve._engine.kernel if is_compiled else None

    def draw(self, rng: Rng, method: str) -> Point:
        """The paper skips Z = 0. Here the cofactor kills that point, unless the prime is 2."""
        curve, kernel = self._curve, self._kernel
        source = _unseeded if rng is None else rng if type(rng) is Random else random_source(rng)
        exponentiation = u = None
        if method not in ("auto", "descent"):
            check_method(curve._field, method)
            exponentiation, u = method, kernel and curve._field._root_exponent(method)
        while True:
            if kernel is not None and active_scope.get() is None:
                xy = kernel.draw(source.getrandbits, self._bits, u)
            else:
                xy = self._any_point(source, exponentiation)
            if self._is_prime:
                return make_point(curve, xy, None, True)
            if G := curve._orders.into_subgroup(make_point(curve, xy)):
                return G

    def _any_point(self, source: Random, exponentiation: str | None) -> Affine:
        """Step 1. A random fraction of 2 p^m gives x and the choice of y, with a bias of 2^-64."""
        field, bits = self._curve._field, self._bits
        while True:
            number, is_larger = divmod(source.getrandbits(bits) * 2 * field.order() >> bits, 2)
            x = field.from_integer(number)
            if roots := ordinates(self._curve._equation, x, exponentiation):
                return x, roots[-is_larger]
