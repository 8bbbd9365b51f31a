"""A field as text or LaTeX."""

from oefec.arithmetic.element import AnyField
from oefec.arithmetic.names import write_element, write_name
from oefec.integers.text import write_polynomial, write_prime


def write_modulus(field: AnyField, latex: bool = False) -> str:
    coefficients = [write_element(c, latex, field.characteristic()) for c in field.modulus()]
    return write_polynomial(coefficients, write_name(field.variable_name(), latex), latex)


def write_field(field: AnyField) -> str:
    """As the call that makes it."""
    p, form = write_prime(field.characteristic(), "2**%d"), field.backends.representation
    if form.modulus == (field.characteristic() - 1, 1):
        return f"GF({p})"
    name = f', name="{form.name}"' if form.name else ""
    if form.is_tower:
        return f'{field.base_ring()}.extension("{write_modulus(field)}"{name})'
    return f'GF({p}, {field.degree()}, modulus="{write_modulus(field)}"{name})'


def field_name(field: AnyField) -> str:
    """Briefly, without the modulus."""
    p, m = write_prime(field.characteristic(), "2^%d"), field.degree()
    if len(p) > 24:
        p = f"{field.characteristic().bit_length()}-bit p"
    return f"GF({p})" if m == 1 else f"GF({f'({p})' if ' ' in p else p}^{m})"


def field_latex(field: AnyField) -> str:
    if field.degree() == 1:
        return r"\mathbb{F}_{" + write_prime(field.characteristic(), "2^{%d}") + "}"
    name = write_name(field.variable_name(), latex=True)
    return f"{field_latex(field.base_ring())}[{name}]/({write_modulus(field, latex=True)})"
