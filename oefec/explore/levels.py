"""How large or how strong a group is to be. `find_fields` and `find_curves` both ask this module,
and its figures are those of `audit`, so that all three agree."""

from __future__ import annotations

from typing import NamedTuple

from oefec._base.arguments import amount, integer
from oefec.curves.curve import EllipticCurve
from oefec.explore.checks import Checks
from oefec.explore.findings import FLAGGED
from oefec.explore.subgroups import Home, home_of
from oefec.integers.factoring import Factors


class Strength(NamedTuple):
    group_bits: int  # of the prime
    security: float  # log2 of the work of rho, or of index calculus if that is less


def expected_strength(p: int, m: int, degree: int, cofactor: int) -> Strength:
    """Of a curve over GF(p^degree) whose group over GF(p^m) is a prime times this cofactor."""
    prime = max(1, p**m // cofactor)
    # Over a quadratic extension the points of trace zero are those of the twist over the subfield.
    home = Home(degree if m == 2 * degree else m, degree, 2)
    return Strength(prime.bit_length(), home.security(p, prime))


def strength_of(curve: EllipticCurve) -> Strength:
    """Of a curve that the search found, and so one on which no transfer beats rho."""
    prime, p = curve.subgroup_order(), curve.base_field().characteristic()
    return Strength(prime.bit_length(), home_of(curve, None).security(p, prime))


class Level(NamedTuple):
    """The least that will do. One of the two is 0."""

    group_bits: int = 0
    security: float = 0

    def admits(self, strength: Strength) -> bool:
        return strength.group_bits >= self.group_bits and strength.security >= self.security

    def is_met_by(self, curve: EllipticCurve) -> bool:
        """The Weil descents of a binary curve count too."""
        if not self.admits(strength_of(curve)):
            return False
        if not (self.security and curve.engine.facts.is_ordinary_binary):
            return True
        factors = Factors({curve.subgroup_order(): 1}, 1)
        return Checks(curve, self.security, curve.order(), factors, "").ghs().status != FLAGGED

    def __str__(self) -> str:
        if self.security:
            return f"{self.security:g} bits of security"
        return f"a group of {self.group_bits:,} bits"


def read_level(group_bits: object, security: object) -> Level | None:
    if group_bits is not None and security is not None:
        raise TypeError("give security or group_bits, not both")
    if group_bits is not None:
        return Level(integer(group_bits, "group_bits", least=1))
    if security is None:
        return None
    if (bits := amount(security, "security")) < 1:
        raise ValueError(f"security is a number of bits, at least 1, not {bits:g}")
    return Level(0, bits)
