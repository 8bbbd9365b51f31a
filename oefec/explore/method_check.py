"""`check_method`: the proof of a method's plan for many scalars."""

from __future__ import annotations

from dataclasses import astuple, dataclass, replace
from random import Random
from typing import Any, SupportsIndex

from oefec._base.arguments import MAX_FIELD_BITS, integer, random_source
from oefec._base.counting import uncounted
from oefec._base.line_limit import EndlessError, limited
from oefec._base.progress import progress
from oefec._base.terminal import for_terminal
from oefec._stored import Reduced, restores, stored
from oefec.curves.curve import EllipticCurve
from oefec.engine.choice import choose
from oefec.methods.listing import Method, Options
from oefec.plans.known import NOTHING, PRIME_ORDER, SUBGROUP, TRACE_ZERO

_TINY = 2**15  # points of a curve whose scalars are all tried
_SMALL = 64  # every scalar up to this is an edge
_NEGATED = 32  # of the sample
_POINTS = {
    NOTHING: "every point",
    TRACE_ZERO: "the points of trace zero",
    PRIME_ORDER: "the points of prime order",
    SUBGROUP: "the points of the subgroup",
}
_BOTH = "the subgroup's points of trace zero"


@restores("method-check")
@dataclass(frozen=True, repr=False)
class MethodCheck:
    """The report of `check_method` on a method that passed.

    Attributes:
        method: The name of the method.
        scalars: The number of scalars for which it was proved.
        is_exhaustive: Whether they include every k from 0 to the curve's order.
        requires: The strongest condition that any of the scalars puts on the point, in the words of
            `Plan.requires`.

    >>> import oefec
    >>> check = oefec.check_method("binary", oefec.EllipticCurve(oefec.GF(101), [1, 5]))
    >>> check.is_exhaustive, check.requires
    (True, 'nothing')
    """

    method: str
    scalars: int
    is_exhaustive: bool
    requires: str

    def __repr__(self) -> str:
        among = ", among them every k from 0 to the curve's order" * self.is_exhaustive
        points = _POINTS.get(self.requires, _BOTH)
        return for_terminal(
            f"{self.method} is right on {points} for {self.scalars:,} scalars{among}"
        )

    def __reduce__(self) -> Reduced:
        return stored("method-check", *astuple(self))


def check_method(
    method: str | Method,
    curve: EllipticCurve,
    *,
    scalars: SupportsIndex = 500,
    seed: SupportsIndex = 0,
    negative: bool = True,
    most_lines: SupportsIndex = 200_000,
    **options: Any,
) -> MethodCheck:
    """Proves that a method of scalar multiplication is right for many scalars on a curve.

    It tries edge cases and a random sample, from the least scalar up, and returns a `MethodCheck`.
    On a curve with at most 32,768 points it tries every k up to the order.

    Args:
        method: Your own function `f(group, P, k)`, or the name of a built-in method.
        curve: The curve.
        scalars: The size of the random sample.
        seed: The seed from which the sample is drawn.
        negative: Whether to try negative scalars too. They come last.
        most_lines: How many lines of Python your function may run for one scalar. This catches
            endless loops.
        **options: The options of the method, as for `Point.multiply`.

    Raises:
        ValueError: The method fails. The message names the first scalar for which it does.

    >>> import oefec
    >>> def careless(group, P, k):
    ...     return group.multiply(P, k + (k % 50 == 49), "binary")
    >>> oefec.check_method(careless, oefec.curve("kobayashi-7"))
    Traceback (most recent call last):
    ValueError: the method careless fails for k = 49: its steps do not give k P...
    """
    if not isinstance(curve, EllipticCurve):
        raise TypeError(
            f"check_method takes a method and then an EllipticCurve, not {type(curve).__name__}"
        )
    count = integer(scalars, "scalars", least=0, most=10**6)
    rng, lines = random_source(integer(seed, "seed")), integer(most_lines, "most_lines", least=1)
    with uncounted():
        name = (
            method
            if isinstance(method, str)
            else choose(curve.engine.facts, 0, method, {**options}).name
        )
        tried, is_exhaustive = _scalars(curve, count, rng, negative)
        needs = set()
        with progress("Checking the method", len(tried)) as advance:
            for k in tried:
                needs.add(_requirement(curve, k, method, options, lines))
                advance(1)
        return MethodCheck(name, len(tried), is_exhaustive, _strongest(curve, needs))


def _scalars(
    curve: EllipticCurve, count: int, rng: Random, negative: bool
) -> tuple[list[int], bool]:
    """In the order of trial; and whether they hold every k up to the curve's order."""
    orders, facts = curve.engine.orders, curve.engine.facts
    size = curve.base_field().order()
    order = orders.order if orders.is_known else size
    n = orders.subgroup_order_if_easy() or order
    bits = n.bit_length()
    centres = {order, n, n // 2, 2 * n, 2 * order, size, facts.q, facts.q // 2, facts.q**2}
    centres |= {2**i for i in (8, 16, 32, *range(64, bits, 64), bits - 1, bits, 2 * bits)}
    edges = {*range(_SMALL + 1), *(abs(c + step) for c in centres for step in (-1, 0, 1))}
    edges |= {(2**bits - 1) // 3, 2 * (2**bits - 1) // 3}  # the bits alternate
    # Most have the full length, and a quarter any length.
    sample = [
        rng.randrange(n) if i % 4 else rng.getrandbits(rng.randint(1, bits)) for i in range(count)
    ]
    is_exhaustive = orders.is_known and order <= max(_TINY, count)
    every = range(order + 1) if is_exhaustive else ()
    negated = sorted({*edges, *sample[:_NEGATED]} - {0}) if negative else []
    return [*sorted({*edges, *sample, *every}), *(-k for k in negated)], is_exhaustive


def _requirement(
    curve: EllipticCurve, k: int, method: str | Method, options: Options, most_lines: int
) -> str:
    engine = curve.engine
    choice = choose(engine.facts, k, method, {**options})

    def failure(cause: str) -> ValueError:
        advice = "; if it is not meant for negative scalars, pass negative=False" * (k < 0)
        shown = k if k.bit_length() <= MAX_FIELD_BITS else hex(k)  # Python limits decimal text
        return ValueError(f"the method {choice.name} fails for k = {shown}: {cause}{advice}")

    if choice.listed:  # what it raises is a refusal of its options
        recording = choice.record(engine.facts, k, curve)
    else:
        try:
            guarded = replace(choice, function=limited(choice.function, most_lines))
            recording = guarded.record(engine.facts, k, curve)
        except EndlessError:
            raise failure(f"it has not ended after {most_lines:,} lines (most_lines=)") from None
        except Exception as error:
            raise failure(f"it raised {type(error).__name__}: {error}") from error
    if (requirement := engine.requirement(recording)) is None:
        raise failure(recording.fault(engine.orders.is_known))
    return requirement


def _strongest(curve: EllipticCurve, needs: set[str]) -> str:
    needs = needs - {NOTHING}
    if len(needs) > 1 and curve.engine.orders.known_of_members.trace_zero:
        needs.remove(TRACE_ZERO)
    return " and ".join(sorted(needs)) or NOTHING
