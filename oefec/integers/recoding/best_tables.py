"""The tables that `find_table` found, from data/window-tables.json."""

from functools import cache
from typing import Any

from oefec._base.data import read_data
from oefec.integers.recoding.signed import SignedTable

SYMBOLS = {-1: "-", 0: "0", 1: "+"}


@cache
def records(m: int, rule: str) -> dict[int, dict[str, Any]]:
    """By L."""
    found = read_data("window-tables")["tables"]
    return {len(r["entries"]) - 1: r for r in found if (r["m"], r["cover"]) == (m, rule)}


@cache
def recorded_table(m: int, rule: str, L: int) -> SignedTable:
    values = {symbol: c for c, symbol in SYMBOLS.items()}
    entries = records(m, rule)[L]["entries"]
    return SignedTable([[values[symbol] for symbol in entry] for entry in entries], m)
