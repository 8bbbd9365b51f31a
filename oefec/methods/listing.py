"""What the list of methods states about each."""

import inspect
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeAlias

from propcache.api import cached_property

from oefec.plans.facts import CurveFacts
from oefec.plans.known import NOTHING
from oefec.plans.law import CASE_3, MIXED, Law

Method: TypeAlias = Callable[..., Any]  # f(group, P, k, **options)
Options: TypeAlias = dict[str, Any]
# From the settled options, a Python expression in `oefec`, the curve E and the scalar k.
DigitsCall: TypeAlias = Callable[[CurveFacts, int, Options], str | None]


@dataclass(frozen=True)
class ListedMethod:
    """A listed method is not proved for each scalar. The tests prove what is stated here."""

    function: Method
    digits_call: DigitsCall | None = None
    law: Law = MIXED  # what "auto" prefers
    obstacle: Callable[[CurveFacts], str | None] = lambda _: None  # why it does not apply
    way_around: str | None = None  # an option that, if it is given, removes the obstacle
    # What it needs of P with its default options: NOTHING, or TRACE_ZERO.
    requires: str = NOTHING
    # The options with which it needs nothing. Without any, it refuses other points.
    for_any_point: Mapping[str, Any] = field(default_factory=dict)
    # Checks the options and fills in their defaults. A method with a recoder in C needs this, since
    # they are the key that the recoder is kept under. They may depend on k only through its length.
    settle: Callable[[CurveFacts, int, Options], Options] = lambda _facts, _k, options: options

    @cached_property
    def option_names(self) -> tuple[str, ...]:
        own = tuple(inspect.signature(self.function).parameters)[3:]
        return (*own, "case") if self.law == CASE_3 else own
