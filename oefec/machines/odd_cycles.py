"""The cycles of GF(p^m) for odd p. Each method counts the word operations of the function with its
name in the exported C, which is in oefec/templates/c/."""

from __future__ import annotations

from random import Random

from oefec._base.counting import count_operations, uncounted
from oefec.arithmetic.coefficients import Arithmetic
from oefec.arithmetic.inverses import INVERSES, itoh_tsujii
from oefec.formulas.programs.scheduling import is_small_factor
from oefec.integers.text import signed
from oefec.machines.layout import Layout
from oefec.machines.prices import FieldCycles, chain_length
from oefec.machines.words import Words

_CANDIDATES = "accumulate", "karatsuba-high", "karatsuba-low", "karatsuba"


class Residues:
    """The arithmetic of one coefficient."""

    def __init__(self, w: Words, layout: Layout) -> None:
        self.w, self.layout, self.n = w, layout, layout.limbs
        self.span = w.of(layout.sum_bits)  # the words of an accumulator
        self.product = w.mul if layout.limb_bits == w.size else w.half_mul
        self.multiply_add = self.product + (self.span + 1) * w.add

    def copy(self) -> float:
        return self.n * self.w.move

    def add(self) -> float:
        w, n = self.w, self.n
        if n == 1:
            return 2 * w.load + 5 * w.add + w.store
        return 1.5 * (w.call() + w.sweep(n, 2, 6)) + w.call()

    def dot(self, count: int) -> float:
        w, n = self.w, self.n
        term, column = 2 * w.load + self.multiply_add, w.store + self.span * w.add
        if n == 1:
            return count * (term + w.loop) + self.span * (w.add + w.store)
        if self.layout.is_unrolled:
            return w.call(4) + count * (n * n * term + (2 * n - 1) * w.loop) + 2 * n * column
        return w.call(6) + count * n * n * (term + w.loop) + 2 * n * (column + count * 5 * w.loop)

    def wide_add(self) -> float:
        w = self.w
        return self.span * (w.move + w.add) if self.n == 1 else w.sweep(2 * self.n + 1, 2, 6)

    def reduce(self) -> float:
        w, n, steps = self.w, self.n, self.layout.steps
        quotients, shift = steps * (w.half_mul + 2 * w.add), self.span * w.add
        if n == 1:
            return quotients + steps * (self.multiply_add + shift) + 4 * w.add + w.store
        if self.layout.is_unrolled:
            columns = steps * n * self.multiply_add + (steps + n) * (w.load + 2 * shift)
        elif terms := self.layout.sparse_terms:
            columns = w.sweep(steps + n, 1 + len(terms), 4 * self.span)
            columns += ((steps + n) * len(terms) + steps) * self.multiply_add
        else:
            columns = steps * n * (2 * w.load + self.multiply_add + w.loop)
            columns += w.sweep(steps + n, 1, 2 * self.span + 10)
        return w.call(4) + quotients + columns + w.call()

    def mul(self) -> float:
        return self.dot(1) + self.reduce()

    def invert(self) -> float:
        w, bits = self.w, self.layout.p.bit_length()
        if self.n == 1:
            return (bits + (self.layout.p - 2).bit_count()) * (self.mul() + w.loop)
        halve = w.call() + w.sweep(self.n, 1, 4)
        return bits * (1.4 * (2 * halve + self.add() / 3) + 0.7 * 1.6 * self.add())

    def times(self, constant: int) -> float:
        """By sums if the constant is small."""
        c = signed(constant, self.layout.p)
        sums = chain_length(abs(c)) + (c < 0)
        return sums * self.add() if is_small_factor(c) else self.mul()


