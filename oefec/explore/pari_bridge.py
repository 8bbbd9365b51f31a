"""Values to and from PARI, the benchmark's peer and the tests' oracle. Needs the `pari` extra."""

from functools import cache
from typing import Any

from oefec._base.pari import INSTALL
from oefec.arithmetic.element import FieldElement
from oefec.curves.curve import EllipticCurve
from oefec.curves.point import Point
from oefec.fields.field import Field


@cache
def pari() -> Any:
    try:
        from cypari2 import Pari
    except ImportError as error:
        raise ImportError(f"PARI is not installed; {INSTALL}") from error
    return Pari(size=2**26, sizemax=2**30)


class PariField:
    def __init__(self, field: Field) -> None:
        self.field, self._form = field, field.backends.representation
        modulus = pari().Polrev(self._form.modulus) * pari().Mod(1, field.characteristic())
        self._generator = a = pari().ffgen(modulus, "a")
        self._basis = pari().powers(a, field.degree() - 1, a**0).Col()

    def element(self, a: FieldElement) -> Any:
        return pari().Vec(self._form.flatten(a)) * self._basis

    def curve(self, E: EllipticCurve) -> Any:
        return pari().ellinit([self.element(a) for a in E.a_invariants()], self._generator)

    def point(self, P: Point) -> Any:
        return pari()([0] if P.affine is None else [self.element(c) for c in P.affine])
