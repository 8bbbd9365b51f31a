"""`GF`: validates a field's parameters and chooses its CPU path."""

import os
from functools import lru_cache
from typing import SupportsIndex

from oefec._base.arguments import MAX_FIELD_BITS, MAX_PRIME_BITS, brief, integer, one_of
from oefec._core._native import instruction_sets
from oefec._stored import restores
from oefec.arithmetic.choices import Choices, choose_inverse
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.matrices import Rows
from oefec.arithmetic.names import is_name, one_name
from oefec.backends.choice import BACKENDS
from oefec.backends.representation import FieldParameters
from oefec.fields.field import Field, shared_field
from oefec.fields.moduli import check_size, chosen_modulus
from oefec.integers.primes import is_prime, perfect_power
from oefec.integers.text import read_integer

_IS_PRESENT = instruction_sets()
_BEST_SET = next(name for name, is_present in _IS_PRESENT.items() if is_present)


def GF(
    p: SupportsIndex | str | tuple[SupportsIndex, SupportsIndex],
    m: SupportsIndex | str | None = None,
    modulus: object = None,
    *,
    name: str | None = None,
    backend: str = "native",
    names: object = None,
    proof: bool | None = None,
) -> Field:
    """Returns the finite field with p^m elements. `FiniteField` is the same function.

    Numbers may also be given as text, such as "2^29 - 3".

    If no modulus is given, a field with a name is the one that SageMath makes. A field with no name
    takes the fastest modulus. That is the least irreducible binomial if there is one, and otherwise
    the first sparse irreducible polynomial.

    Args:
        p: A prime, a prime power, or the pair (p, m).
        m: The degree over GF(p). As in Sage, the name may stand in its place.
        modulus: An irreducible polynomial, as text, a list of coefficients (constant first) or a
            `Polynomial`. It may also be a rule such as "conway". For p = 2 it may be an integer,
            whose bits are the coefficients.
        name: The name with which the generator prints.
        backend: "native" for the compiled kernels, or "python" for the Python reference.
        names: Sage's other spelling of `name`.
        proof: An option of Sage, which is accepted and changes nothing.

    >>> GF(2**29 - 3, 7)
    GF(2**29 - 3, 7, modulus="x^7 - 2")
    >>> GF(256)
    GF(2, 8, modulus="x^8 + x^4 + x^3 + x + 1")
    >>> GF(256, "a")
    GF(2, 8, modulus="a^8 + a^4 + a^3 + a^2 + 1", name="a")
    """
    one_of(backend, BACKENDS, "backend")
    name = one_name(name, names)
    if is_name(m):
        m, name = None, one_name(m, name)
    if isinstance(p, tuple):
        if len(p) != 2 or m is not None:
            raise TypeError("GF((p, m)) takes one pair, and no other degree")
        p, m = p
    prime, degree = _prime_and_degree(p, m)
    prime_field = trusted_field(prime, (prime - 1, 1), backend)
    return trusted_field(prime, chosen_modulus(prime_field, degree, modulus, name), backend, name)


FiniteField = GF


def _prime_and_degree(p: object, m: object) -> tuple[int, int | None]:
    """The degree is None where the modulus may still say it."""
    order = read_integer(p, "p")
    degree = (
        None if m is None else integer(read_integer(m, "the degree m"), "the degree m", least=1)
    )
    # Sage's 2^255 - 19 is 238 in Python, so such a slip gives a number no longer than its exponent.
    may_be_slip = isinstance(p, int) and order.bit_length() <= MAX_FIELD_BITS.bit_length()
    hint = " (in Python, write a power with ** and not with ^)" * may_be_slip
    if order < 2:
        raise ValueError(f"p must be a prime, and {brief(order)} is not{hint}")
    check_size(order, degree or 1)
    if order.bit_length() <= MAX_PRIME_BITS and is_prime(order):
        return order, degree
    base, exponent = perfect_power(order)
    if base.bit_length() > MAX_PRIME_BITS:
        raise ValueError(f"p has {base.bit_length():,} bits and the limit is {MAX_PRIME_BITS:,}")
    if not is_prime(base):
        raise ValueError(
            f"{brief(order)} is composite and not a prime power; p must be a prime{hint}"
        )
    if degree not in (None, 1):
        raise ValueError(
            f"p must be a prime, and {brief(order)} is composite; "
            f"write GF({base}, {exponent * (degree or 1)})"
        )
    return base, exponent


def _instruction_set() -> str:
    name = os.environ.get("OEFEC_CPU", "").strip().lower() or "auto"
    if name == "auto":
        return _BEST_SET
    one_of(name, ("auto", *_IS_PRESENT), "OEFEC_CPU value")
    if not _IS_PRESENT[name]:
        raise ValueError(f"OEFEC_CPU is {name}, but this CPU has no {name.upper()}; unset it")
    return name


@restores("field")
def trusted_field(p: int, modulus: Coefficients, backend: str, name: str | None = None) -> Field:
    """For a prime and a monic modulus that were verified before."""
    return shared_field(p, modulus, backend, _instruction_set(), name)


@restores("tower")
def _restore_tower(base: Field, modulus: Rows, name: str) -> Field:
    tower: Field = base.extension(modulus, name)
    return tower


def on_kernels(field: Field, instruction_set: str, choices: Choices | None = None) -> Field:
    """The equal field on that set's kernels, whatever OEFEC_CPU says; "auto" is this CPU's best."""
    choices = choices or Choices()
    choose_inverse(field, choices.inversion, "auto")
    cpu = _BEST_SET if instruction_set == "auto" else instruction_set
    own = field.backends.representation.parameters
    return Field(own._replace(backend="native", instruction_set=cpu, theta=None, choices=choices))


@lru_cache(maxsize=16)
def _shared_normal_field(
    modulus: Coefficients, theta: int, backend: str, cpu: str, name: str | None
) -> Field:
    return Field(FieldParameters(2, modulus, backend, cpu, theta, name=name))


@restores("normal-field")
def _restore_normal_field(
    modulus: Coefficients, theta: int, backend: str = "native", name: str | None = None
) -> Field:
    return _shared_normal_field(modulus, theta, backend, _instruction_set(), name)


@restores("element")
def _restore_element(field: Field, coefficients: Coefficients) -> FieldElement:
    return field(coefficients)
