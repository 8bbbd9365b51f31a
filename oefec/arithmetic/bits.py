"""Polynomials and linear maps over GF(2), uncounted. An integer's bit i stands for x^i."""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import getitem, xor

from propcache.api import cached_property

_TO_TEXT, _FROM_TEXT = bytes.maketrans(b"\0\1", b"01"), bytes.maketrans(b"01", b"\0\1")
_HEX_DIGITS = bytes.maketrans(b"0123456789abcdef", bytes(range(16)))


def pack_bits(bits: Sequence[int]) -> int:
    return int(bytes(bits).translate(_TO_TEXT)[::-1], 2)


def unpack_bits(a: int, length: int) -> tuple[int, ...]:
    return tuple(f"{a:0{length}b}".encode().translate(_FROM_TEXT)[::-1])


def _windows(a: int) -> bytes:
    """Four bits at a time, from the top."""
    return f"{a:x}".encode().translate(_HEX_DIGITS)


def _subset_sums(vectors: Iterable[int]) -> list[int]:
    sums = [0]
    for vector in vectors:
        sums += [total ^ vector for total in sums]
    return sums


def comb(a: int, b: int) -> int:
    """Multiplies two polynomials over GF(2), from left to right with windows of 4 bits. It is the
    comb with which Lee, Chee, Hwang and Ryou time their methods, in section III.2.C."""
    multiples, product = _subset_sums([b, b << 1, b << 2, b << 3]), 0
    for window in _windows(a):
        product = product << 4 ^ multiples[window]
    return product


def spread(a: int, step: int) -> int:
    """a^step for a step of 2 or 4: bit i moves to bit i * step."""
    return int(f"{a:b}", 1 << step)


def remainder(a: int, b: int) -> int:
    length = b.bit_length()
    while (shift := a.bit_length() - length) >= 0:
        a ^= b << shift
    return a


class Modulus:
    def __init__(self, bits: int) -> None:
        self.bits, self.degree = bits, bits.bit_length() - 1
        self.tail = [i for i, bit in enumerate(unpack_bits(bits, 0)[:-1]) if bit]
        self._is_low = max(self.tail, default=0) <= self.degree // 2

    def reduce(self, a: int) -> int:
        """Two folds by a low tail reduce a product. Other moduli cancel a byte at a time."""
        if not self._is_low:
            n, multiples = self.degree, self._multiples
            for shift in range(a.bit_length() - 1 - n & -8, -1, -8):
                a ^= multiples[a >> n + shift] << shift
            return a
        while high := a >> self.degree:
            a ^= high << self.degree
            for exponent in self.tail:
                a ^= high << exponent
        return a

    @cached_property
    def _multiples(self) -> list[int]:
        """For each byte, the multiple of the modulus that has it from x^n up."""
        powers = (1 << self.degree + i for i in range(8))
        return _subset_sums(power ^ remainder(power, self.bits) for power in powers)


class LinearMap:
    """From the image of each bit, a table of the images of each four."""

    def __init__(self, images: Sequence[int]) -> None:
        self._rows = [_subset_sums(images[i : i + 4]) for i in range(0, len(images), 4)]

    def __call__(self, a: int) -> int:
        return reduce(xor, map(getitem, self._rows, _windows(a)[::-1]))


def echelon(vectors: Iterable[int]) -> dict[int, int]:
    """A basis of the span, by the length of each member."""
    basis: dict[int, int] = {}
    for vector in vectors:
        while pivot := basis.get(vector.bit_length()):
            vector ^= pivot
        if vector:
            basis[vector.bit_length()] = vector
    return basis


def reduced_echelon(vectors: Iterable[int]) -> list[int]:
    """The basis in which no member has another's top bit, ascending."""
    basis, tops = echelon(vectors), 0
    for length in sorted(basis):
        while lower := (basis[length] & tops).bit_length():
            basis[length] ^= basis[lower]
        tops |= 1 << length - 1
    return sorted(basis.values())


def inverse_map(images: Sequence[int]) -> LinearMap | None:
    """None if the images are dependent. Each row carries, in its low bits, what it is the image
    of."""
    n = len(images)
    rows = reduced_echelon(image << n | 1 << i for i, image in enumerate(images))
    return LinearMap([row ^ 1 << n + i for i, row in enumerate(rows)]) if rows[0] >> n else None
