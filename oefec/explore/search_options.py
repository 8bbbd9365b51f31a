"""The options of `find_curves` that can be checked one at a time."""

from oefec._base.arguments import integer, is_list_like, one_of
from oefec.explore.candidates import MODELS
from oefec.fields.field import Field
from oefec.integers.primes import is_prime, prime_divisors


def check_field(field: object, model: str) -> None:
    if not isinstance(field, Field):
        raise TypeError(f"find_curves needs a field made by GF, not {type(field).__name__}")
    if field.backends.representation.is_tower:
        raise ValueError(
            "curves are sought over a field made by GF, not over a tower; search GF(p, m), and "
            "carry the coefficients over with its an_embedding(tower)"
        )
    one_of(model, MODELS, "model")
    if model != "weierstrass" and field.characteristic() == 2:
        raise ValueError(f"{model.title()} curves need an odd characteristic")


def check_own_parts(candidates: object, predicate: object, seed: object) -> None:
    if predicate is not None and not callable(predicate):
        raise TypeError(f"the predicate is a function of a curve, not {type(predicate).__name__}")
    if candidates is not None and not is_list_like(candidates):
        raise TypeError(
            "the candidates are equations in their order, such as a list or a generator, not "
            f"{type(candidates).__name__}"
        )
    if candidates is not None and integer(seed, "seed"):
        raise TypeError("your candidates are tried in their own order; leave out seed=")


def choose_subfield(field: Field, given: object, weak: str | None, model: str) -> int:
    """Over a quadratic extension the points of trace zero are those of a twist, and 4 divides the
    order of every twist of an Edwards or a Montgomery curve."""
    m, has_form = field.degree(), model != "weierstrass"
    if given is None:
        extension = max(prime_divisors(m), default=1)
        return m if weak == "anomalous" or (has_form and extension == 2) else m // extension
    degree = integer(given, "subfield_degree", least=1)
    if has_form and m == 2 * degree:
        raise ValueError(
            f"over a quadratic extension, the points of trace zero of {model.title()} curves have "
            f"an even order; choose another subfield_degree, or {m} for general curves"
        )
    if weak == "anomalous" and degree != m:
        raise ValueError("anomalous curves are sought over the whole field; omit subfield_degree")
    if degree != m and (m % degree or not is_prime(m // degree)):
        raise ValueError(
            f"subfield_degree must be {m}, or {m} over one of its prime factors: otherwise the "
            "points of trace zero have subgroups"
        )
    return degree
