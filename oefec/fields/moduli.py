"""The modulus of a field over GF(p), from what a user gives for it."""

import re
from collections.abc import Callable
from itertools import pairwise

from oefec._base.arguments import (
    MAX_FIELD_BITS,
    MAX_PRIME_BITS,
    AmbiguousError,
    brief,
    is_numpy_vector,
    maybe_integer,
)
from oefec.arithmetic.bits import unpack_bits
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.conjugates import minimal_polynomial
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.moduli import default_modulus, is_irreducible
from oefec.arithmetic.names import is_name
from oefec.arithmetic.sage_moduli import (
    adleman_lenstra,
    conway_polynomial,
    first_lexicographic,
    sage_modulus,
)
from oefec.arithmetic.units import root_of_unity
from oefec.fields.polynomial import Polynomial
from oefec.integers.text import maybe_number, read_polynomial, signed, write_polynomial

_BITS_OR_LIST = re.compile(r"\s*(1[01\s_]{2,}|[0-9]+,[0-9,]+)")


def _conway(prime: AnyField, m: int) -> Coefficients:
    if (found := conway_polynomial(prime.characteristic(), m)) is None:
        raise ValueError(
            f"the table of Conway polynomials has none of degree {m} over {prime}; pass a modulus, "
            "or give only a name for the field that Sage then takes"
        )
    return found


def _primitive(prime: AnyField, m: int) -> Coefficients:
    if found := conway_polynomial(prime.characteristic(), m):
        return found
    field = prime.extension(m)
    return tuple(minimal_polynomial(root_of_unity(field, field.order() - 1)))


_RULES: dict[str, Callable[[AnyField, int], Coefficients]] = {
    "conway": _conway,
    "primitive": _primitive,
    "minimal_weight": lambda prime, m: default_modulus(prime.characteristic(), m),
    "first_lexicographic": lambda prime, m: first_lexicographic(prime.characteristic(), m),
    "adleman-lenstra": lambda prime, m: adleman_lenstra(prime.characteristic(), m),
}


def chosen_modulus(
    prime: AnyField, degree: int | None, modulus: object, name: str | None
) -> Coefficients:
    """Monic and irreducible over that prime field. With no degree, the modulus says it."""
    p, m = prime.characteristic(), degree or 1
    check_size(p, m)
    if modulus is None:
        return (sage_modulus if name else default_modulus)(p, m)
    if isinstance(modulus, str) and modulus in _RULES:
        return _RULES[modulus](prime, m)
    if is_name(modulus) and (m > 1 or len(str(modulus)) > 1):
        raise ValueError(
            f"the modulus is a polynomial or one of {', '.join(map(repr, _RULES))}, not "
            f"{str(modulus)[:40]!r}; a generator is named with name="
        )
    if isinstance(modulus, Polynomial):
        modulus = modulus.change_ring(prime).list()
    if isinstance(modulus, list | tuple):
        modulus = [int(prime(c)) if isinstance(c, FieldElement) else c for c in modulus]
    return _checked_modulus(modulus, p, degree, name)


def check_size(p: int, m: int) -> None:
    if m * (p.bit_length() - 1) > MAX_FIELD_BITS or p**m > 2**MAX_FIELD_BITS:
        raise ValueError(
            f"a field is limited to {MAX_FIELD_BITS:,} bits (and p to {MAX_PRIME_BITS:,}); "
            f"degree {brief(m)} over {p.bit_length():,} bits is more"
        )


def _checked_modulus(modulus: object, p: int, degree: int | None, name: str | None) -> Coefficients:
    _refuse_lookalikes(modulus, p)
    if p == 2 and (bits := maybe_number(modulus) or 0) > 1:
        modulus = unpack_bits(bits, bits.bit_length())
    coefficients = read_polynomial(modulus, p, "the modulus", variable=name)
    while coefficients and not coefficients[-1]:
        coefficients.pop()
    found = len(coefficients) - 1
    if found < 1:
        raise ValueError(f"the modulus is constant modulo {p}; its degree must be at least 1")
    if degree not in (None, found):
        raise ValueError(
            f"the modulus has degree {found} modulo {p} and the field degree {degree}; "
            "a list holds all m + 1 coefficients, constant first"
        )
    check_size(p, found)
    scale = pow(coefficients[-1], -1, p)
    monic = tuple(c * scale % p for c in coefficients)
    if not is_irreducible(p, monic):
        text = write_polynomial([signed(c, p) for c in monic])
        raise ValueError(
            f"the modulus {text} is reducible over GF({p}); "
            "give an irreducible one, or leave it out for the default"
        )
    return monic


def _refuse_lookalikes(modulus: object, p: int) -> None:
    """Forms that other systems read in another way, and that could pass for an irreducible one."""
    if isinstance(modulus, list | tuple) or is_numpy_vector(modulus):
        numbers = [maybe_integer(c) or 0 for c in modulus[:MAX_FIELD_BITS]]  # type: ignore[index]
        if len(numbers) > 2 and numbers[-1] == 0 and all(a > b for a, b in pairwise(numbers)):
            text = " + ".join(f"x^{brief(e)}" if e else "1" for e in numbers[:8])
            raise AmbiguousError(
                "a list for the modulus holds its coefficients, constant first, and this looks "
                f'like a list of exponents; write those as text: "{text}"'
            )
    if p == 2 and isinstance(modulus, str) and _BITS_OR_LIST.fullmatch(modulus):
        raise AmbiguousError(
            f"the modulus {modulus.strip()[:60]!r} could be a decimal number, bits or a list; "
            'start bits with 0b, or write it like "x^8 + x^4 + x^3 + x + 1"'
        )
