"""The field that users hold."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import gcd
from numbers import Rational
from sys import maxsize
from typing import Any, SupportsIndex

from oefec._base.arguments import (
    AmbiguousError,
    Rng,
    brief,
    integer,
    is_list_like,
    maybe_integer,
    random_source,
)
from oefec._base.counting import uncounted
from oefec._base.listing import bounded
from oefec._base.sage_names import only_in_sage
from oefec._core._native import compiled
from oefec._stored import Reduced, stored
from oefec.arithmetic.coefficients import Coefficients
from oefec.arithmetic.conjugates import lies_in
from oefec.arithmetic.element import FieldElement
from oefec.arithmetic.matrices import Rows
from oefec.arithmetic.names import checked_name, free_name, generator_names, one_name
from oefec.arithmetic.tower_basis import Tower
from oefec.backends.field import FieldBackends
from oefec.backends.representation import FieldParameters
from oefec.fields.embedding import require_mappable
from oefec.fields.field_array import FieldArray, field_array
from oefec.fields.field_questions import FieldQuestions
from oefec.fields.inclusions import converted, inclusion
from oefec.fields.moduli import check_size, chosen_modulus
from oefec.fields.normal_bases import NormalBases
from oefec.fields.polynomial import Polynomial, PolynomialRing
from oefec.fields.reading import read_element, variable_of
from oefec.fields.text import field_latex, write_field
from oefec.fields.towers import flattened
from oefec.integers.text import as_text, maybe_bits, read_integer, read_polynomial


@only_in_sage(
    "addition_table algebra algebraic_closure an_element base_extend cartesian_product categories "
    "category cayley_graph class_group coerce_embedding construction convert_map_from "
    "cyclotomic_cosets derivation dual_basis factored_order factored_unit_order fraction_field "
    "galois_group gens_dict ideal inject_variables is_commutative is_exact is_integral_domain "
    "is_perfect krull_dimension latex_name multiplication_table multiplicative_subgroups ngens "
    "objgen objgens over quo quotient register_coercion register_embedding rename some_elements "
    "square_roots_of_one unit_gens unit_group",
    Hom="embeddings(K)",
    absolute_degree="degree()",
    base="base_ring()",
    base_field="base_ring()",
    coerce="F(a)",
    coerce_map_from="K.an_embedding(F)",
    dump="pickle",
    dumps="pickle",
    save="pickle",
    fetch_int="from_integer(n)",
    free_module="a.list()",
    vector_space="a.list()",
    has_coerce_map_from="K.is_subring(F)",
    int_to_log="a.log()",
    log_to_int="multiplicative_generator() ** n",
    polynomial_ring='F["x"]',
    unit_group_exponent="order() - 1",
    unit_group_order="order() - 1",
    zeta_order="order() - 1",
    variable_names="variable_name()",
)
class Field(FieldQuestions, NormalBases):
    """A finite field, made by `GF` or by `Field.extension`.

    Its elements are the polynomials over GF(p) modulo an irreducible polynomial of degree m. In a
    tower, the coefficients lie in another field instead. Call the field to make an element, and
    iterate over it to get them all. `F["x"]` is the `PolynomialRing` over it. Two fields are equal
    if they have the same base and modulus, whatever their names and back ends.

    >>> from oefec import GF
    >>> F = GF(7, 2)
    >>> F, F.order(), F("x + 3") ** 2
    (GF(7, 2, modulus="x^2 - 3"), 49, 6*x + 5)
    """

    # A field keeps no element of its own: compiled elements are invisible to the garbage collector,
    # so that cycle would never be freed. Its slots keep users from storing one on it.
    __slots__ = (
        "__weakref__",
        "_backend",
        "_degree",
        "_hash",
        "_modulus",
        "_order",
        "_p",
        "_representation",
        "_theta",
        "_tower",
        "backends",
    )

    def __init__(self, parameters: object = None, *_: object) -> None:
        if not isinstance(parameters, FieldParameters):
            raise TypeError("a field is made by GF(p, m)")
        self._p, self._modulus = parameters.p, parameters.modulus
        self._backend, self._theta = parameters.backend, parameters.theta
        self._degree = len(self._modulus) - 1
        self._order: int = self._p**self._degree
        self._tower = tower = parameters.tower
        self._hash = hash((tower.base, tower.modulus) if tower else (self._p, self._modulus))
        with uncounted():
            self.backends = FieldBackends(self, parameters)
        self._representation = self.backends.representation

    @property
    def backend(self) -> str:
        """The back end that was asked for, which is "native" or "python"."""
        return self._backend

    @property
    def kernel(self) -> str:
        """The name of the kernel that computes in this field, or "python" for the reference.

        In a field with a normal basis, the name ends in "-normal".
        """
        if self.backends.kernel:
            return self.backends.kernel.name
        return "python" if self._theta is None else "python-normal"

    @property
    def array_kernel(self) -> str:
        """The name of the kernel that runs arrays and batches.

        If the field has a kernel that puts one element in each lane of a vector, it is that one.
        Otherwise it is the same as `kernel`.
        """
        return self.backends.kernel.block_name if self.backends.kernel else self.kernel

    def characteristic(self) -> int:
        """Returns the prime p.

        >>> from oefec import GF
        >>> GF(7, 3).characteristic()
        7
        """
        return self._p

    def degree(self) -> int:
        """Returns the degree m over GF(p), even in a tower.

        >>> from oefec import GF
        >>> GF(7, 3).degree()
        3
        """
        return self._degree

    def order(self) -> int:
        """Returns the number of elements, which is p^m.

        >>> from oefec import GF
        >>> GF(7, 3).order()
        343
        """
        return self._order

    def modulus(self) -> list[Any]:
        """Returns the coefficients of the modulus, constant first.

        They are m + 1 integers in [0, p). In a tower they are elements of its base.

        >>> from oefec import GF
        >>> GF(7, 3, "x^3 - 2").modulus()
        [5, 0, 0, 1]
        """
        return [*map(self._tower.base, self._tower.modulus)] if self._tower else [*self._modulus]

    def gen(self) -> FieldElement:
        """Returns the generator, which is the root of the modulus.

        >>> from oefec import GF
        >>> x = GF(7, 3, "x^3 - 2").gen()
        >>> x, x**3
        (x, 2)
        """
        return self([0, 1] if self._degree > 1 else -self._modulus[0])

    def variable_name(self) -> str:
        """Returns the name with which the generator prints.

        >>> from oefec import GF
        >>> GF(9, "a").variable_name(), GF(9).variable_name()
        ('a', 'x')
        """
        return self._representation.name or "x"

    def prime_subfield(self) -> Field:
        """Returns the field GF(p).

        >>> from oefec import GF
        >>> GF(9).prime_subfield()
        GF(3)
        """
        return self._sibling((self._p - 1, 1), None) if self._degree > 1 else self

    def base_ring(self) -> Field:
        """Returns the field that a tower was built on. For any other field it returns GF(p).

        >>> from oefec import GF
        >>> GF(9, "a").extension("v^2 - a").base_ring()
        GF(3, 2, modulus="a^2 - a - 1", name="a")
        """
        return self._tower.base if self._tower else self.prime_subfield()

    def _sibling(self, modulus: Coefficients, name: str | None) -> Field:
        cpu = self._representation.parameters.instruction_set
        return shared_field(self._p, modulus, self._backend, cpu, name)

    def extension(
        self, modulus: object, name: str | None = None, map: bool = False, *, names: object = None
    ) -> Any:
        """Returns this field with a root of a polynomial added.

        Over any field but GF(p), the result is a tower. Its elements have coefficients in this
        field.

        Args:
            modulus: An irreducible polynomial, which may be text or a list of coefficients,
                constant first. An integer n in its place gives `GF(p, m * n, name=name)`.
            name: The name with which the root prints. By default it is the modulus's variable.
            map: Whether to return a pair of the extension and the `Embedding` of this field in it.
            names: Sage's other spelling of `name`.

        >>> from oefec import GF
        >>> CM31 = GF(2**31 - 1).extension("i^2 + 1")
        >>> QM31 = CM31.extension("u^2 - (2 + i)")
        >>> QM31([[1, 2], [3, 4]]) * QM31.gen()
        (2*i + 1)*u + 11*i + 2
        """
        name = one_name(name, names)
        if (n := maybe_integer(modulus)) is None:
            field = self._with_root(modulus, name)
        elif integer(n, "the degree", least=1) == 1:
            field = self
        else:
            prime = self.prime_subfield()
            field = self._sibling(chosen_modulus(prime, self._degree * n, None, name), name)
        return (field, inclusion(self, field)) if map else field

    def _with_root(self, modulus: object, name: str | None) -> Field:
        taken = generator_names(self)
        if name in taken:
            raise ValueError(f"{self} has a generator called {name} already; choose another name")
        text = as_text(modulus, self._p, "the modulus", False, [*taken, name or "x"])
        if text is not None:
            letter = variable_of(text, self, name)
        else:
            letter = modulus.parent().variable_name() if isinstance(modulus, Polynomial) else "x"
        if name is None and letter.lower() != "x":
            name = checked_name(letter)
        if self._degree == 1:
            return self._sibling(chosen_modulus(self, None, modulus, name), name)
        f = self[free_name(name or letter, taken)](modulus)
        if f.degree() < 2:
            raise ValueError(f"the modulus of a tower has a degree of at least 2, unlike {f}")
        check_size(self._p, degree := self._degree * f.degree())
        require_mappable(degree)
        rows = tuple(tuple(c.coordinates()) for c in f.monic())
        return _shared_tower(id(self), self, rows, free_name(name or f"z{degree}", taken))

    def zero(self) -> FieldElement:
        """Returns the element 0.

        >>> from oefec import GF
        >>> GF(7, 3).zero()
        0
        """
        return self(0)

    def one(self) -> FieldElement:
        """Returns the element 1.

        >>> from oefec import GF
        >>> GF(7, 3).one()
        1
        """
        return self(1)

    def from_integer(self, n: SupportsIndex | str) -> FieldElement:
        """Returns the element whose coordinates are the base-p digits of n.

        This is the inverse of `FieldElement.to_integer`.

        Args:
            n: An integer in [0, p^m), which may be text.

        >>> from oefec import GF
        >>> GF(2, 8).from_integer(0b1011), GF(7, 3).from_integer(100)
        (x^3 + x + 1, 2*x^2 + 2)
        """
        number = n if type(n) is int else read_integer(n, "n")
        if not 0 <= number < self._order:
            raise ValueError(f"n must lie in [0, p^m) for {self}, and {brief(number)} does not")
        return self._representation.from_integer(number)

    def random_element(self, rng: Rng = None) -> FieldElement:
        """Returns a uniformly random element, which may be zero.

        Args:
            rng: A seed, a `random.Random` or a NumPy `Generator`. By default each call differs.

        >>> from oefec import GF
        >>> GF(7, 3).random_element(rng=1)
        x^2 + 2*x + 5
        """
        return self.from_integer(random_source(rng).randrange(self._order))

    def inverses(self, elements: Iterable[object]) -> list[FieldElement]:
        """Returns the list of the inverses of many elements, by Montgomery's trick.

        For n elements, that takes one inversion and 3(n - 1) products. A zero among them raises
        `ZeroDivisionError`.

        Args:
            elements: Elements, or any values that the field can be called on.

        >>> from oefec import GF
        >>> GF(7).inverses([2, 3, 6])
        [4, 5, 6]
        """
        values = [self(element) for element in bounded(elements, "elements")]
        for index, value in enumerate(values):
            if not value:
                raise ZeroDivisionError(f"element {index} is zero, which has no inverse")
        return self.backends.now().inverses(values)

    def array(self, values: Iterable[object]) -> FieldArray:
        """Returns a `FieldArray` of elements of this field.

        Args:
            values: Any values that the field can be called on, or a NumPy array of integers. That
                array has a row of coefficients for each element, or one constant for each.

        >>> from oefec import GF
        >>> GF(7, 2).array([3, [1, 2], "x + 5"])
        FieldArray of 3: [3, 2*x + 1, x + 5]
        """
        return field_array(self, values)

    @compiled("F(value)")
    def __call__(self, value: object) -> FieldElement:
        """Returns a value as an element of this field.

        Args:
            value: An integer, a fraction, text, a polynomial in the generator, or a list of
                coefficients with the constant first. It may also be an element of another field
                that lies in this one. A tower takes a list of elements of its base, or a list of
                all m coordinates.

        >>> from oefec import GF
        >>> F = GF(7, 3)
        >>> F(-1), F([1, 2, 3]), F("1 / x")
        (6, 3*x^2 + 2*x + 1, 4*x^2)
        """
        representation = self._representation
        if isinstance(value, FieldElement):
            if (source := value.parent()) is self:
                return value
            if source == self:
                return representation.from_raw(representation.raw(value))
            return converted(value, self)
        number = maybe_integer(value)
        if number is not None:
            return representation.from_raw(representation.raw(number))
        if isinstance(value, list | tuple):
            return self._from_list(value)
        if isinstance(value, Polynomial | Rational):
            with uncounted():
                if isinstance(value, Polynomial):
                    return self(value(self.gen()))
                return self(value.numerator) / value.denominator
        if representation.reads_bits and (bits := maybe_bits(value)) is not None:
            return self.from_integer(bits)
        names = generator_names(self) if self._tower or isinstance(value, str) else ()
        text = as_text(value, self._p, "an element", self._degree == 1, names)
        if text is None:
            return self._from_list(value)
        return read_element(text if names else text.replace("x", self.variable_name()), self)

    def _from_list(self, values: Any) -> FieldElement:
        if self._tower and is_list_like(values):
            base, values = self._tower.base, [*islice(values, self._degree + 1)]
            if len(values) <= self.relative_degree():
                values = [c for value in values for c in base(value).coordinates()]
            elif len(values) != self._degree:
                raise ValueError(
                    f"an element of {self} has at most {self.relative_degree()} coefficients, or "
                    f"exactly {self._degree} coordinates"
                )
        if isinstance(values, list | tuple):  # coefficients may be given in GF(p)
            values = [int(self(c)) if isinstance(c, FieldElement) else c for c in values]
        coefficients = read_polynomial(values, self._p, "an element", is_constant=self._degree == 1)
        if len(coefficients) > self._degree:
            raise ValueError(
                f"{len(coefficients)} coefficients are too many for {self}, "
                f"whose elements have at most {self._degree}"
            )
        padding = [0] * (self._degree - len(coefficients))
        return self._representation.from_coefficients((*coefficients, *padding))

    def __getitem__(self, variable: str) -> PolynomialRing:
        """`F["x"]` is the ring of polynomials in x."""
        return PolynomialRing(self, variable)

    def __iter__(self) -> Iterator[FieldElement]:
        return map(self.from_integer, range(self._order))

    def __len__(self) -> int:
        if self._order > maxsize:
            raise OverflowError(f"{self} has too many elements for len(); order() counts them")
        return self._order

    def __bool__(self) -> bool:
        return True

    def __contains__(self, value: object) -> bool:
        """Whether it equals an element of this field."""
        if not isinstance(value, FieldElement):
            number = maybe_integer(value)
            return number is not None and self(number) == number
        source = value.parent()
        if source == self or source.characteristic() != self._p or not any(value.coordinates()[1:]):
            return source.characteristic() == self._p
        with uncounted():
            is_shared = value.frobenius(gcd(self._degree, source.degree())) == value
        if lies_in(source, self) or lies_in(self, source):
            return is_shared
        if is_shared and source.degree() != self._degree:
            raise AmbiguousError(
                f"{value} lies in a subfield that {source} and {self} both have, but neither holds "
                "the other; convert it to that subfield first"
            )
        return False

    def __eq__(self, other: object) -> bool:
        """Names, back ends and normal bases do not matter."""
        if not isinstance(other, Field):
            return NotImplemented
        if self is other:
            return True
        given = other.backends.representation.parameters
        if self._tower and given.tower:
            return (self._tower.base, self._tower.modulus) == (
                given.tower.base,
                given.tower.modulus,
            )
        return (self._p, self._modulus, self._tower) == (given.p, given.modulus, given.tower)

    def __hash__(self) -> int:
        return self._hash

    def __repr__(self) -> str:
        return write_field(self)

    def _repr_latex_(self) -> str:
        return f"${field_latex(self)}$"

    def __reduce__(self) -> Reduced:
        name = self._representation.name
        if self._tower:
            return stored("tower", self._tower.base, self._tower.modulus, name)
        if self._theta is not None:
            return stored("normal-field", self._modulus, self._theta, self._backend, name)
        return stored("field", self._p, self._modulus, self._backend, name)


@lru_cache(maxsize=256)  # elements of one object take the quickest path
def _shared_field(parameters: FieldParameters) -> Field:
    return Field(parameters)


def shared_field(p: int, modulus: Coefficients, backend: str, cpu: str, name: str | None) -> Field:
    """As in Sage, GF(p) keeps no name."""
    kept = name if len(modulus) > 2 else None
    return _shared_field(FieldParameters(p, modulus, backend, cpu, name=kept))


@lru_cache(maxsize=32)
def _shared_tower(_: int, base: Field, modulus: Rows, name: str) -> Field:
    """Equal bases may differ in name and kernel, so the base's identity is part of the key."""
    if (found := flattened(base, modulus)) is None:
        raise ValueError(f"the modulus {base[name](modulus)} is reducible over {base}")
    own, tower = base.backends.representation.parameters, Tower(base, modulus, *found[1:])
    return Field(own._replace(modulus=found[0], theta=None, name=name, tower=tower))
