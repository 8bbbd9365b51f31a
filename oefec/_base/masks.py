"""NumPy's masked arrays, whose masks our arrays cannot carry."""

import sys
from typing import Any


def unmasked(value: Any) -> Any:
    """A masked array as a plain one, if nothing in it is masked. Anything else stays."""
    ma = sys.modules.get("numpy.ma")
    if ma is None or not isinstance(value, ma.MaskedArray):
        return value
    if value.mask.any():
        raise TypeError(
            "a masked entry has no value to compute with; drop such entries with compressed(), or "
            "replace them with filled(value)"
        )
    return value.data
