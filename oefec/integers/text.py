"""Integers and polynomials over GF(p) to and from text. Text is parsed, never evaluated."""

import re
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterator, Sequence
from typing import Any, Generic, NoReturn, TypeAlias, TypeVar

from oefec._base.arguments import (
    MAX_FIELD_BITS,
    MAX_SCALAR_BITS,
    AmbiguousError,
    brief,
    integer,
    is_list_like,
)

_Sparse: TypeAlias = dict[int, int]  # exponent: non-zero coefficient
_Value = TypeVar("_Value")

_SUPERSCRIPTS = "\u2070\u00b9\u00b2\u00b3\u2074\u2075\u2076\u2077\u2078\u2079"
_TOKEN = (
    r"0[xX]\s*[0-9a-fA-F]+(?:[\s_]+[0-9a-fA-F]{2,}\b)*"  # hexadecimal, perhaps in groups
    r"|0[bB][01]+(?:[\s_]+[01]{2,}\b)*"
    r"|[1-9][0-9]{0,2}(?:(?:[,_\u2009\u202f]|\\,)[0-9]{3})+(?![0-9])"  # thousands
    r"|[0-9]+(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?"
    rf"|[{_SUPERSCRIPTS}]+|\\cdot|\\times|[^\W\d_{_SUPERSCRIPTS}]+|\*\*|[^\s\ufeff\u200b$]"
)
_BARE_HEXADECIMAL = re.compile(
    r"\s*(?=.*[a-fA-F])[0-9a-fA-F]+(?:\s+[0-9a-fA-F]{2,})+\s*", re.DOTALL
)
# Only as a whole number: after an exponent, a space may be a missing operator.
_SPACED_THOUSANDS = re.compile(r"\s*[0-9]{1,3}(?:\s[0-9]{3})+\s*")
_BITS = re.compile(r"\s*0(?:[xX][\s_0-9a-fA-F]+|[bB][01][\s_01]*)")
_UNMARKED_HEXADECIMAL = re.compile(r"\s*(?=.*[0-9])(?=.*[a-fA-F])[0-9a-fA-F]+\s*", re.DOTALL)
_LIST_OF_NUMBERS = re.compile(r"\s*([(\[{]?)\s*-?[0-9]+(?:\s*,\s*-?[0-9]+)+\s*[)\]}]?\s*")
_BASES = {"0x": 16, "0b": 2}
_SPELLINGS = {
    **dict.fromkeys("\u2212\u2010\u2011\u2012\u2013\u2014", "-"),
    **dict.fromkeys([*"\u00d7\u00b7\u22c5\u2217", r"\cdot", r"\times"], "*"),
    "\u02c6": "^",
    "{": "(",
    "}": ")",
}
MAX_TEXT_DEGREE = 2 * MAX_FIELD_BITS
_MAX_DIGITS = 4000
_MAX_NESTING = 50
_MAX_WORK = 10**6  # products of terms in one text


def read_polynomial(
    value: object, p: int, name: str, is_constant: bool = False, variable: str | None = None
) -> list[int]:
    """The coefficients mod p, constant first, of text, a SymPy polynomial or a sequence. Unless it
    is to be a constant, a number could be meant as bits if p = 2, and commas as a list. Text is in
    any one letter, or in the `variable`."""
    reads_bits, names = p == 2 and not is_constant, [variable] if variable else []
    if (text := as_text(value, p, name, is_constant, names)) is not None:
        return _dense(_SparseParser(text, p, reads_bits, names).parse())
    if is_list_like(value):
        coefficients: list[int] = []
        for coefficient in value:
            if len(coefficients) > MAX_TEXT_DEGREE:
                raise ValueError(f"{name} has a degree above the limit of {MAX_TEXT_DEGREE:,}")
            coefficients.append(integer(coefficient, f"each coefficient of {name}"))
        if reads_bits and (largest := max(coefficients, key=abs, default=0)) not in (-1, 0, 1):
            raise AmbiguousError(
                f"a list for {name} holds its coefficients, constant first, and over GF(2) "
                f'{brief(largest)} is none; write exponents as text, like "x^8 + x^4 + 1", and for '
                "an element's bits use F.from_integer(n)"
            )
        return [coefficient % p for coefficient in coefficients]
    raise TypeError(
        f"{name} must be given by integers, a list of them, text or a SymPy polynomial, "
        f"not {type(value).__name__}"
    )


