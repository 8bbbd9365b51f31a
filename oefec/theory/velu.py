"""The isogeny with a given kernel: Velu, "Isogenies entre courbes elliptiques".

Each of his sums over the kernel is one of g(x_Q) / (x - x_Q)^k for a polynomial g, and follows from
the kernel's polynomial h, as in Kohel, "Endomorphism rings of elliptic curves over finite fields",
section 2.4. So the kernel's points need not lie in the field. Polynomials here are FLINT's.
"""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import count
from math import prod
from typing import Any

from oefec._base.progress import progress
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.polynomial_roots import factors, from_flint, to_flint
from oefec.formulas.models.rational_map import RationalMap
from oefec.formulas.models.solving import ordinates
from oefec.formulas.models.weierstrass import Weierstrass
from oefec.theory.division import as_polynomials, division, two_division
from oefec.theory.isomorphisms import Change


def velu(field: AnyField, E: Weierstrass, h: Any) -> tuple[Weierstrass, RationalMap, int]:
    """The codomain, the map and the degree, for a monic h with no repeated root."""
    a1, a2, a3, a4, a6 = (to_flint(field, [a]) for a in E.invariants)
    b, x = as_polynomials(field, E, 2)
    b2, b4, cross, u = b[0], b[1], a1 * x + a3, two_division(b, x)
    even = h.gcd(u)  # the points of order 2, each of which is its own opposite
    odd = h // even
    if field.characteristic() > 2:
        y = -cross * to_flint(field, [field.one() / 2])
    else:
        y = to_flint(field, ordinates(E, E.a3 / E.a1) if E.a1 else [])
    t_even, t_odd = (3 * x + 2 * a2) * x + a4 - a1 * y, (6 * x + b2) * x + b4
    v_odd = ((5 * a1 * x + 3 * a3 + a1 * b2) * x + 2 * a3 * (a1**2 + a2) + 3 * a1 * a4) * x
    v_odd += a3 * (a4 + a1 * a3) + 2 * a1 * a6  # (a1 u + cross t) / 2

    def over_h(g_odd: Any, g_even: Any) -> Any:
        """h times the sum of g(x_Q) / (x - x_Q)."""
        return g_odd * odd.derivative() % odd * even + g_even * even.derivative() % even * odd

    def second(N: Any) -> Any:
        """h^2 times the same with (x - x_Q)^2."""
        return N * h.derivative() - N.derivative() * h

    def half_second_derivative(f: Any) -> Any:
        return f.context()([c * (i * (i - 1) // 2) for i, c in enumerate(f.coeffs())][2:])

    T, U, V = over_h(t_odd, t_even), over_h(u, u), over_h(v_odd, -t_even * y)
    third = (half_second_derivative(U) * h - U * half_second_derivative(h)) * h
    third += second(U) * h.derivative()
    numerators = (
        ((x * h + T) * h + second(U)) * h,
        (h * h - second(T)) * h - 2 * third,
        -cross * third - (a1 * T * h + second(V)) * h,
    )
    t, w = (_top(field, N, h.degree()) for N in (T, (U + x * T) % h))
    lower = E.a4 - 5 * t, E.a6 - E.b_invariants()[0] * t - 7 * w
    formula = RationalMap(0, *(from_flint(field, f) for f in (*numerators, h**3)))
    return Weierstrass([E.a1, E.a2, E.a3, *lower]), formula, h.degree() + odd.degree() + 1


def _top(field: AnyField, N: Any, degree: int) -> FieldElement:
    """The sum of the g(x_Q), where N / h is that of g(x_Q) / (x - x_Q)."""
    return (*from_flint(field, N.right_shift(degree - 1)), field.zero())[0]


def with_roots(field: AnyField, abscissas: Sequence[FieldElement]) -> Any:
    """By halves, so that the long products are few."""
    if half := len(abscissas) // 2:
        return with_roots(field, abscissas[:half]) * with_roots(field, abscissas[half:])
    return to_flint(field, [-abscissas[0], field.one()])


def radical(f: Any) -> Any:
    return prod((part for part, _ in f.factor_squarefree()[1]), start=f**0)


def substituted(f: Any, N: Any, D: Any, degree: int) -> Any:
    """D^degree f(N / D)."""
    total, power = 0 * D, D**0
    for i in reversed(range(degree + 1)):
        total, power = total * N + power * f[i], power * D
    return total


def dual_kernel(field: AnyField, E: Weierstrass, h: Any, formula: RationalMap, n: int) -> Any:
    """For a degree n that is prime to p. If the isogeny takes x to X = N / D, then the denominator
    G of its dual has D^n G(X) = psi_n^2. Only the n highest coefficients of that are needed, so all
    this is done on series in 1 / x."""
    b, x = as_polynomials(field, E, 2)
    D = h * (h // h.gcd(two_division(b, x)))
    one, weighted = x**0, [c.left_shift(i) for i, c in enumerate(b, start=1)]
    psi = division(weighted, one, n, lambda f: f.truncate(n))
    square = psi**2 * (one if n % 2 else two_division(weighted, one))
    top, bottom = (to_flint(field, f[::-1]) for f in (formula.abscissa, formula.denominator))
    X = top.mul_low(bottom.inverse_series_trunc(n), n)  # divided by x
    known = D.reverse().pow_trunc(n, n).mul_low(X.pow_trunc(n - 1, n), n)
    rest, G = square.mul_low(known.inverse_series_trunc(n), n), []
    with progress("Finding a dual isogeny", n) as advance:
        for left in range(n, 0, -1):
            G.append(rest[0])
            rest = rest.right_shift(1).mul_low(X, left)
            advance(1)
    return radical(h.context()(G[::-1]))


def after_all_torsion(field: AnyField, E: Weierstrass, n: int) -> Change:
    """What takes Velu's quotient by all the points that n kills back to E, so that the two make the
    multiplication by n. It follows from n^2 wp(n z) = the sum of wp(z + Q), for n prime to p."""
    p = field.characteristic()

    def constant(top: int, bottom: int) -> FieldElement:
        number = Fraction(top, bottom)
        return field(number.numerator * pow(number.denominator, -1, p) % p)

    half_r = constant(n * n - 1, 24) * E.b_invariants()[0]
    t = constant(n**3 - 1, 2) * E.a3 - half_r * E.a1
    return Change(constant(n, 1), 2 * half_r, constant(n - 1, 2) * E.a1, t)


def generator_up_to_sign(prime: int) -> int:
    """Its powers and their negatives are all the units modulo an odd prime."""
    units = prime // 2
    return next(g for g in count(2) if len({pow(g, 2 * i, prime) for i in range(units)}) == units)


def prime_kernels(field: AnyField, E: Weierstrass, prime: int, N: Any, D: Any) -> Iterator[Any]:
    """The polynomial of each subgroup of that order which the field defines. N / D is the x of a
    multiplication that cycles through such a subgroup, and so through its irreducible factors."""
    b, x = as_polynomials(field, E, prime)
    psi = radical(two_division(b, x) if prime == 2 else division(b, x, prime))
    if psi.degree() < 1:
        return
    degree, seen = prime // 2, x**0
    for listed, _ in factors(from_flint(field, psi)):
        first = to_flint(field, listed)
        if degree % first.degree() or (seen % first).is_zero():
            continue
        kernel = factor = first
        while prime > 3 and (factor := psi.gcd(substituted(factor, N, D, first.degree()))) != first:
            kernel *= factor
        seen *= kernel
        if kernel.degree() == degree:
            yield kernel
