"""A beam search for few terms, over all the columns of a scalar together.

The terms of a column need to match it only modulo 2. What they miss is carried into the next one,
so each choice of terms and of their signs leaves another column there. From the lowest column up,
the search keeps the `beam` most promising rests. Terms are numbered as in covers.py.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import chain, islice, product
from typing import NamedTuple, Protocol

from oefec.integers.recoding.window import Vector, bit_columns

MAX_BEAM = 256
COVERS_TRIED = 16  # of each column; more save under 0.2 additions
_NEAR_COLUMNS = 4  # only in the last few do carries change the size of the rest
SPARE_COLUMNS = 3  # beyond the digits' own, before plain bits finish the work


class Patterns(Protocol):
    """A table's rotated entries."""

    m: int
    vectors: list[Vector]  # of each term
    parities: list[int]  # each pattern modulo 2
    distance: dict[int, int]  # the fewest patterns that give a column modulo 2


class _State(NamedTuple):
    rest: Vector
    terms: int
    columns: list[list[int]]


def normalised(vector: Sequence[int]) -> Vector:
    return tuple(c - vector[-1] for c in vector)


def parity(vector: Vector) -> int:
    return sum((c & 1) << i for i, c in enumerate(vector))


def search(table: Patterns, digits: Sequence[int], beam: int) -> list[list[int]]:
    """Finds few terms for each column of the digits. The terms need to match their column only
    modulo 2, and carry the rest into the next. From the lowest column up, the search keeps the
    `beam` most promising rests. A doubling is priced at half an addition."""
    bits = (max(digits) - min(digits)).bit_length()
    states, best, best_cost = [_State(normalised(digits), 0, [])], None, float("inf")
    for j in range(bits + SPARE_COLUMNS):
        is_near = j >= bits - _NEAR_COLUMNS
        candidates = [
            successor
            for state in states
            for successor in _successors(table, state)
            if 2 * successor.terms + j < best_cost
        ]
        kept: dict[Vector, _State] = {}
        for state in sorted(candidates, key=lambda state: _score(table, state, is_near)):
            if any(state.rest) or not is_near:
                kept.setdefault(state.rest, state)
            elif 2 * state.terms + j < best_cost:
                best, best_cost = state, 2 * state.terms + j
        states = list(kept.values())[:beam]
    if best:
        return best.columns
    rest, _, columns = states[0]
    return columns + plain_columns(rest)


def plain_columns(rest: Vector) -> list[list[int]]:
    """A conjugate of P for each bit of the rest, which leaves no carry."""
    columns = bit_columns([c - min(rest) for c in rest])
    return [[2 * i for i in range(len(rest)) if bits >> i & 1] for bits in columns]


def signings(patterns: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The terms for each choice of the patterns' signs."""
    return product(*((2 * p, 2 * p + 1) for p in patterns))


def halved(table: Patterns, rest: Vector, terms: Sequence[int]) -> Vector:
    """What is left for the columns above, once the terms have covered the lowest."""
    places = zip(rest, *(table.vectors[term] for term in terms), strict=True)
    return tuple((c - sum(taken)) // 2 for c, *taken in places)


def _successors(table: Patterns, state: _State) -> Iterator[_State]:
    """By the shortest covers modulo 2, then those one longer, each with every choice of signs."""
    bits = parity(state.rest)
    lengths = range(table.distance[bits], table.distance[bits] + 1 + bool(bits))
    found = chain.from_iterable(covers_modulo_2(table, bits, length, 0) for length in lengths)
    for patterns in islice(found, COVERS_TRIED):
        for terms in signings(patterns):
            rest = halved(table, state.rest, terms)
            yield _State(rest, state.terms + len(terms), [*state.columns, [*terms]])


def covers_modulo_2(
    table: Patterns, bits: int, length: int, first: int
) -> Iterator[tuple[int, ...]]:
    """The sets of `length` patterns, from the `first` on, whose sum is the column modulo 2."""
    if not length:
        yield ()
    for p in range(first, len(table.parities)):
        if table.distance[less := bits ^ table.parities[p]] < length:
            yield from ((p, *others) for others in covers_modulo_2(table, less, length - 1, p + 1))


def _score(table: Patterns, state: _State, is_near: bool) -> int:
    """In sixteenths of a term: those so far, 0.7 for each that the next column needs, and near the
    end log2(2 + the spread of the rest). It is 0.7 as more terms also offer more choices."""
    score = 16 * state.terms + 11 * table.distance[parity(state.rest)]
    if not is_near:
        return score
    spread = table.m * (sum(c * c for c in state.rest) + 2) - sum(state.rest) ** 2
    exponent = spread.bit_length() - 1
    return score + 16 * exponent + (spread << 4 >> exponent)
