"""How a small machine stores a field of odd characteristic. The cost model and the exported C both
take their sizes, and their choice of loops, from here."""

from __future__ import annotations

from typing import NamedTuple

from oefec.formulas.programs.scheduling import is_small_factor
from oefec.integers.text import signed
from oefec.machines.machine import WORD_SIZES

_MOST_UNROLLED = 4  # limbs of a coefficient
_LEAST_BLOCKED = 7  # the degree from which even half a product has four rows


def whole_words(bits: int, word_size: int) -> int:
    return -(-bits // word_size)


class Layout(NamedTuple):
    """An element is `degree` coefficients. Each is a residue times R = 2^(limb_bits * steps), which
    is Montgomery's form, and has `limbs` limbs."""

    p: int
    modulus: tuple[int, ...]
    word_size: int  # the most bits that a limb may have

    @property
    def degree(self) -> int:
        return len(self.modulus) - 1

    @property
    def is_binomial(self) -> bool:
        return not any(self.modulus[1:-1])

    @property
    def omega(self) -> int:
        """x^degree, for a binomial."""
        return -self.modulus[0] % self.p

    def signed(self, residue: int) -> int:
        return signed(residue, self.p)

    def small(self, residue: int) -> int | None:
        """As a signed integer, if a product with it is taken as a few sums."""
        return n if is_small_factor(n := self.signed(residue)) else None

    @property
    def most_terms(self) -> int:
        """Products in one sum. Karatsuba's halves round an odd degree up."""
        return self.degree + self.degree % 2 if self.degree > 1 else 1

    @property
    def limb_bits(self) -> int:
        """A word, or the part of one that holds p."""
        return min(self.word_size, *(n for n in WORD_SIZES if self.p < 2**n or n == 64))

    @property
    def limbs(self) -> int:
        return whole_words(self.p.bit_length(), self.limb_bits)

    @property
    def element_bytes(self) -> int:
        return self.degree * self.limbs * self.limb_bits // 8

    @property
    def steps(self) -> int:
        """The limbs that a reduction drops. It leaves less than 2p of a sum that is below p R."""
        return whole_words((self.most_terms * self.p - 1).bit_length(), self.limb_bits)

    @property
    def sum_bits(self) -> int:
        """Of the accumulator of one column. With one limb that is the whole sum of products, and
        the multiple of p that a reduction adds to it."""
        base = 1 << self.limb_bits
        if self.limbs == 1:
            return (self.most_terms * self.p**2 + base * self.p).bit_length()
        return ((self.degree * self.limbs + 2) * base**2).bit_length()

    @property
    def is_unrolled(self) -> bool:
        """Whether the loops over the limbs of a product are written out."""
        return self.limbs <= _MOST_UNROLLED

    @property
    def is_blocked(self) -> bool:
        """Whether a product keeps several coefficients in registers, which then share their
        loads. That takes the many registers of an 8-bit machine."""
        return self.word_size == 8 and self.limbs == 1 and self.degree >= _LEAST_BLOCKED

    def split(self, number: int) -> list[int]:
        """Its limbs, lowest first."""
        return [number >> self.limb_bits * i & 2**self.limb_bits - 1 for i in range(self.limbs)]

    @property
    def sparse_terms(self) -> dict[int, int] | None:
        """What p has above its lowest limb, as signed digits by their places. None if there are
        too many for a reduction to gain by them."""
        base, rest, place, terms = 2**self.limb_bits, self.p >> self.limb_bits, 1, {}
        while rest:
            digit = rest % base - base * (rest % base > base // 2)
            if digit:
                terms[place] = digit
            rest, place = (rest - digit) // base, place + 1
        return terms if not self.is_unrolled and 2 * len(terms) <= self.limbs else None
