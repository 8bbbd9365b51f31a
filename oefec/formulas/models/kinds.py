"""The equations that formulas can be written for, each with its affine law.

Everything takes the curve's parameters as a mapping `c`, and works on elements and on symbols.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any, TypeAlias

from oefec.formulas import affine
from oefec.formulas.models.weierstrass import Weierstrass

Parameters: TypeAlias = Mapping[str, Any]
Pair: TypeAlias = tuple[Any, Any]


class Model(ABC):
    name: str
    equation: str
    parameters = ("a", "b")
    is_binary = False
    # Whether its affine points are other than those of the Weierstrass equation that the engine
    # holds. The maps between the two then divide, and miss a few points.
    is_birational = False

    @abstractmethod
    def relation(self, c: Parameters, x: Any) -> tuple[Any, Any, Any]:
        """The three terms of lead y^2 = linear y + constant. `point` takes a solution."""

    @abstractmethod
    def add(self, c: Parameters, P: Pair, Q: Pair) -> Any:
        """None, or a ZeroDivisionError, where the sum is no affine point."""

    @abstractmethod
    def negate(self, P: Pair) -> Pair: ...

    @abstractmethod
    def discriminant(self, c: Parameters) -> Any: ...

    def point(self, x: Any, y: Any) -> Pair:
        return x, y

    def enter(self, c: Parameters, P: Pair) -> Pair:
        """From the Weierstrass equation."""
        return P

    def leave(self, c: Parameters, P: Pair) -> Pair:
        return P

    def non_zero(self, P: Pair) -> tuple[Any, ...]:
        """What must not vanish if `leave` is to take the point."""
        return ()


class ShortWeierstrass(Model):
    name, equation = "weierstrass", "y^2 = x^3 + ax + b"

    def relation(self, c: Parameters, x: Any) -> tuple[Any, Any, Any]:
        return x**0, 0 * x, x**3 + c["a"] * x + c["b"]

    def add(self, c: Parameters, P: Pair, Q: Pair) -> Any:
        zero = 0 * c["a"]
        return affine.add(Weierstrass([zero, zero, zero, c["a"], c["b"]]), P, Q)

    def negate(self, P: Pair) -> Pair:
        return P[0], -P[1]

    def discriminant(self, c: Parameters) -> Any:
        return 4 * c["a"] ** 3 + 27 * c["b"] ** 2


class Binary(Model):
    name, equation = "binary", "y^2 + xy = x^3 + ax^2 + b"
    is_binary = True

    def relation(self, c: Parameters, x: Any) -> tuple[Any, Any, Any]:
        return x**0, x, x**3 + c["a"] * x**2 + c["b"]

    def add(self, c: Parameters, P: Pair, Q: Pair) -> Any:
        zero = 0 * c["b"]
        return affine.add(Weierstrass([c["b"] ** 0, c["a"], zero, zero, c["b"]]), P, Q)

    def negate(self, P: Pair) -> Pair:
        return P[0], P[0] + P[1]

    def discriminant(self, c: Parameters) -> Any:
        return c["b"]


class BinaryLambda(Binary):
    """A point is x and the slope l = x + y / x of its tangent."""

    name, equation = "lambda", "(l^2 + l + a) x^2 = x^4 + b"
    is_birational = True

    def point(self, x: Any, y: Any) -> Pair:
        return x, x + y * x**-1

    def enter(self, c: Parameters, P: Pair) -> Pair:
        return self.point(*P)

    def leave(self, c: Parameters, P: Pair) -> Pair:
        return P[0], P[0] * (P[0] + P[1])

    def add(self, c: Parameters, P: Pair, Q: Pair) -> Any:
        total = super().add(c, self.leave(c, P), self.leave(c, Q))
        return total and self.point(*total)

    def negate(self, P: Pair) -> Pair:
        return P[0], P[1] + 1


class TwistedEdwards(Model):
    """Bernstein, Birkner, Joye, Lange and Peters, "Twisted Edwards Curves". The maps go through the
    Montgomery form, with u = B (x - root) and v = y + (a1 x + a3) / 2; edwards.py finds their
    constants."""

    name, equation = "edwards", "ax^2 + y^2 = 1 + dx^2y^2"
    parameters = ("a", "d")
    is_birational = True

    def relation(self, c: Parameters, x: Any) -> tuple[Any, Any, Any]:
        return 1 - c["d"] * x**2, 0 * x, 1 - c["a"] * x**2

    def add(self, c: Parameters, P: Pair, Q: Pair) -> Any:
        (x1, y1), (x2, y2) = P, Q
        t = c["d"] * x1 * x2 * y1 * y2
        return (x1 * y2 + y1 * x2) * (1 + t) ** -1, (y1 * y2 - c["a"] * x1 * x2) * (1 - t) ** -1

    def negate(self, P: Pair) -> Pair:
        return -P[0], P[1]

    def discriminant(self, c: Parameters) -> Any:
        return c["a"] * c["d"] * (c["a"] - c["d"])

    def enter(self, c: Parameters, P: Pair) -> Pair:
        x, y = P
        shifted, v = x - c["root"], y + c["half_a1"] * x + c["half_a3"]
        return c["s"] * shifted * v**-1, (shifted - c["over_B"]) * (shifted + c["over_B"]) ** -1

    def leave(self, c: Parameters, P: Pair) -> Pair:
        shifted = c["over_B"] * (1 + P[1]) * (1 - P[1]) ** -1
        x = shifted + c["root"]
        return x, c["s"] * shifted * P[0] ** -1 - (c["half_a1"] * x + c["half_a3"])

    def non_zero(self, P: Pair) -> tuple[Any, ...]:
        """x = 0 at the neutral point and at one of order 2."""
        return (P[0],)


MODELS = {
    model.name: model for model in (ShortWeierstrass(), Binary(), BinaryLambda(), TwistedEdwards())
}
