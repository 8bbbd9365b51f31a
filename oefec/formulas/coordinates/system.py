"""The class that point formulas are written in."""

from collections.abc import Mapping
from typing import Any, ClassVar, TypeAlias

Tuple: TypeAlias = tuple[Any, ...]  # the coordinates of a point


class Coordinates:
    """The base class of a coordinate system, whose formulas are plain arithmetic on tuples.

    A subclass defines `from_affine`, `to_affine`, `negate`, `add` and `double`. It may also define
    `add_mixed(P, Q)` and `double_affine(Q)` for an affine Q, `triple(P)`, and `double_times(P, k)`.
    The curve's parameters are `self.a` and `self.b`, or `self.a` and `self.d` on an Edwards curve.

    Leave exceptional cases out, since oefec notices them and takes those steps by the affine law.
    Pass the class itself to `prove`, or as the option `coordinates`.

    Attributes:
        model: The curve's equation, which is "weierstrass" (the default), "binary", "lambda" or
            "edwards".
        affine_tables: If this is set to false, no point is made affine before the result, which
            then takes the only inversion.
        affine_shortcuts: If this is set to false, z = 1 simplifies only the second operand of a
            sum.
        longest_run: The largest k that `double_times` is given, from 2 to the default of 8. A
            longer run of doublings is cut into pieces.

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
    affine_tables: ClassVar[bool] = True
    affine_shortcuts: ClassVar[bool] = True
    longest_run: ClassVar[int] = 8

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
        """Returns the general representative of an affine point. A subclass must define it.

        Args:
            P: The affine pair (x, y).
            z: Any non-zero element. Each coordinate must be a power of z times a function of P.

        >>> import oefec
        >>> class Jacobian(oefec.Coordinates):
        ...     def from_affine(self, P, z):
        ...         return P[0] * z**2, P[1] * z**3, z
        """
        raise NotImplementedError

    def to_affine(self, P: Tuple) -> Tuple:
        """Returns the affine pair (x, y) of a point. A subclass must define it.

        Args:
            P: The coordinates of the point.

        >>> import oefec
        >>> class Jacobian(oefec.Coordinates):
        ...     def to_affine(self, P):
        ...         return P[0] / P[2]**2, P[1] / P[2]**3
        """
        raise NotImplementedError

    def negate(self, P: Tuple) -> Tuple:
        """Returns the coordinates of -P. A subclass must define it.

        Args:
            P: The coordinates of a point.

        >>> import oefec
        >>> class Jacobian(oefec.Coordinates):
        ...     def negate(self, P):
        ...         return P[0], -P[1], P[2]
        """
        raise NotImplementedError

    def add(self, P: Tuple, Q: Tuple) -> Tuple:
        """Returns the coordinates of P + Q. A subclass must define it.

        Args:
            P: The coordinates of a point.
            Q: Those of another. The formula need not hold if Q is P, -P or the point at infinity.

        >>> import oefec
        >>> class Affine(oefec.Coordinates):
        ...     def add(self, P, Q):
        ...         slope = (Q[1] - P[1]) / (Q[0] - P[0])
        ...         x = slope**2 - P[0] - Q[0]
        ...         return x, slope * (P[0] - x) - P[1]
        """
        raise NotImplementedError

    def double(self, P: Tuple) -> Tuple:
        """Returns the coordinates of 2P. By default it is `add(P, P)`, which suits a unified sum.

        Args:
            P: The coordinates of a point.

        >>> import oefec
        >>> class Affine(oefec.Coordinates):
        ...     def double(self, P):
        ...         slope = (3 * P[0]**2 + self.a) / (2 * P[1])
        ...         x = slope**2 - 2 * P[0]
        ...         return x, slope * (P[0] - x) - P[1]
        """
        return self.add(P, P)