def as_text(
    value: object, p: int, name: str, is_constant: bool, names: Collection[str] = ()
) -> str | None:
    """Text that has only one reading, or that of a SymPy polynomial; None for any other value.
    Without `names`, SymPy's one symbol becomes x."""
    if isinstance(value, str):
        _refuse_list(value, name, even_bare=not is_constant)
        is_odd = _UNMARKED_HEXADECIMAL.fullmatch(value) and value.strip() not in names
        if p == 2 and not is_constant and is_odd:
            raise AmbiguousError(
                f"{value.strip()[:60]!r} could be hexadecimal or a product; start bits with 0x, "
                "or write the product with *"
            )
        return value
    sympy = sys.modules.get("sympy")
    if sympy and isinstance(value, sympy.Basic):
        return _from_sympy(sympy, value, p, name, names)
    return None


def read_integer(value: object, name: str = "the number") -> int:
    """Also from text, such as "2^29 - 3" or hexadecimal in groups."""
    if not isinstance(value, str):
        return integer(value, name)
    _refuse_list(value, name, even_bare=False)
    if _SPACED_THOUSANDS.fullmatch(value):
        value = "".join(value.split())
    is_bare = _BARE_HEXADECIMAL.fullmatch(value) and not _BITS.fullmatch(value)
    text = f"0x{value}" if is_bare else value
    return _SparseParser(text, None).parse().get(0, 0)


def maybe_number(value: object) -> int | None:
    """An integer, or text that is one."""
    try:
        return read_integer(value)
    except (TypeError, ValueError):
        return None


def maybe_bits(value: object) -> int | None:
    """Text that is one hexadecimal or binary number."""
    if isinstance(value, str) and (_BITS.fullmatch(value) or _BARE_HEXADECIMAL.fullmatch(value)):
        return read_integer(value)
    return None


def require_bit(number: int) -> None:
    """Sage reads an integer in GF(2^n) modulo 2, and the standards read it as bits."""
    if abs(number) > 1:
        raise AmbiguousError(
            f"in a binary field the integer {brief(number)} is ambiguous; F.from_integer(n) is the "
            "element with those bits, and F(n % 2) its residue"
        )


def _refuse_list(text: str, name: str, even_bare: bool) -> None:
    if (match := _LIST_OF_NUMBERS.fullmatch(text)) and (even_bare or match[1]):
        raise AmbiguousError(
            f"{name} {text.strip()[:60]!r} could be a list or one number; pass a list as a list, "
            "and write a number without commas"
        )


def variables_in(text: str, names: Collection[str]) -> set[str]:
    """Those of the names that it has, and every other run of letters."""
    return {token for token, _ in _tokens(text, names) if token[:1].isalpha()}


def _tokens(text: str, names: Collection[str]) -> Iterator[tuple[str, int]]:
    """Each with its place, and but for letters in plain ASCII. Only a known name may have digits,
    since x2 could be a square that has lost its superscript."""
    known = "".join(rf"{name}(?![^\W{_SUPERSCRIPTS}])|" for name in names)
    for match in re.finditer(known + _TOKEN, text):
        token = match.group()
        if token[0] in _SUPERSCRIPTS:
            yield "^", match.start()
            token = "".join(str(_SUPERSCRIPTS.index(digit)) for digit in token)
        elif token[0].isdigit():
            token = re.sub(r"[\s,_\\]", "", token)
        yield _SPELLINGS.get(token, token), match.start()
    yield "", len(text)


def _dense(terms: _Sparse) -> list[int]:
    return [terms.get(i, 0) for i in range(max(terms, default=0) + 1)]


def _from_sympy(sympy: Any, value: Any, p: int, name: str, names: Collection[str]) -> str:
    if isinstance(value, sympy.Poly):
        if value.domain.characteristic() not in (0, p):
            raise ValueError(f"{name} is a polynomial over {value.domain}, not over GF({p})")
        value = value.as_expr()
    if value.atoms(sympy.Float):
        raise TypeError(f"{name} must have integer coefficients, not floats")
    if len(value.free_symbols) > 1 and not names:
        raise ValueError(f"{name} must be a polynomial in one variable")
    # Through the parser, whose limits then hold: SymPy would expand x^(10^9) densely.
    symbols = () if names else value.free_symbols
    renamed = value.xreplace(dict.fromkeys(symbols, sympy.Symbol("x")))
    if renamed.atoms(sympy.NumberSymbol, type(sympy.I)):
        raise TypeError(f"{name} must have integer coefficients")
    return str(renamed)


