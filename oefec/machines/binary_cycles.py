"""The cycles of GF(2^n) in a polynomial basis, on a machine with no carry-less product.

The product is Lopez and Dahab's comb with windows of four bits, a square is spread from a table,
and a reduction shifts the upper half once for each term of the modulus.
"""

from oefec.machines.prices import FieldCycles, chain_length
from oefec.machines.words import Words

COMB_WIDTH = 4
_HALVINGS = {"karatsuba-high": 1, "karatsuba-low": 1, "karatsuba": 2}


def binary_cycles(w: Words, modulus: tuple[int, ...], mul: str, inverse: str) -> FieldCycles:
    n, terms = len(modulus) - 1, sum(modulus[:-1])
    length = w.of(n)
    reduction = w.sweep(length, 3, 4 * terms, 2)
    algorithms = ("accumulate", *_HALVINGS) if mul == "auto" else (mul,)
    cycles, name = min((_product(w, length, _HALVINGS.get(a, 0)), a) for a in algorithms)
    product = w.call(6) + cycles + reduction
    nibbles = w.size // 4
    square = w.call(3) + w.sweep(length, 1 + nibbles, 3 * nibbles, 2) + reduction
    add = w.call() + w.sweep(length, 2, 1)
    # A step of either Euclidean algorithm works on a remainder and a cofactor, whose lengths add
    # up to n. It lowers the sum of the two degrees by about 2.4 bits.
    steps = n / 1.2
    shifted_sum = 2 * w.call(2) + w.sweep(length + 2, 2, 4)
    shift = 2 * w.call(1) + w.sweep(length + 2, 1, 3)
    inversions = {
        "itoh-tsujii": (n - 1) * square + chain_length(n - 1) * product,
        "euclid": steps * (shifted_sum + w.sweep(w.size / 2, 0, 2, 0)),
        "almost-inverse": steps * (shift + add) + 2 * reduction,
    }
    inversions["bailey-paar"] = inversions["itoh-tsujii"]
    inversions["auto"] = min(inversions.values())
    return FieldCycles(
        mul=product,
        sqr=square,
        inv=inversions.get(inverse, inversions["euclid"]),  # over GF(2), IE, IP and IM are Euclid's
        add=add,
        frobenius=w.sweep(n, 0, 2, 0) + n / 2 * add,
        scale=0,
        copy=w.sweep(length, 1, 0),
        convert=2 * w.sweep(n / 8, 1, 1),
        product=name,
    )


def _product(w: Words, length: int, halvings: int) -> float:
    """Of two polynomials of so many words, by so many levels of Karatsuba's algorithm."""
    if halvings and length > 1:
        half = (length + 1) // 2
        return 3 * (w.call(4) + _product(w, half, halvings - 1)) + w.sweep(4 * half, 2.5, 1.5)
    passes = w.size // COMB_WIDTH
    table = w.sweep(2**COMB_WIDTH * (length + 1), 1.5, 2)
    rows = passes * length * (w.load + 6 * w.add + w.sweep(length + 1, 2, 1))
    return table + rows + (passes - 1) * w.sweep(2 * length, 1, 3)
