"""Matrices over GF(p), by FLINT. Here they are lists of rows."""

from collections.abc import Iterable, Sequence
from typing import Any, TypeAlias

Rows: TypeAlias = tuple[tuple[int, ...], ...]


def matrix(p: int, rows: Iterable[Sequence[int]]) -> Any:
    import flint

    listed = [[*row] for row in rows]
    if p.bit_length() < 64:
        return flint.nmod_mat(listed, p)
    return flint.fmpz_mod_mat(listed, flint.fmpz_mod_ctx(p))


def rows_of(of: Any) -> Rows:
    return tuple(tuple(map(int, row)) for row in of.tolist())


def echelon_form(p: int, rows: Iterable[Sequence[int]]) -> Rows:
    """The reduced one, without its rows of zeros."""
    reduced, rank = matrix(p, rows).rref()
    return rows_of(reduced)[:rank]
