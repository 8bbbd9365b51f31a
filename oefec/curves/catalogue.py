"""Named curves, from data/curves.json. The tests verify each with PARI, so loading does not."""

from functools import cache
from typing import Any

from oefec._arguments import one_of
from oefec._data import read_data
from oefec.curves.curve import EllipticCurve, trusted_curve
from oefec.fields.factory import GF


@cache
def _entries() -> dict[str, Any]:
    return dict(read_data("curves")["curves"])


def curve_names() -> list[str]:
    return list(_entries())


def curve(name: str, *, backend: str = "native") -> EllipticCurve:
    """A curve of the catalogue, with its published generator.

    >>> curve("kobayashi-7")
    y^2 = x^3 - 3*x - 85 over GF(2**29 - 3, 7, modulus="x^7 - 2")
    """
    one_of(name, _entries(), "curve")
    entry = _entries()[name]
    field = GF(entry["p"], entry["degree"], entry["modulus"], backend=backend)
    prime, generator = entry["subgroup_order"], entry["generator"]
    return trusted_curve(
        field,
        entry["coefficients"],
        prime * entry["cofactor"],
        prime,
        (generator["x"], generator["y"]),
    )
