"""The flat field in which a tower computes, and the change of basis between the two.

The tower's basis over GF(p) is its base's, then that times the generator w, times w^2 and so on.
The choice of the flat field reads only p and the moduli, so counts do not depend on the CPU.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import lcm

from oefec._base.counting import uncounted
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.conjugates import powers
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.matrices import Rows, echelon_form, inverse
from oefec.arithmetic.moduli import has_binomial, is_irreducible
from oefec.fields.inclusions import any_embedding, any_root
from oefec.integers.text import signed

_SMALL_BITS = 16


@lru_cache(maxsize=32)
def flattened(base: AnyField, modulus: Rows) -> tuple[Coefficients, Rows, Rows] | None:
    """The flat modulus and the two matrices of a `Tower`; None for a reducible modulus."""
    p, f = base.characteristic(), [*map(base, modulus)]
    m = base.degree() * (len(f) - 1)
    with uncounted():
        rows = _powers_of_generator(f, m + 1)
        solved = echelon_form(p, zip(*rows, strict=True))
        minimal = (*(-row[len(solved)] % p for row in solved), 1)  # of w, over GF(p)
        # An irreducible one of degree k has factors of degree lcm(k, d) / d over the base.
        if lcm(len(solved), base.degree()) != m or not is_irreducible(p, minimal):
            return None
        if len(solved) == m and _is_fastest(p, minimal):
            return minimal, inverse(p, rows[:m]), rows[:m]
        flat = base.prime_subfield().extension(m)
        embed = any_embedding(base, flat)
        w = any_root(minimal, flat, [*map(embed, f)])
        lowest = [embed(base.from_integer(p**i)) for i in range(base.degree())]
        basis = [power * b for power in powers(w, len(f) - 1) for b in lowest]
    to_flat = tuple(tuple(b.coordinates()) for b in basis)
    return tuple(flat.modulus()), to_flat, inverse(p, to_flat)


def _is_fastest(p: int, modulus: Coefficients) -> bool:
    """Whether it is as good as the default modulus, which for p of one word has the shape that the
    kernels take best. For longer p any trinomial with small coefficients does as well, and that of
    a pairing's tower has far sparser Frobenius maps."""
    terms = [abs(signed(c, p)) for c in modulus if c]
    if p == 2 or max(terms).bit_length() > _SMALL_BITS:
        return False
    is_long = p.bit_length() > 64
    return len(terms) <= (3 if is_long and not has_binomial(p, len(modulus) - 1) else 2)


def _powers_of_generator(f: Sequence[FieldElement], count: int) -> Rows:
    """The coordinates of 1, w, w^2 and so on."""
    zero = f[0].parent().zero()
    power, rows = [f[-1], *[zero] * (len(f) - 2)], []
    for _ in range(count):
        rows.append(tuple(c for coefficient in power for c in coefficient.coordinates()))
        *lower, top = power
        power = [a - top * c for a, c in zip([zero, *lower], f, strict=False)]
    return tuple(rows)
