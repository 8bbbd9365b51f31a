"""A curve's equation, and a map of its points, as text or LaTeX."""

from collections.abc import Sequence

from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.names import generator_names, write_element
from oefec.formulas.models.rational_map import Polynomial, RationalMap
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.integers.text import signed, write_polynomial

_LONGEST_TERM = 24
_MOST_COEFFICIENTS = 40  # of a polynomial in a map that is written out

_Terms = list[tuple[FieldElement, str]]


def _variables(coefficients: Sequence[FieldElement], *choices: str) -> list[str]:
    """The first of these letters with which no generator that will be printed can be confused."""
    is_constant = not any(any(c.coordinates()[1:]) for c in coefficients)
    taken = () if is_constant else generator_names(coefficients[0].parent())
    return [*next((letters for letters in choices if {*letters}.isdisjoint(taken)), choices[0])]


def write_equation(E: Weierstrass, latex: bool) -> str:
    x, y = _variables(E.invariants, "xy", "XY", "UV")
    left = _write_terms([(E.a1, f"{x} {y}" if latex else f"{x}*{y}"), (E.a3, y)], latex)
    right = _write_terms([(E.a2, f"{x}^2"), (E.a4, x), (E.a6, "")], latex)
    return f"{y}^2{left} = {x}^3{right}"


def write_sides(left: _Terms, right: _Terms, latex: bool) -> str:
    """An equation from its terms, whose monomials are such as "{x}^2*{y}"."""
    x, y = _variables([coefficient for coefficient, _ in left + right], "xy", "XY", "UV")
    sides = (
        [(c, monomial.format(x=x, y=y).replace("*", " " if latex else "*")) for c, monomial in side]
        for side in (left, right)
    )
    return " = ".join(_write_sum(side, latex) for side in sides)


def brief_equation(E: Weierstrass) -> str:
    """A coefficient that is not a short integer stands as its name, such as a6."""

    def term(name: str, monomial: str) -> str:
        coefficient = getattr(E, name)
        text = _write_terms([(coefficient, monomial)], latex=False)
        is_short = len(text) <= _LONGEST_TERM and not any(coefficient.coordinates()[1:])
        return text if is_short else f" + {name}{'*' * bool(monomial)}{monomial}"

    left = term("a1", "x*y") + term("a3", "y")
    return f"y^2{left} = x^3{term('a2', 'x^2')}{term('a4', 'x')}{term('a6', '')}"


def write_map(formula: RationalMap, latex: bool) -> str:
    if len(formula.abscissa) > _MOST_COEFFICIENTS:
        text = f"a rational map with a denominator of degree {len(formula.denominator) - 1}"
        text += ", after a Frobenius map" * bool(formula.power)
        return rf"\text{{{text}}}" if latex else text
    coefficients = [*formula.abscissa, *formula.factor, *formula.rest, *formula.denominator]
    s, t, *raised = _variables(coefficients, "xyXY", "XYUV", "STUV")
    x, y = raised if formula.power else (s, t)

    image = [
        _write_quotient(a, b, formula.denominator, x, y, latex)
        for a, b in ((formula.abscissa, ()), (formula.rest, formula.factor))
    ]
    power = write_polynomial([0] * formula.power + [1], "p", latex)
    if latex:
        where = rf" \text{{ for }} ({x}, {y}) = ({s}^{{{power}}}, {t}^{{{power}}})"
        return (
            rf"({s}, {t}) \mapsto \left({image[0]},\ {image[1]}\right){where * bool(formula.power)}"
        )
    power = power if formula.power == 1 else f"({power})"
    where = f" for ({x}, {y}) = ({s}^{power}, {t}^{power})" * bool(formula.power)
    return f"({s}, {t}) -> ({image[0]}, {image[1]}){where}"


def write_function(a: Polynomial, b: Polynomial, d: Polynomial, latex: bool) -> str:
    """(a + b y) / d, for a monic d."""
    x, y = _variables([*a, *b, *d], "xy", "XY", "UV")
    return _write_quotient(a, b, d, x, y, latex)


def _write_quotient(
    a: Polynomial, b: Polynomial, d: Polynomial, x: str, y: str, latex: bool
) -> str:
    def terms(polynomial: Polynomial, factor: str = "") -> list[tuple[FieldElement, str]]:
        higher = (f"{x}^{{{i}}}" if latex else f"{x}^{i}" for i in range(2, len(polynomial)))
        monomials = (
            (" " if latex else "*").join(filter(None, [power, factor]))
            for power in ("", x, *higher)
        )
        return [*zip(polynomial, monomials, strict=False)][::-1]

    top = _write_sum(terms(b, y) + terms(a), latex)
    if len(d) == 1:
        return top
    return (r"\frac{{{}}}{{{}}}" if latex else "({})/({})").format(top, _write_sum(terms(d), latex))


def _write_sum(terms: _Terms, latex: bool) -> str:
    text = _write_terms(terms, latex)
    return f"-{text[3:]}" if text.startswith(" - ") else text[3:] or "0"


def _write_terms(terms: _Terms, latex: bool) -> str:
    text = ""
    for coefficient, monomial in terms:
        constant, *rest = coefficient.coordinates()
        constant = signed(constant, coefficient.parent().characteristic())
        if any(rest):
            sign, factor = "+", f"({write_element(coefficient, latex)})"
        elif constant:
            sign, factor = "-" if constant < 0 else "+", str(abs(constant))
        else:
            continue
        factors = [monomial] if factor == "1" and monomial else filter(None, [factor, monomial])
        text += f" {sign} {(' ' if latex else '*').join(factors)}"
    return text
