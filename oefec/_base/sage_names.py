"""Names that SageMath has and oefec lacks, which raise an error that says where to read on.

Each is a descriptor on the class. A `__getattr__` would need no list, but it slows every other
look-up of an attribute, and compiled subclasses would not inherit it.
"""

from collections.abc import Callable
from typing import NoReturn, TypeVar

SAGE_PAGE = 'the page "Coming from Sage" (docs/sage.md)'

_Class = TypeVar("_Class", bound=type)


class _Absent:
    def __init__(self, message: str) -> None:
        self._message, self.__doc__ = message, None

    def __get__(self, *_: object) -> NoReturn:
        raise AttributeError(self._message)

    __set__ = __get__


def only_in_sage(names: str, **instead: str) -> Callable[[_Class], _Class]:
    """A class decorator. The names are separated by spaces, and each keyword is one more, with
    what to write in its place. A name that the class does have is left alone."""

    def decorate(cls: _Class) -> _Class:
        absent = {*names.split(), *instead} - {*dir(cls)}
        for name in absent:
            advice = f"use {instead[name]}, and " if name in instead else ""
            message = f"oefec's {cls.__name__} lacks Sage's {name!r}; {advice}see {SAGE_PAGE}"
            setattr(cls, name, _Absent(message))

        def present(self: object) -> list[str]:
            return [name for name in object.__dir__(self) if name not in absent]

        cls.__dir__ = present  # type: ignore[assignment, method-assign]
        return cls

    return decorate


_FUNCTIONS = {
    **dict.fromkeys(("Zmod", "Integers", "IntegerModRing"), "GF(p), for a prime p"),
    **dict.fromkeys(("Mod", "mod"), "GF(p)(a)"),
    **dict.fromkeys(("bsgs", "discrete_log_lambda"), "discrete_log(a, base, bounds=(least, most))"),
    **dict.fromkeys(("ZZ", "Integer"), "Python's int"),
    **dict.fromkeys(("gcd", "lcm"), "Python's math module, or the method of a polynomial"),
    **dict.fromkeys(("QQ", "RR", "CC", "Qp", "NumberField"), "a finite field"),
    "Hom": "F.embeddings(K)",
    "conway_polynomial": 'GF(p, m, "conway").polynomial()',
    "crt": "sympy.ntheory.modular.crt(moduli, residues)[0]",
    "discrete_log_rho": "discrete_log",
    "factor": "sympy.factorint(n)",
    "inverse_mod": "pow(a, -1, n)",
    "is_prime": "sympy.isprime(n)",
    "next_prime": "sympy.nextprime(n)",
    "power_mod": "pow(a, e, n)",
    "random_prime": "sympy.randprime(2, n + 1)",
    "set_random_seed": "the argument rng=, as in E.random_point(rng=1)",
    "primitive_root": "GF(p).multiplicative_generator()",
}


def absent_function(name: str) -> NoReturn:
    """The package's `__getattr__`. `from oefec import` would hide an AttributeError's message."""
    if name in _FUNCTIONS:
        raise ImportError(
            f"oefec lacks Sage's {name!r}; use {_FUNCTIONS[name]}, and see {SAGE_PAGE}"
        )
    raise AttributeError(f"module 'oefec' has no attribute {name!r}")
