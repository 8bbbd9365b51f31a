"""The points of an equation above a given x, over the field or over a subfield GF(q) of it."""

from random import Random

from oefec.arithmetic.element import AnyField, FieldElement
from oefec.arithmetic.roots import solve_artin_schreier
from oefec.formulas.models.weierstrass import Weierstrass


def ordinates(
    E: Weierstrass, x: FieldElement, exponentiation: str | None = None
) -> list[FieldElement]:
    """Each y with (x, y) on the curve, in the order of `to_integer()`. With an exponentiation, the
    square root is Lee's."""
    b, c = (0 * x if E.is_short else E.cross_terms(x)), E.right_side(x)  # y^2 + b y = c
    if x.parent().characteristic() != 2:
        half = b / 2
        root = x.parent().backends.now().root(c if E.is_short else c + half**2, exponentiation)
        if root is None:
            return []
        y = root - half
    elif b == 0:
        y = c.sqrt()
    else:
        c = c / b**2
        if c.trace():
            return []
        y = b * solve_artin_schreier(c)
    return sorted({y, -y - b}, key=lambda root: root.to_integer())


def drawn_bits(field: AnyField) -> int:
    """The random bits that one try at a point takes: whole words, and one to spare."""
    return (field.order().bit_length() // 64 + 2) * 64


class Subfield:
    """GF(p^degree) inside a field, which may be all of it."""

    def __init__(self, field: AnyField, degree: int) -> None:
        self.field, self.degree = field, degree
        self.order: int = field.characteristic() ** degree

    def random_element(self, rng: Random) -> FieldElement:
        """The trace of a uniform element is uniform."""
        return self.trace_of(self.field.random_element(rng))

    def trace_of(self, element: FieldElement) -> FieldElement:
        conjugate = total = element
        for _ in range(self.field.degree() // self.degree - 1):
            conjugate = conjugate.frobenius(self.degree)
            total += conjugate
        return total

    def elements(self, rng: Random) -> set[FieldElement]:
        span = {self.field.zero()}
        while len(span) < self.order:
            vector = self.random_element(rng)
            span = {a + c * vector for a in span for c in range(self.field.characteristic())}
        return span

    def ordinates(
        self, E: Weierstrass, x: FieldElement, exponentiation: str | None = None
    ) -> list[FieldElement]:
        return [y for y in ordinates(E, x, exponentiation) if y.frobenius(self.degree) == y]

    def random_point(
        self, E: Weierstrass, rng: Random, exponentiation: str | None = None
    ) -> tuple[FieldElement, FieldElement]:
        """Draws uniformly from the affine points, of which there must be one. This is step 1 of
        Lee's Algorithm 2. A random fraction of 2 p^m gives X and the choice of Y, with a bias of
        2^-64."""
        field, bits = self.field, drawn_bits(self.field)
        while True:
            number, is_larger = divmod(rng.getrandbits(bits) * 2 * field.order() >> bits, 2)
            X = self.trace_of(field.from_integer(number))  # 1.1
            roots = self.ordinates(E, X, exponentiation)  # 1.2 and 1.4: those of X^3 + A X + B
            if is_larger < len(roots):
                return X, roots[is_larger]  # 1.5

    def twist(self, E: Weierstrass, rng: Random) -> Weierstrass:
        """The quadratic twist over this subfield."""
        p = self.field.characteristic()
        while True:
            d = self.random_element(rng)
            if p == 2:
                twists = sum(d.frobenius(i) for i in range(self.degree)) == 1
            else:
                twists = d ** (self.order // 2) == p - 1
            if twists:
                return E.twisted(d, p)
