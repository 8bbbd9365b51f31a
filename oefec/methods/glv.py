"""Gallant, Lambert and Vanstone, "Faster point multiplication on elliptic curves with efficient
endomorphisms", and in four dimensions Longa and Sica, "Four-dimensional Gallant-Lambert-Vanstone
scalar multiplication".

They split k modulo the order of a subgroup. Here it is split modulo pi - 1, for the Frobenius map
pi of the whole field. That kills every point, so the parts are right for all of them, and for a
curve of prime order they are the papers' own.
"""

from functools import lru_cache
from itertools import zip_longest
from typing import Any, NamedTuple, SupportsIndex

from oefec._base.arguments import brief, integer, is_list_like, one_of
from oefec._base.listing import bounded
from oefec.formulas.models.endomorphism import RawEndomorphism, endomorphism_of_curve
from oefec.integers.lattices import Lattice, relations
from oefec.integers.quadratic import Quadratic, can_be_combined, span
from oefec.integers.recoding.naf import naf
from oefec.methods.double_and_add import choose_width, odd_multiples
from oefec.methods.listing import Options
from oefec.plans.facts import CurveFacts
from oefec.plans.group import Group

_LEAST_BITS = 48  # of a scalar for which k * P looks for endomorphisms
_TABLE_BITS = 6  # of a scalar, which take as long as the table and the recoding of one more part


