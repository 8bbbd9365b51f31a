"""The sum of many multiples."""

from typing import Any

from oefec._base.arguments import MAX_SCALAR_BITS, one_of
from oefec._base.array import chunks
from oefec._base.progress import progress
from oefec._base.threads import count_threads
from oefec._core._native import RawPoint, each_product
from oefec.batches.arrays import points_of
from oefec.batches.fixed_table import FixedTable
from oefec.batches.many import planned_products
from oefec.batches.native import batches_of
from oefec.batches.reference import ReferenceBatches
from oefec.batches.terms import Terms
from oefec.engine.choice import choose_joint
from oefec.engine.engine import Engine
from oefec.methods.listing import Method, Options
from oefec.methods.registry import JOINT_METHODS
from oefec.plans.known import OF_INFINITY, known_of_all
from oefec.plans.law import AFFINE, choose_law

_AT_A_TIME = 1024
_SORTING = "auto", "straus", "pippenger"  # the methods that need no plan


def planned_total(
    scalars: object, points: object, threads: object, method: str | Method, options: Options
) -> Any:
    if not callable(method):
        one_of(method, (*_SORTING, *JOINT_METHODS), "multiscalar method")
    if method in _SORTING and (unknown := [name for name in options if name != "coordinates"]):
        raise TypeError(f"the method {method!r} has no option {unknown[0]!r}; it has coordinates")
    terms = Terms(scalars, points)
    workers, engine = count_threads(threads, terms.count, terms.work), terms.engine
    if engine is None:
        return 0  # as for `sum`; it stands for infinity
    if callable(method) or method in JOINT_METHODS:
        return _by_a_plan(engine, terms, method, options)
    law = choose_law(engine.facts, options["coordinates"]) if options else AFFINE
    if terms.base is not None:
        return _of_one_base(terms, terms.base, options)
    batches = batches_of(engine)
    count = terms.work // max(terms.bits, 1)  # as if all scalars were as long as the longest
    if method == "auto" and not options and count < batches.fewest_summands():
        return _one_by_one(batches, terms, 0, options)
    known = known_of_all(terms.points(part).known for part in chunks(terms.count))
    xy, known = batches.sum_of_products(terms, count, known, method, law, workers)
    if terms.has_long:
        rest = _one_by_one(batches, terms, terms.limit + 1, options)
        xy = engine.backends.now().add(xy, rest.affine)
    return engine.point(xy, known.of_multiples())


def _by_a_plan(engine: Engine, terms: Terms, method: str | Method, options: Options) -> Any:
    choice, everything = choose_joint(engine.facts, method, options), slice(0, terms.count)
    if not terms.count:
        return engine.point(None, OF_INFINITY)
    scalars = terms.scalars(everything, reduced=False)
    recording = choice.record_sum(engine.facts, scalars, engine.curve)
    requirement = engine.requirement(recording) if choice.needs_proof else choice.requires
    points = points_of(terms.points(everything))
    return engine.run(recording, requirement, *points * (terms.count // len(points)))


def _products(scalars: list[int], points: Any, options: Options) -> list[Any]:
    """Of a list of points, or of one point or table; in the coordinates of the options, if any."""
    if not options:
        return each_product(scalars, points)
    return (
        points_of(planned_products(scalars, points, 1, options["coordinates"])) if scalars else []
    )


def _of_one_base(terms: Terms, base: RawPoint | FixedTable, options: Options) -> Any:
    k = sum(sum(terms.scalars(part)) for part in chunks(terms.count))
    if k.bit_length() <= MAX_SCALAR_BITS:
        return _products([k], base, options)[0]
    high, low = divmod(k, 2**64)
    shifted, rest = _products([2**64, low], base, options)
    return _products([high], shifted, options)[0] + rest


def _one_by_one(batches: ReferenceBatches, terms: Terms, least_bits: int, options: Options) -> Any:
    """Of the terms whose scalars have at least so many bits."""
    total = batches.engine.point(None, OF_INFINITY)
    with progress("Multiplying", terms.count) as advance:
        for part in chunks(terms.count, _AT_A_TIME):
            scalars, points = terms.scalars(part), points_of(terms.points(part))
            if least_bits:
                places = [i for i, k in enumerate(scalars) if k.bit_length() >= least_bits]
                scalars, points = [scalars[i] for i in places], [points[i] for i in places]
            total = batches.total([total, *_products(scalars, points, options)])
            advance(part.stop - part.start)
    return total
