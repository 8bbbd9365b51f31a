"""Which quadratic integer a map is: its trace, and how it lies beside the Frobenius map pi.

Each question has a short list of candidates that is known to hold the answer. Points of the curve
strike out the others, so what is left alone is proved.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cache, partial
from itertools import accumulate
from math import gcd
from random import Random
from typing import TypeVar

from oefec.arithmetic.chains import binary_power
from oefec.engine.point_counting import count_trace
from oefec.formulas import affine
from oefec.formulas.models import symmetries
from oefec.formulas.models.endomorphism import RawEndomorphism
from oefec.formulas.models.isogeny_chain import Stages, through_stages
from oefec.formulas.models.rational_map import CheckedMap, RationalMap, trusted_map
from oefec.formulas.models.solving import Subfield
from oefec.formulas.models.weierstrass import Affine
from oefec.integers.lattices import reduced
from oefec.integers.quadratic import Quadratic, signed_as_pi, span, trace_candidates
from oefec.integers.recoding.ring import FrobeniusRing, Pair
from oefec.plans.facts import CurveFacts

_Candidate = TypeVar("_Candidate")
# A wrong candidate holds on a proper subgroup at most, or else on all points.
_POINTS_TRIED = 40
# Z[omega] and Z[i], by their number of units: the name, the ring, and a unit of that order.
_CYCLOTOMIC = {6: ("omega", FrobeniusRing(1, -1), (1, 1)), 4: ("iota", FrobeniusRing(1, 0), (0, 1))}
_TWISTED = "psi"


class Finder:
    """`times` multiplies a point, and takes no endomorphism for it."""

    def __init__(self, facts: CurveFacts, times: Callable[[int, Affine], Affine]) -> None:
        self._facts, self._times = facts, times
        self._field, self._equation = facts.field, facts.equation

    def own(self) -> tuple[RawEndomorphism, ...]:
        """Those of `CurveFacts.endomorphisms`."""
        if self._facts.symmetries.units > 2:
            return self._of_special_j()
        if fourq := self._facts.symmetries.fourq:
            return tuple(
                self._staged(stages, fourq.order, name) for name, stages in fourq.maps.items()
            )
        return (self._twisted_frobenius(),) if self._facts.symmetries else ()

    def identified(self, checked: CheckedMap, order: int, name: str) -> RawEndomorphism:
        """Any map, on a curve with this many points."""
        formula, p, size = checked.map, self._field.characteristic(), self._field.order()
        trace, norm = checked.trace, checked.degree * p**formula.power
        pi = Quadratic(size + 1 - order, size, 1)
        pi = pi if pi.discriminant else pi._replace(sign=0)
        if trace is None:
            trace = self._trace(checked, norm, pi)
        number = Quadratic(trace, norm, 0)
        if number.discriminant and pi.discriminant:
            number = self._with_sign(formula, number, pi)
        return self._endomorphism(formula, number, pi, name)

    def _staged(self, stages: Stages, order: int, name: str) -> RawEndomorphism:
        checked = trusted_map(self._field, self._equation, partial(through_stages, stages), 1)
        return self.identified(checked, order, name)

    def _endomorphism(
        self, formula: RationalMap, number: Quadratic, pi: Quadratic, name: str
    ) -> RawEndomorphism:
        return RawEndomorphism(self._field, self._equation.invariants, formula, number, pi, name)

    def _of_special_j(self) -> tuple[RawEndomorphism, ...]:
        """Every map that is a p^d-power map followed by an isomorphism is a unit times the d-th
        power of one prime above p, if p splits; and otherwise a unit times p^(d/2)."""
        field, (units, power, _) = self._field, self._facts.symmetries
        p, (name, ring, unit) = field.characteristic(), _CYCLOTOMIC[units]
        automorphism, root = symmetries.automorphism(field, self._equation, units)
        all_units = [*accumulate([unit] * (units - 1), ring.multiply, initial=(1, 0))]
        prime, step = (p, 0), 2
        if p % units == 1:  # it kills the differential, on which the automorphism acts as the root
            (x, y), _ = reduced([(p, 0), (-int(root), 1)])
            prime, step = (x, y), 1

        def located(image: Callable[[Affine], Affine], d: int) -> list[Pair]:
            first = binary_power(ring.multiply, prime, d // step)
            by_first = cache(partial(self._sum, first, automorphism))

            def holds(u: Pair, P: Affine) -> bool:
                return self._sum(u, automorphism, by_first(P)) == image(P)

            return [ring.multiply(u, first) for u in self._sieve(all_units, holds)]

        def as_number(pair: Pair, pi: Pair) -> Quadratic:
            sign = (pair[1] * pi[1] > 0) - (pair[1] * pi[1] < 0)
            return Quadratic(2 * pair[0] + ring.t * pair[1], ring.norm(pair), sign)

        left = located(lambda P: P, field.degree())
        if len(left) > 1:  # on a curve of four points at most
            left = [c for c in left if as_number(c, c).trace == self._facts.ring.t]
        [pi] = left
        found = [(automorphism, (0, 1), name)]
        if power:
            psi = symmetries.special_twisted_frobenius(field, self._equation, units, power)
            [pair] = located(psi.image, power)
            found.append((psi, pair, _TWISTED))
        return tuple(
            self._endomorphism(formula, as_number(pair, pi), as_number(pi, pi), label)
            for formula, pair, label in found
        )

    def _twisted_frobenius(self) -> RawEndomorphism:
        """It has the trace of its base, and pi is its m-th power or the negative of that."""
        facts, field, d = self._facts, self._field, self._facts.symmetries.power
        twist = symmetries.quadratic_twisted_frobenius(field, self._equation, d)
        base = CurveFacts(field, twist.base, count_trace, facts.solver)
        if facts.stated.order and not base.counts_quickly:
            return self.identified(CheckedMap(twist.map, 1, None), facts.stated.order, _TWISTED)
        number, pi = signed_as_pi(base.ring.t, base.q, base.degree, 1 if twist.is_trivial else -1)
        return self._endomorphism(twist.map, number, pi, _TWISTED)

    def _trace(self, checked: CheckedMap, norm: int, pi: Quadratic) -> int:
        """Of a map e that follows the p^d-power map. With r the order of that, e^r is a power of pi
        times a map of small degree."""
        formula, m = checked.map, self._field.degree()
        r, turns = m // gcd(m, formula.power), formula.power // gcd(m, formula.power)
        candidates = trace_candidates(norm, r, checked.degree**r, pi.power(turns))

        def holds(trace: int, P: Affine) -> bool:
            return self._sum((-norm, trace), formula, P) == formula.image(formula.image(P))

        left = self._sieve(candidates, holds) if pi.trace != pi.norm else candidates
        if len(left) != 1:
            raise ValueError(
                "the curve has too few points to show the trace of this map; write its powers of "
                "p into the formula, and leave frobenius= out"
            )
        return left[0]

    def _with_sign(self, formula: RationalMap, number: Quadratic, pi: Quadratic) -> Quadratic:
        """If the points show it. The map is a + b theta, and x + y theta kills them."""

        def holds(candidate: Quadratic, P: Affine) -> bool:
            _, [(a, b)], (x, y), _ = span(pi, [candidate])
            return self._sum((b * x - a * y, y), formula, P) is None

        candidates = [number._replace(sign=sign) for sign in (1, -1)]
        left = self._sieve(candidates, holds) if pi.trace != pi.norm else candidates
        return left[0] if len(left) == 1 else number

    def _sum(self, pair: Pair, formula: RationalMap, P: Affine) -> Affine:
        """x P + y e(P)."""
        first, second = self._times(pair[0], P), self._times(pair[1], formula.image(P))
        return affine.add(self._equation, first, second)

    def _sieve(
        self, candidates: Iterable[_Candidate], holds: Callable[[_Candidate, Affine], bool]
    ) -> list[_Candidate]:
        """The curve must have an affine point."""
        left, rng, whole = [*candidates], Random(0), Subfield(self._field, self._field.degree())
        for _ in range(_POINTS_TRIED):
            if len(left) > 1:
                P = whole.random_point(self._equation, rng)
                left = [candidate for candidate in left if holds(candidate, P)]
        return left


def eigenvalue(
    endomorphism: RawEndomorphism, n: int, is_prime: bool, acts_as: Callable[[int], bool]
) -> int:
    """On the subgroup of order n. `acts_as` tries a number on its generator."""
    _, [(a, b)], (x, y), _ = span(endomorphism.pi, [endomorphism.number])
    if not b or gcd(y, n) == 1:  # x + y theta kills every point
        return (a - b * x * pow(y, -1, n) if b else a) % n
    if not is_prime:
        raise ValueError(
            "the subgroup's order is composite, and the order of the curve does not show how the "
            "endomorphism acts on it; state a subgroup of prime order"
        )
    import flint

    polynomial = [endomorphism.number.norm, -endomorphism.number.trace, 1]
    for root, _ in flint.fmpz_mod_poly_ctx(n)(polynomial).roots():
        if acts_as(int(root)):
            return int(root)
    raise ValueError(
        "the endomorphism has no eigenvalue on the subgroup: it takes the generator to a point "
        "that is no multiple of it"
    )
