"""Homomorphisms between fields, as linear maps over GF(p)."""

from __future__ import annotations

from collections.abc import Sequence
from math import gcd
from typing import Any, SupportsIndex

from oefec._base.arguments import integer
from oefec._base.counting import uncounted
from oefec._base.sage_names import only_in_sage
from oefec._stored import Reduced, restores, stored
from oefec.arithmetic.conjugates import powers
from oefec.arithmetic.element import AnyField, FieldElement, element_latex
from oefec.arithmetic.matrices import echelon_form
from oefec.arithmetic.names import levels
from oefec.arithmetic.special_elements import subfield_generator
from oefec.fields.field_array import FieldArray
from oefec.fields.polynomial import Polynomial
from oefec.fields.text import field_latex

MAX_MAPPED_DEGREE = 1024


def require_mappable(degree: int) -> None:
    if degree > MAX_MAPPED_DEGREE:
        raise ValueError(
            f"embeddings and towers are limited to the degree {MAX_MAPPED_DEGREE:,} over GF(p), "
            f"and {degree:,} is more"
        )


class _LinearMap:
    """Takes each of some independent elements to its partner. It is right on their span."""

    def __init__(self, sources: Sequence[FieldElement], targets: Sequence[FieldElement]) -> None:
        field, size = targets[0].parent(), sources[0].parent().degree()
        pairs = (a.coordinates() + b.coordinates() for a, b in zip(sources, targets, strict=True))
        rows = echelon_form(field.characteristic(), pairs)
        self._images = [(row.index(1), field(row[size:])) for row in rows]  # by the pivots
        self._zero = field.zero()

    def __call__(self, a: FieldElement) -> FieldElement:
        factors = a.coordinates()
        with uncounted():
            return sum((image * factors[i] for i, image in self._images if factors[i]), self._zero)


