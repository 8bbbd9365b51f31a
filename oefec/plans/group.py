"""The interface that methods are written against."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from typing import Any, SupportsIndex

from oefec._base.arguments import MAX_SCALAR_BITS, integer, scalar
from oefec._base.listing import bounded
from oefec.formulas.models.endomorphism import RawEndomorphism, endomorphism_of_curve
from oefec.integers.frobenius_integer import FrobeniusInteger, pair_in
from oefec.plans.facts import CurveFacts

MAX_DOUBLINGS = 2 * MAX_SCALAR_BITS


class Group(ABC):
    """The operations that a method `f(group, P, k, **options)` computes with.

    oefec passes a group to the method, and records the calls on it as a `Plan`. It then plays those
    steps to prove, count or run the method. So the points are opaque, and a method cannot branch on
    their values. Do not subclass this class.

    Attributes:
        zero: The point at infinity, on which every operation is free.

    >>> import oefec
    >>> def times_five(group, P, k):
    ...     return group.add(group.double(P, 2), P)
    >>> G = oefec.curve("p-256").generator()
    >>> G.multiply(5, times_five) == 5 * G
    True
    """

    zero: Any = None

    def __init__(self, facts: CurveFacts, curve: object = None) -> None:
        self.facts, self._curve = facts, curve

    @property
    def curve(self) -> Any:
        """The `EllipticCurve` on which the method runs."""
        return self._curve

    @property
    def degree(self) -> int:
        """The order m of phi. The curve is defined over GF(q), and its points lie over GF(q^m)."""
        return self.facts.degree

    def add(self, P: Any, Q: Any) -> Any:
        """Returns P + Q.

        Args:
            P: A point of this group.
            Q: Another point, or the same one.

        >>> import oefec
        >>> def three(group, P, k):
        ...     return group.add(group.double(P), P)
        >>> oefec.plan(oefec.curve("p-256"), 3, three).additions
        1
        """
        if P is None or Q is None:
            return Q if P is None else P
        return self._add(P, Q)

    def negate(self, P: Any) -> Any:
        """Returns -P.

        Args:
            P: A point of this group.

        >>> import oefec
        >>> G = oefec.curve("p-256").generator()
        >>> G.multiply(-1, lambda group, P, k: group.negate(P)) == -G
        True
        """
        return None if P is None else self._negate(P)

    def subtract(self, P: Any, Q: Any) -> Any:
        """Returns P - Q.

        Args:
            P: A point of this group.
            Q: The point to subtract.

        >>> import oefec
        >>> def seven(group, P, k):
        ...     return group.subtract(group.double(P, 3), P)
        >>> oefec.plan(oefec.curve("p-256"), 7, seven).additions
        1
        """
        return self.add(P, self.negate(Q))

    def double(self, P: Any, times: SupportsIndex = 1) -> Any:
        """Returns 2^times P.

        Args:
            P: A point of this group.
            times: The number of doublings. One long run may cost less than several short ones.

        >>> import oefec
        >>> oefec.plan(oefec.curve("p-256"), 8, lambda group, P, k: group.double(P, 3)).doublings
        3
        """
        count = integer(times, "times", least=0, most=MAX_DOUBLINGS)
        return P if P is None or not count else self._double(P, count)

    def triple(self, P: Any) -> Any:
        """Returns 3P, by the coordinate system's own formula if it has one, and else as 2P + P.

        Args:
            P: A point of this group.

        >>> import oefec
        >>> oefec.plan(oefec.curve("p-256"), 3, lambda group, P, k: group.triple(P)).triplings
        1
        """
        return None if P is None else self._triple(P)

    def frobenius(self, P: Any, i: SupportsIndex = 1) -> Any:
        """Returns phi^i P.

        Args:
            P: A point of this group.
            i: Any integer.

        >>> import oefec
        >>> def two(group, P, k):  # on this curve, 2 = phi - phi^2
        ...     return group.subtract(group.frobenius(P), group.frobenius(P, 2))
        >>> oefec.plan(oefec.curve("k-163"), 2, two).doublings
        0
        """
        power = integer(i, "the power of the Frobenius map") % self.degree
        return P if P is None or not power else self._frobenius(P, power)

    def apply(self, endomorphism: object, P: Any) -> Any:
        """Returns the image of P under an endomorphism.

        P is normalised first and the image is affine, unless the coordinate system can apply the
        map with no inversion.

        Args:
            endomorphism: An `Endomorphism` of the curve.
            P: A point of this group.

        >>> import oefec
        >>> E = oefec.curve("secp256k1")
        >>> psi, G = E.endomorphisms()[0], E.generator()
        >>> G.multiply(psi.eigenvalue(), lambda group, P, k: group.apply(psi, P)) == psi(G)
        True
        """
        raw = endomorphism_of_curve(endomorphism, self.facts.field, self.facts.equation)
        return None if P is None else self._apply(raw, P)

    def normalise(self, points: Any) -> Any:
        """Returns the points in affine coordinates, for one shared inversion.

        Adding an affine point is cheaper, so this suits the points of a table.

        Args:
            points: A list of points, for which a list is returned, or one point.

        >>> import oefec
        >>> def six(group, P, k):
        ...     P2, P4 = group.normalise([group.double(P), group.double(P, 2)])
        ...     return group.add(P2, P4)
        >>> [step.operation for step in oefec.plan(oefec.curve("p-256"), 6, six).steps]
        ['double', 'double', 'normalise', 'add']
        """
        if not isinstance(points, Iterable):
            return self.normalise([points])[0]
        given = list(bounded(points, "points"))
        finite = [P for P in given if P is not None]
        results = iter(self._normalise(finite) if finite else [])
        return [None if P is None else next(results) for P in given]

    def add_affine(self, pairs: Iterable[tuple[Any, Any]]) -> list[Any]:
        """Returns the list of the affine sums of several pairs, for one shared inversion.

        Operands that are not affine are normalised first.

        Args:
            pairs: Pairs of points. The pair (P, P) doubles P.

        >>> import oefec
        >>> def seven(group, P, k):
        ...     [P2] = group.add_affine([(P, P)])
        ...     P3, P4 = group.add_affine([(P2, P), (P2, P2)])
        ...     return group.add(P3, P4)
        >>> oefec.plan(oefec.curve("p-256"), 7, seven).cost().field.inv
        3
        """
        pairs = bounded(pairs, "pairs")
        operands = self.normalise([point for P, Q in pairs for point in (P, Q)])
        given = list(zip(operands[::2], operands[1::2], strict=True))
        finite = [(P, Q) for P, Q in given if P is not None and Q is not None]
        sums = iter(self._add_affine(finite) if finite else [])
        return [self.add(P, Q) if P is None or Q is None else next(sums) for P, Q in given]

    def multiply(
        self, P: Any, k: SupportsIndex | FrobeniusInteger, method: Any = "auto", **options: Any
    ) -> Any:
        """Returns k P by another method, whose steps become part of this method's plan.

        Args:
            P: A point of this group.
            k: An integer, or a `FrobeniusInteger` x + y phi, whose x and y are taken in turn.
            method: A name that `EllipticCurve.methods` lists, or a function.
            **options: The options of that method.

        >>> import oefec
        >>> def halved(group, P, k):
        ...     half = group.multiply(P, k // 2, "wnaf", w=3)
        ...     return group.add(group.double(half), P if k % 2 else group.zero)
        >>> G = oefec.curve("p-256").generator()
        >>> G.multiply(3**99, halved) == 3**99 * G
        True
        """
        if isinstance(k, FrobeniusInteger):
            x, y = pair_in(self.facts.ring, k)
            first, second = (self.multiply(P, n, method, **options) for n in (x, y))
            return self.add(first, self.frobenius(second))
        number = scalar(k)
        return None if P is None or not number else self._multiply(P, number, method, options)

    def _multiply(self, P: Any, k: int, method: Any, options: dict[str, Any]) -> Any:
        raise TypeError("only the group that a method is handed can call another method")

    # A subclass sees no point at infinity, and no empty run or list.
    def _triple(self, P: Any) -> Any:
        return self.add(self.double(P), P)

    @abstractmethod
    def _add(self, P: Any, Q: Any) -> Any: ...
    @abstractmethod
    def _negate(self, P: Any) -> Any: ...
    @abstractmethod
    def _double(self, P: Any, times: int) -> Any: ...
    @abstractmethod
    def _frobenius(self, P: Any, power: int) -> Any: ...
    @abstractmethod
    def _apply(self, endomorphism: RawEndomorphism, P: Any) -> Any: ...
    @abstractmethod
    def _normalise(self, points: Sequence[Any]) -> Sequence[Any]: ...
    @abstractmethod
    def _add_affine(self, pairs: Sequence[tuple[Any, Any]]) -> Sequence[Any]: ...