class Extension:
    """The arithmetic of whole elements."""

    def __init__(self, w: Words, layout: Layout) -> None:
        self.w, self.layout, self.m = w, layout, layout.degree
        self.r = Residues(w, layout)
        self.tail = [-c % layout.p for c in layout.modulus[:-1] if c] * (self.m > 1)

    def each(self, cycles: float, count: int | None = None) -> float:
        """A loop over the coefficients."""
        return (self.m if count is None else count) * (cycles + self.w.loop)

    def wrap(self, count: int) -> float:
        """So many coefficients move down by x^m, which takes a product for each term of the
        modulus."""
        sums = (len(self.tail) - 1) * self.r.add() * (self.m > 1)
        return self.each(sum(map(self.r.times, self.tail)) + sums, count)

    def toeplitz(self, size: int, is_paired: bool) -> float:
        w, r = self.w, self.r
        if is_paired:
            pair = r.add() + r.dot(1) + 2 * r.wide_add()
            diagonal = self.each(r.dot(1) + 5 * r.add(), size)
            return w.call(6) + diagonal + self.each(pair, size * (size - 1) // 2)
        if not self.layout.is_blocked:
            return w.call(4) + self.each(r.dot(size), size)
        blocks, singles = divmod(size, 4)
        step = 2 * w.load + 4 * r.multiply_add - 2 * w.add + w.loop / 4
        block = size * step + 3 * w.load + 4 * r.span * (w.add + w.store) + 4 * w.loop
        return w.call(8) + blocks * block + self.each(r.dot(size), singles)

    def mul(self, algorithm: str) -> float:
        r, m = self.r, self.m
        if m == 1:
            return r.mul()
        matrix = self.w.call(6) + self.each(r.copy()) + self.wrap(m - 1)
        if algorithm == "schoolbook":
            return matrix + self.each(self.each(r.mul() + r.add()))
        is_paired = algorithm in ("karatsuba-low", "karatsuba")
        if algorithm in ("accumulate", "karatsuba-low"):
            return matrix + self.toeplitz(m, is_paired) + self.each(r.reduce())
        half = (m + 1) // 2
        sums = self.each(r.add(), 5 * half - 2)
        return (
            matrix
            + sums
            + 3 * self.toeplitz(half, is_paired)
            + self.each(r.wide_add() + r.reduce())
        )

    def sqr(self) -> float:
        w, r, m = self.w, self.r, self.m
        if m == 1:
            return r.mul() - 0.4 * r.dot(1) * (not self.layout.is_unrolled)
        pairs = r.dot((m - 1) // 2)
        if self.layout.is_blocked:
            pairs = (m - 1) // 2 * (w.load + r.multiply_add - w.add / 2 + w.loop / 8) + w.loop
        rest = r.dot(1) + 2 * r.wide_add() + r.reduce()
        return w.call(8) + self.each(r.copy()) + self.wrap(m // 2) + self.each(pairs + rest)

    def scale(self) -> float:
        return self.w.call(4) + self.each(self.r.mul())

    def frobenius(self) -> float:
        if not self.layout.is_binomial:
            return self.w.call(4) + self.each(self.r.dot(self.m) + self.r.reduce())
        return self.scale() + self.each(self.w.load + 6 * self.w.add)

    def invert(self, algorithm: str, mul: float) -> float:
        r, m = self.r, self.m
        if m == 1:
            return r.invert()
        if algorithm == "auto" or INVERSES[algorithm] is itoh_tsujii:
            products = chain_length(m - 1)
            chain = products * mul + (products + 1) * self.frobenius()
            return chain + r.dot(m) + 2 * r.reduce() + r.invert() + self.scale()
        rng, p = Random(0), self.layout.p
        general = tuple(rng.randrange(1, p) for _ in range(m))
        with uncounted(), count_operations() as counts:
            INVERSES[algorithm](Arithmetic(p, self.layout.modulus), general, "auto")
        base, term = counts.base, r.dot(1) + r.wide_add()
        terms = (base.mul + base.mul_omega) * term
        return terms + self.each(r.reduce(), base.reduce) + base.inv * r.invert()

    def convert(self) -> float:
        """Long division by p a bit at a time, and Horner's rule on bytes."""
        w, r, m = self.w, self.r, self.m
        size = -(-self.layout.p.bit_length() // 8)
        bit = 6 * w.add + w.loop if r.n == 1 else r.add()
        triangle = m * (m + 1) / 2 * size
        to_bytes = w.sweep(m * m * size * size, 2, 6) + m * m * size * size * w.half_mul
        return triangle * (8 * bit + w.move + w.loop) + to_bytes + 2 * self.scale()


def odd_cycles(w: Words, layout: Layout, mul: str, inverse: str) -> FieldCycles:
    """The product "auto" is the quickest, and the inversion "auto" is Itoh and Tsujii's."""
    field = Extension(w, layout)
    name = min(_CANDIDATES, key=field.mul) if mul == "auto" else mul
    product = field.mul(name)
    return FieldCycles(
        mul=product,
        sqr=field.sqr(),
        inv=field.invert(inverse, product),
        add=w.call() + field.each(field.r.add()),
        frobenius=field.frobenius(),
        scale=field.scale(),
        copy=w.sweep(layout.degree * layout.limbs, 1, 0),
        convert=field.convert(),
        product=name,
    )
