"""The constants of a field, as the templates take them."""

from itertools import accumulate

from oefec.export.text import braced
from oefec.machines.layout import Layout
from oefec.machines.prices import FieldCycles


class FieldText:
    def __init__(self, layout: Layout, cycles: FieldCycles) -> None:
        self._layout, self.small_omega = layout, layout.small(layout.omega)
        self.product, self.has_own_square = cycles.product, cycles.sqr < cycles.mul
        p, base = layout.p, 1 << layout.limb_bits
        self._r = pow(base, layout.steps, p)
        self.r_squared, self.minus_inverse = self._r**2 % p, -pow(p, -1, base) % base

    def plain(self, number: int) -> str:
        """The initialiser of a `Residue` with these very bits."""
        layout = self._layout
        limbs = [f"{limb:#0{2 + layout.limb_bits // 4}x}" for limb in layout.split(number)]
        return limbs[0] if layout.limbs == 1 else braced([braced(limbs if number else [])])

    def residue(self, number: int) -> str:
        """The same in Montgomery's form."""
        return self.plain(number * self._r % self._layout.p)

    def element(self, coefficients: list[int]) -> str:
        """C fills in the zeros at the end."""
        length = max((i for i, c in enumerate(coefficients) if c), default=0) + 1
        return braced([braced(map(self.residue, coefficients[:length]))])

    def frobenius_factors(self, power: int) -> str:
        """x^(i p^power) is the i-th of these times a power of x below the degree. If they have one
        limb, they are in the form that `times_constant` takes."""
        layout, p, m = self._layout, self._layout.p, self._layout.degree
        radix = 2**layout.limb_bits if layout.limbs == 1 else self._r
        factors = (pow(layout.omega, i * p**power // m % (p - 1), p) for i in range(m))
        return braced(self.plain(factor * radix % p) for factor in factors)

    @property
    def chain(self) -> list[tuple[int, bool]]:
        """Itoh and Tsujii's for all the conjugates but one. Each link doubles the number that is
        held, and may take one more."""
        bits = [int(bit) for bit in f"{self._layout.degree - 1:b}"]
        held = accumulate(bits, lambda count, bit: 2 * count + bit)
        return [*zip(held, map(bool, bits[1:]), strict=False)]
