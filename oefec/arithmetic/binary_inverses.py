"""Inverses of a != 0 modulo f over GF(2), by shifts and sums alone. That of Itoh and Tsujii is
`BinaryBasis.invert`."""

from collections.abc import Callable

from oefec.integers.primes import two_adicity


def euclid(a: int, f: int) -> int:
    """Computes 1 / a modulo f over GF(2) by the extended Euclidean algorithm, on the bits of
    integers. It keeps a b = u and a c = v modulo f, and cancels the leading term of the longer of u
    and v. Lee, Chee, Hwang and Ryou time their methods with it."""
    u, b, v, c = a, 1, f, 0
    while u > 1:
        if u.bit_length() < v.bit_length():
            u, b, v, c = v, c, u, b
        gap = u.bit_length() - v.bit_length()
        u, b = u ^ v << gap, b ^ c << gap
    return b


def almost_inverse(a: int, f: int) -> int:
    """Computes 1 / a modulo f over GF(2), on the bits of integers. It cancels constant terms where
    Euclid cancels leading ones, so it finds x^k / a, and then divides by x^k.

    It is from Schroeppel, Orman, O'Malley and Spatscheck, "Fast Key Exchange with Elliptic Curve
    Systems".
    """
    u, b, v, c, k = a, 1, f, 0, 0
    while True:
        zeros = two_adicity(u)
        u, c, k = u >> zeros, c << zeros, k + zeros
        if u == 1:
            break
        if u.bit_length() < v.bit_length():
            u, b, v, c = v, c, u, b
        u, b = u ^ v, b ^ c
    for _ in range(k):
        b = (b ^ f if b & 1 else b) >> 1
    return b


BINARY_INVERSES: dict[str, Callable[[int, int], int]] = {
    "euclid": euclid,
    "almost-inverse": almost_inverse,
}
