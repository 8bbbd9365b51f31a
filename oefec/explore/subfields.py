"""A subfield GF(q) as a field of its own, where work is far quicker than in the large one."""

from itertools import count

from oefec.arithmetic.element import FieldElement
from oefec.fields.factory import trusted_field
from oefec.fields.field import Field
from oefec.formulas.models.solving import Subfield
from oefec.integers.hashing import hash_below


class Inclusion:
    """Of `small`, which has that degree over GF(p), in the field with that modulus."""

    def __init__(self, p: int, modulus: tuple[int, ...], degree: int) -> None:
        self.large = trusted_field(p, modulus, "native")
        self._image, own_modulus = _generator(self.large, degree)
        self.small = trusted_field(p, own_modulus, "native")

    def embed(self, a: FieldElement) -> FieldElement:
        *lower, top = a.list()
        total = self.large(top)
        for coefficient in reversed(lower):
            total = total * self._image + coefficient
        return total

    def restrict(self, a: FieldElement) -> FieldElement | None:
        """The inverse of `embed`; None outside the subfield."""
        degree = self.small.degree()
        if degree == self.large.degree():
            return self.small(a.list())
        if a.frobenius(degree) != a:
            return None
        from flint import nmod_mat

        columns = [(self._image**i).list() for i in range(degree)]
        system = nmod_mat([*columns, a.list()], self.small.characteristic()).transpose()
        solved, _ = system.rref()
        return self.small([int(solved[i, degree]) for i in range(degree)])


def _generator(field: Field, degree: int) -> tuple[FieldElement, tuple[int, ...]]:
    """An element of that degree over GF(p), and its minimal polynomial. It is the first such among
    the traces of hashed elements."""
    if degree == field.degree():
        return field.gen(), tuple(field.modulus())
    if degree == 1:
        return field.one(), (field.characteristic() - 1, 1)
    for index in count():
        element = field.from_integer(hash_below(str(index), field.order()))
        root = Subfield(field, degree).trace_of(element)
        conjugates = {root.frobenius(i) for i in range(degree)}
        if len(conjugates) == degree:
            break
    polynomial = [field.one()]
    for c in conjugates:
        pairs = zip([field.zero(), *polynomial], [*polynomial, field.zero()], strict=True)
        polynomial = [lower - c * same for lower, same in pairs]
    return root, tuple(map(int, polynomial))
