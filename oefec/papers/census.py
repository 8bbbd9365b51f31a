"""Groups that only count a method's operations, in the kinds that a paper prices."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from oefec.curves.curve import EllipticCurve
from oefec.plans.group import Group

NORMALISATION = "P to A"


@dataclass(eq=False)
class _Point:
    is_affine: bool


class Census(Group):
    """Counts by the rows of Lee, Chee, Hwang and Ryou's Table 2. phi^i is counted as i maps.

    In the paper an accumulator is projective from its first term on, where oefec's stays affine
    until the second: `lifts` asks for the paper's way. `charges_first` also counts that first term
    as an addition.
    """

    def __init__(self, curve: EllipticCurve, lifts: bool, charges_first: bool = False) -> None:
        super().__init__(curve.engine.facts, curve)
        self._lifts, self._charges_first = lifts, charges_first
        self.counts = Counter({NORMALISATION: 1})
        self.input = _Point(True)

    def add(self, P: Any, Q: Any) -> Any:
        if P is None and Q is not None and self._lifts:
            return self._add(_Point(False), Q) if self._charges_first else _Point(False)
        return super().add(P, Q)

    def _add(self, P: _Point, Q: _Point) -> _Point:
        if P is Q:
            return self._double(P, 1)
        self.counts["ADD1" if P.is_affine or Q.is_affine else "ADD2"] += 1
        return _Point(False)

    def _negate(self, P: _Point) -> _Point:
        return _Point(P.is_affine)

    def _double(self, P: _Point, times: int) -> _Point:
        self.counts["DBL (P)"] += times
        return _Point(False)

    def _frobenius(self, P: _Point, power: int) -> _Point:
        self.counts["phi (A)" if P.is_affine else "phi (P)"] += power
        return _Point(P.is_affine)

    def _apply(self, endomorphism: object, P: _Point) -> _Point:
        raise ValueError("the paper's table has no row for an endomorphism other than phi")

    def _normalise(self, points: Sequence[_Point]) -> Sequence[_Point]:
        self.counts[NORMALISATION] += sum(not P.is_affine for P in points)
        return [_Point(True) if not P.is_affine else P for P in points]

    def _add_affine(self, pairs: Sequence[tuple[_Point, _Point]]) -> Sequence[_Point]:
        self.counts.update("DBL (A)" if P is Q else "ADD (A)" for P, Q in pairs)
        return [_Point(True) for _ in pairs]


class MainLoop(Census):
    """Keeps the length of each run of doublings, and counts the sums, outside an affine table."""

    def __init__(self, curve: EllipticCurve) -> None:
        super().__init__(curve, lifts=False)
        self.runs: list[int] = []

    @property
    def sums(self) -> int:
        return self.counts["ADD1"] + self.counts["ADD2"]

    def _double(self, P: _Point, times: int) -> _Point:
        self.runs.append(times)
        return super()._double(P, times)
