"""Which hits of a search go into its result. That is decided in the calling process and in order,
so a predicate is never pickled, and one checkpoint serves every level and every predicate."""

from __future__ import annotations

import warnings
from collections import Counter
from collections.abc import Callable, Iterable

from oefec._base.counting import uncounted
from oefec.curves.curve import EllipticCurve
from oefec.explore.candidates import Candidates, Hit
from oefec.explore.levels import Level
from oefec.explore.own_candidates import OwnCandidates
from oefec.fields.field import Field

Predicate = Callable[[EllipticCurve], object]

_MOST_MISSES = 64  # curves in a row that are passed over for one reason
_WEAK = "were supersingular or anomalous, or had a pairing that beats rho"
_REPEATED, _REFUSED = "were isomorphic to an earlier one", "failed the predicate"


class Sifter:
    def __init__(
        self,
        field: Field,
        candidates: Candidates,
        own: OwnCandidates | None,
        wanted: int,
        level: Level | None,
        predicate: Predicate | None,
    ) -> None:
        self._field, self._candidates, self._own = field, candidates, own
        self._wanted, self._level, self._predicate = wanted, level, predicate
        self._below = f"fell short of {level}"
        self._classes: set[object] = set()
        self._passed_over, self._in_a_row = Counter[str](), Counter[str]()
        self.kept: list[EllipticCurve] = []
        self.judged = 0

    @property
    def lacking(self) -> int:
        """It is 0 too once the level seems to be out of reach."""
        has_given_up = self._in_a_row[self._below] >= _MOST_MISSES
        return 0 if has_given_up else self._wanted - len(self.kept)

    def take(self, hits: Iterable[Hit]) -> None:
        """Those that follow the ones judged so far."""
        for hit in hits:
            if not self.lacking:
                return
            equation = self._own.equation(hit.number) if self._own else None
            curve = self._candidates.curve(self._field, hit, equation)
            if reason := self._objection(hit, curve):
                self._pass_over(reason)
            else:
                self.kept.append(curve)
                self._in_a_row.clear()
            self.judged += 1

    def _objection(self, hit: Hit, curve: EllipticCurve) -> str | None:
        """The seeded sequence has no weak curves or repeats among its hits. Ordinary curves are
        isomorphic if they have the same j and the same order."""
        with uncounted():
            isomorphism_class = self._own and (curve.j_invariant(), hit.prime, hit.cofactor)
            if self._own and self._candidates.is_weak(hit):
                return _WEAK
            if self._own and isomorphism_class in self._classes:
                return _REPEATED
            if self._level and not self._level.is_met_by(curve):
                return self._below
        self._in_a_row.clear()
        if self._predicate and not self._predicate(curve):
            return _REFUSED
        self._classes.add(isomorphism_class)
        return None

    def _pass_over(self, reason: str) -> None:
        self._passed_over[reason] += 1
        self._in_a_row[reason] += 1
        if reason in (_WEAK, _REPEATED) and self._in_a_row[reason] == _MOST_MISSES:
            message = f"{_MOST_MISSES} curves in a row had such an order, but {reason}"
            warnings.warn(message, stacklevel=2)

    def account(self) -> str:
        """Of the curves that were passed over."""
        return " and ".join(f"{count:,} {reason}" for reason, count in self._passed_over.items())
