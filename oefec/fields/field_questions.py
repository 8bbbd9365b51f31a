"""What users ask of a field beyond making its elements, by SageMath's names."""

from __future__ import annotations

import builtins
from typing import Any, SupportsIndex

from oefec._base.arguments import brief, integer, is_list_like
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
from oefec.arithmetic.conjugates import conjugates, degree_of, lies_in, minimal_polynomial
from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.names import checked_name
from oefec.arithmetic.sage_moduli import conway_polynomial
from oefec.arithmetic.special_elements import subfield_generator, twisting_element
from oefec.arithmetic.units import root_of_unity
from oefec.fields.embedding import Embedding, trusted_embedding
from oefec.fields.inclusions import inclusion
from oefec.fields.polynomial import Polynomial, PolynomialRing


def _as_field(value: Any) -> AnyField:
    if not isinstance(value, FieldQuestions):
        raise TypeError(f"this needs a field made by GF, not {type(value).__name__}")
    return value  # type: ignore[return-value]


def _embeds(small: AnyField, large: AnyField) -> bool:
    is_alike = small.characteristic() == _as_field(large).characteristic()
    return is_alike and large.degree() % small.degree() == 0


def _stem(field: AnyField) -> str:
    """Of its subfields' names: Sage's z12 has z2, and its a has a2."""
    name = field.backends.representation.name
    return "z" if name in (None, f"z{field.degree()}") else str(name)


