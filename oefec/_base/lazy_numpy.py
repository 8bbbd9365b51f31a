"""NumPy, imported on first use: that takes longer than all of oefec."""

from importlib import import_module
from typing import Any


class _OnFirstUse:
    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        vars(self)[name] = value = getattr(import_module("numpy"), name)
        return value


np: Any = _OnFirstUse()
