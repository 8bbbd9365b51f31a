"""GF(2^n) on the conjugates of one element theta: bit i is the coordinate of theta^(2^i)."""

from itertools import accumulate, repeat
from random import Random

from oefec._base.counting import record
from oefec._base.progress import progress
from oefec.arithmetic.binary import BinaryBasis, PolynomialBasis
from oefec.arithmetic.bits import LinearMap, inverse_map


class NormalBasis(BinaryBasis):
    def __init__(self, polynomials: PolynomialBasis, theta: int) -> None:
        self.degree = n = polynomials.degree
        self.one = (1 << n) - 1  # the trace of theta, which cannot be zero
        conjugates = _conjugates(polynomials, theta)
        encode = inverse_map(conjugates)
        if encode is None:
            raise ValueError(
                "the conjugates of theta are dependent, so they are no basis; leave theta out for "
                "one that works"
            )
        self._encode, self._decode = encode, LinearMap(conjugates)
        self._times_theta = LinearMap([encode(polynomials.multiply(theta, c)) for c in conjugates])

    def encode(self, polynomial: int) -> int:
        return self._encode(polynomial)

    def decode(self, a: int) -> int:
        return self._decode(a)

    def multiply(self, a: int, b: int) -> int:
        """Computes a b in a normal basis, after Massey and Omura. One table of products with theta
        serves each of its conjugates, between two rotations."""
        record("base", "mul", self.degree**2)
        product = 0
        for i in range(self.degree):
            if a >> i & 1:
                product ^= self.frobenius(self._times_theta(self.frobenius(b, self.degree - i)), i)
        return product

    def square(self, a: int) -> int:
        return self.frobenius(a, 1)

    def frobenius(self, a: int, power: int, algorithm: str = "auto") -> int:
        """A rotation, whatever the algorithm."""
        return (a << power | a >> self.degree - power) & self.one

    def trace(self, a: int) -> int:
        return a.bit_count() & 1


def _conjugates(polynomials: PolynomialBasis, a: int) -> list[int]:
    turns = repeat(0, polynomials.degree - 1)
    return list(accumulate(turns, lambda c, _: polynomials.square(c), initial=a))


def first_normal_element(polynomials: PolynomialBasis) -> int:
    """From a fixed sequence. Counting up would not do: over a sparse modulus of even degree, every
    small element has trace zero."""
    rng = Random(0)
    with progress("Searching for a normal basis") as advance:
        while True:
            theta = rng.getrandbits(polynomials.degree)
            if polynomials.trace(theta) and inverse_map(_conjugates(polynomials, theta)):
                return theta
            advance(1)