class Parser(ABC, Generic[_Value]):
    """sum = product {(+|-) product};  product = signed {[*|/] signed};  signed = {+|-} power;
    power = (number | name | "(" sum ")") [(^|**) (exponent | "(" exponent ")")].

    A subclass says what the values are. With `reads_bits`, a hexadecimal or binary number is the
    polynomial with those bits, and a decimal one above 1 may only be a factor of a polynomial."""

    _kind, _example = "polynomial", "x^7 - 2"
    _divides = False  # whether / and negative exponents are read

    def __init__(self, text: str, reads_bits: bool, names: Collection[str]) -> None:
        self._text, self._reads_bits, self._names = text, reads_bits, names
        self._tokens = list(_tokens(text, names))
        self._position = self._work = 0
        self._letter: str | None = None

    def parse(self) -> _Value:
        value = self._sum(0)
        if self._next:
            self._fail(f"unexpected {self._next!r}")
        return value

    @abstractmethod
    def _constant(self, number: int) -> _Value: ...
    @abstractmethod
    def _bits(self, number: int) -> _Value: ...
    @abstractmethod
    def _variable(self) -> _Value: ...
    @abstractmethod
    def _total(self, terms: list[_Value]) -> _Value: ...
    @abstractmethod
    def _multiply(self, a: _Value, b: _Value) -> _Value: ...
    @abstractmethod
    def _raise(self, base: _Value, exponent: int) -> _Value: ...

    @property
    def _next(self) -> str:
        return self._tokens[self._position][0]

    def _take(self, *tokens: str) -> bool:
        found = self._next in tokens
        self._position += found
        return found

    def _fail(self, cause: str) -> NoReturn:
        shown = self._text if len(self._text) <= 60 else self._text[:57] + "..."
        place = self._tokens[self._position][1] + 1
        raise ValueError(
            f"cannot read the {self._kind} {shown!r} at character {place}: {cause}; "
            f"write it like {self._example!r}"
        )

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MAX_WORK:
            self._fail("it is too long to expand")

    def _require_degree(self, degree: int) -> None:
        if degree > MAX_TEXT_DEGREE:
            self._fail(f"the degree is above the limit of {MAX_TEXT_DEGREE:,}")

    def _require_one_variable(self) -> None:
        if len(self._next) > 1 and self._next not in self._names:
            self._fail(f"the variable must be one letter, not {self._next!r}")
        if self._letter not in (None, self._next):
            self._fail(f"there are two variables, {self._letter} and {self._next}")
        self._letter = self._next

    def _sum(self, depth: int) -> _Value:
        if depth > _MAX_NESTING:
            self._fail("the brackets are nested too deeply")
        terms = [self._product(depth)]
        while self._next in ("+", "-"):
            terms.append(self._product(depth))
        return self._total(terms)

    def _starts_factor(self) -> bool:
        return self._next == "(" or self._next[:1].isalpha()

    def _product(self, depth: int) -> _Value:
        start, result = self._position, self._signed(depth)
        while True:
            if self._divides and self._take("/"):
                factor = self._raise(self._signed(depth), -1)
                if self._starts_factor():
                    self._fail("after a division, a product needs brackets or a *")
            elif self._take("*") or self._starts_factor():
                factor = self._signed(depth)
            else:
                break
            result = self._multiply(result, factor)
        if self._reads_bits:
            tokens = [token for token, _ in self._tokens[start : self._position]]
            if not any(token[0].isalpha() or token[:2].lower() in _BASES for token in tokens):
                product = " ".join(tokens).replace("/", "*")
                require_bit(_SparseParser(product, None).parse().get(0, 0))
        return result

    def _signed(self, depth: int) -> _Value:
        sign = 1
        while self._next in ("+", "-"):
            sign *= -1 if self._next == "-" else 1
            self._position += 1
        return self._multiply(self._constant(sign), self._power(depth))

    def _power(self, depth: int) -> _Value:
        base = self._atom(depth)
        if not self._take("^", "**"):
            return base
        is_bracketed = self._take("(")
        sign = -1 if self._divides and self._take("-") else 1
        exponent = self._number(f"{'an' if self._divides else 'a non-negative'} integer exponent")
        if is_bracketed and not self._take(")"):
            self._fail("an exponent is a plain number")
        if self._next in ("^", "**"):
            self._fail("unexpected second exponent: a tower of powers is not read")
        return self._raise(base, sign * exponent)

    def _atom(self, depth: int) -> _Value:
        if self._take("("):
            value = self._sum(depth + 1)
            if not self._take(")"):
                self._fail("a bracket is not closed")
            return value
        if not self._next[:1].isalpha():
            is_bits = self._reads_bits and self._next[:2].lower() in _BASES
            number = self._number("a number, the variable or a bracket")
            return self._bits(number) if is_bits else self._constant(number)
        value = self._variable()
        self._position += 1
        return value

    def _number(self, expected: str) -> int:
        token = self._next
        if not (token.isascii() and token[:1].isdigit()):
            self._fail(f"expected {expected}, not {repr(token) if token else 'the end'}")
        base = _BASES.get(token[:2].lower(), 10)
        if base == 10 and not token.isdigit():
            self._fail(f"{token} looks like a float")
        if len(token) > _MAX_DIGITS:
            self._fail(f"a number is limited to {_MAX_DIGITS:,} digits")
        self._position += 1
        return int(token, base)


