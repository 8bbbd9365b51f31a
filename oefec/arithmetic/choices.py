"""Checks a request for a named algorithm of a field, and holds the rules behind "auto".

The rules read only p and the modulus, so that counts are the same on every back end and CPU.
docs/performance.md has the timings that they come from.
"""

from typing import Any, NamedTuple

from oefec._base.arguments import one_of
from oefec.arithmetic.binary import BY_SQUARING, MAP_ALGORITHMS
from oefec.arithmetic.binary_inverses import BINARY_INVERSES
from oefec.arithmetic.coefficients import PACKED_DEGREE
from oefec.arithmetic.interfaces import FiniteField
from oefec.arithmetic.inverses import INVERSES
from oefec.arithmetic.powers import POWERS, root_exponent
from oefec.arithmetic.prime_field import SUBFIELD_INVERSES, TABLE_BITS

_RESIDUES = {"3-mod-4": (3, 4), "5-mod-8": (5, 8)}


class Choices(NamedTuple):
    """What a field's kernel takes where no algorithm is named, as in the point formulas. Only the
    papers' timings depart from these."""

    product: str = "accumulate"  # only the kernels of the instruction set "papers" have others
    inversion: str = "itoh-tsujii"
    subfield: str = "auto"


def require_binary(field: FiniteField[Any], subject: str, advice: str = "") -> None:
    if field.characteristic() != 2:
        cause = f"{subject} needs characteristic 2, which {field} lacks"
        raise ValueError(f"{cause}; {advice}" if advice else cause)


def choose_map(field: FiniteField[Any], algorithm: str) -> str:
    """The way to a power of the Frobenius map. For odd p the rule is always a table."""
    one_of(algorithm, MAP_ALGORITHMS, "Frobenius method")
    if algorithm in BY_SQUARING:
        require_binary(field, f"a Frobenius map by {algorithm}", 'use "auto"')
    return algorithm if field.characteristic() == 2 else "auto"


def choose_inverse(field: FiniteField[Any], algorithm: str, subfield: str) -> tuple[str, str]:
    """The algorithm, and that of GF(p)."""
    one_of(algorithm, ("auto", *INVERSES, *BINARY_INVERSES), "inversion method")
    one_of(subfield, ("auto", *SUBFIELD_INVERSES), "subfield inversion")
    if algorithm in BINARY_INVERSES:
        require_binary(field, f"the inversion {algorithm!r}", 'use "ie" or "im"')
    has_table = field.characteristic().bit_length() <= TABLE_BITS
    modulus = field.backends.representation.modulus
    if algorithm == "closed-form" and (field.degree() not in (2, 3) or any(modulus[1:-1])):
        raise ValueError(
            f'the closed forms need a modulus x^2 - c or x^3 - c, which {field} lacks; use "im"'
        )
    if subfield == "table" and not has_table:
        raise ValueError(
            f"a table of inverses is kept for p below 2^{TABLE_BITS}, and that of {field} is "
            'larger; use subfield="euclid"'
        )
    if algorithm == "auto":  # as oef_invert: its products run on whole vectors
        algorithm = "itoh-tsujii"
    return algorithm, subfield


def choose_power(field: FiniteField[Any], algorithm: str, exponent: int, size: int) -> str:
    """`size` is that of the exponent after reduction."""
    one_of(algorithm, ("auto", *POWERS), "exponentiation method")
    if algorithm == "frobenius-fixed" and exponent != root_exponent(field, algorithm):
        u = "(p^m - 3) / 4" if field.order() % 4 == 3 else "(p^m - 5) / 8"
        raise ValueError(f'{algorithm} is only for the exponent u = {u}; use "frobenius"')
    if algorithm != "auto":
        return algorithm
    bits = (
        field.characteristic().bit_length()
    )  # a second digit must be long enough to pay for its conjugate
    maps_are_cheap = field.degree() <= PACKED_DEGREE and field.characteristic() > 2
    pays = maps_are_cheap and size.bit_length() >= bits + max(bits // 2, 16)
    return "frobenius" if pays else "binary"


def choose_root(field: FiniteField[Any], algorithm: str, exponentiation: str) -> str | None:
    """The exponentiation of Lee's algorithm; None for the other algorithms."""
    one_of(algorithm, ("auto", "descent", "tonelli-shanks", *_RESIDUES), "square root method")
    one_of(exponentiation, ("auto", *POWERS), "exponentiation method")
    if algorithm not in _RESIDUES:
        if exponentiation != "auto":
            raise TypeError('exponentiation= is an option of the methods "3-mod-4" and "5-mod-8"')
        return None
    residue, modulus = _RESIDUES[algorithm]
    if field.order() % modulus != residue:
        raise ValueError(
            f"{algorithm} needs p^m = {residue} mod {modulus}, and {field} has p^m = "
            f'{field.order() % modulus} mod {modulus}; use "descent"'
        )
    return "frobenius-fixed" if exponentiation == "auto" else exponentiation
