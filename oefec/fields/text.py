"""A field as text or LaTeX."""

from oefec.arithmetic.element import AnyField
from oefec.integers.text import signed, write_polynomial, write_prime


def write_modulus(field: AnyField, latex: bool = False) -> str:
    coefficients = [signed(c, field.characteristic()) for c in field.modulus()]
    return write_polynomial(coefficients, r"\alpha" if latex else "x", latex)


def write_field(field: AnyField) -> str:
    """As the call that makes it."""
    p = write_prime(field.characteristic(), "2**%d")
    if field.modulus() == [field.characteristic() - 1, 1]:
        return f"GF({p})"
    return f'GF({p}, {field.degree()}, modulus="{write_modulus(field)}")'


def field_name(field: AnyField) -> str:
    """Briefly, without the modulus."""
    p, m = write_prime(field.characteristic(), "2^%d"), field.degree()
    if len(p) > 24:
        p = f"{field.characteristic().bit_length()}-bit p"
    return f"GF({p})" if m == 1 else f"GF({f'({p})' if ' ' in p else p}^{m})"


def field_latex(field: AnyField) -> str:
    prime_field = r"\mathbb{F}_{" + write_prime(field.characteristic(), "2^{%d}") + "}"
    if field.degree() == 1:
        return prime_field
    return rf"{prime_field}[\alpha]/({write_modulus(field, latex=True)})"
