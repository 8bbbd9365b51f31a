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
    """What a method `f(group, P, k, **options)` computes with.

    Points are opaque, and `group.zero` is the point at infinity, on which every operation is free.
    A method is handed a group that records a `Plan`, whose steps are then played on others: to
    compute, to count, or to act on Z[phi]. It is not meant to be subclassed outside oefec.
    """

    zero: Any = None

    def __init__(self, facts: CurveFacts, curve: object = None) -> None:
        self.facts, self._curve = facts, curve

    @property
    def curve(self) -> Any:
        """The `EllipticCurve`. The built-in methods need only `facts`."""
        return self._curve

    @property
    def degree(self) -> int:
        """The order m of the Frobenius map: the curve is defined over GF(q), its points over
        GF(q^m)."""
        return self.facts.degree

    def add(self, P: Any, Q: Any) -> Any:
        if P is None or Q is None:
            return Q if P is None else P
        return self._add(P, Q)

    def negate(self, P: Any) -> Any:
        return None if P is None else self._negate(P)

    def subtract(self, P: Any, Q: Any) -> Any:
        return self.add(P, self.negate(Q))

    def double(self, P: Any, times: SupportsIndex = 1) -> Any:
        """2^times P."""
        count = integer(times, "times", least=0, most=MAX_DOUBLINGS)
        return P if P is None or not count else self._double(P, count)

    def triple(self, P: Any) -> Any:
        """3P, by the coordinate system's own formula if it has one, and else as 2P + P."""
        return None if P is None else self._triple(P)

    def frobenius(self, P: Any, i: SupportsIndex = 1) -> Any:
        """phi^i P, for any integer i."""
        power = integer(i, "the power of the Frobenius map") % self.degree
        return P if P is None or not power else self._frobenius(P, power)

    def apply(self, endomorphism: object, P: Any) -> Any:
        """The image of P under an `Endomorphism` of the curve. P is normalised first, and the image
        is affine, unless the coordinates can take that map with no inversion."""
        raw = endomorphism_of_curve(endomorphism, self.facts.field, self.facts.equation)
        return None if P is None else self._apply(raw, P)

    def normalise(self, points: Any) -> Any:
        """A list of points made affine with one shared inversion, so that adding them is cheaper.
        One point gives one point."""
        if not isinstance(points, Iterable):
            return self.normalise([points])[0]
        given = list(bounded(points, "points"))
        finite = [P for P in given if P is not None]
        results = iter(self._normalise(finite) if finite else [])
        return [None if P is None else next(results) for P in given]

    def add_affine(self, pairs: Iterable[tuple[Any, Any]]) -> list[Any]:
        """The affine sum of each pair, with one shared inversion. A pair (P, P) doubles P.
        Operands that are not affine are normalised first."""
        pairs = bounded(pairs, "pairs")
        operands = self.normalise([point for P, Q in pairs for point in (P, Q)])
        given = list(zip(operands[::2], operands[1::2], strict=True))
        finite = [(P, Q) for P, Q in given if P is not None and Q is not None]
        sums = iter(self._add_affine(finite) if finite else [])
        return [self.add(P, Q) if P is None or Q is None else next(sums) for P, Q in given]

    def multiply(
        self, P: Any, k: SupportsIndex | FrobeniusInteger, method: Any = "auto", **options: Any
    ) -> Any:
        """k P by another method, whose steps become part of this one's. The method is a name of
        `E.methods()` or a function, and takes its `options`. For k = x + y phi it takes x and y
        in turn.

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
