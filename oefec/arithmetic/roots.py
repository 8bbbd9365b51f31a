"""Square roots, and the quadratic equation of characteristic 2."""

from operator import add

from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.interfaces import E
from oefec.arithmetic.powers import POWERS, root_exponent
from oefec.arithmetic.special_elements import element_of_trace_one, two_power_root_of_unity
from oefec.integers.primes import two_adicity


def by_one_power(z: E, exponentiation: str) -> E | None:
    """Lee's Algorithm 3 if p^m = 3 mod 4, and his Algorithm 4 if p^m = 5 mod 8. A non-square, which
    gives None, shows only after the exponentiation."""
    field, power = z.parent(), POWERS[exponentiation]
    u = root_exponent(field, "this square root")
    if field.order() % 4 == 3:
        y = z * power(z, u)
    else:
        twice = 2 * z
        b = power(twice, u)
        y = z * b * (twice * b**2 - 1)
    return y if y**2 == z else None


def smaller_root(root: E) -> E:
    """Of a non-zero root and its negative, that with the smaller `to_integer()`."""
    top = next(c for c in reversed(root.list()) if c)
    return -root if 2 * top > root.parent().characteristic() else root


def tonelli_shanks(a: E) -> E:
    """A root of a non-zero square, in odd characteristic."""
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
    """The sum of c^(4^i) for i up to (n - 1) / 2, in GF(2^n) with n odd."""
    return conjugate_product(add, type(c).frobenius, c, c.parent().degree() // 2 + 1, step=2)


def solve_artin_schreier(c: E) -> E:
    """A root of z^2 + z = c, for c of trace zero in GF(2^n).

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
