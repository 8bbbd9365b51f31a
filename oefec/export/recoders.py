"""The constants of the two recoders, as the templates take them."""

from __future__ import annotations

from collections import Counter
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

from oefec.export.text import braced
from oefec.integers.recoding.covers import optimal_cover, orbit
from oefec.integers.recoding.expansion import full_digits
from oefec.integers.recoding.naf import naf
from oefec.integers.recoding.schedule import Rotated, build_schedule
from oefec.integers.recoding.signed import AnyTable
from oefec.integers.recoding.window import as_vector
from oefec.machines.layout import whole_words
from oefec.machines.machine import WORD_SIZES
from oefec.methods.listing import Options
from oefec.plans.facts import CurveFacts


class NafText:
    def __init__(self, width: int, element_size: int) -> None:
        self.width, self.entries, self._bits = width, 2 ** (width - 2), 8 * element_size

    def digits(self, k: int) -> list[int]:
        """As `curve_digits` gives them."""
        digits = naf(k % 2**self._bits, self.width)
        return digits + [0] * (self._bits + 1 - len(digits))


class Covers(NamedTuple):
    """Initialisers: the least column of each class with the start of its terms, and the terms."""

    classes: list[str]
    terms: list[str]


class WindowText:
    """Points of the table are numbered in the order in which they are made."""

    def __init__(self, facts: CurveFacts, options: Options) -> None:
        self._facts, self.rows, self.subfield_degree = facts, facts.degree, facts.subfield_degree
        self.q, self.t, self.order = facts.q, facts.ring.t, facts.ring.curve_order(facts.degree)
        self.takes_any_point = options.get("reduce") == "full"
        self.digit_bytes = whole_words(self.q.bit_length(), 8) + 1
        self.number_bytes = whole_words(self.order.bit_length(), 8) + 1
        self.remainder_bits, self.column_bits = _type_for(self.q), _type_for(2**self.rows - 1)

        table: AnyTable = options["table"]
        rounds = build_schedule(table)
        sums = {entry: pair for some in rounds for entry, pair in some.items()}
        self._numbers = {entry: n for n, entry in enumerate([table[0], *sums])}
        self.entries = len(self._numbers)
        self.weights = [sum(self._vector(entry)) for entry in self._numbers]
        self.sums = [(*map(self._term, pair), self._picture(u)) for u, pair in sums.items()]
        self.rounds = [*pairwise(accumulate(map(len, rounds), initial=1))]

        self.covers: Covers | None = None
        if options["cover"] == "optimal":
            self._list_covers(table)
        else:
            self._list_patterns(table)

    def digits(self, k: int) -> list[int]:
        """As `curve_digits` gives them."""
        return full_digits(self._facts.ring, k, self.rows)

    def _vector(self, entry: Any) -> tuple[int, ...]:
        return as_vector(entry, self.rows) if isinstance(entry, int) else tuple(entry)

    def _picture(self, entry: Any) -> str:
        symbols = "".join("01-"[c] for c in self._vector(entry))
        return symbols.rstrip("0")[::-1]

    def _term(self, term: Rotated) -> str:
        sign, rotation, entry = term
        return braced(["true" if sign < 0 else "false", rotation, self._numbers[entry]])

    def _list_patterns(self, table: Any) -> None:
        """In the order of `greedy_patterns`."""
        weights = Counter(entry.bit_count() for entry in reversed(table))
        ends = dict(zip(weights, accumulate(weights.values()), strict=True))
        self.patterns = [(u, self._numbers[u], ends[u.bit_count()]) for u in reversed(table)]
        self.pattern_bits = _type_for(max(table))
        self.has_odd_patterns = all(entry % 2 for entry in table)
        self.most_terms = self.rows // 2

    def _list_covers(self, table: AnyTable) -> None:
        self.covers, self.most_terms = Covers([], []), 1
        seen: set[int] = set()
        for least in range(2 ** (self.rows - 1)):
            if least not in seen:
                seen.update(orbit(least, self.rows))
                terms = optimal_cover(table, least, self._facts.solver)
                self.covers.classes.append(braced([f"{least:#x}", len(self.covers.terms)]))
                self.covers.terms.extend(map(self._term, terms))
                self.most_terms = max(self.most_terms, len(terms))
        self.covers.classes.append(braced(["ALL_ROWS", len(self.covers.terms)]))


def _type_for(number: int) -> int:
    """The bits of the shortest unsigned type that holds it."""
    return next(bits for bits in WORD_SIZES if not number >> bits)
