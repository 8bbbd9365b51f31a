"""What the known attacks on the discrete logarithm make of a curve."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import astuple, dataclass
from math import lcm, log2, pi
from numbers import Real

from oefec._arguments import brief, look_up
from oefec._display import Sheet
from oefec._factoring import Factors, factor
from oefec._stored import Reduced, restores, stored
from oefec.counting import uncounted
from oefec.curves.curve import EllipticCurve
from oefec.recoding.ring import FrobeniusRing

FLAGGED, NOTED, CLEAR, NOT_CHECKED = "flagged", "noted", "nothing found", "not checked"

_LEAST_BITS = 112  # of work, as NIST's SP 800-57 asks
_LEAST_TWIST_BITS = 100
_EMBEDDINGS_TRIED, _LOW_EMBEDDING = 1000, 100  # the second is that of SEC 1
_SAFE_MAGIC = 11  # a genus of 1,023 or more, which Menezes and Qu rule out
_NEVER_CHECKED = (
    "side channels and faults (oefec itself is not constant-time); how the parameters were chosen; "
    "descents of isogenous curves; covers and Weil descent in odd characteristic; attacks that use "
    "a protocol's oracles; quantum computers; and whatever is not yet known"
)


@restores("finding")
@dataclass(frozen=True)
class Finding:
    check: str
    status: str
    detail: str
    value: float | None = None  # log2 of the work, or the number that the check is named after

    def __reduce__(self) -> Reduced:
        return stored("finding", *astuple(self))


@restores("audit")
@dataclass(frozen=True, repr=False)
class Audit:
    """An audit can find weaknesses. It cannot show that there are none."""

    findings: tuple[Finding, ...]

    @property
    def flagged(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == FLAGGED]

    @property
    def not_checked(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.status == NOT_CHECKED]

    def __getitem__(self, check: str) -> Finding:
        return look_up({finding.check: finding for finding in self.findings}, check, "check")

    def _sheet(self) -> Sheet:
        rows = [(f.check, f.status, f.detail) for f in self.findings]
        summary = (
            f"{len(self.flagged)} flagged, {len(self.not_checked)} not checked. "
            "An audit can find weaknesses; it cannot show that there are none."
        )
        return Sheet("", ("check", "status", "detail"), rows, [summary])

    def __repr__(self) -> str:
        return self._sheet().as_text()

    def _repr_html_(self) -> str:
        return self._sheet().as_html()

    def __reduce__(self) -> Reduced:
        return stored("audit", self.findings)


def audit(curve: EllipticCurve, *, seconds: float = 10.0) -> Audit:
    """Point counting, and the factoring of the order and of the twist's, each get `seconds`.

    >>> import oefec
    >>> [finding.check for finding in audit(oefec.curve("lee-chee-e3"), seconds=0).flagged]
    ['GHS', 'index calculus']
    """
    if not isinstance(curve, EllipticCurve):
        raise TypeError(f"audit needs an EllipticCurve, not {type(curve).__name__}")
    if not isinstance(seconds, Real):
        raise TypeError(f"seconds must be a number, not {type(seconds).__name__}")
    if not 0 <= seconds <= 10**9:
        raise ValueError("seconds must be finite and not negative")
    with uncounted():
        last = Finding("anything else", NOT_CHECKED, _NEVER_CHECKED)
        return Audit((*_findings(curve, float(seconds)), last))


def _findings(curve: EllipticCurve, seconds: float) -> Iterator[Finding]:
    rho = None
    try:
        order = curve._orders.find(seconds)
    except (ValueError, TimeoutError) as error:
        checks = (
            "Pollard rho",
            "cofactor",
            "embedding degree",
            "anomalous",
            "supersingular",
            "twist",
        )
        yield Finding(checks[0], NOT_CHECKED, f"the order is unknown: {error}")
        yield from (Finding(check, NOT_CHECKED, "the order is unknown") for check in checks[1:])
    else:
        factors = curve._orders.group_factors(seconds)
        prime = _largest_prime(factors)
        if prime:
            yield (finding := _rho(curve, prime))
            rho = finding.value
            yield _cofactor(order // prime)
            yield _embedding_degree(curve, prime)
        else:
            cause = _unfactored(factors, seconds) if order > 1 else "the group is trivial"
            for check in "Pollard rho", "cofactor", "embedding degree":
                yield Finding(check, NOT_CHECKED if order > 1 else FLAGGED, cause)
        yield from _special_orders(curve, order, prime)
        yield _twist(curve, order, seconds)
    yield _ghs(curve)
    yield _index_calculus(curve, rho)


def _largest_prime(factors: Factors) -> int | None:
    largest = max(factors.primes, default=0)
    return largest if largest and largest >= factors.rest // 2 else None


def _unfactored(factors: Factors, seconds: float) -> str:
    return f"a composite of {factors.rest.bit_length()} bits was not factored in {seconds:g} s"


def _rho_bits(prime: int, class_size: int) -> float:
    """A walk on classes of that size takes sqrt(pi N / (2 size)) steps."""
    return max(0.0, (log2(prime) + log2(pi / (2 * class_size))) / 2)


def _rho(curve: EllipticCurve, prime: int) -> Finding:
    field, engine, j = curve.base_field(), curve._engine, curve.j_invariant()
    automorphisms, causes = 2, ["negation"]
    for special, count in (0, 6), (1728, 4):
        if field.characteristic() > 3 and j == field(special) and field.order() % count == 1:
            automorphisms, causes = count, [f"the {count} automorphisms of j = {special}"]
    size, m = automorphisms, field.degree()
    if engine.degree > 1:
        G = curve._orders.point_of_order(prime)
        turns = next(i for i in range(1, engine.degree + 1) if G.frobenius(i) == G)
        size = lcm(size, turns)
        causes += [f"a Frobenius map of order {turns}"] * (turns > 1)
    above_j = m // next(d for d in range(1, m + 1) if m % d == 0 and j.frobenius(d) == j)
    if above_j > engine.degree:  # it is a twist of a curve over a smaller field
        size = automorphisms * above_j
        causes[1:] = [f"at most, a twisted Frobenius map of degree {above_j}"]
    bits = _rho_bits(prime, size)
    detail = (
        f"about 2^{bits:.1f} additions for the prime of {prime.bit_length()} bits, after a gain of "
        f"sqrt({size}) from {' and '.join(causes)}"
    )
    if bits < _LEAST_BITS:
        return Finding("Pollard rho", FLAGGED, f"{detail}; that is below 2^{_LEAST_BITS}", bits)
    return Finding("Pollard rho", NOTED, detail, bits)


def _cofactor(cofactor: int) -> Finding:
    if cofactor == 1:
        return Finding("cofactor", CLEAR, "the group has prime order", 1)
    detail = f"{brief(cofactor)}: a point from outside must be checked to lie in the subgroup"
    return Finding("cofactor", NOTED, detail, cofactor)


def _embedding_degree(curve: EllipticCurve, prime: int) -> Finding:
    """A pairing lands in the least field over GF(p) that has the roots of unity, which may be
    smaller than GF(p^(mk)): Hitt, "On the minimal embedding field"."""
    p, m = curve.base_field().characteristic(), curve.base_field().degree()
    power = 1
    for degree in range(1, _EMBEDDINGS_TRIED * m + 1):
        power = power * p % prime
        if power == 1 and (k := lcm(degree, m) // m) <= _EMBEDDINGS_TRIED:
            detail = f"{k}: a pairing moves logarithms to a field of {degree * log2(p):.0f} bits"
            return Finding("embedding degree", FLAGGED if k < _LOW_EMBEDDING else NOTED, detail, k)
    return Finding("embedding degree", CLEAR, f"above {_EMBEDDINGS_TRIED:,}")


def _special_orders(curve: EllipticCurve, order: int, prime: int | None) -> Iterator[Finding]:
    p, size = curve.base_field().characteristic(), curve.base_field().order()
    if order == size or prime == p:
        yield Finding("anomalous", FLAGGED, "the prime is p, so logarithms take polynomial time")
    else:
        yield Finding("anomalous", CLEAR, "the subgroup's order is not p")
    if (size + 1 - order) % p:
        yield Finding("supersingular", CLEAR, "the curve is ordinary")
    else:
        yield Finding("supersingular", FLAGGED, "p divides the trace, so pairings are cheap")


def _twist(curve: EllipticCurve, order: int, seconds: float) -> Finding:
    engine, parts = curve._engine, [2 * curve.base_field().order() + 2 - order]
    is_subfield_curve = engine.is_countable and engine.degree % 2 == 1
    if is_subfield_curve:
        below = FrobeniusRing(engine.q, -engine.ring.t).curve_order(1)
        parts = [below, parts[0] // below]
    factors = factor(parts, seconds)
    prime = _largest_prime(factors)
    bits = _rho_bits(
        prime or max(factors.rest // 2, 1), 2 * (engine.degree if is_subfield_curve else 1)
    )
    risk = "that matters to code that takes an x without checking that it lies on the curve"
    if prime is None and bits >= _LEAST_TWIST_BITS:
        return Finding("twist", NOT_CHECKED, _unfactored(factors, seconds))
    detail = f"rho takes {'about' if prime else 'at most'} 2^{bits:.1f} additions there"
    if bits < _LEAST_TWIST_BITS:
        return Finding("twist", FLAGGED, f"{detail}; {risk}", bits)
    return Finding("twist", CLEAR, detail, bits)


def _ghs(curve: EllipticCurve) -> Finding:
    if not curve._engine.is_ordinary_binary:
        return Finding("GHS", NOT_CHECKED, "magic numbers are for ordinary binary curves")
    numbers = {d: n for d, n in curve.ghs_magic_numbers().items() if n > 1}
    if not numbers:
        return Finding("GHS", CLEAR, "every magic number is 1, and such a descent gains nothing", 1)
    least = min(numbers.values())
    if least >= _SAFE_MAGIC:
        detail = f"the least magic number above 1 is {least}, for a genus near 2^{least - 1}"
        return Finding("GHS", CLEAR, detail, least)
    low = (
        f"GF(2^{d}) has magic number {n} and genus {2 ** (n - 1) - 1} or {2 ** (n - 1)}"
        for d, n in sorted(numbers.items(), reverse=True)
        if n < _SAFE_MAGIC
    )
    detail = (
        f"descents of low genus: {'; '.join(low)}. Whether they keep the subgroup, and what they "
        "cost, is not estimated"
    )
    return Finding("GHS", FLAGGED, detail, least)


def _index_calculus(curve: EllipticCurve, rho: float | None) -> Finding:
    """Gaudry, "Index calculus for abelian varieties of small dimension and the elliptic curve
    discrete logarithm problem", and Diem: about q^(2 - 2/n) systems in dimension n over GF(q). Each
    has D = 2^(n(n-1)) solutions, and is priced at D^2. The points of trace zero have one dimension
    less than the field's degree."""
    check, field, engine = "index calculus", curve.base_field(), curve._engine
    p, m, estimates = field.characteristic(), field.degree(), []
    for d in (d for d in range(1, m) if m % d == 0):
        n = m // d - (d % engine.subfield_degree == 0 and m // d > 2)
        bound = (2 - 2 / n) * d * log2(p)
        estimates.append((bound + 2 * n * (n - 1), bound, n, d))
    if not estimates:
        return Finding(check, CLEAR, "Gaudry and Diem's method needs an extension field")
    priced, bound, n, d = min(estimates)
    detail = (
        f"Gaudry and Diem's bound is 2^{bound:.1f} polynomial systems, in dimension {n} over "
        f"GF({p if p < 100 else 'p'}{f'^{d}' * (d > 1)}); roughly 2^{priced:.0f} operations with "
        "the cost of each"
    )
    if rho is not None and (priced < rho or (n <= 4 and bound < rho - 8)):
        return Finding(check, FLAGGED, f"{detail}, against 2^{rho:.1f} for rho", bound)
    is_futile = priced > m * log2(p)
    return Finding(
        check, NOTED, detail + ", which is worse than trying every point" * is_futile, bound
    )
