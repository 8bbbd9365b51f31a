"""Sums of multiples of several points, with one chain of doublings for all of them."""

from collections.abc import Sequence
from itertools import islice, zip_longest
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec.integers.recoding.joint import joint_sparse_form
from oefec.plans.group import Group

_TABLE_BITS = 4  # points share a table while it has at most 2^4 entries, and two always do


def shamir(
    group: Group, points: Sequence[Any], scalars: Sequence[int], *, w: SupportsIndex = 1
) -> Any:
    """Computes the sum of the k P by Shamir's trick, as in ElGamal, "A public key cryptosystem and
    a signature scheme based on discrete logarithms": one addition takes w bits of several scalars
    at once, from a table of all such sums."""
    width = integer(w, "the width w", least=1, most=4)
    size = max(2, _TABLE_BITS // width)
    signed = [P if k >= 0 else group.negate(P) for P, k in zip(points, scalars, strict=True)]
    blocks = [slice(first, first + size) for first in range(0, len(points), size)]
    tables = _normalised(group, [_all_sums(group, signed[block], width) for block in blocks])
    length = -(-max(k.bit_length() for k in scalars) // width) * width
    bits = [f"{abs(k):0{length}b}" for k in scalars]
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for place in range(0, length, width):
        run += width
        for block, table in zip(blocks, tables, strict=True):
            if index := int("".join(text[place : place + width] for text in bits[block]), 2):
                Q, run = group.add(group.double(Q, run), table[index]), 0
    return group.double(Q, run)


def _all_sums(group: Group, points: Sequence[Any], width: int) -> list[Any]:
    """Computes the table whose index has w bits for each point, the first point's highest."""
    table = [group.zero]
    for P in reversed(points):
        for bit in range(width):
            power = group.double(table[len(table) // 2]) if bit else P
            table += [group.add(entry, power) for entry in table]
    return table


def jsf(group: Group, points: Sequence[Any], scalars: Sequence[int]) -> Any:
    """Computes the sum of the k P over the joint sparse form of each pair of scalars, with an
    addition for every other bit of a pair. A scalar that is left over goes with zero, which gives
    its NAF."""
    pairs = zip_longest(points[::2], points[1::2], fillvalue=group.zero)
    tables = _normalised(group, [[R, group.subtract(P, R), P, group.add(P, R)] for P, R in pairs])
    forms = [joint_sparse_form(*ks) for ks in zip_longest(scalars[::2], scalars[1::2], fillvalue=0)]
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for column in reversed([*zip_longest(*forms, fillvalue=(0, 0))]):
        run += 1
        for (u, v), table in zip(column, tables, strict=True):
            if index := 3 * u + v:  # u P + v R is entry 3 u + v, counted from 1
                Q, run, entry = group.double(Q, run), 0, table[abs(index) - 1]
                Q = group.add(Q, entry) if index > 0 else group.subtract(Q, entry)
    return group.double(Q, run)


def _normalised(group: Group, tables: list[list[Any]]) -> list[list[Any]]:
    """Makes all the tables affine with one inversion."""
    entries = iter(group.normalise([entry for table in tables for entry in table]))
    return [[*islice(entries, len(table))] for table in tables]
