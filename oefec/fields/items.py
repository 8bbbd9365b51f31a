"""Cases and choices, so that one formula serves an element and an array of elements alike.

A condition is a bool for one element and a NumPy array of them for many. Formulas combine
conditions with `&` and `|`, and negate them with `^ True`.
"""

from typing import Any

from oefec._base.lazy_numpy import np


class OneItem:
    def is_zero(self, a: Any) -> Any:
        return not a

    def choose(self, condition: Any, if_so: Any, otherwise: Any) -> Any:
        """The first choice may be one element that stands for all."""
        return if_so if condition else otherwise


class ManyItems(OneItem):
    def is_zero(self, a: Any) -> Any:
        return a.is_zero()

    def choose(self, condition: Any, if_so: Any, otherwise: Any) -> Any:
        return np.where(condition, if_so, otherwise) if np.any(condition) else otherwise


class GeneralItem(OneItem):
    """A function on a curve, which meets no special case."""

    def is_zero(self, a: Any) -> Any:
        return False


ONE, MANY, GENERAL = OneItem(), ManyItems(), GeneralItem()
