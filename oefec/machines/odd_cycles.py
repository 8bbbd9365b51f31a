"""The cycles of GF(p^m) for odd p. Each method counts the word operations of the function with its
name in the exported C, which is in oefec/templates/c/."""

from __future__ import annotations

from random import Random

from oefec._base.counting import count_operations, uncounted
from oefec.arithmetic.coefficients import Arithmetic
from oefec.arithmetic.inverses import INVERSES, itoh_tsujii
from oefec.machines.layout import Layout, whole_words
from oefec.machines.prices import FieldCycles, chain_length
from oefec.machines.words import Words

_CANDIDATES = "accumulate", "karatsuba-high", "karatsuba-low", "karatsuba"


class Residues:
    """The arithmetic of one coefficient. It is inlined for one limb, and called for more."""

    def __init__(self, w: Words, layout: Layout) -> None:
        self.w, self.layout, self.n = w, layout, layout.limbs
        self.span = w.of(layout.sum_bits)  # the words of an accumulator
        self.product = w.mul if layout.limb_bits == w.size else w.half_mul
        self.multiply_add = self.product + self.span * w.add
        self.kept = self.span * w.move * (self.n == 1)  # a sum that is stored, and later loaded
        # A pass over limbs with a carry, which C keeps in an integer of two limbs.
        self._carrying = (2 + 4 * w.of(2 * layout.limb_bits)) * w.add

    def add(self) -> float:
        w = self.w
        if self.n == 1:
            return 2 * w.load + 6 * w.add + w.store
        passes = 1.5  # half the sums then take p away
        calls = 0 if self.layout.is_unrolled else (1 + passes) * w.call(1)
        return calls + passes * self.n * (w.sweep(1, 2, 0) + self._carrying)

    def add_products(self, count: float) -> float:
        w = self.w
        loop = 1.5 * w.add if w.size == 8 else w.loop  # the assembly takes two products a pass
        return count * (2 * w.load + self.multiply_add + loop)

    def dot(self, count: int) -> float:
        w, n = self.w, self.n
        if n == 1:
            return self.add_products(count) + self.span * w.add + (count > 1) * 2 * w.loop
        if self.layout.is_unrolled:
            # A machine with pointers of two words has few of them, and must keep moving those.
            term = 2 * w.load + self.multiply_add + 3 * (w.address - 1) * w.add
            loops = (5 + 2 * count if w.address > 1 else count) * w.loop
            columns = (2 * n - 1) * (w.store + self.span * w.add + loops)
            return w.call(4) + count * n * n * term + columns
        setting_out = (6 if self.layout.degree == 1 else 8 + 4 * count) * w.loop
        columns = (2 * n - 1) * (w.store + self.span * w.add + setting_out)
        return w.call(4) + self.add_products(count * n * n) + columns

    def wide_square(self) -> float:
        w, n = self.w, self.n
        column = w.store + 3 * self.span * w.add + self.multiply_add + 8 * w.loop
        return w.call(4) + self.add_products(n * (n - 1) // 2) + (2 * n - 1) * column

    def wide_add(self) -> float:
        w = self.w
        if self.n == 1:
            return self.span * w.add
        limb = 2 * w.load + w.store + self._carrying + (0 if self.layout.is_unrolled else w.loop)
        return w.call() + (self.n + self.layout.steps) * limb

    def reduce(self) -> float:
        w, n, steps = self.w, self.n, self.layout.steps
        if n == 1:
            return steps * (w.half_mul + self.product + 3 * w.add) + 3 * w.add + w.store
        column = w.load + (3 * self.span + 1) * w.add
        if self.layout.is_unrolled:
            products = steps * n * (self.multiply_add + 3 * w.add)
        elif (terms := self.layout.sparse_terms) is not None:
            # There is a sum for each sign, and each column tests whether each term reaches it.
            column += w.store + w.loop + (4 * self.span + 2 * len(terms)) * w.add
            quotient = self.product + self.multiply_add + w.store
            products = steps * (quotient + len(terms) * (w.load + self.multiply_add))
        else:
            column += w.store + 9 * w.loop
            products = self.add_products(steps * n)
        return w.call(2) + products + (steps + n) * column + 5 * n * w.add

    def mul(self) -> float:
        return self.dot(1) + self.reduce() + (self.n > 1) * self.w.call(5)

    def times_constant(self) -> float:
        w = self.w
        if self.n > 1:
            return self.mul()
        return 2 * (w.load + self.product) + w.half_mul + 5 * w.add + w.store

    def invert(self) -> float:
        """Fermat's power for one limb. For more, each bit takes 1.4 halvings and 0.7 differences,
        of both a remainder and its cofactor."""
        bits = self.layout.p.bit_length()
        if self.n == 1:
            return chain_length(self.layout.p - 2) * (self.mul() + self.w.loop)
        return 3.4 * bits * self.add()

    def times(self, constant: int) -> float:
        """By sums if the constant is small."""
        small = self.layout.small(constant)
        return (
            self.mul() if small is None else (chain_length(abs(small)) + (small < 0)) * self.add()
        )


class Extension:
    """The arithmetic of whole elements."""

    def __init__(self, w: Words, layout: Layout) -> None:
        self.w, self.layout, self.m = w, layout, layout.degree
        self.r = Residues(w, layout)

    def each(self, cycles: float, count: int | None = None) -> float:
        """A loop over the coefficients, which sets out the arguments of any calls."""
        loop = self.w.loop * (1 if self.r.n == 1 else 5)
        return (self.m if count is None else count) * (cycles + loop)

    def copy(self) -> float:
        return self.m * self.r.n * (self.w.move + 3 * self.w.add)

    def extend(self, count: int) -> float:
        """So many coefficients move down by x^m, for a product with each term of the modulus."""
        tail = [-c % self.layout.p for c in self.layout.modulus[:-1] if c]
        products = sum(map(self.r.times, tail)) + (len(tail) - 1) * self.r.add()
        return self.w.call(2) + self.copy() + count * (products + self.w.loop)

    def toeplitz(self, size: int, is_paired: bool) -> float:
        w, r = self.w, self.r
        if is_paired:
            pair = r.add() + r.dot(1) + 2 * (r.wide_add() + r.kept)
            diagonal = self.each(r.dot(1) + 4 * r.add() + r.kept, size)
            return w.call(8) + diagonal + self.each(pair, size * (size - 1) // 2)
        blocks, singles = divmod(size, 4) if self.layout.is_blocked else (0, size)
        if blocks and singles == 3:
            blocks, singles = blocks + 1, 0
        block = size * (2 * w.load + 4 * r.multiply_add) + 3 * w.load + 4 * r.kept + 6 * w.loop
        return w.call(6) + blocks * block + self.each(r.dot(size) + r.kept, singles)

    def mul(self, algorithm: str) -> float:
        r, m = self.r, self.m
        if m == 1:
            return r.mul()
        matrix = self.w.call(6) + self.extend(m - 1)
        if algorithm == "schoolbook":
            return matrix + self.each(self.each(r.mul() + r.add())) + self.copy()
        is_paired = algorithm in ("karatsuba-low", "karatsuba")
        if algorithm in ("accumulate", "karatsuba-low"):
            return matrix + self.toeplitz(m, is_paired) + self.each(r.reduce())
        half = (m + 1) // 2
        joined = self.each(r.wide_add() + r.kept + r.reduce())
        halves = 2 * self.w.call(8) + self.copy() / 2 + self.each(r.add(), 5 * half - 2)
        return matrix + halves + 3 * self.toeplitz(half, is_paired) + joined

    def sqr(self) -> float:
        w, r, m = self.w, self.r, self.m
        if m == 1:
            return r.mul() if self.layout.is_unrolled else w.call(5) + r.wide_square() + r.reduce()
        pairs = r.dot((m - 1) // 2)
        if self.layout.is_blocked:
            pairs = (m - 1) // 2 * (w.load + r.multiply_add)
        singles = (m if m % 2 else 3 * m // 2) * (r.dot(1) + r.wide_add() * (r.n > 1))
        calls = (m + 1) // 2 * w.call(6 if r.n == 1 else 12)
        coefficients = self.each(pairs + r.wide_add() + r.reduce())
        return w.call(6) + self.extend(m // 2) + calls + singles + coefficients

    def scale(self) -> float:
        return self.w.call(4) + self.each(self.r.mul())

    def frobenius(self) -> float:
        w, r = self.w, self.r
        if not self.layout.is_binomial:
            return w.call(4) + self.each(r.dot(self.m) + r.reduce())
        return w.call(4) + self.each(r.times_constant() + w.load + 10 * w.add, self.m - 1)

    def invert(self, algorithm: str, mul: float) -> float:
        r, m = self.r, self.m
        if m == 1:
            return r.invert()
        if algorithm == "auto" or INVERSES[algorithm] is itoh_tsujii:
            products = chain_length(m - 1)
            chain = products * mul + (products + 1) * self.frobenius()
            return chain + r.dot(m) + 2 * r.reduce() + r.invert() + self.scale()
        # The Euclidean algorithms have no C. They are priced from a counted run of the reference.
        rng, p = Random(0), self.layout.p
        general = tuple(rng.randrange(1, p) for _ in range(m))
        with uncounted(), count_operations() as counts:
            INVERSES[algorithm](Arithmetic(p, self.layout.modulus), general, "auto")
        base = counts.base
        terms = (base.mul + base.mul_omega) * (r.dot(1) + r.wide_add())
        return terms + self.each(r.reduce(), base.reduce) + base.inv * r.invert()

    def convert(self) -> float:
        """Long divisions by p of a number that gets shorter, and Horner's rule on bytes."""
        w, r, m, bits = self.w, self.r, self.m, self.layout.p.bit_length()
        byte = w.divide_byte(bits) if r.n == 1 else 8 * 0.7 * r.add()
        length, passes = m * bits / 8, (m - 1) * whole_words(bits, 8)
        horner = passes * w.add_multiple(length) + 2 * m * w.sweep(length, 0.5, 0)
        return (m + 1) / 2 * length * byte + horner + 2 * self.scale()


def odd_cycles(w: Words, layout: Layout, mul: str, inverse: str) -> FieldCycles:
    """The product "auto" is the quickest, and the inversion "auto" is Itoh and Tsujii's."""
    field = Extension(w, layout)
    name = min(_CANDIDATES, key=field.mul) if mul == "auto" else mul
    product = field.mul(name)
    return FieldCycles(
        mul=product,
        sqr=min(field.sqr(), product),
        inv=field.invert(inverse, product),
        add=w.call(2) + field.each(field.r.add()),
        frobenius=field.frobenius(),
        scale=field.scale(),
        copy=field.copy(),
        convert=field.convert(),
        product=name,
    )
