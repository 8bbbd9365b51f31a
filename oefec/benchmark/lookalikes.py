"""Fields and curves as a user might make them: of a well-known shape, but in no catalogue."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import count
from random import Random

from oefec.arithmetic.moduli import is_irreducible
from oefec.curves.curve import EllipticCurve
from oefec.fields.factory import GF
from oefec.fields.field import Field
from oefec.integers.primes import is_prime

# y^2 = x^3 + 2 has this trace, and like secp256k1 a prime order.
_OTHER_PRIME, _OTHER_TRACE = 2**256 - 11733, 382427478148820851632280912487083989097


def prime_like(field: Field, rng: Random) -> int:
    """A random prime of the same length, which has irreducible binomials of the field's degree."""
    bits, m = field.characteristic().bit_length(), field.degree()
    numbers = (rng.randrange(2 ** (bits - 1), 2**bits) for _ in count())
    return next(p for p in numbers if (p - 1) % m == 0 and is_prime(p))


def with_binomial(p: int, m: int, omegas: Iterable[int]) -> Field:
    """The field of the first x^m - omega that is irreducible."""
    binomials = ((-omega % p, *[0] * (m - 1), 1) for omega in omegas)
    return GF(p, m, next(f for f in binomials if is_irreducible(p, f)))


def prime_curves(field: Field, candidates: Iterable[tuple[int, int]]) -> Iterator[EllipticCurve]:
    """Each y^2 = x^3 + ax + b whose points of trace zero form a group of prime order."""
    p = field.characteristic()
    for a, b in candidates:
        if (4 * a**3 + 27 * b**2) % p:
            E = EllipticCurve(field, [a, b])
            if is_prime(prime := E.order() // (p + 1 - E.subfield_trace())):
                yield EllipticCurve(field, [a, b], subgroup_order=prime)


@cache
def field_like(field: Field) -> Field:
    """Another field of a binomial with a small constant. A prime of more than 32 bits is kept,
    because its special form is part of the shape."""
    p, m = field.characteristic(), field.degree()
    if p >> 32:
        return with_binomial(p, m, count(p - field.modulus()[0] + 1))
    other = prime_like(field, Random(p))
    return with_binomial(other, m, count(2)) if m > 1 else GF(other)


def binary_twist() -> EllipticCurve:
    """As on GLS254, a^2 + a = 1, b lies in GF(2^127), and the order is twice a prime."""
    field = GF(2, 254, "x^254 + x^7 + x^2 + x + 1")
    a, half = field.one().solve_quadratic(), field("x^8 + x^7 + x^3 + x^2")
    n = 14474011154664524427946373126085988481647667497073358517198063007434307750689
    return EllipticCurve(field, [1, a, 0, 0, half + half.frobenius(127)], subgroup_order=n)


@cache
def curve_like(E: EllipticCurve) -> EllipticCurve:
    field, facts = E.base_field(), E.engine.facts
    if facts.is_ordinary_binary:
        return binary_twist()
    if field.degree() == 1 and facts.edwards:  # the twist of Ed25519 has four times a prime
        twist = E.quadratic_twist()
        return EllipticCurve(
            field, twist.engine.equation.invariants, subgroup_order=twist.order() // 4
        )
    if field.degree() == 1:
        order = _OTHER_PRIME + 1 - _OTHER_TRACE
        return EllipticCurve(GF(_OTHER_PRIME), [0, 2], order=order, subgroup_order=order)
    if facts.frobenius_obstacle():
        return _mirrored(E)
    other, rng = field_like(field), Random(0)
    p = other.characteristic()
    found = prime_curves(other, ((rng.randrange(p), rng.randrange(p)) for _ in count()))
    return next(C for C in found if _model(C) == _model(E))


def _model(E: EllipticCurve) -> bool | None:
    """None without an Edwards form, and else whether that is the quick one, with a = -1."""
    edwards = E.engine.facts.edwards
    return edwards["a"] == -1 if edwards else None


def _mirrored(E: EllipticCurve) -> EllipticCurve:
    """The curve with -x for the field's x, in its modulus and its coefficients. Counting the points
    of a new curve that comes from no subfield would take minutes."""
    field = E.base_field()
    p, m = field.characteristic(), field.degree()

    def mirror(coefficients: Iterable[int], sign: int = 1) -> list[int]:
        return [sign * (-1) ** i * c % p for i, c in enumerate(coefficients)]

    other = GF(p, m, mirror(field.modulus(), (-1) ** m))
    invariants = [other(mirror(a.list())) for a in E.engine.equation.invariants]
    return EllipticCurve(other, invariants, order=E.order(), subgroup_order=E.subgroup_order())
