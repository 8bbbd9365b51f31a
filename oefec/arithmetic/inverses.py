"""The named inversions of Lim and Hwang, "Fast Implementation of Elliptic Curve Arithmetic in
GF(p^n)", section 3.3. That of Bailey and Paar is `Arithmetic.invert`.

The counts follow the paper's Table 6. Leading coefficients that cancel are not computed, and a
sum of products takes one reduction. Products with the first B = 0 and C = 1 are free, as are those
with the zeros and the leading one of a binomial; any other modulus is taken as dense.
"""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from oefec._base.counting import record
from oefec.arithmetic.coefficients import Arithmetic, Coefficients

_Polynomial: TypeAlias = list[int]  # constant first


class _Known(int):
    """A coefficient that is known before the input is: 0, 1 or -1."""


class _Omega(int):
    """The constant of a binomial."""


_ZERO, _ONE = _Known(0), _Known(1)


def _at(polynomial: _Polynomial, i: int) -> int:
    return polynomial[i] if 0 <= i < len(polynomial) else _ZERO


def _combine(p: int, first: tuple[int, int], *subtracted: tuple[int, int]) -> int:
    """The first product less the others, modulo p."""
    if all(a is _ZERO or b is _ZERO for a, b in (first, *subtracted)):
        return _ZERO
    kinds = [{type(a), type(b)} for a, b in (first, *subtracted)]
    paid = [kind for kind in kinds if _Known not in kind]
    for kind in paid:
        record("base", "mul_omega" if _Omega in kind else "mul")
    record("base", "reduce", bool(paid))
    return (first[0] * first[1] - sum(a * b for a, b in subtracted)) % p


class _Step(NamedTuple):
    """Replaces F by scale F - (high x^j + low x^(j-1)) G, and B likewise."""

    scale: int
    high: int
    low: int = _ZERO


_Invert: TypeAlias = Callable[[int], int]
_Rule: TypeAlias = Callable[[int, _Polynomial, _Polynomial, _Invert], _Step]


def _ie_step(p: int, F: _Polynomial, G: _Polynomial, invert: _Invert) -> _Step:
    """Table 3: cancels one coefficient, for one inversion."""
    return _Step(_ONE, _combine(p, (F[-1], invert(G[-1]))))


def _ip_step(p: int, F: _Polynomial, G: _Polynomial, invert: _Invert) -> _Step:
    """Table 4: cancels two coefficients, for one inversion."""
    u = invert(G[-1])
    alpha = _combine(p, (F[-1], u))
    if len(F) == len(G):
        return _Step(_ONE, alpha)
    return _Step(_ONE, alpha, _combine(p, (_combine(p, (_ONE, F[-2]), (alpha, G[-2])), u)))


def _im_step(p: int, F: _Polynomial, G: _Polynomial, _: _Invert) -> _Step:
    """Table 5: cancels two coefficients, by scaling F instead of inverting."""
    if len(F) == len(G):
        return _Step(G[-1], F[-1])
    gamma = _combine(p, (G[-1], F[-2]), (F[-1], G[-2]))
    return _Step(_combine(p, (G[-1], G[-1])), _combine(p, (F[-1], G[-1])), gamma)


def _apply(p: int, step: _Step, j: int, F: _Polynomial, G: _Polynomial, length: int) -> _Polynomial:
    return [
        _combine(
            p, (step.scale, _at(F, i)), (step.high, _at(G, i - j)), (step.low, _at(G, i - j + 1))
        )
        for i in range(length)
    ]


def _trimmed(polynomial: _Polynomial) -> _Polynomial:
    while not polynomial[-1]:
        polynomial.pop()
    return polynomial


def _euclid(rule: _Rule, field: Arithmetic, a: Coefficients, by_table: bool) -> Coefficients:
    """Keeps a B = F and a C = G modulo f, until G is a constant."""
    p, invert = field.p, partial(field.prime.inverse, by_table=by_table)
    F: _Polynomial = list(field.modulus)
    if field.is_binomial:
        F = [_Omega(F[0]), *[_ZERO] * (field.degree - 1), _ONE]
    G = _trimmed(list(a))
    B: _Polynomial = []
    C: _Polynomial = [_ONE]
    while len(G) > 1:
        step, j = rule(p, F, G, invert), len(F) - len(G)
        B = _apply(p, step, j, B, C, max(len(B), len(C) + j))
        F = _trimmed(_apply(p, step, j, F, G, len(F) - (1 if step.low is _ZERO else 2)))
        if len(F) < len(G):
            F, B, G, C = G, C, F, B
    scale = invert(G[0])
    return tuple([int(_combine(p, (scale, _at(C, i)))) for i in range(field.degree)])


def closed_form(field: Arithmetic, a: Coefficients, by_table: bool) -> Coefficients:
    """For x^m = omega with m = 2 or 3: the product T of the other conjugates, over the norm a T.
    For m = 3 the paper divides by a2 times the norm, which fails where a2 = 0."""
    reduce, dot, times_omega = field.reduce, field.dot, field.times_omega
    if field.degree == 2:
        T = [a[0], -a[1]]
    else:
        a0, a1, a2 = a
        T = [
            reduce(dot([a0], [a0]) - times_omega(dot([a1], [a2]))),
            reduce(times_omega(dot([a2], [a2])) - dot([a0], [a1])),
            reduce(dot([a1, a0], [a1, -a2])),
        ]
    return field.divide_by_norm(a, tuple(T), by_table)


def itoh_tsujii(field: Arithmetic, a: Coefficients, by_table: bool) -> Coefficients:
    return field.invert(a, by_table)


INVERSES: dict[str, Callable[[Arithmetic, Coefficients, bool], Coefficients]] = {
    "itoh-tsujii": itoh_tsujii,
    "bailey-paar": itoh_tsujii,
    "ie": partial(_euclid, _ie_step),
    "ip": partial(_euclid, _ip_step),
    "im": partial(_euclid, _im_step),
    "closed-form": closed_form,
}
