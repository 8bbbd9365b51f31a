"""Matrices over GF(p), as lists of rows. FLINT does the work for odd p. Over GF(2) a row is packed
into an integer, which takes less time than to hand FLINT the entries."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any, TypeAlias

from oefec.arithmetic.bits import LinearMap, pack_bits, reduced_echelon, unpack_bits

Rows: TypeAlias = tuple[tuple[int, ...], ...]


def matrix(p: int, rows: Iterable[Sequence[int]]) -> Any:
    import flint

    listed = [[*row] for row in rows]
    if p.bit_length() < 64:
        return flint.nmod_mat(listed, p)
    return flint.fmpz_mod_mat(listed, flint.fmpz_mod_ctx(p))


def _rows_of(of: Any) -> Rows:
    return tuple(tuple(map(int, row)) for row in of.tolist())


def echelon_form(p: int, rows: Iterable[Sequence[int]]) -> Rows:
    """The reduced one, without its rows of zeros."""
    if p == 2:
        mirrored = [row[::-1] for row in rows]
        basis = reduced_echelon(map(pack_bits, mirrored))
        return tuple(unpack_bits(row, len(mirrored[0]))[::-1] for row in reversed(basis))
    reduced, rank = matrix(p, rows).rref()
    return _rows_of(reduced)[:rank]


def inverse(p: int, rows: Rows) -> Rows:
    if p == 2:
        n = len(rows)
        beside_identity = (row + unpack_bits(1 << i, n) for i, row in enumerate(rows))
        return tuple(row[n:] for row in echelon_form(p, beside_identity))
    return _rows_of(matrix(p, rows).inv())


def left_multiplier(p: int, left: Iterable[Sequence[int]]) -> Callable[[Rows], Rows]:
    """What takes a matrix to `left` times it."""
    if p > 2:
        factor = matrix(p, left)
        return lambda right: _rows_of(factor * matrix(p, right))
    packed = [*map(pack_bits, left)]

    def times(right: Rows) -> Rows:
        combination = LinearMap([*map(pack_bits, right)])
        return tuple(unpack_bits(combination(row), len(right[0])) for row in packed)

    return times
