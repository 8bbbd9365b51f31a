"""The class that point formulas are written in."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

Tuple: TypeAlias = tuple[Any, ...]  # the coordinates of a point


class Coordinates:
    """A coordinate system, as plain arithmetic on tuples of coordinates.

    A subclass defines `from_affine(P, z)`, `to_affine(P)`, `negate(P)`, `add(P, Q)` and
    `double(P)`. It may add `add_mixed(P, Q)` and `double_affine(Q)` for an affine Q, `triple(P)`,
    and `double_times(P, k)`. The curve's parameters are `self.a` and `self.b`, or `self.d`. Leave
    exceptional cases out: oefec notices them, and takes those steps by the affine law.

    >>> import oefec
    >>> class Chord(oefec.Coordinates):
    ...     def from_affine(self, P, z): return P
    ...     def to_affine(self, P): return P
    ...     def negate(self, P): return P[0], -P[1]
    ...     def add(self, P, Q): return self.third(P, Q, (Q[1] - P[1]) / (Q[0] - P[0]))
    ...     def double(self, P): return self.third(P, P, (3 * P[0]**2 + self.a) / (2 * P[1]))
    ...     def third(self, P, Q, slope):
    ...         x = slope**2 - P[0] - Q[0]
    ...         return x, slope * (P[0] - x) - P[1]
    >>> P = oefec.curve("kobayashi-7").generator()
    >>> oefec.prove(Chord).ok, P.multiply(1000, coordinates=Chord) == 1000 * P
    (True, True)
    """

    model: ClassVar[str] = "weierstrass"
    """The equation: "weierstrass", "binary", "lambda" or "edwards"."""

    affine_tables: ClassVar[bool] = True
    """If false, no point is made affine before the result, which takes the only inversion."""

    affine_shortcuts: ClassVar[bool] = True
    """If false, z = 1 is folded into nothing but the second operand of a sum."""

    longest_run: ClassVar[int] = 8
    """The largest k that `double_times` is given, from 2 to 8. A longer run is cut into pieces."""

    a: Any
    b: Any
    d: Any

    def __init__(self, parameters: Mapping[str, Any] | None = None) -> None:
        if parameters is None:
            raise TypeError(
                f"pass the class {type(self).__name__} itself, with no brackets after it"
            )
        vars(self).update(parameters)

    def from_affine(self, P: Tuple, z: Any) -> Tuple:
        """The general representative of the affine point P, for any non-zero z."""
        raise NotImplementedError

    def to_affine(self, P: Tuple) -> Tuple:
        raise NotImplementedError

    def negate(self, P: Tuple) -> Tuple:
        raise NotImplementedError

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        raise NotImplementedError

    def double(self, P: Tuple) -> Tuple:
        """By default the sum of P and P, which is right for a unified `add`."""
        return self.add(P, P)
