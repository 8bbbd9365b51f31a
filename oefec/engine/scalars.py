"""What may multiply a point."""

from typing import Any

from oefec.arithmetic.element import FieldElement


def lifted(k: Any) -> Any:
    """An element of a prime field GF(n) as its integer in [0, n). Anything else stays."""
    return int(k) if isinstance(k, FieldElement) and k.parent().degree() == 1 else k
