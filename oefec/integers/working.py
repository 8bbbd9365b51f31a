"""The working of a base-phi expansion, division by division, as one would show it in a lecture."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from oefec._base.arguments import MAX_FIELD_BITS
from oefec._base.display import Sheet, Tabular
from oefec._base.markup import marked, maths
from oefec._stored import Reduced, restores, stored
from oefec.integers.frobenius_integer import FrobeniusInteger, element_of
from oefec.integers.recoding.expansion import cyclic_digits
from oefec.integers.recoding.ring import FrobeniusRing, Pair

_MOST_BITS = MAX_FIELD_BITS  # the remainders together are quadratic in the scalar's length


@restores("division")
class Division(NamedTuple):
    """One line of an `Expansion`, in which remainder + carried = digit + phi * (next remainder).

    Attributes:
        place: The power of phi that the digit goes with.
        remainder: The `FrobeniusInteger` that is still to be written.
        digit: The digit that this line writes.
        carried: The digit that stood in this place before. It is 0 until the places wrap round.

    >>> import oefec
    >>> oefec.expand(oefec.curve("k-163"), 9, reduce=None, steps=True)[1]
    Division(place=1, remainder=4 - 4*phi, digit=0, carried=0)
    """

    place: int  # the power of phi that the digit goes with
    remainder: FrobeniusInteger  # what is still to be written
    digit: int
    carried: int = 0  # the digit that stood in this place, once the places have wrapped round

    def __reduce__(self) -> Reduced:
        return stored("division", *self)


@restores("expansion")
@dataclass(frozen=True, repr=False)
class Expansion(Tabular):
    """The working of a base-phi expansion, which `expand` and `tau_naf` return with `steps=True`.

    It prints as a table, and can be used as the sequence of its steps.

    Attributes:
        steps: A tuple with one `Division` for each line.

    >>> import oefec
    >>> working = oefec.tau_naf(oefec.curve("k-163"), 9, steps=True)
    >>> working.digits, [step.remainder for step in working]
    ([1, 0, 0, -1, 0, 1], [9, 4 - 4*phi, -2 - 2*phi, -3 + phi, phi, 1])
    """

    steps: tuple[Division, ...]
    _digits: tuple[int, ...]
    _title: str  # with its formulas marked, as are the notes
    _notes: tuple[str, ...] = ()

    @property
    def digits(self) -> list[int]:
        """The list of digits that the same call returns without `steps`."""
        return [*self._digits]

    def __iter__(self) -> Iterator[Division]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Division:
        return self.steps[index]

    def sheet(self) -> Sheet:
        wraps = any(step.place < i for i, step in enumerate(self.steps))
        headings = "place", "remainder", *["carried"] * wraps, "digit"
        rows = [[maths(str(getattr(step, name))) for name in headings] for step in self.steps]
        rule = f"The next remainder is $(remainder{' + carried' * wraps} - digit) / phi$."
        notes = [rule, *self._notes, f"The digits are {self.digits}, constant first."]
        return Sheet(marked(self._title), headings, rows, [*map(marked, notes)])

    def to_latex(self) -> str:
        """Returns the table as LaTeX, which needs no package.

        >>> import oefec
        >>> "tabular" in oefec.expand(oefec.curve("k-163"), 9, steps=True).to_latex()
        True
        """
        return self.sheet().as_latex(fit_page=True)

    def __reduce__(self) -> Reduced:
        return stored("expansion", self.steps, self._digits, self._title, self._notes)


def check_length(value: Pair) -> None:
    if max(map(int.bit_length, value)) > _MOST_BITS:
        raise ValueError(f"steps are shown for scalars of up to {_MOST_BITS:,} bits")


def plain_working(
    ring: FrobeniusRing,
    value: Pair,
    digits: Sequence[int],
    modulus: str,
    meanings: Mapping[int, Pair] | None = None,
) -> Expansion:
    """Each remainder is what the digits from its place on add up to. A digit stands for itself, or
    for its entry of `meanings`."""
    steps, rest = [], (0, 0)
    for place, digit in reversed([*enumerate(digits)]):
        x, y = ring.multiply(rest, (0, 1))
        dx, dy = (meanings or {}).get(digit, (digit, 0))
        rest = x + dx, y + dy
        steps.append(Division(place, element_of(ring, rest), digit))
    notes = [
        f"The digit {u} stands for ${element_of(ring, alpha)}$, and $-{u}$ for its negative."
        for u, alpha in (meanings or {}).items()
        if u > 1 and (u in digits or -u in digits)
    ]
    return Expansion((*reversed(steps),), (*digits,), _title(ring, value, rest, modulus), (*notes,))


def cyclic_working(
    ring: FrobeniusRing, value: Pair, start: Pair, m: int, digits: Sequence[int], modulus: str
) -> Expansion:
    """That of `cyclic_digits` from `start`. The digits in the end may all have been shifted."""
    remainders = [start]
    found = cyclic_digits(ring, start, m, remainders)
    while any(remainders[-1]):  # a rest that would not shrink goes into the next two digits
        remainders.append((remainders[-1][1], 0))
    steps, written = [], [0] * m
    for i, (remainder, quotient) in enumerate(pairwise(remainders)):
        carried = written[i % m]
        written[i % m] = carried + remainder[0] + ring.q * quotient[1]
        steps.append(Division(i % m, element_of(ring, remainder), written[i % m], carried))
    notes = [f"As $phi^{m} = 1$, the places wrap round, and a later digit replaces an earlier one."]
    notes *= len(steps) > m
    if shift := [*digits, 0][0] - found[0]:
        notes.append(f"Then ${shift}$ is added to all {m} digits, which adds nothing to the point.")
    return Expansion((*steps,), (*digits,), _title(ring, value, start, modulus), (*notes,))


def _title(ring: FrobeniusRing, value: Pair, start: Pair, modulus: str) -> str:
    square = element_of(ring, (-ring.q, ring.t))
    reduced = f", which is ${element_of(ring, start)}$ modulo ${modulus}$" * (start != value)
    return f"The expansion of ${element_of(ring, value)}${reduced}, where $phi^2 = {square}$"
