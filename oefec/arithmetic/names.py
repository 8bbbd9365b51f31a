"""The names of a field's generators, and its elements written in them."""

import re
from collections.abc import Collection
from typing import Any

from oefec._base import markup
from oefec.arithmetic.interfaces import E, Element, FiniteField
from oefec.integers.text import signed, write_polynomial

_MAX_LENGTH = 32
_GREEK = re.compile(
    "alpha|beta|gamma|delta|epsilon|zeta|eta|theta|iota|kappa|lambda|mu|nu|xi|pi|rho|sigma|tau"
    "|upsilon|phi|chi|psi|omega"
)


def is_name(value: object) -> bool:
    return isinstance(value, str) and value.isidentifier() and value[0].isalpha()


def checked_name(name: object) -> str:
    if not isinstance(name, str):
        raise TypeError(f'a name is text, such as "a", not {type(name).__name__}')
    if not is_name(name) or len(name) > _MAX_LENGTH:
        raise ValueError(
            f"a name is a letter and then letters, digits or _, at most {_MAX_LENGTH} in all; "
            f"{name[:40]!r} is not"
        )
    return name


def one_name(name: object, names: object) -> str | None:
    """From either spelling. Sage's preparser writes `names=("a",)`."""
    if isinstance(names, list | tuple) and len(names) == 1:
        [names] = names
    if name is not None and names is not None:
        raise TypeError(f"the generator has two names, {name!r} and {names!r}")
    given = names if name is None else name
    return None if given is None else checked_name(given)


def levels(field: FiniteField[E]) -> list[FiniteField[E]]:
    """The field, its base, and so on down, without GF(p)."""
    return [field, *levels(field.base_ring())] if field.degree() > 1 else []


def generator_names(field: FiniteField[Any]) -> list[str]:
    return [level.variable_name() for level in levels(field)]


def free_name(name: str, taken: Collection[str]) -> str:
    """The name itself, or else one like it: X for x."""
    while name in taken:
        name = name.upper() if name.upper() != name else f"{name}_"
    return name


def write_name(name: str, latex: bool) -> str:
    if not latex:
        return name
    stem = name.rstrip("0123456789")
    index = f"_{{{name[len(stem) :]}}}" * (stem != name)
    if _GREEK.fullmatch(stem):
        return f"\\{stem}{index}"
    if len(stem) > 1:
        stem = r"\mathit{" + (markup.latex(stem) if "_" in stem else stem) + "}"
    return stem + index


def write_element(a: Element | int, latex: bool = False, p: int = 0) -> str:
    """With the characteristic p, each integer is the representative nearest zero."""
    if isinstance(a, int):
        return str(signed(a, p) if p else a)
    coefficients = [write_element(c, latex, p) for c in a.list()]
    return write_polynomial(coefficients, write_name(a.parent().variable_name(), latex), latex)