class FieldQuestions:
    """A base of `Field`."""

    __slots__ = ()

    def cardinality(self: AnyField) -> int:
        """Returns the number of elements, as `order` does.

        >>> from oefec import GF
        >>> GF((3, 4)).cardinality()
        81
        """
        return self.order()

    def is_field(self) -> bool:
        """Returns True, for the sake of Sage's programs. `is_finite` does the same.

        >>> from oefec import GF
        >>> GF(7).is_field(), GF(7).is_finite()
        (True, True)
        """
        return True

    is_finite = is_field

    def is_prime_field(self: AnyField) -> bool:
        """Tells whether the field is GF(p), which has degree 1.

        >>> from oefec import GF
        >>> GF(7).is_prime_field(), GF(49).is_prime_field()
        (True, False)
        """
        return self.degree() == 1

    def is_conway(self: AnyField) -> bool:
        """Tells whether the modulus is Conway's polynomial.

        >>> from oefec import GF
        >>> GF(9, "a").is_conway(), GF(9).is_conway()
        (True, False)
        """
        form = self.backends.representation
        p, m = self.characteristic(), self.degree()
        return not form.is_tower and form.modulus == conway_polynomial(p, m)

    def relative_degree(self: AnyField) -> int:
        """Returns the degree over `base_ring`. Only in a tower does it differ from `degree`.

        >>> from oefec import GF
        >>> K = GF(9, "a").extension("v^2 - a")
        >>> K.relative_degree(), K.degree()
        (2, 4)
        """
        return self.degree() // self.base_ring().degree()

    def gens(self: AnyField) -> tuple[FieldElement]:
        """Returns a tuple that holds the generator alone.

        >>> from oefec import GF
        >>> (a,) = GF(9, "a").gens()
        """
        return (self.gen(),)

    def polynomial(self: AnyField, name: str | None = None) -> Polynomial:
        """Returns the modulus as a `Polynomial`.

        Args:
            name: The name of its variable. By default it is the generator's name.

        >>> from oefec import GF
        >>> GF(9, "a").polynomial()
        a^2 + 2*a + 2
        """
        variable = self.variable_name() if name is None else name
        return PolynomialRing(self.base_ring(), variable)(self.modulus())

    def list(self: AnyField) -> builtins.list[FieldElement]:
        """Returns every element, in the order of `FieldElement.to_integer`.

        >>> from oefec import GF
        >>> GF(4, "a").list()
        [0, 1, a, a + 1]
        """
        return [*bounded(self, "elements")]

    def from_bytes(self: AnyField, data: bytes, byteorder: Any = "big") -> FieldElement:
        """Returns the element that `FieldElement.to_bytes` wrote.

        Args:
            data: The bytes of an integer below p^m.
            byteorder: "big" or "little".

        >>> from oefec import GF
        >>> GF(256, "a").from_bytes(bytes([6]))
        a^2 + a
        """
        return self.from_integer(int.from_bytes(data, byteorder))

    def multiplicative_generator(self: AnyField) -> FieldElement:
        """Returns an element whose powers are all the elements but zero.

        In GF(p) it is the least such element. In other fields it is the first among the generator
        plus 0, 1, 2 and so on. Finding it needs the factors of p^m - 1.

        >>> from oefec import GF
        >>> GF(7).multiplicative_generator(), GF(9).primitive_element()
        (3, x + 1)
        """
        return root_of_unity(self, self.order() - 1)

    primitive_element = multiplicative_generator

    def zeta(self: AnyField, n: SupportsIndex | None = None) -> FieldElement:
        """Returns an element of multiplicative order n. Only n has to be factored.

        Args:
            n: A divisor of p^m - 1. By default it is p^m - 1 itself.

        >>> from oefec import GF
        >>> GF(13).zeta(3)
        3
        """
        units = self.order() - 1
        order = units if n is None else integer(n, "n", least=1)
        if units % order:
            raise ValueError(
                f"{self} has no element of order {brief(order)}: n must divide p^m - 1"
            )
        return root_of_unity(self, order)

    def quadratic_nonresidue(self: AnyField) -> FieldElement:
        """Returns an element that is not a square. In GF(p) it is the least one.

        >>> from oefec import GF
        >>> GF(7).quadratic_nonresidue()
        3
        """
        if self.characteristic() == 2:
            raise ValueError("in characteristic 2 every element is a square")
        with uncounted():
            return twisting_element(self)

    def frobenius_endomorphism(self: AnyField, n: SupportsIndex = 1) -> Embedding:
        """Returns the `Embedding` that takes each element a to a^(p^n).

        To map a few elements, `FieldElement.frobenius` is quicker.

        Args:
            n: Any integer.

        >>> from oefec import GF
        >>> F = GF(8, "a")
        >>> F.frobenius_endomorphism(2)(F.gen())
        a^2 + a
        """
        generator = subfield_generator(self, self.degree())
        with uncounted():
            return trusted_embedding(generator, generator.frobenius(n))

    def is_subring(self: AnyField, other: AnyField) -> bool:
        """Tells whether this field equals another or is a subfield of it.

        If so, the elements of the two fields can be mixed in arithmetic.

        Args:
            other: A field.

        >>> from oefec import GF
        >>> GF(9).is_subring(GF(81)), GF(9).is_subring(GF(27))
        (True, False)
        """
        return self == other or lies_in(self, _as_field(other))

    def an_embedding(self: AnyField, field: AnyField) -> Embedding:
        """Returns the `Embedding` by which this field's elements mix with those of an extension.

        If the two fields have the same degree, it is an isomorphism.

        Args:
            field: A field of the same characteristic, whose degree is a multiple of this field's.

        >>> from oefec import GF
        >>> GF(9).an_embedding(GF(9, "a")).im_gens()
        [a + 1]
        """
        if not _embeds(self, field):
            raise ValueError(f"{self} has no embedding in {field}")
        return inclusion(self, field)

    def embeddings(self: AnyField, field: AnyField) -> builtins.list[Embedding]:
        """Returns the list of all embeddings in another field, which may be empty.

        The first is that of `an_embedding`, and the others are its conjugates.

        Args:
            field: Any field.

        >>> from oefec import GF
        >>> [f.im_gens() for f in GF(4, "a").embeddings(GF(16, "b"))]
        [[b^2 + b], [b^2 + b + 1]]
        """
        if not _embeds(self, field):
            return []
        generator = subfield_generator(self, self.degree())
        with uncounted():
            images = conjugates(inclusion(self, field)(generator), self.degree())
        return [trusted_embedding(generator, image) for image in images]

    def hom(self: AnyField, images: object, codomain: AnyField | None = None) -> Embedding:
        """Returns the `Embedding` that takes the generator to a given element.

        Args:
            images: The image of the generator, or a list that holds it alone.
            codomain: The field to map into. By default it is the field of the image.

        >>> from oefec import GF
        >>> F, K = GF(9, "a"), GF(9, "i", "i^2 + 1")
        >>> F.hom([K("i + 2")])(F("a + 1"))
        i
        """
        given = [*bounded(images, "images")] if is_list_like(images) else [images]
        if len(given) != 1 or (codomain is None and not isinstance(given[0], FieldElement)):
            raise TypeError("the images are a list of one element, to which the generator goes")
        image: Any = given[0] if codomain is None else _as_field(codomain)(given[0])
        with uncounted():
            if degree_of(generator := self.gen()) < self.degree():
                raise ValueError(
                    f"the image of {generator} does not fix those of this tower's bases; choose "
                    "among embeddings(K)"
                )
            is_alike = _embeds(self, image.parent())
            if not is_alike or minimal_polynomial(image) != minimal_polynomial(generator):
                raise ValueError(f"{image} is no root of the minimal polynomial of {generator}")
        return trusted_embedding(generator, image)

    def subfield(
        self: AnyField, degree: SupportsIndex, name: str | None = None, map: bool = False
    ) -> Any:
        """Returns the subfield of a given degree, as a field of its own.

        A tower returns one of its bases if that has the degree.

        Args:
            degree: The subfield's degree over GF(p), which must divide m.
            name: The name of the subfield's generator.
            map: Whether to return a pair of the subfield and its `Embedding` in this field.

        >>> from oefec import GF
        >>> GF(81, "b").subfield(2)
        GF(3, 2, modulus="b2^2 - b2 - 1", name="b2")
        """
        d, base = integer(degree, "the degree", least=1), self.base_ring()
        if self.degree() % d:
            raise ValueError(f"{self} has no subfield of degree {brief(d)}")
        own_name = f"{_stem(self)}{d}" if name is None else checked_name(name)
        if d == self.degree():
            field = self
        elif base.degree() % d == 0:
            field = base.subfield(d, name)
        else:
            with uncounted():
                modulus = minimal_polynomial(subfield_generator(self, d))
            field = self.prime_subfield().extension(modulus, own_name)
        return (field, inclusion(field, self)) if map else field

    def subfields(
        self: AnyField, degree: SupportsIndex = 0, name: str | None = None
    ) -> builtins.list[tuple[Any, Embedding]]:
        """Returns a list of the subfields, each paired with its `Embedding` in this field.

        Args:
            degree: If this is not 0, only the subfield of this degree is listed.
            name: The start of the generators' names, to which each subfield adds its degree.

        >>> from oefec import GF
        >>> [K.order() for K, _ in GF(2**6, "a").subfields()]
        [2, 4, 8, 64]
        """
        m, wanted = self.degree(), integer(degree, "the degree", least=0)
        degrees = [d for d in range(1, m + 1) if m % d == 0 and wanted in (0, d)]
        fields = [self.subfield(d, name if wanted or not name else f"{name}{d}") for d in degrees]
        return [(field, inclusion(field, self)) for field in fields]
