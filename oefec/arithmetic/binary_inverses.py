"""Inverses of a != 0 modulo f over GF(2), by shifts and sums alone. That of Itoh and Tsujii is
`BinaryBasis.invert`."""

from collections.abc import Callable

from oefec.integers.primes import two_adicity


def euclid(a: int, f: int) -> int:
    """Keeps a b = u and a c = v modulo f, and cancels the leading term of the longer one."""
    u, b, v, c = a, 1, f, 0
    while u > 1:
        if u.bit_length() < v.bit_length():
            u, b, v, c = v, c, u, b
        gap = u.bit_length() - v.bit_length()
        u, b = u ^ v << gap, b ^ c << gap
    return b


def almost_inverse(a: int, f: int) -> int:
    """Schroeppel, Orman, O'Malley and Spatscheck, "Fast key exchange with elliptic curve systems":
    cancels constant terms instead, finds x^k / a, and then divides by x^k."""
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
