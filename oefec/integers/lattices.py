"""Integer lattices, and the splitting of a scalar by a reduced basis of one."""

from collections.abc import Iterable, Sequence
from operator import mul
from typing import TypeAlias

Vector: TypeAlias = tuple[int, ...]


class Lattice:
    """Vectors that count as zero, among them (modulus, 0, ...). After Gallant, Lambert and
    Vanstone, "Faster point multiplication on elliptic curves with efficient endomorphisms"."""

    def __init__(self, basis: Sequence[Vector], modulus: int) -> None:
        self.basis, self.modulus = reduced(basis), modulus
        # The coordinates of (1, 0, ...) in that basis, by Cramer's rule and in fixed point. With a
        # word to spare, those of (k, 0, ...) are then off by less than 2^-64.
        self.precision = 64 * (-(-modulus.bit_length() // 64) + 1)
        cofactors, volume = _cofactors(self.basis), _determinant(self.basis)
        self.fractions = tuple((c << self.precision) // volume for c in cofactors)
        reach = max(sum(map(abs, column)) for column in zip(*self.basis, strict=True))
        self.part_bits = (reach // 2 + (reach >> 63) + 1).bit_length()  # no part has more
        # Each part takes additions that come to about a quarter of the time of the doublings.
        self.unsplit_bits = self.part_bits * (4 + len(self.basis)) // 5

    def split(self, k: int) -> list[int]:
        """A short vector that differs from (k, 0, ...) by one of the lattice: Babai's rounding. A
        scalar that would gain nothing stays whole."""
        if k.bit_length() > self.modulus.bit_length():
            k %= self.modulus
        parts = [abs(k), *[0] * (len(self.basis) - 1)]
        if k.bit_length() > self.unsplit_bits:
            half = 1 << self.precision - 1
            for fraction, vector in zip(self.fractions, self.basis, strict=True):
                parts = [*_less(parts, abs(k) * fraction + half >> self.precision, vector)]
        return [-part for part in parts] if k < 0 else parts


def relations(values: Sequence[Vector], zeros: Iterable[Vector]) -> list[Vector]:
    """A basis of the vectors c for which the sum of c_i values[i] lies in the span of `zeros`,
    which has full rank."""
    count, width = len(values), len(values[0])
    rows = [(*value, *(int(i == j) for j in range(count))) for i, value in enumerate(values)]
    rows += [(*zero, *[0] * count) for zero in _echelon([*zeros], width)[:width]]
    return [row[width:] for row in _echelon(rows, width)[width:]]


def _echelon(rows: list[Vector], columns: int) -> list[Vector]:
    """Clears that many columns below the diagonal, by Euclid's algorithm."""
    for pivot in range(columns):
        for i in range(pivot + 1, len(rows)):
            while rows[i][pivot]:
                quotient = rows[pivot][pivot] // rows[i][pivot]
                rows[pivot], rows[i] = rows[i], _less(rows[pivot], quotient, rows[i])
    return rows


def reduced(basis: Sequence[Vector]) -> tuple[Vector, ...]:
    """A basis of short vectors: the shortest in the plane, by Lagrange's algorithm, and otherwise
    by LLL. So the commonest case does not wait for FLINT to load."""
    if len(basis) > 2:
        import flint

        return tuple(tuple(map(int, row)) for row in flint.fmpz_mat(basis).lll().tolist())
    short, long = sorted(basis, key=lambda v: _dot(v, v))
    while True:
        size = _dot(short, short)
        long = _less(long, (2 * _dot(short, long) + size) // (2 * size), short)
        if _dot(long, long) >= size:
            return short, long
        short, long = long, short


def _dot(u: Vector, v: Vector) -> int:
    return sum(map(mul, u, v))


def _less(u: Sequence[int], times: int, v: Vector) -> Vector:
    return tuple([a - times * b for a, b in zip(u, v, strict=True)])


def _cofactors(rows: Sequence[Vector]) -> Vector:
    """Those of the first column."""
    rests = [row[1:] for row in rows]
    minors = (_determinant(rests[:i] + rests[i + 1 :]) for i in range(len(rows)))
    return tuple(-minor if i % 2 else minor for i, minor in enumerate(minors))


def _determinant(rows: Sequence[Vector]) -> int:
    return _dot(tuple(row[0] for row in rows), _cofactors(rows)) if rows else 1