class _SparseParser(Parser[_Sparse]):
    """Reads a polynomial over GF(p), or with no p an integer."""

    def __init__(
        self, text: str, p: int | None, reads_bits: bool = False, names: Collection[str] = ()
    ) -> None:
        super().__init__(text, reads_bits, names)
        self._p = p
        if p is None:
            self._kind, self._example = "number", "2^29 - 3"

    def _constant(self, number: int) -> _Sparse:
        return self._reduced({0: number})

    def _bits(self, number: int) -> _Sparse:
        return self._reduced(dict(enumerate(map(int, f"{number:b}"[::-1]))))

    def _variable(self) -> _Sparse:
        if self._p is None:
            self._fail(f"unexpected {self._next!r}; hexadecimal starts with 0x")
        self._require_one_variable()
        return {1: 1}

    def _total(self, terms: list[_Sparse]) -> _Sparse:
        total: _Sparse = {}
        for term in terms:
            for exponent, coefficient in term.items():
                total[exponent] = total.get(exponent, 0) + coefficient
        return self._reduced(total)

    def _raise(self, base: _Sparse, exponent: int) -> _Sparse:
        result = {0: 1}
        for bit in f"{exponent:b}":
            result = self._multiply(result, result)
            if bit == "1":
                result = self._multiply(result, base)
        return result

    def _multiply(self, a: _Sparse, b: _Sparse) -> _Sparse:
        self._require_degree(max(a, default=0) + max(b, default=0))
        bits = 0 if self._p else a.get(0, 0).bit_length() + b.get(0, 0).bit_length()
        if bits > MAX_SCALAR_BITS + 2:
            self._fail("it has more than 2^20 bits")
        self._spend(len(a) * len(b) + bits // 16)
        product: _Sparse = {}
        for i, a_i in a.items():
            for j, b_j in b.items():
                product[i + j] = product.get(i + j, 0) + a_i * b_j
        return self._reduced(product)

    def _reduced(self, terms: _Sparse) -> _Sparse:
        residues = {i: c % self._p for i, c in terms.items()} if self._p else terms
        return {exponent: c for exponent, c in residues.items() if c}


def signed(residue: int, p: int) -> int:
    """The representative nearest zero."""
    return residue - p if 2 * residue > p else residue


def write_polynomial(
    coefficients: Sequence[int | str], variable: str = "x", latex: bool = False
) -> str:
    """A coefficient may be text that was written in the same way."""
    terms = []
    for exponent, coefficient in reversed(list(enumerate(coefficients))):
        if (term := str(coefficient)) == "0":
            continue
        if exponent:
            if " + " in term or " - " in term:
                term = f"({term})"
            term = {"1": "", "-1": "-"}.get(term, term + (" " if latex else "*")) + variable
        if exponent > 1:
            term += f"^{{{exponent}}}" if latex else f"^{exponent}"
        terms.append(term)
    return " + ".join(terms).replace("+ -", "- ") or "0"


def write_prime(p: int, power: str) -> str:
    """As 2^n - c, with `power` the format of 2^n, where that is how the papers would write it."""
    n = p.bit_length()
    c = 2**n - p
    if n < 13 or c * c > 2**n * 4:
        return str(p)
    return f"{power % n} - {c}"
