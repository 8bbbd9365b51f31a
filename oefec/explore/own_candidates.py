"""The equations that a user gives `find_curves`. They are read in the calling process, once and
only as far as the search goes, so they may come from an endless generator."""

from __future__ import annotations

import reprlib
import sys
import warnings
from collections.abc import Hashable, Iterable, Iterator, Sized
from hashlib import sha256
from itertools import islice

from oefec._base.arguments import is_list_like
from oefec._base.counting import uncounted
from oefec._base.progress import progress
from oefec.arithmetic.element import FieldElement
from oefec.curves.curve import EllipticCurve
from oefec.explore.candidates import MOST_REMEMBERED, Candidates, Equation, model_of
from oefec.fields.field import Field
from oefec.integers.primes import prime_divisors

_IN_SUBFIELDS = (
    "lie in a subfield, and so have a large cofactor; for such curves pass subfield_degree="
)
_SUSPICIOUS = 1000  # candidates from the start that all lie in subfields
_MOST_REPEATS = 10_000  # in a row, at which candidates of unknown length are taken to have ended
_WRITTEN = {
    "weierstrass": "b, [a, b] or [a1, a2, a3, a4, a6]",
    "edwards": "d or [a, d]",
    "montgomery": "A or [A, B]",
}


class OwnCandidates:
    """It keeps only the equations that are still needed. Each has a fingerprint of the sequence up
    to it, by which a checkpoint knows its search."""

    def __init__(self, field: Field, search: Candidates, given: Iterable[object]) -> None:
        self._field, self._search, self._given = field, search, iter(given)
        self._kept: dict[int, tuple[Equation, str]] = {}
        self._count, self._fingerprint = 0, ""
        self._seen: set[Hashable] = set()  # isomorphism classes
        self._repeats = self._misses = 0  # in a row
        self._may_be_endless = not isinstance(given, Sized)
        self.total = sys.maxsize  # until the end is seen
        m = field.degree()
        self._subfields = [m // r for r in prime_divisors(m)] if search.degree == m else []

    @property
    def are_all_in_subfields(self) -> bool:
        return bool(self._subfields and self._count)

    @property
    def only_repeat(self) -> bool:
        return self._may_be_endless and self._repeats >= _MOST_REPEATS

    def advice(self) -> str:
        """For a search that has come to their end."""
        if self.are_all_in_subfields:
            return f"they all {_IN_SUBFIELDS}"
        if self.only_repeat:
            return (
                f"the last {_MOST_REPEATS:,} brought no new curve, so the family seems to have "
                f"just {len(self._seen - {None}):,} up to isomorphism; give a larger one"
            )
        return "give more of them"

    def reach(self, stop: int) -> int:
        """Reads so many in all, and returns that number, or the total if it is less."""
        for item in islice(self._given, max(0, min(stop, self.total) - self._count)):
            equation = self._read(item)
            self._fingerprint = sha256(f"{self._fingerprint}{equation}".encode()).hexdigest()
            self._kept[self._count] = equation, self._fingerprint
            self._count += 1
            self._note_class(equation)
            if self._count == _SUSPICIOUS and self.are_all_in_subfields:
                warnings.warn(f"the first {_SUSPICIOUS:,} candidates {_IN_SUBFIELDS}", stacklevel=2)
            if self.only_repeat:
                break
        if self._count < stop or self.only_repeat:
            self.total = self._count
        return min(stop, self.total)

    def _note_class(self, equation: Equation) -> None:
        with uncounted():
            key = self._search.class_of(equation)
        self._repeats = self._repeats + 1 if key in self._seen else 0
        if len(self._seen) < MOST_REMEMBERED:
            self._seen.add(key)

    def equation(self, number: int) -> Equation:
        return self._kept[number][0]

    def fingerprint(self, stop: int) -> str:
        """Of the candidates below `stop`."""
        return self._kept[stop - 1][1]

    def forget(self, numbers: range, but: Iterable[int]) -> None:
        """All those but the hits. It warns once far more have missed than chance explains."""
        missed, before = set(numbers).difference(but), self._misses
        for number in missed:
            del self._kept[number]
        self._misses += len(missed)
        if len(missed) < len(numbers):
            self._misses = 0
        elif before < (most := self._search.reach(1)) <= self._misses:
            warnings.warn(
                f"{most:,} candidates in a row had no such order, so perhaps none has; do they all "
                "have a point of some small order?",
                stacklevel=2,
            )

    def replay(self, done: list[tuple[int, int]], hits: set[int]) -> str | None:
        """Reads past the ranges of a checkpoint. Returns the fingerprint there, if it exists."""
        fingerprint = None
        with progress("Rereading the candidates", done[-1][1]) as advance:
            for part in _parts(done):
                if self.reach(part.stop) < part.stop:
                    return None
                fingerprint = self.fingerprint(part.stop)
                self.forget(part, hits)
                advance(len(part))
        return fingerprint

    def _read(self, item: object) -> Equation:
        try:
            with uncounted():
                coefficients = self._coefficients(item)
                if not any(_all_in(coefficients, degree) for degree in self._subfields):
                    self._subfields = []
                return self._search.encode(coefficients)
        except (TypeError, ValueError, ZeroDivisionError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"candidate {self._count + 1}, {reprlib.repr(item)}: {error}") from None

    def _coefficients(self, item: object) -> list[FieldElement]:
        field, model = self._field, self._search.model
        if isinstance(item, EllipticCurve):
            its_model, item = model_of(item)
            if its_model != model:
                raise TypeError(f"it is not in the model {model!r}; pass model={its_model!r}")
        if isinstance(item, str) and "," in item:
            item = _listed(item.strip())
        if isinstance(item, FieldElement) or not is_list_like(item):
            if model == "weierstrass" and field.characteristic() <= 3:
                raise ValueError("in characteristic 2 and 3 give [a1, a2, a3, a4, a6]")
            item = self._search.around(item)
        given = [*map(field, islice(item, 6))]
        if len(given) != 2 and (len(given), model) != (5, "weierstrass"):
            raise ValueError(f"an equation is given as {_WRITTEN[model]}")
        return [*[field.zero()] * (5 - len(given)) * (model == "weierstrass"), *given]


def _listed(text: str) -> list[str]:
    """Coefficients with commas between them, and perhaps brackets round them all."""
    first = text.partition(",")[0]
    is_enclosed = text[0] + text[-1] == "[]" or (
        text[0] + text[-1] == "()" and first.count("(") > first.count(")")
    )
    return (text[1:-1] if is_enclosed else text).split(",")


def _all_in(coefficients: list[FieldElement], degree: int) -> bool:
    return all(c.frobenius(degree) == c for c in coefficients)


def _parts(ranges: list[tuple[int, int]], size: int = 4096) -> Iterator[range]:
    for start, stop in ranges:
        yield from (range(first, min(first + size, stop)) for first in range(start, stop, size))
