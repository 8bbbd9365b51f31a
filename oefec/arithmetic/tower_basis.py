"""A tower computes in a flat field, GF(p)[x] / f, and differs from it by a change of basis."""

from operator import mul
from typing import Any, NamedTuple

from oefec.arithmetic.binary import PolynomialBasis
from oefec.arithmetic.bits import LinearMap, pack_bits
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.matrices import Rows


class Tower(NamedTuple):
    """Row i of each matrix is element i of one basis, written in the other."""

    base: Any  # a `Field` of a degree above 1
    modulus: Rows  # the coordinates of each of its coefficients
    to_flat: Rows
    from_flat: Rows


class TowerBasis:
    """For odd p."""

    def __init__(self, p: int, tower: Tower) -> None:
        self._p = p
        self._encode = [*zip(*tower.to_flat, strict=True)]
        self._decode = [*zip(*tower.from_flat, strict=True)]

    def encode(self, coordinates: Coefficients) -> Coefficients:
        return tuple([sum(map(mul, column, coordinates)) % self._p for column in self._encode])

    def decode(self, flat: Coefficients) -> Coefficients:
        return tuple([sum(map(mul, column, flat)) % self._p for column in self._decode])


class BinaryTowerBasis(PolynomialBasis):
    def __init__(self, modulus: Coefficients, tower: Tower) -> None:
        super().__init__(modulus)
        self._encode = LinearMap([*map(pack_bits, tower.to_flat)])
        self._decode = LinearMap([*map(pack_bits, tower.from_flat)])

    def encode(self, polynomial: int) -> int:
        return self._encode(polynomial)

    def decode(self, a: int) -> int:
        return self._decode(a)
