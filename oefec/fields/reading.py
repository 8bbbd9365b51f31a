"""Elements, and polynomials over a field, from text. It is worked out in the field itself."""

from functools import reduce
from operator import add
from typing import Any

from oefec._base.arguments import AmbiguousError
from oefec._base.counting import uncounted
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.names import generator_names, levels
from oefec.integers.text import Parser, variables_in

_WORK_OF_A_PRODUCT = 10  # in the parser's units, which are products of integers


class _Evaluator(Parser[Any]):
    """Its values are elements, or polynomials once it has met their variable. The generator of a
    field with no name is any one letter that has no other meaning."""

    _divides = True

    def __init__(self, text: str, field: AnyField, variables: dict[str, Any]) -> None:
        self._field, self._unnamed, generators = field, None, {}
        for level in levels(field):
            if level.backends.representation.name:
                generators[level.variable_name()] = field(level.gen())
            else:
                self._unnamed = field(level.gen())
        self._symbols = generators | variables
        self._example = f"({field.variable_name()}^2 + 1)/3" if field.degree() > 1 else "-2/3"
        self._kind = "polynomial" if variables else "element"
        reads_bits = field.characteristic() == 2 and field.degree() > 1
        super().__init__(text, reads_bits, [*self._symbols, *_sages_name(text, field)])

    def _constant(self, number: int) -> Any:
        return self._field(number % self._field.characteristic())

    def _bits(self, number: int) -> Any:
        """Beyond the field's length they are reduced, unless it is a tower."""
        field = self._field
        if number < field.order() or field.backends.representation.is_tower:
            return field.from_integer(number)
        self._require_degree(number.bit_length() - 1)
        gen = field.gen()
        return reduce(lambda total, bit: total * gen + int(bit), f"{number:b}", field.zero())

    def _variable(self) -> Any:
        if self._next in self._symbols:
            return self._symbols[self._next]
        if self._next in self._names:
            self._symbols[self._next] = _sages_generator(self._field, self._next)
            return self._symbols[self._next]
        if self._unnamed is not None:
            self._require_one_variable()
            return self._unnamed
        known = ", ".join(self._symbols) or "none"
        return self._fail(f"{self._next!r} is not among the variables, which are {known}")

    def _total(self, terms: list[Any]) -> Any:
        self._spend(sum(_degree(term) + 1 for term in terms) * _WORK_OF_A_PRODUCT // 2)
        return reduce(add, terms)

    def _multiply(self, a: Any, b: Any) -> Any:
        self._require_degree(degree := _degree(a) + _degree(b))
        self._spend(degree + _WORK_OF_A_PRODUCT)
        return b if a == 1 else a * b

    def _raise(self, base: Any, exponent: int) -> Any:
        if exponent < 0 and not isinstance(base, FieldElement):
            self._fail("only a constant can divide a polynomial")
        if exponent < 0 and not base:
            self._fail("it divides by zero")
        self._require_degree(degree := _degree(base) * exponent)
        self._spend(degree + exponent.bit_length())
        return base**exponent


def _degree(value: Any) -> int:
    return 0 if isinstance(value, FieldElement) else max(value.degree(), 0)


def _sages_name(text: str, field: AnyField) -> list[str]:
    """Sage calls the generator of its field of degree m "zm", unless it is given a name."""
    name, form = f"z{field.degree()}", field.backends.representation
    is_meant = name in text and field.degree() > 1 and not form.is_tower
    return [name] if is_meant and (not form.name or field.is_conway()) else []


def _sages_generator(field: Any, name: str) -> Any:
    """A root of Sage's modulus. In a field with another modulus that is not the generator."""
    sages = field.prime_subfield().extension(field.degree(), name)
    return field.gen() if sages == field else sages.an_embedding(field)(sages.gen())


def read_element(text: str, field: AnyField) -> FieldElement:
    with uncounted():
        element: FieldElement = _Evaluator(text, field, {}).parse()
    return element


def read_polynomial_over(text: str, field: AnyField, letter: str, variable: Any) -> Any:
    """The letter stands for the variable, which is a polynomial. A constant is an element."""
    with uncounted():
        return _Evaluator(text, field, {letter: variable}).parse()


def variable_of(text: str, field: AnyField, name: str | None) -> str:
    """The variable of a polynomial over the field: the name if the text has it, and else the one
    letter that is no generator's. If there is none, it is x."""
    generators = generator_names(field)
    letters = variables_in(text, [*generators, *filter(None, [name])])
    if name and name in letters:
        return name
    others = sorted(letters.difference(generators))
    is_unnamed = any(not level.backends.representation.name for level in levels(field))
    if len(others) > 1 or (others and name and is_unnamed and "x" in letters):
        raise AmbiguousError(
            f"the variable of {text.strip()[:60]!r} could be {' or '.join(sorted(letters)[:4])}; "
            f"write it in {name or 'a variable, and pass that as name='}"
        )
    return others[0] if others else "x"
