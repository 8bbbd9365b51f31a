"""Finds the tables of data/window-tables.json, and sets them beside the paper's."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from oefec.engine.windows import average_matches
from oefec.explore.tables import FoundTable, TableSearch, best_tables
from oefec.integers.recoding.best_tables import SYMBOLS
from oefec.papers.printed import PrintedTable

# the cover's rule, m, bits, the largest L, signed, exhaustive, beam
SEARCHES = [
    ("optimal", 7, 1, 8, True, 50_000, 32),
    ("optimal", 11, 1, 12, True, 600_000, 32),
    ("optimal", 13, 1, 12, True, 200_000, 16),
    ("optimal", 17, 1, 8, False, 5_000, 4),
    ("optimal", 19, 1, 6, False, 1_000, 2),
    ("carrying", 7, 29, 7, True, 5_000, 8),
    ("carrying", 11, 16, 7, True, 5_000, 8),
    ("carrying", 13, 14, 7, True, 5_000, 8),
]


def search_all() -> str:
    """The text of the file."""
    lines = []
    for rule, m, bits, largest, signed, exhaustive, beam in SEARCHES:
        search = TableSearch(m, rule, bits, signed, exhaustive, beam, seed=0)
        lines += [json.dumps(_record(found, signed)) for found in islice(search, largest + 1)]
    return '{"tables": [\n  ' + ",\n  ".join(lines) + "\n]}\n"


def _record(found: FoundTable, signed: bool) -> dict[str, Any]:
    return {
        "cover": found.cover,
        "m": found.table.m,
        "signed": signed,
        "average": str(found.average),
        "lower_bound": str(found.lower_bound),
        "is_proved": found.is_proved,
        "entries": entry_texts(found),
    }


def entry_texts(found: FoundTable) -> list[str]:
    return ["".join(SYMBOLS[c] for c in entry).rstrip("0") for entry in found.table]


def beside_the_paper(m: int) -> Iterator[dict[str, Any]]:
    """A row for each size."""
    printed, carrying = PrintedTable("cyclic-window", 2), best_tables(m=m, cover="carrying")
    for L, found in enumerate(best_tables(m=m)):
        yield {
            "m": m,
            "L": L,
            "Table 2": float(printed[L, m]) if m in printed.columns else None,
            "greedy": float(average_matches(L=L, m=m)),
            "optimal": float(average_matches(L=L, m=m, cover="optimal")),
            "best table": float(found.average),
            "bound": float(found.lower_bound),
            "proved": found.is_proved,
            "carrying": float(carrying[L].average) if len(carrying) > L else None,
            "entries": entry_texts(found),
        }