@only_in_sage(
    "fixed_field image is_identity is_injective is_surjective kernel post_compose pre_compose",
    inverse="preimage(b)",
    inverse_image="preimage(b)",
    section="preimage(b)",
)
class Embedding:
    """A homomorphism from one field into another, or into itself.

    `Field.an_embedding`, `Field.embeddings`, `Field.hom` and `Field.frobenius_endomorphism` make
    one. The product `f * g` applies g and then f. A map of a field into itself also has powers.

    >>> from oefec import GF
    >>> F, K = GF(4, "a"), GF(16, "b")
    >>> f = F.an_embedding(K)
    >>> f(F.gen()), f.preimage(K("b^2 + b + 1"))
    (b^2 + b, a + 1)
    """

    __slots__ = ("_backward", "_forward", "_generator", "_image")

    def __init__(
        self, generator: Any = None, image: Any = None, *, is_checked: bool = False
    ) -> None:
        """The generator lies in no smaller field, and the image has its minimal polynomial."""
        if not is_checked:
            raise TypeError("an embedding is made by F.embeddings(K) or F.hom([image])")
        self._generator: FieldElement = generator
        self._image: FieldElement = image
        if self.domain().degree() > 1:
            require_mappable(self.codomain().degree())
        self._forward: _LinearMap | None = None
        self._backward: _LinearMap | None = None

    def _bases(self) -> list[list[FieldElement]]:
        with uncounted():
            return [powers(a, self.domain().degree()) for a in (self._generator, self._image)]

    def domain(self) -> AnyField:
        """Returns the field that is mapped.

        >>> from oefec import GF
        >>> GF(3).an_embedding(GF(9)).domain()
        GF(3)
        """
        return self._generator.parent()

    def codomain(self) -> AnyField:
        """Returns the field in which the images lie.

        >>> from oefec import GF
        >>> GF(3).an_embedding(GF(9)).codomain()
        GF(3, 2, modulus="x^2 + 1")
        """
        return self._image.parent()

    def im_gens(self) -> list[FieldElement]:
        """Returns a list with the image of the domain's generator.

        If the domain is a tower, the images of its bases' generators follow.

        >>> from oefec import GF
        >>> GF(9, "a").frobenius_endomorphism().im_gens()
        [2*a + 1]
        """
        return [self(level.gen()) for level in levels(self.domain()) or [self.domain()]]

    def preimage(self, value: object) -> FieldElement:
        """Returns the element that is mapped to a value, or raises `ValueError` if there is none.

        Args:
            value: An element of the codomain.

        >>> from oefec import GF
        >>> GF(3).an_embedding(GF(9)).preimage(2).parent()
        GF(3)
        """
        b = self.codomain()(value)
        self._backward = self._backward or _LinearMap(*self._bases()[::-1])
        with uncounted():
            if b.frobenius(self.domain().degree()) != b:
                raise ValueError(f"{b} does not lie in the image of {self.domain()}")
        return self._backward(b)

    def order(self) -> int:
        """Returns the least n for which the n-th power of this map is the identity.

        The map must take a field into itself.

        >>> from oefec import GF
        >>> GF(2, 6).frobenius_endomorphism(2).order()
        3
        """
        m = self.domain().degree()
        return m // gcd(m, self._frobenius_power())

    def _frobenius_power(self) -> int:
        if self.domain() != self.codomain():
            raise TypeError("only a map of a field into itself has powers")
        conjugate, power = self._generator, 0
        with uncounted():
            while conjugate != self._image:
                conjugate, power = conjugate.frobenius(), power + 1
        return power

    def __call__(self, value: object) -> Any:
        """Returns the image of a value.

        Args:
            value: An element of the domain, a `FieldArray` over it or a `Polynomial` over it.

        >>> from oefec import GF
        >>> f = GF(4, "a").an_embedding(GF(16, "b"))
        >>> f("a + 1"), f(f.domain()["x"]("x + a"))
        (b^2 + b + 1, x + b^2 + b)
        """
        field = self.codomain()
        if isinstance(value, FieldArray):
            return field.array(map(self, value))
        if isinstance(value, Polynomial):
            mapped = map(self, value.change_ring(self.domain()))
            return field[value.parent().variable_name()](mapped)
        self._forward = self._forward or _LinearMap(*self._bases())
        return self._forward(self.domain()(value))

    def __mul__(self, first: Embedding) -> Embedding:
        if not isinstance(first, Embedding):
            return NotImplemented
        if first.codomain() != self.domain():
            raise TypeError(
                f"one map ends in {first.codomain()}, and one starts in {self.domain()}"
            )
        generator = subfield_generator(first.domain(), first.domain().degree())
        return trusted_embedding(generator, self(first(generator)))

    def __pow__(self, exponent: SupportsIndex) -> Embedding:
        power = self._frobenius_power() * integer(exponent, "the exponent")
        return trusted_embedding(self._generator, self._generator.frobenius(power))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Embedding):
            return NotImplemented
        is_alike = (self.domain(), self.codomain()) == (other.domain(), other.codomain())
        return is_alike and other(self._generator) == self._image

    def __hash__(self) -> int:
        return hash((self.domain(), self.codomain(), *self.im_gens()))

    def _pairs(self) -> list[tuple[FieldElement, FieldElement]]:
        return [(level.gen(), self(level.gen())) for level in levels(self.domain())]

    def __repr__(self) -> str:
        images = ", ".join(f"{a} -> {b}" for a, b in self._pairs()) or "1 -> 1"
        return f"Embedding of {self.domain()} in {self.codomain()}: {images}"

    def _repr_latex_(self) -> str:
        images = (rf",\ {element_latex(a)} \mapsto {element_latex(b)}" for a, b in self._pairs())
        return (
            rf"${field_latex(self.domain())} \to {field_latex(self.codomain())}{''.join(images)}$"
        )

    def __reduce__(self) -> Reduced:
        return stored("embedding", self._generator, self._image)


@restores("embedding")
def trusted_embedding(generator: FieldElement, image: FieldElement) -> Embedding:
    return Embedding(generator, image, is_checked=True)
