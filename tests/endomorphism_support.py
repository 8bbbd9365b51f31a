"""Curves with endomorphisms beyond phi."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import oefec
from oefec import GF, EllipticCurve
from oefec.explore.pari_bridge import PariField, pari

_Z = -0xD201000000010000
_BLS_R = _Z**4 - _Z**2 + 1
_BLS_P = (_Z - 1) ** 2 * _BLS_R // 3 + _Z


class Case(NamedTuple):
    make: Callable
    names: list
    dimension: int


def twisted(p, m, coefficients):
    """The quadratic twist over GF(p^m), for even m, of a curve over GF(p) that PARI counts."""
    base = EllipticCurve(GF(p), coefficients)
    order = int(pari().ellcard(PariField(GF(p)).curve(base)))
    return EllipticCurve(GF(p), coefficients, order=order).change_ring(GF(p, m)).quadratic_twist()


def small_characteristic_twist(p, n):
    """Over GF(p^(2n)), with j in GF(p^n)."""
    F = GF(p, 2 * n)
    a, b = F.random_element(2), F.random_element(1)
    b += b.frobenius(n)
    E = EllipticCurve(F, [1, a, 0, 0, b] if p == 2 else [0, a, 0, 0, b * a**3])
    order = int(pari().ellcard(PariField(F).curve(E)))
    return EllipticCurve(F, E.a_invariants(), order=order)


def general(E):
    """After y -> y + x + 2, for a short equation."""
    *_, a, b = E.a_invariants()
    return EllipticCurve(E.base_field(), [2, -1, 4, a - 4, b - 4], order=E.order())


CURVES = {
    "secp256k1": Case(lambda: oefec.curve("secp256k1"), ["omega"], 2),
    "j = 1728": Case(lambda: EllipticCurve(GF(2**80 + 13), [3, 0]), ["iota"], 2),
    "j = 0, general form": Case(
        lambda: general(EllipticCurve(GF(2**61 - 1), [0, 5])), ["omega"], 2
    ),
    "bls12-381 G1": Case(
        lambda: EllipticCurve(GF(_BLS_P), [0, 4], subgroup_order=_BLS_R), ["omega"], 2
    ),
    "bls12-381 G2": Case(
        lambda: EllipticCurve(GF(_BLS_P, 2, "x^2 + 1"), [0, "4*x + 4"], subgroup_order=_BLS_R),
        ["omega", "psi"],
        4,
    ),
    "j = 1728 over GF(p^2)": Case(
        lambda: EllipticCurve(GF(2**40 - 87, 2), ["x + 1", 0]), ["iota", "psi"], 4
    ),
    "gls over GF(p^2), 40 bits": Case(lambda: twisted(2**40 - 87, 2, [-3, 7]), ["psi"], 2),
    "gls over GF(p^2), 70 bits": Case(lambda: twisted(2**70 - 35, 2, [-3, 7]), ["psi"], 2),
    "gls over GF(p^4)": Case(lambda: twisted(2**29 - 3, 4, [-3, 7]), ["psi"], 4),
    "gls, general form": Case(lambda: general(twisted(2**31 - 1, 2, [2, 7])), ["psi"], 2),
    "gls, ternary": Case(lambda: small_characteristic_twist(3, 11), ["psi"], 2),
    "gls, binary": Case(lambda: small_characteristic_twist(2, 37), ["psi"], 2),
    "gls, binary, small": Case(lambda: small_characteristic_twist(2, 9), ["psi"], 2),
    "fourq": Case(lambda: oefec.curve("fourq"), ["psi", "phi"], 4),
}


@cache
def curve_named(name):
    return CURVES[name].make()


def velu_of_degree_two(p):
    """A curve with j = 8000, and its square root of -2: Silverman, "Advanced Topics in the
    Arithmetic of Elliptic Curves", II.2.3.1. The field must have that root."""
    F = GF(p)
    root = F(-2).sqrt()

    def root_of_minus_two(x, y):
        return (x + 4 + 2 / x) / root**2, y * (1 - 2 / x**2) / root**3

    return EllipticCurve(F, [0, 4, 0, 2, 0]), root_of_minus_two
