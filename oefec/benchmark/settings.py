"""One comparison in three settings: in a hot loop, as a few calls between other work, and on a
user's own field or curve of the same shape."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import TypeVar

from oefec.benchmark.lookalikes import curve_like, field_like
from oefec.benchmark.rounds import Round, Row, in_rounds
from oefec.curves.catalogue import curve
from oefec.curves.curve import EllipticCurve
from oefec.fields.field import Field

_Subject = TypeVar("_Subject", Field, EllipticCurve)
_OneRound = Callable[[_Subject, Random, bool], Round]  # the flag says that the caches are cold


def on_curve(
    work: str,
    name: str,
    one_round: _OneRound[EllipticCurve],
    peer: str,
    rounds: int,
    rng: Random,
    in_lanes: bool = False,
) -> Iterator[Row]:
    for setting, E, is_cold in _settings(curve(name), curve_like):
        times = in_rounds(rounds, partial(one_round, E, rng, is_cold))
        kernel = E.base_field().array_kernel if in_lanes else E.base_field().kernel
        yield Row(f"{work}, {name}{setting}", kernel, times, peer)


def on_arrays(
    work: str, listed: Field, one_round: _OneRound[Field], peer: str, rounds: int, rng: Random
) -> Iterator[Row]:
    for setting, field, is_cold in _settings(listed, field_like):
        times = in_rounds(rounds, partial(one_round, field, rng, is_cold))
        yield Row(work + setting, field.array_kernel, times, peer)


def _settings(
    subject: _Subject, like: Callable[[_Subject], _Subject]
) -> Iterator[tuple[str, _Subject, bool]]:
    yield "", subject, False
    yield ", cold", subject, True
    yield ", own", like(subject), False