def glv(
    group: Group,
    P: Any,
    k: int,
    *,
    w: SupportsIndex | None = None,
    dimension: SupportsIndex | None = None,
    endomorphisms: object = None,
    reduce: str = "full",
) -> Any:
    """Computes k P as k_0 P + k_1 e(P) + ..., with one chain of doublings for the width-w NAFs of
    all the parts k_i."""
    basis = choose_basis(group.facts, endomorphisms, dimension)
    parts = basis.lattice(subgroup_for(reduce, group.curve)).split(k)
    width = choose_glv_width(basis, k, w)
    is_whole = parts[0] == k and not any(parts[1:])
    tables = [odd_multiples(group, P, width)] if is_whole else glv_tables(group, P, basis, width)
    columns = zip_longest(*(naf(part, width) for part in parts), fillvalue=0)
    Q, run = group.zero, 0  # the doublings since the last addition are taken as one run
    for column in reversed([*columns]):
        run += 1
        for u, odd in zip(column, tables, strict=False):
            if u:
                Q, run = group.double(Q, run), 0
                Q = group.add(Q, odd[u // 2]) if u > 0 else group.subtract(Q, odd[-u // 2])
    return group.double(Q, run)


class Basis(NamedTuple):
    """The endomorphisms that the parts of a scalar go with: 1, e and, in four dimensions, e^2 and
    e^3; or 1, e, f and e f."""

    endomorphisms: tuple[RawEndomorphism, ...]
    dimension: int

    def lattice(self, subgroup_order: int | None = None) -> Lattice:
        """Of the sums of them that kill every point, or those of the subgroup."""
        numbers = tuple(endomorphism.number for endomorphism in self.endomorphisms)
        return _lattice(self.endomorphisms[0].pi, numbers, self.dimension, subgroup_order)


def _recipe(endomorphisms: int, dimension: int) -> list[tuple[int, int]]:
    """For each member of a basis after 1: which endomorphism gives it, and from which member."""
    return (
        [(0, 0), (1, 0), (0, 2)] if endomorphisms == 2 else [(0, i) for i in range(dimension - 1)]
    )


@lru_cache(maxsize=256)
def _lattice(
    pi: Quadratic, numbers: tuple[Quadratic, ...], dimension: int, subgroup_order: int | None
) -> Lattice:
    ring, elements, annihilator, order = span(pi, numbers)
    members = [(1, 0)]
    for which, source in _recipe(len(numbers), dimension):
        members.append(ring.multiply(elements[which], members[source]))
    generators = [annihilator, (subgroup_order or order, 0)]
    zeros = [*generators, *(ring.multiply(generator, (0, 1)) for generator in generators)]
    return Lattice(relations(members, zeros), order)


def glv_tables(group: Group, P: Any, basis: Basis, width: int) -> list[list[Any]]:
    """Computes the odd multiples of the image of P under each member of the basis. They are the
    images of earlier ones, unless each of those would take an inversion."""
    tables = [odd_multiples(group, P, width)]
    for which, source in _recipe(len(basis.endomorphisms), basis.dimension):
        endomorphism, odd = basis.endomorphisms[which], tables[source]
        if endomorphism.map.is_linear:
            tables.append([group.apply(endomorphism, Q) for Q in odd])
        else:
            tables.append(odd_multiples(group, group.apply(endomorphism, odd[0]), width))
    return tables


def choose_basis(facts: CurveFacts, endomorphisms: object, dimension: object) -> Basis:
    """Checks the options. By default the endomorphisms are the curve's own, and the dimension is
    the cheaper one."""
    if endomorphisms is None:
        chosen = facts.endomorphisms
    else:
        given = endomorphisms if is_list_like(endomorphisms) else [endomorphisms]
        checked = bounded(given, "endomorphisms")
        chosen = tuple(endomorphism_of_curve(each, facts.field, facts.equation) for each in checked)
        if not 1 <= len({*chosen}) == len(chosen) <= 2:
            raise ValueError("glv takes one endomorphism, or two different ones")
    bases = {2: Basis(chosen[:1], 2), 4: Basis(chosen, 4)}
    if dimension is not None:
        if (number := integer(dimension, "the dimension")) not in bases:
            raise ValueError(f"the dimension is 2 or 4, not {brief(number)}")
        return bases[number]
    if endomorphisms is not None and len(chosen) == 2:
        return bases[4]
    has_small_degree = len(chosen) == 1 and not chosen[0].map.power  # e^2 is then as good as e
    if has_small_degree or not can_be_combined([each.number for each in chosen]):
        return bases[2]
    return min(bases.values(), key=lambda basis: basis.lattice().unsplit_bits)


def subgroup_for(reduce: str, curve: Any) -> int | None:
    """Checks the option, and gives the order that the points are taken to have, if any."""
    one_of(reduce, ("full", "subgroup"), "reduce option")
    return curve.subgroup_order() if reduce == "subgroup" else None


def choose_glv_width(basis: Basis, k: int, w: SupportsIndex | None = None) -> int:
    """The parts share one table, unless each needs its own."""
    bits = min(k.bit_length(), basis.lattice().modulus.bit_length())
    shares = all(endomorphism.map.is_linear for endomorphism in basis.endomorphisms)
    return choose_width((1 << (bits if shares else bits // basis.dimension)) - 1, w)


def settle(facts: CurveFacts, k: int, options: Options) -> Options:
    basis = choose_basis(facts, options.pop("endomorphisms", None), options.pop("dimension", None))
    width = choose_glv_width(basis, k, options.pop("w", None))
    return {"w": width, **basis._asdict(), **options}


def pays(facts: CurveFacts, scalar_bits: int) -> bool:
    """Whether it is quicker than the width-w NAF for some points, with no long wait first."""
    if scalar_bits < _LEAST_BITS or not facts.finds_endomorphisms_quickly:
        return False
    basis = choose_basis(facts, None, None)
    lattice = basis.lattice(facts.stated.subgroup_order)
    break_even = lattice.unsplit_bits + _TABLE_BITS * basis.dimension
    return min(scalar_bits, lattice.modulus.bit_length()) > break_even


def digits_call(facts: CurveFacts, _k: int, options: Options) -> str | None:
    """None for endomorphisms of a user's own, which no expression in E names."""
    own = () if facts.endomorphism_obstacle() else facts.endomorphisms
    if options["endomorphisms"] != own[: options["dimension"] // 2]:
        return None
    reduce = ', reduce="subgroup"' * (options.get("reduce") == "subgroup")
    return f"oefec.decompose(E, k, {options['dimension']}{reduce})"
