"""Subfield curves found by a plain search, for timings on fields that have no published curve."""

from collections.abc import Iterable

from oefec._primes import is_prime
from oefec.curves.curve import EllipticCurve
from oefec.fields.field import Field


def first_prime_curve(field: Field, candidates: Iterable[tuple[int, int]]) -> EllipticCurve:
    """The first y^2 = x^3 + ax + b whose points of trace zero form a group of prime order."""
    p = field.characteristic()
    for a, b in candidates:
        if (4 * a**3 + 27 * b**2) % p:
            E = EllipticCurve(field, [a, b])
            if is_prime(prime := E.order() // (p + 1 - E.subfield_trace())):
                return EllipticCurve(field, [a, b], subgroup_order=prime)
    raise ValueError("no candidate has a trace-zero group of prime order")
