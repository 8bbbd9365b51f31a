"""A curve's equation, and a map of its points, as text or LaTeX."""

from oefec.arithmetic.element import FieldElement
from oefec.formulas.models.rational_map import Polynomial, RationalMap
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.integers.text import signed, write_polynomial

_LONGEST_TERM = 24


def write_equation(E: Weierstrass, latex: bool) -> str:
    left = _write_terms([(E.a1, "x y" if latex else "x*y"), (E.a3, "y")], latex)
    right = _write_terms([(E.a2, "x^2"), (E.a4, "x"), (E.a6, "")], latex)
    return f"y^2{left} = x^3{right}"


def brief_equation(E: Weierstrass) -> str:
    """A coefficient that is not a short integer stands as its name, such as a6."""

    def term(name: str, monomial: str) -> str:
        coefficient = getattr(E, name)
        text = _write_terms([(coefficient, monomial)], latex=False)
        is_short = len(text) <= _LONGEST_TERM and not any(coefficient.list()[1:])
        return text if is_short else f" + {name}{'*' * bool(monomial)}{monomial}"

    left = term("a1", "x*y") + term("a3", "y")
    return f"y^2{left} = x^3{term('a2', 'x^2')}{term('a4', 'x')}{term('a6', '')}"


def write_map(formula: RationalMap, latex: bool) -> str:
    x, y = ("X", "Y") if formula.power else ("x", "y")

    def terms(polynomial: Polynomial, factor: str = "") -> list[tuple[FieldElement, str]]:
        powers = (
            write_polynomial([0] * i + [1], x, latex) * bool(i) for i in range(len(polynomial))
        )
        monomials = (
            (" " if latex else "*").join(filter(None, [power, factor])) for power in powers
        )
        return [*zip(polynomial, monomials, strict=True)][::-1]

    def write(summands: list[tuple[FieldElement, str]]) -> str:
        text = _write_terms(summands, latex)
        return text[3:] if text.startswith(" + ") else f"-{text[3:]}"

    image = [write(terms(formula.abscissa)), write(terms(formula.factor, y) + terms(formula.rest))]
    if len(formula.denominator) > 1:
        quotient = r"\frac{{{}}}{{{}}}" if latex else "({})/({})"
        image = [quotient.format(top, write(terms(formula.denominator))) for top in image]
    power = write_polynomial([0] * formula.power + [1], "p", latex)
    if latex:
        where = rf" \text{{ for }} (X, Y) = (x^{{{power}}}, y^{{{power}}})" * bool(formula.power)
        return rf"(x, y) \mapsto \left({image[0]},\ {image[1]}\right){where}"
    power = power if formula.power == 1 else f"({power})"
    where = f" for (X, Y) = (x^{power}, y^{power})" * bool(formula.power)
    return f"(x, y) -> ({image[0]}, {image[1]}){where}"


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
