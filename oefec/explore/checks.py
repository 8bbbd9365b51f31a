"""The checks of one group against one level of security. The curve and its twist both get them."""

from dataclasses import dataclass
from math import isqrt, log2, sqrt

from propcache.api import cached_property

from oefec._base.arguments import brief
from oefec.curves.curve import EllipticCurve
from oefec.explore import attacks
from oefec.explore.findings import CLEAR, FLAGGED, NOT_CHECKED, NOTED, RHO, Finding
from oefec.explore.subgroups import Home, home_of
from oefec.integers.factoring import Factors, product

_SAFE_MAGIC = 11  # a genus of 1,023 or more, which Menezes and Qu rule out


@dataclass(frozen=True)
class Checks:
    curve: EllipticCurve
    security: float
    order: int | None  # of the curve
    factors: Factors | None  # of the group in use
    unknown: str  # why the group's largest prime is unknown, if it is

    @property
    def prime(self) -> int | None:
        """A logarithm is as hard as that in the largest prime subgroup (Pohlig and Hellman)."""
        return None if self.factors is None else self.factors.largest_prime

    @property
    def _p(self) -> int:
        return self.curve.base_field().characteristic()

    @property
    def _generator_order(self) -> int | None:
        if self.curve.engine.orders.generator is None or self.factors is None:
            return None
        return self.factors.rest * product(self.factors.primes)

    @cached_property
    def _home(self) -> Home:
        if self.prime is None:
            return home_of(self.curve, None)
        engine, n = self.curve.engine, self._generator_order
        member = engine.orders.times(n // self.prime, engine.orders.generator) if n else None
        return home_of(self.curve, engine.point(member or engine.orders.point_of_order(self.prime)))

    def findings(self) -> list[Finding]:
        return [
            self._rho(),
            self._cofactor(),
            self._embedding_degree,
            self._anomalous(),
            self._supersingular(),
            self.ghs(),
            self._index_calculus(),
        ]

    def _judged(self, check: str, bits: float, detail: str, value: float) -> Finding:
        if bits < self.security:
            return Finding(check, FLAGGED, f"{detail}; that is below 2^{self.security:g}", value)
        return Finding(check, NOTED, detail, value)

    def _field_name(self, degree: int) -> str:
        return f"GF({self._p if self._p < 100 else 'p'}{f'^{degree}' * (degree > 1)})"

    def _rho(self) -> Finding:
        if self.prime is None:
            return self._rho_by_bound()
        home = self._home
        bits = attacks.rho_bits(self.prime, home.class_size)
        cause = "negation" if home.automorphisms == 2 else f"{home.automorphisms} automorphisms"
        if home.degree > home.j_degree:
            cause += f" and a Frobenius map of degree {home.degree // home.j_degree}"
        detail = (
            f"about 2^{bits:.1f} additions for the prime of {self.prime.bit_length()} bits, after "
            f"a gain of sqrt({home.class_size}) from {cause}"
        )
        if home.degree < self.curve.base_field().degree():
            detail += f"; the subgroup is that of a curve over {self._field_name(home.degree)}"
        return self._judged(RHO, bits, detail, bits)

    def _rho_by_bound(self) -> Finding:
        """A bound on the prime can flag a curve, and never clear it."""
        if self.order == 1:
            return Finding(RHO, FLAGGED, self.unknown, 0.0)
        engine, size = self.curve.engine.facts, self._p**self._home.degree
        largest, reason = _most_points(size), "Hasse's bound"
        if engine.degree % 2 and engine.degree > 1:  # the subfield's points are a factor
            fewest = 2 * engine.q + 2 - _most_points(engine.q)
            largest = max(largest // fewest, _most_points(engine.q))
        if (
            self.factors
            and (left := max(self.factors.rest // 2, 1, *self.factors.primes)) < largest
        ):
            largest, reason = left, "the factors found"
        bits = attacks.rho_bits(largest)
        if bits >= self.security:
            return Finding(RHO, NOT_CHECKED, self.unknown)
        return self._judged(RHO, bits, f"at most 2^{bits:.1f} additions, by {reason}", bits)

    def _cofactor(self) -> Finding:
        if self.prime is None or self.order is None:
            return Finding("cofactor", NOT_CHECKED, self.unknown.partition(":")[0])
        n = self._generator_order or self.prime
        cofactor, details = self.order // n, []
        if cofactor > 1:
            details += ["a point from outside must be checked to lie in the subgroup"]
        if n != self.prime:
            details += [
                "the subgroup's order is composite, so a logarithm is no harder than for its "
                f"largest prime, and is easier modulo {brief(n // self.prime)}"
            ]
        if not details:
            return Finding("cofactor", CLEAR, "the group has prime order", 1)
        return Finding("cofactor", NOTED, f"{brief(cofactor)}: {'; '.join(details)}", cofactor)

    @cached_property
    def _embedding_degree(self) -> Finding:
        check, p = "embedding degree", self._p
        if self.prime is None:
            return Finding(check, NOT_CHECKED, self.unknown.partition(":")[0])
        if self.prime == p:
            return Finding(
                check, CLEAR, "no field of characteristic p has roots of unity of order p"
            )
        found = attacks.embedding(p, self.curve.base_field().degree(), self.prime)
        if found is None:
            return Finding(check, CLEAR, f"above {attacks.EMBEDDINGS_TRIED:,}")
        bits = attacks.pairing_transfer_bits(p, self.prime, found)
        detail = (
            f"{found.degree}, so a pairing moves logarithms to a field of "
            f"{found.field_degree * log2(p):.0f} bits, where they may take only 2^{bits:.0f} steps"
        )
        return self._judged(check, bits, detail, found.degree)

    def _anomalous(self) -> Finding:
        if self.prime == self._p or self.order == self.curve.base_field().order():
            return Finding(
                "anomalous", FLAGGED, "the prime is p, so logarithms take polynomial time"
            )
        if self.prime is None and (self.order is None or self.factors is None):
            return Finding("anomalous", NOT_CHECKED, "the order is unknown")
        if self.prime is None and self.factors and self.factors.rest % self._p == 0:
            return Finding("anomalous", NOT_CHECKED, "p divides the order, and may be its prime")
        return Finding("anomalous", CLEAR, "the subgroup's order is not p")

    def _supersingular(self) -> Finding:
        check = "supersingular"
        if self.order is None:
            return Finding(check, NOT_CHECKED, "the order is unknown")
        if (self.order - 1) % self._p:
            return Finding(check, CLEAR, "the curve is ordinary")
        if self._embedding_degree.status == NOTED:
            return Finding(check, NOTED, "p divides the trace, but the pairing's field is large")
        return Finding(check, FLAGGED, "p divides the trace, so pairings are cheap")

    def ghs(self) -> Finding:
        """Index calculus over GF(2^d) needs about 2^d relations, whatever the genus. Beyond that,
        a descent's cost is not estimated, so any of low genus that could hold the group counts."""
        if not self.curve.engine.facts.is_ordinary_binary:
            return Finding("GHS", NOT_CHECKED, "magic numbers are for ordinary binary curves")
        everywhere = self.curve.ghs_magic_numbers()
        numbers = {d: n for d, n in everywhere.items() if n > 1 and self._home.degree % d == 0}
        if not numbers:
            detail = "every magic number is 1, and such a descent gains nothing"
            return Finding("GHS", CLEAR, detail, 1)
        least = min(numbers.values())
        if least >= _SAFE_MAGIC:
            detail = f"the least magic number above 1 is {least}, for a genus near 2^{least - 1}"
            return Finding("GHS", CLEAR, detail, least)
        low = {d: n for d, n in sorted(numbers.items(), reverse=True) if n < _SAFE_MAGIC}
        listed = "; ".join(
            f"GF(2^{d}) has magic number {n} and genus {2 ** (n - 1) - 1} or {2 ** (n - 1)}"
            for d, n in low.items()
        )
        # A Jacobian of genus g over GF(q) has at most (1 + sqrt(q))^(2g) points.
        is_threat = any(
            d < self.security and 2**n * (d / 2 + log2(1 + sqrt(0.5**d))) >= log2(self.prime or 1)
            for d, n in low.items()
        )
        verdict = (
            "Whether they keep the subgroup, and what they cost, is not estimated"
            if is_threat
            else f"Each is too small for the subgroup, or costs at least 2^{self.security:g}"
        )
        detail = f"descents of low genus: {listed}. {verdict}"
        return Finding("GHS", FLAGGED if is_threat else NOTED, detail, least)

    def _index_calculus(self) -> Finding:
        check, home = "index calculus", self._home
        if (estimate := home.index_calculus(self._p)) is None:
            return Finding(check, CLEAR, "Gaudry and Diem's method needs an extension field")
        work, systems, n, d = estimate
        detail = (
            f"Gaudry and Diem's bound is 2^{systems:.1f} polynomial systems, in dimension {n} over "
            f"{self._field_name(d)}; roughly 2^{work:.0f} operations with the cost of each"
        )
        if work > home.degree * log2(self._p):
            return Finding(
                check, NOTED, f"{detail}, which is worse than trying every point", systems
            )
        return self._judged(check, work, detail, systems)


def _most_points(size: int) -> int:
    return size + 1 + isqrt(4 * size)
