"""A curve's equation as text or LaTeX."""

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.integers.text import signed, write_polynomial


def write_equation(E: Weierstrass, latex: bool) -> str:
    left = _write_terms([(E.a1, "x y" if latex else "x*y"), (E.a3, "y")], latex)
    right = _write_terms([(E.a2, "x^2"), (E.a4, "x"), (E.a6, "")], latex)
    return f"y^2{left} = x^3{right}"


def _write_terms(terms: list[tuple[FieldElement, str]], latex: bool) -> str:
    text = ""
    for coefficient, monomial in terms:
        constant, *rest = coefficient.list()
        constant = signed(constant, coefficient.parent().characteristic())
        if any(rest):  # x names the abscissa here, so the field's generator needs another letter
            polynomial = write_polynomial(coefficient.list(), r"\alpha" if latex else "a", latex)
            sign, factor = "+", f"({polynomial})"
        elif constant:
            sign, factor = "-" if constant < 0 else "+", str(abs(constant))
        else:
            continue
        factors = [monomial] if factor == "1" and monomial else filter(None, [factor, monomial])
        text += f" {sign} {(' ' if latex else '*').join(factors)}"
    return text
