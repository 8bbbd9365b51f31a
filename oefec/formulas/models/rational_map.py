"""The formula of an endomorphism, in the one form that is right at every point."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.formulas.models.binary import BinaryModel
from oefec.formulas.models.function_field import Function, FunctionField
from oefec.formulas.models.weierstrass import Affine, ShortModel, Weierstrass

Polynomial: TypeAlias = tuple[FieldElement, ...]  # constant first, and with no leading zero
Formula: TypeAlias = Callable[[Any, Any], Any]  # from x and y to a pair


class RationalMap(NamedTuple):
    """With X and Y the p^power-th powers of x and y, the image is

        (abscissa(X), factor(X) Y + rest(X)) / denominator(X).

    The denominator is monic and the least that will do, so it vanishes just on the kernel."""

    power: int
    abscissa: Polynomial
    factor: Polynomial
    rest: Polynomial
    denominator: Polynomial

    @property
    def is_linear(self) -> bool:
        """Whether the formula is a change of variables, which takes no inversion."""
        return len(self.abscissa) == 2 and len(self.denominator) == 1

    def image(self, P: Affine, frobenius: str = "auto") -> Affine:
        """`frobenius` is a method of `FieldElement.frobenius`."""
        if P is None:
            return None
        x, y = (c.frobenius(self.power, frobenius) if self.power else c for c in P)
        if len(self.denominator) == 1:
            return self._numerators(x, y)
        denominator = _evaluate(self.denominator, x)
        return None if denominator == 0 else _divided(self._numerators(x, y), denominator)

    def formula(self, x: Any, y: Any) -> tuple[Any, Any]:
        """What follows the Frobenius map, outside the kernel."""
        return _divided(self._numerators(x, y), _evaluate(self.denominator, x))

    def _numerators(self, x: Any, y: Any) -> tuple[Any, Any]:
        is_constant = len(self.factor) == 1
        y = _times(y, self.factor[0]) if is_constant else y * _evaluate(self.factor, x)
        return _evaluate(self.abscissa, x), y + _evaluate(self.rest, x) if self.rest else y

    def over(self, field: AnyField) -> RationalMap:
        """With its coefficients in this very field object."""
        return RationalMap(self.power, *(tuple(map(field, f)) for f in self[1:]))

    def entered(
        self, field: AnyField, E: Weierstrass, model: ShortModel | BinaryModel
    ) -> RationalMap:
        """The same endomorphism of E on one of its models."""
        conjugate = type(model)(E.conjugate(self.power))

        def formula(x: Any, y: Any) -> Affine:
            return model.enter(self.formula(*conjugate.leave((x, y)) or ()))

        if self.is_linear:
            return linear_map(field, formula, self.power)
        return check_map(field, model.equation, formula, self.power).map


def _times(value: Any, constant: FieldElement) -> Any:
    return value if constant == 1 else -value if constant == -1 else value * constant


def _evaluate(polynomial: Polynomial, x: Any) -> Any:
    """By Horner's rule, which takes no product by 1 or -1 and adds no zero."""
    *lower, top = polynomial
    if not lower:
        return top
    total = _times(x, top)
    for coefficient in reversed(lower[1:]):
        total = (total + coefficient if coefficient else total) * x
    return total + lower[0] if lower[0] else total


def _divided(numerators: tuple[Any, Any], denominator: Any) -> tuple[Any, Any]:
    inverse = denominator**-1
    return numerators[0] * inverse, numerators[1] * inverse


def linear_map(field: AnyField, formula: Formula, power: int = 0) -> RationalMap:
    """From a change of variables, which its values at three places determine. Unchecked."""
    zero, one = field.zero(), field.one()
    (x0, y0), (x1, y1), (_, y2) = formula(zero, zero), formula(one, zero), formula(zero, one)
    rest = (y0, y1 - y0) if y1 != y0 else (y0,) if y0 else ()
    return RationalMap(power, (x0, x1 - x0), (y2 - y0,), rest, (one,))


class CheckedMap(NamedTuple):
    map: RationalMap
    degree: int  # of the formula, without the Frobenius map before it
    trace: int | None  # if there is no Frobenius map


def _lowest_terms(X: Function, Y: Function, power: int) -> RationalMap:
    denominator = X.d * Y.d // X.d.gcd(Y.d)
    numerators = X.a * (denominator // X.d), Y.b * (denominator // Y.d), Y.a * (denominator // Y.d)
    return RationalMap(power, *map(X.parent.coefficients, (*numerators, denominator)))


def trusted_map(field: AnyField, E: Weierstrass, formula: Formula, power: int) -> CheckedMap:
    """`check_map` without the proof, which takes most of its time. The power is not 0."""
    functions = FunctionField(field, E.conjugate(power))
    X, Y = formula(functions.x, functions.y)
    return CheckedMap(_lowest_terms(X, Y, power), X.degree(), None)


def check_map(field: AnyField, E: Weierstrass, formula: Formula, power: int) -> CheckedMap:
    """Proves that the formula takes the conjugate of E to E, and infinity to infinity. Any such map
    respects sums (Silverman, "The Arithmetic of Elliptic Curves", III.4.8)."""
    functions = FunctionField(field, E.conjugate(power))
    x, y = functions.x, functions.y
    image = formula(x, y)
    if not isinstance(image, Sequence) or len(image) != 2:
        raise TypeError("a rational map returns a pair: the new x and the new y")
    X, Y = map(functions, image)
    functions.most_degree *= 8  # the checks square and cube what the formula gave
    if not ((Y + E.a1 * X + E.a3) * Y - E.right_side(X)).is_zero():
        raise ValueError(
            "the map is no endomorphism: the image of a general point does not lie on the curve"
        )
    if not X.b.is_zero() or X.a.degree() <= X.d.degree():
        raise ValueError(
            "the map is no endomorphism: it moves the point at infinity, as a translation or a "
            "constant map does"
        )
    found = _lowest_terms(X, Y, power)
    if power:
        return CheckedMap(found, X.degree(), None)
    if (X - x).is_zero():
        return CheckedMap(found, 1, 2 if (Y - y).is_zero() else -2)
    slope = (Y - y) / (X - x)  # the degree of 1 + e is 1 + trace + degree
    of_sum = slope * (slope + E.a1) - E.a2 - x - X
    return CheckedMap(found, X.degree(), of_sum.degree() - 1 - X.degree())
