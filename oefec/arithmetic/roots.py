"""Square roots, and the quadratic equation of characteristic 2."""

from collections.abc import Callable
from operator import add

from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.interfaces import E
from oefec.arithmetic.special_elements import element_of_trace_one, two_power_root_of_unity
from oefec.integers.primes import two_adicity


def root_3_mod_4(Z: E, power: Callable[[E, int], E]) -> E | None:
    """Computes a square root of Z where p^m = 3 mod 4, by one exponentiation. A non-square, which
    gives None, shows only afterwards.

    It is Algorithm 3 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)".
    """
    u = (Z.parent().order() - 3) // 4  # 1
    Y = Z * power(Z, u)  # 2
    return Y if Y**2 == Z else None  # 3


def root_5_mod_8(Z: E, power: Callable[[E, int], E]) -> E | None:
    """Computes a square root of Z where p^m = 5 mod 8, by one exponentiation. There 2 is no square,
    so C is a square root of -1 if Z is a square. A non-square gives None.

    It is Algorithm 4 of Lee, "Fast Generation of Elliptic Curve Base Points Using Efficient
    Exponentiation over GF(p^m)".
    """
    u = (Z.parent().order() - 5) // 8  # 1
    two_Z = 2 * Z
    B = power(two_Z, u)  # 2
    C = two_Z * B**2  # 3
    Y = Z * B * (C - 1)  # 4
    return Y if Y**2 == Z else None  # 5


def smaller_root(root: E) -> E:
    """Of a non-zero root and its negative, returns that with the smaller `to_integer()`."""
    top = next(c for c in reversed(root.coordinates()) if c)
    return -root if 2 * top > root.parent().characteristic() else root


def tonelli_shanks(a: E) -> E:
    """Computes a root of a non-zero square in odd characteristic, by the method of Tonelli and
    Shanks. One exponentiation gives a root up to an error whose order is a power of two, and each
    round lowers that order."""
    field = a.parent()
    one = field.one()
    twos = two_adicity(field.order() - 1)
    half_power = a ** ((field.order() - 1) >> twos + 1)
    root = a * half_power
    error = root * half_power  # root^2 = a * error, and the error's order divides 2^(twos-1)
    generator = two_power_root_of_unity(field) if error != one else error
    while error != one:
        level, probe = 0, error
        while probe != one:
            level, probe = level + 1, probe**2
        correction = generator ** (1 << twos - level - 1)
        twos, generator = level, correction**2
        root, error = root * correction, error * generator
    return root


def half_trace(c: E) -> E:
    """Computes the sum of c^(4^i) for i up to (n - 1) / 2, in GF(2^n) with n odd."""
    return conjugate_product(add, type(c).frobenius, c, c.parent().degree() // 2 + 1, step=2)


def solve_artin_schreier(c: E) -> E:
    """Computes a root of z^2 + z = c, for c of trace zero in GF(2^n).

    For even n it is the sum of c^(2^i) d^(2^j) over i < j < n, where d has trace one (Hilbert's
    Theorem 90). That sum and those of the conjugates of c and of d follow a binary chain together.
    """
    field = c.parent()
    if field.degree() % 2:
        return half_trace(c)

    def join(low: list[E], high: list[E]) -> list[E]:
        return [low[0] + high[0], low[1] + high[1], low[2] + high[2] + low[0] * high[1]]

    start = [c, element_of_trace_one(field), field.zero()]
    return conjugate_product(
        join, lambda sums, i: [total.frobenius(i) for total in sums], start, field.degree()
    )[2]
