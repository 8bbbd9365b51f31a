"""`GF`: validates a field's parameters and chooses its CPU path."""

import os
import re
from functools import lru_cache
from itertools import pairwise
from typing import SupportsIndex

from oefec._base.arguments import (
    MAX_FIELD_BITS,
    MAX_PRIME_BITS,
    AmbiguousError,
    brief,
    integer,
    is_numpy_vector,
    maybe_integer,
    one_of,
)
from oefec._core._native import instruction_sets
from oefec._stored import restores
from oefec.arithmetic.bits import unpack_bits
from oefec.arithmetic.choices import Choices, choose_inverse
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.moduli import default_modulus, is_irreducible
from oefec.backends.choice import BACKENDS
from oefec.backends.representation import FieldParameters
from oefec.fields.field import Field
from oefec.integers.primes import is_prime, perfect_power
from oefec.integers.text import (
    maybe_number,
    read_integer,
    read_polynomial,
    signed,
    write_polynomial,
)

_BITS_OR_LIST = re.compile(r"\s*(1[01\s_]{2,}|[0-9]+,[0-9,]+)")
_IS_PRESENT = instruction_sets()
_BEST_SET = next(name for name, is_present in _IS_PRESENT.items() if is_present)


def GF(
    p: SupportsIndex | str,
    m: SupportsIndex | str | None = None,
    modulus: object = None,
    *,
    backend: str = "native",
) -> Field:
    """The field with p^m elements. `GF(q)` takes a prime power too, and numbers may be text.

    The modulus is text, a list of coefficients (constant first) or a SymPy polynomial; for p = 2
    it may be a number, whose bits are the coefficients. By default it is the least irreducible
    binomial, or else the first sparse irreducible polynomial.
    `backend="python"` gives the reference.

    >>> GF(2**29 - 3, 7)
    GF(2**29 - 3, 7, modulus="x^7 - 2")
    >>> GF(256)
    GF(2, 8, modulus="x^8 + x^4 + x^3 + x + 1")
    """
    one_of(backend, BACKENDS, "backend")
    prime, degree = _prime_and_degree(p, m)
    if modulus is None:
        polynomial = default_modulus(prime, degree or 1)
    else:
        polynomial = _checked_modulus(modulus, prime, degree)
    return trusted_field(prime, polynomial, backend)


def _prime_and_degree(p: object, m: object) -> tuple[int, int | None]:
    """The degree is None where the modulus may still say it."""
    order = read_integer(p, "p")
    degree = (
        None if m is None else integer(read_integer(m, "the degree m"), "the degree m", least=1)
    )
    if order < 2:
        raise ValueError(f"p must be a prime, and {brief(order)} is not")
    _check_size(order, degree or 1)
    if order.bit_length() <= MAX_PRIME_BITS and is_prime(order):
        return order, degree
    base, exponent = perfect_power(order)
    if base.bit_length() > MAX_PRIME_BITS:
        raise ValueError(f"p has {base.bit_length():,} bits and the limit is {MAX_PRIME_BITS:,}")
    if not is_prime(base):
        raise ValueError(f"{brief(order)} is composite and not a prime power; p must be a prime")
    if degree not in (None, 1):
        raise ValueError(
            f"p must be a prime, and {brief(order)} is composite; "
            f"write GF({base}, {exponent * (degree or 1)})"
        )
    return base, exponent


def _check_size(p: int, m: int) -> None:
    if m * (p.bit_length() - 1) > MAX_FIELD_BITS or p**m > 2**MAX_FIELD_BITS:
        raise ValueError(
            f"a field is limited to {MAX_FIELD_BITS:,} bits (and p to {MAX_PRIME_BITS:,}); "
            f"degree {brief(m)} over {p.bit_length():,} bits is more"
        )


def _checked_modulus(modulus: object, p: int, degree: int | None) -> Coefficients:
    _refuse_lookalikes(modulus, p)
    if p == 2 and (bits := maybe_number(modulus) or 0) > 1:
        modulus = unpack_bits(bits, bits.bit_length())
    coefficients = read_polynomial(modulus, p, "the modulus")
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
    _check_size(p, found)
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


def _instruction_set() -> str:
    name = os.environ.get("OEFEC_CPU", "").strip().lower() or "auto"
    if name == "auto":
        return _BEST_SET
    one_of(name, ("auto", *_IS_PRESENT), "OEFEC_CPU value")
    if not _IS_PRESENT[name]:
        raise ValueError(f"OEFEC_CPU is {name}, but this CPU has no {name.upper()}; unset it")
    return name


@lru_cache(maxsize=128)  # elements of one object take the quickest path
def _shared_field(p: int, modulus: Coefficients, backend: str, cpu: str) -> Field:
    return Field(FieldParameters(p, modulus, backend, cpu))


@restores("field")
def trusted_field(p: int, modulus: Coefficients, backend: str) -> Field:
    """For a prime and a monic modulus that were verified before."""
    return _shared_field(p, modulus, backend, _instruction_set())


def on_kernels(field: Field, instruction_set: str, choices: Choices | None = None) -> Field:
    """The equal field on that set's kernels, whatever OEFEC_CPU says; "auto" is this CPU's best."""
    choices = choices or Choices()
    choose_inverse(field, choices.inversion, "auto")
    cpu = _BEST_SET if instruction_set == "auto" else instruction_set
    modulus = tuple(field.modulus())
    return Field(FieldParameters(field.characteristic(), modulus, "native", cpu, None, choices))


@lru_cache(maxsize=16)
def _shared_normal_field(modulus: Coefficients, theta: int, backend: str, cpu: str) -> Field:
    return Field(FieldParameters(2, modulus, backend, cpu, theta))


@restores("normal-field")
def _restore_normal_field(modulus: Coefficients, theta: int, backend: str = "native") -> Field:
    return _shared_normal_field(modulus, theta, backend, _instruction_set())


@restores("element")
def _restore_element(field: Field, coefficients: Coefficients) -> FieldElement:
    return field(coefficients)
