"""A subfield GF(q) as a field of its own, where work is far quicker than in the large one."""

from itertools import count

from oefec.arithmetic.conjugates import degree_of, minimal_polynomial
from oefec.arithmetic.element import FieldElement
from oefec.fields.factory import trusted_field
from oefec.fields.field import Field
from oefec.formulas.models.solving import Subfield
from oefec.integers.hashing import hash_below


class Inclusion:
    """Of `small`, which has that degree over GF(p), in the field with that modulus."""

    def __init__(self, p: int, modulus: tuple[int, ...], degree: int) -> None:
        self.large = trusted_field(p, modulus, "native")
        image, own_modulus = _generator(self.large, degree)
        self.small = trusted_field(p, own_modulus, "native")
        self.embed = self.small.hom([image])

    def restrict(self, a: FieldElement) -> FieldElement | None:
        """The inverse of `embed`; None outside the subfield."""
        if self.small is self.large:
            return a
        return self.embed.preimage(a) if a.frobenius(self.small.degree()) == a else None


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
        if degree_of(root) == degree:
            break
    return root, tuple(minimal_polynomial(root))
