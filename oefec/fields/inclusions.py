"""How each field lies in each of its extensions, whatever their moduli.

There are d embeddings of a field of degree d in an extension. One is chosen so that all the choices
agree: F into K and then into L is F into L. A tower's base also goes to the constants of the tower,
and between Conway's moduli a generator goes to the norm of a generator, as in SageMath.

For each prime power q in its degree, a field marks one root of the default modulus of degree q. The
chosen embedding takes marks to marks. Of the q roots, the mark is that in whose powers two elements
have the least coordinates. The first is the mark of the next lower power, which therefore stands to
it alike in every field. The second is `subfield_generator`, which a tower shares with its base and
a Conway field with its subfields.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import gcd
from random import Random

from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec.arithmetic.conjugates import conjugates, lies_in, minimal_polynomial, relative_trace
from oefec.arithmetic.element import AnyField, FieldElement, unrelated
from oefec.arithmetic.matrices import left_multiplier
from oefec.arithmetic.names import levels
from oefec.arithmetic.polynomial_roots import flint_polynomial, from_flint, to_flint
from oefec.arithmetic.special_elements import subfield_generator
from oefec.fields.embedding import Embedding, require_mappable, trusted_embedding
from oefec.integers.primes import prime_divisors

MAX_SPLIT_DEGREE = 300


def converted(a: FieldElement, field: AnyField) -> FieldElement:
    """Into a field that is not equal to its own: an extension, or a subfield that holds it."""
    source, (constant, *rest) = a.parent(), a.coordinates()
    if source.characteristic() == field.characteristic() and not any(rest):
        return field(constant)
    if lies_in(source, field):
        is_base = source in levels(field)
        return field.from_integer(a.to_integer()) if is_base else inclusion(source, field)(a)
    if not lies_in(field, source):
        raise unrelated(field, source)
    with uncounted():
        if a.frobenius(field.degree()) != a:
            raise TypeError(f"{a} does not lie in the subfield {field} of {source}")
    is_base = field in levels(source)
    return field.from_integer(a.to_integer()) if is_base else inclusion(field, source).preimage(a)


def inclusion(small: AnyField, large: AnyField) -> Embedding:
    """The chosen one, where the degree divides. Equal fields may differ in name and kernel, so
    their identity is part of the key."""
    return _shared_inclusion(id(small), id(large), small, large)


@lru_cache(maxsize=64)
def _shared_inclusion(_: int, __: int, small: AnyField, large: AnyField) -> Embedding:
    d = small.degree()
    if d == 1 or small in levels(large):
        generator = subfield_generator(small, d)
        return trusted_embedding(generator, large.from_integer(generator.to_integer()))
    require_mappable(large.degree())
    prime_powers = [gcd(d, r**d) for r in prime_divisors(d)]
    _require_splittable(max(prime_powers))
    with uncounted():  # a sum of elements of coprime degrees has the product of those
        sums = [sum((_mark(F, q) for q in prime_powers), F.zero()) for F in (small, large)]
    return trusted_embedding(*sums)


def _mark(field: AnyField, q: int) -> FieldElement:
    return field.from_integer(_number_of_mark(field, q))


@lru_cache(maxsize=256)
def _number_of_mark(field: AnyField, q: int) -> int:
    [prime], standard = prime_divisors(q), field.prime_subfield().extension(q)
    embedding = any_embedding(standard, field)
    lower = _mark(field, q // prime) if q > prime else field.one()
    pair = [*map(embedding.preimage, (lower, subfield_generator(field, q)))]
    choices = [*zip(*(conjugates(a, q) for a in pair), strict=True)]
    power = choices.index(min(choices))
    return int(embedding(standard.gen()).frobenius(-power).to_integer())


def any_embedding(small: AnyField, large: AnyField) -> Embedding:
    generator = subfield_generator(small, small.degree())
    return trusted_embedding(generator, any_root(minimal_polynomial(generator), large))


def _require_splittable(degree: int) -> None:
    if degree > MAX_SPLIT_DEGREE:
        raise ValueError(
            f"this embedding needs a root of a polynomial of degree {degree:,}, which would take "
            f"minutes; the limit is {MAX_SPLIT_DEGREE}, so state the root with F.hom([image])"
        )


def any_root(
    f: Sequence[int], field: AnyField, factor: Sequence[FieldElement] = ()
) -> FieldElement:
    """Of an irreducible f over GF(p) whose degree d divides the field's, or of a factor of f.

    This is Berlekamp's trace algorithm. For a random b in GF(p^d), the trace of b x plus a random
    constant takes any two roots to independent values in GF(p), and a gcd parts the roots by those.
    The conjugates of x modulo f are found over GF(p), which makes it far quicker than FLINT's
    search for all roots.
    """
    from flint import fmpz_mod_poly_ctx

    p, d, form = field.characteristic(), len(f) - 1, field.backends.representation
    if not factor and tuple(f) == form.modulus and not form.is_tower:
        return field.gen()
    _require_splittable(d)
    ring, rng = fmpz_mod_poly_ctx(p), Random(0)
    modulus = ring([*f])
    powers = accumulate(range(d - 1), lambda x, _: x.pow_mod(p, modulus), initial=ring.gen())
    by_power = left_multiplier(
        p, zip(*([int(x[i]) for i in range(d)] for x in powers), strict=True)
    )
    part = to_flint(field, factor or [*map(field, f)])
    with progress("Finding an embedding") as advance:
        while part.degree() > 1:
            b = relative_trace(field.random_element(rng), d)
            rows = by_power((*map(form.flatten, conjugates(b, d)),))
            trace = flint_polynomial(p, form.modulus, rows) % part + rng.randrange(p)
            piece = part.gcd(trace if p == 2 else trace.pow_mod(p // 2, part) - 1)
            if 0 < piece.degree() < part.degree():
                part = piece if 2 * piece.degree() <= part.degree() else part // piece
            advance(1)
    return -from_flint(field, part.monic())[0]
