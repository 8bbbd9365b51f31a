"""Square roots in every field of odd characteristic, brought down to GF(p) by the Frobenius map.

Write m = d n with d a power of two and n odd, and let q = p^d.

The odd part. The norm N = a^r, r = 1 + q + ... + q^(n-1), lies in GF(q). As r is odd, a is a square
exactly if N is, and sqrt(a) = a^((r+1)/2) / sqrt(N). Further (r - 1) / 2 is (q + 1) / 2 times
q + q^3 + ... + q^(n-2), and (q - 1) / 2 is (p - 1) / 2 times 1 + p + ... + p^(d-1). So the only
exponent is as short as p, and it is used only once N is known to be a square.

The even part. Let a' be the conjugate of a over the subfield of half the degree, s^2 = a a' and
t = a + a' + 2s. Then (a' + s)^2 = a' t, so 1 / sqrt(a) = (a' + s) / (s sqrt(t)), with s and t in
the subfield. If a' != a, the two choices of t multiply to (a - a')^2, which is no square there, so
exactly one of them is.
"""

from operator import mul

from oefec.arithmetic.chains import conjugate_product
from oefec.arithmetic.interfaces import E
from oefec.arithmetic.prime_field import PrimeField
from oefec.arithmetic.special_elements import skew_element


def by_descent(a: E, prime: PrimeField) -> E | None:
    """Computes a square root of a != 0 from one in GF(p), or returns None for a non-square.

    With m = d n, where d is a power of two and n is odd, the norm of a lies in GF(p^d), and has a
    root there exactly if a has one. The only exponent is as short as p. No paper prints this
    method; arithmetic/descent.py derives it.
    """
    p, m = a.parent().characteristic(), a.parent().degree()
    d = m & -m
    if d == m:
        scale = _inverse_root(a, d, prime)
        return scale and a * scale
    frobenius = type(a).frobenius
    c = conjugate_product(mul, frobenius, a.frobenius(d), m // d // 2, step=2 * d)
    scale = _inverse_root(a * c * c.frobenius(d), d, prime)
    if scale is None:
        return None
    if d == 1:
        return a * scale * c.pow((p + 1) // 2, "binary")
    return a * scale * c * conjugate_product(mul, frobenius, c, d).pow((p - 1) // 2, "binary")


def _inverse_root(a: E, degree: int, prime: PrimeField) -> E | None:
    """Computes 1 / sqrt(a) within the subfield of this degree, a power of two, by halving the
    degree. A non-square gives None."""
    field, half = a.parent(), degree // 2
    if degree == 1:
        root = prime.inverse_root(int(a))
        return None if root is None else field(root)
    conjugate = a.frobenius(half)
    if conjugate == a:
        if inverse := _inverse_root(a, half, prime):
            return inverse
        skew = skew_element(field, half)  # its square is no square down there
        inverse = _inverse_root(a * skew**2, half, prime)
        return inverse and inverse * skew
    norm = a * conjugate
    over_s = _inverse_root(norm, half, prime)
    if over_s is None:
        return None
    s, trace = norm * over_s, a + conjugate
    while not (inverse := _inverse_root(trace + 2 * s, half, prime)):
        s = -s
    return (conjugate + s) * over_s * inverse
